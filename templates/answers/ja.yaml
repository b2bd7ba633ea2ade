# Japanese, written by a model. answers/en.yaml explains the groups.

# Marks and names.
quoted: '「{{ text }}」'
numbered_document: '文書 {{ number }}'
titled_document: '*{{ title }}*（文書 {{ number }}）'
dated_document: '*{{ title }}*（文書 {{ number }}、{{ date }}）'
comma: '{{ first }}、{{ second }}'
and: '{{ first }}、{{ second }}'
cited_value: '{{ value }}（出典 {{ source }}）'

# Regular expressions by which replies are read, in any letter case.
reads_as_document: '文書|ドキュメント'
reads_as_question: '質問|回答|問'
reads_as_absent: '記載(?:が|は)?(?:なし|ありません|されていません)|(?:もの|文書)はありません|見つかりません|言及(?:され|し)ていません'
reads_as_doubt: 'または|あるいは|もしくは|ではな|ではありません|かもしれ'

# What the prompt says.
prose_numbered: '各質問に順番に答えてください。'
prose_worked: '答える前に、根拠を引用して順を追って考えてください。'
json_closing: '{{ shape }} の形式の JSON だけで答えてください。文書に答えがない場合は null を使ってください。'
json_worked: 'steps では根拠を引用し、答えに至る推論を示してください。'
json_text: 'テキスト'
json_number: '数値'
json_document: '文書番号'
instead_of_give_number: '文書の番号も示してください。'
instead_of_give_numbers: '各文書の番号も示してください。'
instead_of_give_sentence: '原文のまま引用してください。'
instead_of_give_mean: '小数第2位までに丸めてください。'
instead_of_give_summary: 'その文書の言語で書いてください。'
instead_of_give_lines_in_json: '各文を原文のまま引用してください。'
instead_of_give_bullets_in_json: '各文を省略せず、一字一句そのまま写してください。'

# The first sentence, and the sources.
usual_answer: ['答えは {{ answer }} です。', '文書によると、{{ answer }} です。']
usual_list: ['該当するのは {{ answer }} です。', '文書に挙がっているのは {{ answer }} です。']
usual_sequence: ['順に {{ answer }} です。', '順番は {{ answer }} です。']
usual_document: ['{{ answer }} です。', '該当するのは {{ answer }} です。']
usual_documents: ['{{ answer }} です。', '該当するのは {{ answer }} です。']
usual_lines: ['見つかった内容は次のとおりです：', '関連する点は次のとおりです：']
not_in_documents: ['文書には記載がありません。', 'これらの文書には記載されていません。']
there_is_none: ['該当するものはありません。', 'これらの文書に該当するものはありません。']
source_says: ['{{ source }} にはこうあります：{{ quote }}', '該当箇所は {{ source }} にあります：{{ quote }}', '根拠は {{ source }} の次の記述です：{{ quote }}']
for_example: ['たとえば {{ source }} にはこうあります：{{ quote }}', '該当箇所の一つは {{ source }} にあります：{{ quote }}']
found_in: ['出典は {{ sources }} です。', '{{ sources }} をご覧ください。']
drawn_from: ['以下は {{ sources }} に基づいています。', '出典は {{ sources }} です。']
passages: ['該当箇所は次のとおりです：', '根拠は次のとおりです：']
passages_in: ['{{ source }} の該当箇所は次のとおりです：', '根拠は {{ source }} の次の記述です：']
examples: ['根拠の一部を挙げます：', '該当箇所には次のものがあります：']
examples_in: ['{{ source }} から根拠の一部を挙げます：', 'たとえば {{ source }} にはこうあります：']
working: ['順に見ていきます：', '計算は次のとおりです：']
passage: '{{ source }}：{{ quote }}'
reason_sum: '計算は {{ sum }} です。'

