# Japanese. The text is model-written, and no native speaker has reviewed it. docs/figures.md explains the keys.
table_words:
  thousands: '(?<![\d,.])千円'
  millions: '(?<![\d,.])百万円'
  billions: '(?<![\d,.])十億円'
  other_scales: '(?<!百)万円|(?<!十)億円|千株'
  yen: '円'
  period: '年度|年|日|期|単位'
  change: '増減|前年比'
  notes: '注記'
  not_a_year: '四半期|中間|予想'
  lead_in: '次のとおり|以下のとおり'
  total: '合計'
  measure: '売上|収益|費用|原価|利益|損失|資産|負債|現金'
  vague: 'うち|その他$'
  remainder: 'その他'
  movement: '増減|増加|減少'
  carried: '純資産|資本|剰余金|現金|残高'
  opening: '期首'
  counted: '従業員数|株式数'
  per_share: '[1１]株当たり'
  rate: '率|平均'
  percentage: '率'
  revenue: '売上高|売上収益'
  balance_sheet: '(?:連結)?貸借対照表'
  income_statement: '(?:連結)?損益計算書'
  cash_flow_statement: '(?:連結)?キャッシュ・フロー計算書'

annual_report: '{{ company }}の{{ year }}年の年次報告書'
annual_reports: '{{ company }}の{{ years }}年の各年次報告書'
in_quotes: '「{{ text }}」'
in_section: '{{ text }}の区分の{{ item }}'
in_total: '{{ text }}の内訳の{{ item }}'
in_heading: '{{ text }}の節の{{ item }}'
in_balance_sheet: '貸借対照表の{{ item }}'
in_income_statement: '損益計算書の{{ item }}'
in_cash_flow_statement: 'キャッシュ・フロー計算書の{{ item }}'
list_comma: '{{ first }}、{{ second }}'
list_and: '{{ first }}と{{ second }}'

money: '{{ currency }}{{ number }}'
scaled: '{{ number }}{{ scale }}'
scale_names: ['千', '百万', '十億']
percentage: '{{ number }}%'
agreement: 'はい'

ask_value:
  - '{{ report }}によると、{{ year }}年の{{ item }}はいくらですか。'
  - '{{ report }}から、{{ item }}の{{ year }}年の数値を教えてください。'
ask_growth:
  - '{{ report }}によると、{{ item }}は{{ start }}年から{{ year }}年にかけて何パーセント変化しましたか。'
  - '{{ report }}を使って、{{ item }}の{{ start }}年から{{ year }}年への増減率を求めてください。'
ask_difference:
  - '{{ report }}によると、{{ item }}は{{ start }}年から{{ year }}年にかけていくら増減しましたか。'
  - '{{ report }}を使って、{{ item }}の{{ start }}年から{{ year }}年への増減額を求めてください。'
ask_share:
  - '{{ report }}によると、{{ item }}は{{ year }}年に{{ total }}の何パーセントを占めましたか。'
  - '{{ report }}を使って、{{ item }}が{{ year }}年に{{ total }}に占める割合を求めてください。'
ask_margin:
  - '{{ report }}によると、{{ item }}は{{ year }}年に{{ total }}の何パーセントに当たりますか。'
  - '{{ report }}を使って、{{ item }}の{{ year }}年の{{ total }}に対する比率を求めてください。'
ask_series:
  - '{{ reports }}をもとに、{{ item }}を{{ start }}年から{{ year }}年まで年ごとに挙げてください。'
  - '{{ reports }}によると、{{ item }}は{{ start }}年から{{ year }}年まで各年いくらでしたか。'
ask_best_year:
  - '{{ reports }}の{{ start }}年から{{ year }}年の数値で、{{ item }}が最も伸びたのは何年で、何パーセントですか。'
  - '{{ reports }}から{{ item }}を{{ start }}年から{{ year }}年まで取り出してください。前年比の伸び率が最も高い年と、その率は何ですか。'
