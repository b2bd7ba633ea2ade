# The wording of `clauses` in Japanese. en.yaml explains the groups.
ask_defined_term:
  - '文書「{{ title }}」で「{{ term }}」とは何を意味しますか。また、その定義では他にどの定義語が使われていますか。'
  - 'いま「{{ title }}」を確認しています。「{{ term }}」はどう定義されていて、その定義には他にどの定義語が出てきますか。'
ask_follow_1:
  - '文書「{{ title }}」の「{{ heading }}」の条項は、別の条項を参照しています。'
  - 'いま「{{ title }}」の「{{ heading }}」の条項を読んでいますが、別の条項を見るように書かれています。'
ask_follow_2:
  - '文書「{{ title }}」の「{{ heading }}」の条項は二つ目の条項を参照し、それがさらに三つ目を参照しています。知りたいのは三つ目です。'
  - 'いま「{{ title }}」の「{{ heading }}」の条項から別の条項へ進むと、そこからまた別の条項へ案内されます。最後に行き着く条項が必要です。'
ask_follow_3:
  - '文書「{{ title }}」の「{{ heading }}」の条項から始めて、参照を三回続けてたどった先の条項を見てください。'
  - 'いま「{{ title }}」の「{{ heading }}」の条項から二つ目、三つ目、四つ目の条項へと参照が続いています。必要なのは四つ目です。'
want_heading:
  - 'それはどの条項で、見出しは何ですか。'
  - 'その番号と見出しを教えてください。'
want_period:
  - 'その条項が定める期間はどれだけですか。'
  - 'そこに書かれている期間の長さを教えてください。'
want_amount:
  - 'その条項が定める金額はいくらですか。'
  - 'そこに書かれている金額を教えてください。'
want_percentage:
  - 'その条項が定める割合は何パーセントですか。'
  - 'そこに書かれているパーセンテージを教えてください。'
ask_impact:
  - '文書「{{ title }}」の「{{ heading }}」の条項を改定します。これを参照している他の条項はどれですか。'
  - 'もし「{{ title }}」から「{{ heading }}」の条項を削除したら、他のどの条項の参照を直す必要がありますか。'
ask_wider_impact:
  - '文書「{{ title }}」の「{{ heading }}」の条項を改定します。これを直接、または別の条項を一つ介して参照している他の条項はどれですか。'
  - 'いま「{{ title }}」の「{{ heading }}」の条項を変えた場合の影響を調べています。これを参照している他の条項と、さらにそれらを参照している条項はどれですか。'
ask_impact_by_title:
  - '文書「{{ title }}」の{{ section }}を書き直します。これを見出しで参照している他の節はどれですか。'
  - 'いま「{{ title }}」の{{ section }}の見出しを変えようとしています。現在の見出しを引いている他の節はどれですか。'
ask_values:
  - '文書「{{ title }}」の{{ section }}にある期間、金額、パーセンテージをすべて挙げてください。'
  - 'いま「{{ title }}」を要約しています。{{ section }}にはどんな期間、金額、パーセンテージが、どこに書かれていますか。'
ask_broken:
  - '文書「{{ title }}」の相互参照を確認してください。存在しない条項を指しているものはありますか。'
  - 'いま「{{ title }}」を校正しています。引用されているのに文書にない条項番号はどれですか。'

rule_terms: '当事者や文書自体の略称も含めてください。'
rule_impact: '番号による参照だけを対象とし、それぞれが書かれている条項の正確な番号を示してください。範囲の指定は、その中のすべての条項への参照とみなします。'
rule_impact_by_title: '各節の正確な番号を示してください。'
rule_broken: '法令や他の文書への参照と、括弧内の記号は対象外です。'
rule_values: '日付と、数を伴わない期間（毎月など）は除きます。JSON のリストで、正確な条項番号（"section"）、原文どおりの値（"value"）、引用（"quote"）を示してください。'
give_terms: '答えには、それら他の定義語を半角セミコロンで区切って挙げてください。'
give_sections: '該当する条項番号を半角セミコロンで区切って答えてください。該当がなければ「{{ nothing }}」と答えてください。'
give_heading: '答えには見出しだけを書いてください。'

