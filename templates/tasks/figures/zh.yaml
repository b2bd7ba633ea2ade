# Chinese. The text is model-written, and no native speaker has reviewed it. docs/figures.md explains the keys.
table_words:
  thousands: '(?<![\d,.])千元'
  millions: '(?<![\d,.])百万元'
  other_scales: '(?<!百)万元|亿元|万股'
  yen: '人民币|元'
  period: '年度|年|日|截至|止|单位'
  change: '增减|变动|同比'
  notes: '附注'
  not_a_year: '季度|半年|预测'
  lead_in: '如下'
  total: '合计|总计'
  measure: '收入|成本|费用|利润|资产|负债|权益|现金|存货|应收|应付'
  vague: '其中|其他$'
  remainder: '其他'
  movement: '变动|增加|减少'
  carried: '权益|股本|公积|现金|余额'
  opening: '期初|年初'
  counted: '人数|数量|股数'
  per_share: '每股'
  rate: '率|平均'
  percentage: '率'
  revenue: '营业(?:总)?收入'
  balance_sheet: '(?:合并)?资产负债表'
  income_statement: '(?:合并)?利润表'
  cash_flow_statement: '(?:合并)?现金流量表'

annual_report: '{{ company }} 的 {{ year }} 年年报'
annual_reports: '{{ company }} 的 {{ years }} 年各年年报'
in_quotes: '“{{ text }}”'
in_section: '{{ text }}项下的{{ item }}'
in_total: '{{ text }}明细中的{{ item }}'
in_heading: '{{ text }}一节中的{{ item }}'
in_balance_sheet: '资产负债表中的{{ item }}'
in_income_statement: '利润表中的{{ item }}'
in_cash_flow_statement: '现金流量表中的{{ item }}'
list_comma: '{{ first }}、{{ second }}'
list_and: '{{ first }} 和 {{ second }}'

money: '{{ currency }}{{ number }}'
scaled: '{{ number }} {{ scale }}'
scale_names: ['千', '百万', '十亿']
percentage: '{{ number }}%'
agreement: '是'

ask_value:
  - '根据{{ report }}，{{ year }} 年的{{ item }}是多少？'
  - '请从{{ report }}中找出{{ item }}在 {{ year }} 年的数字。'
ask_growth:
  - '根据{{ report }}，{{ item }}从 {{ start }} 年到 {{ year }} 年变动了百分之多少？'
  - '请用{{ report }}计算{{ item }}从 {{ start }} 年到 {{ year }} 年的增长率。'
ask_difference:
  - '根据{{ report }}，{{ item }}从 {{ start }} 年到 {{ year }} 年的增减额是多少？'
  - '请用{{ report }}计算{{ item }}从 {{ start }} 年到 {{ year }} 年的绝对变动。'
ask_share:
  - '根据{{ report }}，{{ item }}在 {{ year }} 年占{{ total }}的百分之多少？'
  - '请用{{ report }}计算{{ item }}在 {{ year }} 年占{{ total }}的比重。'
ask_margin:
  - '根据{{ report }}，{{ item }}在 {{ year }} 年相当于{{ total }}的百分之多少？'
  - '请用{{ report }}计算{{ item }}在 {{ year }} 年与{{ total }}的比率。'
ask_series:
  - '请根据{{ reports }}，列出{{ item }}从 {{ start }} 年到 {{ year }} 年每一年的数字。'
  - '按照{{ reports }}，{{ item }}从 {{ start }} 年到 {{ year }} 年逐年是多少？'
ask_best_year:
  - '按{{ reports }}中 {{ start }} 年到 {{ year }} 年的数据，{{ item }}哪一年增长最快，增长了百分之多少？'
  - '请从{{ reports }}中取出{{ item }}在 {{ start }} 年到 {{ year }} 年的数字。哪一年的同比增长率最高，是多少？'
ask_highest:
  - '请比较{{ reports }}中各自最近一年的{{ item }}。哪家公司最高，高出多少金额？'
  - '按照{{ reports }}，哪家公司最近一年的{{ item }}领先，领先多少金额？'
ask_agree:
  - '在{{ reports }}中，{{ year }} 年的{{ item }}是否一致？如果不一致，各是多少？'
  - '请核对{{ reports }}中{{ item }}在 {{ year }} 年的数字。两者相同吗？如有变动，请给出两个数字。'

give_value: '请给出数字和单位；如果报告中没有，请回答“未提及”。'
give_growth: '请给出百分比，下降时加负号。'
give_difference: '请给出数额和单位，下降时加负号。'
give_series: '请从最早的年份起给出各数字和单位，用分号隔开。'
give_best_year: '请给出年份和百分比，用分号隔开。'
give_highest: '请给出公司名称或其报告的标题，以及领先第二名的金额和单位，用分号隔开。'
give_agree: '请回答“是”，或给出两个数字和单位，较早报告的在前，用分号隔开。'
rule_rounding: '百分比保留一位小数。'

note_figure: '{{ year }} 年为 {{ figure }}。'
note_years: '表中没有 {{ year }} 年这一列。'

source_statement: '{{ heading }}，{{ report }}'
source_heading: '{{ heading }}一节，{{ report }}'
prose_source:
  - '数据出自{{ label }}一行（{{ source }}）。'
  - '来源：{{ label }}一行，{{ source }}。'
prose_sources: '数据出自{{ label }}和{{ total }}两行（{{ source }}）。'
prose_thousands: '原表以千为单位，这里已换算为完整数字。'
prose_converted: '各报告的单位不同，因此数字已换算为较大的单位并四舍五入。'
prose_outflow: '该项是流出或扣减，所以原表列为负数。'
prose_value:
  - '{{ year }} 年的{{ item }}为 {{ answer }}。'
  - '报告显示，{{ item }}在 {{ year }} 年为 {{ answer }}。'
prose_previous: '{{ year }} 年为 {{ figure }}。'
prose_absent: '{{ label }}一行只涵盖 {{ years }} 年（{{ source }}）。要查 {{ year }} 年，需要更早的报告。'
prose_rise:
  - '{{ item }}增长了 {{ answer }}，从 {{ start }} 年的 {{ old }} 增至 {{ year }} 年的 {{ new }}。计算：{{ sum }}。'
  - '增幅为 {{ answer }}：{{ item }}在 {{ start }} 年为 {{ old }}，在 {{ year }} 年为 {{ new }}。计算：{{ sum }}。'
prose_fall: '{{ item }}从 {{ start }} 年的 {{ old }} 降至 {{ year }} 年的 {{ new }}，变动为 {{ answer }}。计算：{{ sum }}。'
prose_ratio: '比例为 {{ answer }}。{{ year }} 年，{{ item }}为 {{ part }}，{{ total }}为 {{ whole }}。计算：{{ sum }}。'
prose_line: '- {{ name }}：{{ figure }}'
prose_owner: '{{ owner }}，{{ year }} 年'
prose_series: "{{ item }}逐年的数字如下：\n\n{{ lines }}"
prose_best_year: "{{ item }}在 {{ year }} 年增长最快，增幅为 {{ answer }}。计算：{{ sum }}。逐年数字如下：\n\n{{ lines }}"
prose_highest: "{{ winner }} 的{{ item }}最高，领先 {{ answer }}（{{ sum }}）：\n\n{{ lines }}"
prose_agree: '{{ answer }}。两份报告中，{{ year }} 年的{{ item }}都是 {{ old }}。'
prose_differ: '两者相差 {{ gap }}。对于 {{ year }} 年的{{ item }}，{{ first }} 年的报告为 {{ old }}，{{ second }} 年的报告为 {{ new }}。'