# By the form of the question.
answer_to_blank: ['空欄に入るのは {{ answer }} です。', '原文ではそこに {{ answer }} とあります。']
answer_to_source: ['その文は {{ answer }} にあります。', 'その文の出典は {{ answer }} です。']
answer_to_following: '次の文はこうです：{{ answer }}。'
answer_to_which: ['「{{ term }}」に言及しているのは {{ answer }} です。', '「{{ term }}」は {{ answer }} に出てきます。']
absent_to_which: '「{{ term }}」に言及している文書はありません。'
answer_to_both: '「{{ term }}」と「{{ other }}」の両方が出てくるのは {{ answer }} です。'
absent_to_both: '「{{ term }}」と「{{ other }}」の両方に言及している文書はありません。'
answer_to_without: '「{{ term }}」を含み「{{ other }}」を含まないのは {{ answer }} です。'
answer_to_count: ['「{{ term }}」に言及している文書は {{ answer }} 件です。', '「{{ term }}」は {{ answer }} 件の文書に出てきます。']
answer_to_earliest: '「{{ term }}」に言及している最も古いものは {{ answer }} です。'
answer_to_latest: '「{{ term }}」に言及している最も新しいものは {{ answer }} です。'
answer_to_order: '最初に出てくる順に {{ answer }} です。'
answer_to_facts: '「{{ term }}」について、文書には次のように書かれています：'
answer_to_first_speaker: '最初に「{{ term }}」と言うのは {{ answer }} です。'
answer_to_last_speaker: '最後に「{{ term }}」と言うのは {{ answer }} です。'
answer_to_top_speaker: '「{{ term }}」を含む発言が最も多いのは {{ answer }} です。'
answer_to_all_speakers: '「{{ term }}」と言うのは、順に {{ answer }} です。'
answer_to_next_speaker: '次にその長さの発言をするのは {{ answer }} です。'
answer_to_last_turn: '該当する最後の発言で、{{ speaker }} はこう述べています：{{ answer }}。'
answer_to_first_revision: 'その文を含む最も古い版は {{ answer }} です。'
answer_to_last_revision: 'その文を含む最も新しい版は {{ answer }} です。'
answer_to_in_force: '{{ date }} の時点での文言は {{ answer }} です。'
answer_to_changed: '「{{ heading }}」の節を変更したのは {{ answer }} です。'
answer_to_added: '{{ other }} の版で追加または変更されたのは次の文です：'
answer_to_removed: '{{ other }} の版で削除または変更されたのは次の文です：'
answer_to_majority: '多数の写しでは、空欄は順に {{ answer }} です。'
answer_to_differences: '写し {{ number }} が多数と異なる箇所は {{ answer }} です。'
answer_to_passages: '空所には順に {{ answer }} が入ります。'
answer_to_headings: '抜けている見出しは順に {{ answer }} です。'
answer_to_cell: 'その行の「{{ column }}」は {{ answer }} です。'
answer_to_matching_rows: 'それらの行の「{{ column }}」は {{ answer }} です。'
answer_to_row_count: '条件に合う行は {{ answer }} 行です。'
answer_to_sum: 'それらの行の「{{ column }}」の合計は {{ answer }} です。'
answer_to_mean: 'それらの行の「{{ column }}」の平均は {{ answer }} です。'
answer_to_largest_group: '最も多い「{{ column }}」は {{ answer }} です。'
answer_to_largest_total: '「{{ other }}」の合計が最も大きいのは {{ answer }} です。'
answer_to_definition: '`{{ term }}` は {{ answer }} で定義されています。'
answer_to_callers: '`{{ term }}` を呼び出しているのは {{ answer }} です。'
answer_to_importers: '`{{ term }}` をインポートしているのは {{ answer }} です。'
answer_to_default: '`{{ other }}` の既定値は {{ answer }} です。'
answer_to_label: '例に従うと、ラベルは {{ answer }} です。'
answer_to_label_count: 'ラベル {{ term }} に当たる項目は {{ answer }} 件です。'
answer_to_commonest_label: '最も多いラベルは {{ answer }} です。'
answer_to_last_result: '呼び出し {{ number }} の前に返された `{{ term }}` の最後の値は {{ answer }} です。'
answer_to_returning_call: '`{{ term }}` を最初に返すのは呼び出し {{ answer }} です。'
answer_to_calls_made: '順に {{ answer }} が呼び出されています。'