section_name: '第 {{ number }} 条'
note_term_defines: 'これが「{{ term }}」の定義です。'
note_term_uses: 'つまり、その定義に出てくる「{{ term }}」も定義語です。'
note_section_refers: '{{ section }}は{{ other }}を参照しています。'
note_section_states: '{{ section }}には{{ other }}とあります。'
note_section_lacks: '{{ section }}は{{ other }}を引用していますが、それは存在しません。'
note_no_definition: 'この文書はその用語を定義しておらず、使ってもいません。'
note_no_follow: 'その条項に期間の定めはありません。'
note_no_impact: 'これを番号で参照している条項は他にありません。'
note_no_broken: '文書内で参照されている条項はすべて存在します。'

section_of: '{{ text }}の{{ section }}'
with_remark: '{{ text }}（{{ remark }}）'
prose_definition:
  - '{{ source }}は {{ subject }} を次のように定義しています：{{ quote }}'
  - '{{ subject }} の定義は{{ source }}にあります：{{ quote }}'
prose_uses:
  - 'この定義は、定義語 {{ terms }} を使っています。'
  - 'この中にある他の定義語は {{ terms }} です。'
prose_uses_one:
  - 'この定義は、もう一つの定義語 {{ terms }} を使っています。'
  - 'この中にある他の定義語は {{ terms }} だけです。'
prose_heading:
  - '{{ source }}の{{ section }}で、見出しは {{ answer }} です。'
  - '{{ source }}では、参照先は{{ section }}の {{ answer }} です。'
prose_value:
  - '{{ source }}の{{ section }}によると、{{ answer }} です。'
  - '参照先は{{ source }}の{{ section }}で、{{ answer }} と定められています。'
prose_impact:
  - 'その条項は{{ source }}の{{ section }}です。次の条項がこれを参照しています：'
  - 'その条項は{{ source }}の{{ section }}で、確認が必要なのは次の条項です：'
prose_wider_impact: 'その条項は{{ source }}の{{ section }}です。次の条項が、直接または別の条項を介してこれを参照しています：'
prose_impact_one: 'その条項は{{ source }}の{{ section }}で、これを参照している他の条項は一つだけです。'
prose_impact_by_title: '{{ source }}の{{ section }}の見出しは {{ subject }} です。この見出しは次の箇所で引かれています：'
prose_terms:
  - '{{ source }}の{{ section }}には次の記載があります：'
  - '{{ source }}の{{ section }}で見つかったのは次のとおりです：'
prose_broken:
  - '{{ source }}では次の相互参照が誤っています：'
  - '{{ source }}で修正が必要なのは次の箇所です：'
prose_broken_one: '{{ source }}には誤った相互参照が一つあります。'
prose_refers:
  - '{{ section }}は{{ other }}を参照しています：{{ quote }}'
  - '{{ section }}は{{ other }}を引用しています：{{ quote }}'
prose_states: '{{ section }}にはこうあります：{{ quote }}'
prose_opens: '{{ section }}の冒頭はこうです：{{ quote }}'
prose_lacks: '{{ other }}は文書から欠けていますが、{{ section }}が引用しています：{{ quote }}'
prose_no_definition: '{{ source }}は {{ subject }} を定義しておらず、この用語を使ってもいません。'
prose_no_follow: '参照先は{{ source }}の{{ section }}で、期間の定めはありません。'
prose_no_impact: 'その条項は{{ source }}の{{ section }}で、これを番号で参照している条項は他にありません。'
prose_no_broken: '{{ source }}の中で参照されている条項はすべて存在します。'
prose_only_a_part: 'ここにあるのは文書の一部だけですので、残りの部分もご確認ください。'