ask_highest:
  - '{{ reports }}で、それぞれ最新年の{{ item }}を比べてください。どの会社が最も大きく、差額はいくらですか。'
  - '{{ reports }}によると、最新年の{{ item }}が最も大きいのはどの会社で、次の会社との差額はいくらですか。'
ask_agree:
  - '{{ reports }}で、{{ year }}年の{{ item }}は一致していますか。違う場合、それぞれいくらですか。'
  - '{{ reports }}で{{ item }}の{{ year }}年の数値を照合してください。同じですか。変わっていれば両方を挙げてください。'

give_value: '数値を単位付きで答えてください。報告書にない場合は「記載なし」と答えてください。'
give_growth: 'パーセントで答え、減少ならマイナス記号を付けてください。'
give_difference: '単位付きで答え、減少ならマイナス記号を付けてください。'
give_series: '古い年から順に、単位付きの数値をセミコロンで区切って答えてください。'
give_best_year: '年とパーセントをセミコロンで区切って答えてください。'
give_highest: '会社名またはその報告書の題名と、次の会社との差額を単位付きで、セミコロンで区切って答えてください。'
give_agree: '「はい」と答えるか、古い報告書のものから順に、二つの数値を単位付きでセミコロンで区切って答えてください。'
rule_rounding: 'パーセントは小数第1位までに四捨五入してください。'

note_figure: '{{ year }}年は{{ figure }}です。'
note_years: '表に{{ year }}年の列はありません。'

source_statement: '{{ heading }}、{{ report }}'
source_heading: '{{ heading }}の節、{{ report }}'
prose_source:
  - '出典は{{ label }}の行です（{{ source }}）。'
  - '{{ label }}の行で確認できます（{{ source }}）。'
prose_sources: '出典は{{ label }}と{{ total }}の行です（{{ source }}）。'
prose_thousands: '元の表は千単位なので、ここでは換算しています。'
prose_converted: '報告書ごとに単位が違うため、大きい方の単位に換算して四捨五入しています。'
prose_outflow: '支出または控除の項目なので、元の表では負の値です。'
prose_value:
  - '{{ year }}年の{{ item }}は {{ answer }} です。'
  - '報告書では、{{ item }}は{{ year }}年に {{ answer }} です。'
prose_previous: '{{ year }}年は{{ figure }}でした。'
prose_absent: '{{ label }}の行にあるのは{{ years }}年だけです（{{ source }}）。{{ year }}年については、より古い報告書が必要です。'
prose_rise:
  - '{{ item }}は {{ answer }} 増え、{{ start }}年の{{ old }}から{{ year }}年の{{ new }}になりました。計算は {{ sum }} です。'
  - '増加は {{ answer }} です。{{ item }}は{{ start }}年が{{ old }}、{{ year }}年が{{ new }}でした。計算は {{ sum }} です。'
prose_fall: '{{ item }}は{{ start }}年の{{ old }}から{{ year }}年の{{ new }}に減り、増減は {{ answer }} です。計算は {{ sum }} です。'
prose_ratio: '割合は {{ answer }} です。{{ year }}年の{{ item }}は{{ part }}、{{ total }}は{{ whole }}でした。計算は {{ sum }} です。'
prose_line: '- {{ name }}：{{ figure }}'
prose_owner: '{{ owner }}、{{ year }}年'
prose_series: "{{ item }}の年ごとの数値は次のとおりです。\n\n{{ lines }}"
prose_best_year: "{{ item }}が最も伸びたのは {{ year }} 年で、伸び率は {{ answer }} です。計算は {{ sum }} です。年ごとの数値は次のとおりです。\n\n{{ lines }}"
prose_highest: "{{ item }}は {{ winner }} が最も大きく、差額は {{ answer }} です（{{ sum }}）。\n\n{{ lines }}"
prose_agree: '{{ answer }}。どちらの報告書でも、{{ year }}年の{{ item }}は{{ old }}です。'
prose_differ: 'いいえ、{{ gap }}の差があります。{{ year }}年の{{ item }}は、{{ first }}年の報告書では {{ old }}、{{ second }}年の報告書では {{ new }} です。'
