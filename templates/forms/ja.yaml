# Japanese, model-written. forms/en.yaml explains the groups.
chat_opening: 'いくつかの文書について、順に質問します。本文に基づいて答えてください。'
more_documents: '追加の資料です。'
more_text: '続きはこちらです。'
more_revisions: 'ほかの版が見つかりました。'
once_more: 'これらも含めて、もう一度同じ質問をします。'
going_back: '先ほど送った資料に戻ります。'
next_question: '次の質問です。'
in_text_heading: ['上の文章についての質問', '## 質問と回答']
in_text_question: ['問：', '**質問{{ number }}**']
in_text_answer: ['答：', '**回答{{ number }}**']
sources_heading: '出典：'
no_sources: 'なし'
cite_first: '答えの前に「出典：」と書き、根拠となる箇所を1行に1つずつ [文書番号] "短い正確な引用" の形で挙げてください。ない場合は「出典：なし」と書いてください。'
cite_last: '最後に「出典：」と書き、根拠となる箇所を1行に1つずつ [文書番号] "短い正確な引用" の形で挙げてください。ない場合は「出典：なし」と書いてください。'
follow_keys: '上の文章には {"キー": "値"} という形の行が散らばっていますが、本文の一部ではありません。キー {{ key }} から始めてください。値は次のキーになっていて、最後は質問になります。その質問に答えてください。'
