# English: the words by which `figures` reads tables, its questions, and its answers. docs/figures.md explains the keys.
table_words:
  thousands: "in thousands?|thousands of (?=dollars|euros|pounds)|000['’]s|(?:in )?(?:[$€£] ?|usd ?|eur ?|gbp ?)(?:thousands?|['’]?000s?|k)"
  millions: 'in millions?|millions of (?=dollars|euros|pounds)|(?:in )?(?:[$€£] ?|usd ?|eur ?|gbp ?)(?:millions?|m[mn]?)'
  billions: 'in billions?|(?:in )?(?:[$€£] ?|usd ?|eur ?|gbp ?)(?:billions?|bn)'
  other_scales: 'lakhs?|crores?|in trillions|[(''’]000s?|\((?:thousand|[mb]illion)s?'
  standing_note: '(?:all |tabular )*(?:dollar )?amounts (?:are )?in'
  dollars: 'dollars|usd'
  euros: 'euros?|eur'
  pounds: 'pounds|gbp'
  yen: 'yen|yuan|rmb'
  period: 'fiscal|years?|fy|ended|ending|ends?|as|of|at|and|for|the|5[23] weeks|twelve months|restated|sept'
  change: 'change|vs|versus'
  notes: 'notes?'
  not_a_year: 'quarter(?:s|ly)?|q[1-4]|(?:three|six|nine) months|half-year|pro forma|forecast|budget|projected|(?:1\d|2\d|3\d|40) weeks'
  lead_in: 'follow(?:s|ing)|below'
  unfinished: 'and|or|of|to|in|for|from|by|on|per|the|with|as|a'
  total: '(?:sub)?totals?'
  measure: >-
    sales|revenues?|turnover|income|earnings|profit|loss(?:es)?|margin|expenses?|costs?|assets?|liabilities|equity|debt|cash|fees|
    tax(?:es)?|inventor(?:y|ies)|receivables?|payable|investments?|securities|dividends?|depreciation|amortization|interest|
    compensation|property|equipment|capital|payments?|purchases|proceeds|repayments|repurchases|borrowings|salaries|obligations|
    research|marketing|administrative|employees|members|cardholders|memberships|goodwill|ebitda|accrued|
    and development|commercial paper|charges
  vague: 'less|percent(?:age)?|as a|%|change$|.*(?:ending|closing) balances?|other(?:, net)?$|end of'
  remainder: 'other|all other|miscellaneous'
  movement: 'changes? in|increases?|decreases?|adjustments?|effect of'
  carried: 'equity|retained|stock|shares|paid-in|cash|balances?|comprehensive|outstanding|end|ending|goodwill|allowance|reserves?'
  breakdown: 'by (?:\w+ ){0,2}(?:segments?|category|type|regions?|geography|country|area|products?)$'
  qualifier: 'basic|diluted|federal|state|foreign|domestic|international|u\.s\.|(?:non-?)?current|deferred|products?|services?|total'
  opening: 'beginning|opening balances?'
  counted: 'shares|units|number|employees|headcount|members|memberships|cardholders|subscribers|customers|warehouses?|stores|outstanding'
  per_share: 'per (?:\w+ ){0,2}share|eps'
  rate: 'per|average|ratio|rate|percent(?:age)?|price'
  percentage: 'rates?|ratios?|margins?|yield|percent(?:age)?|%|growth|return|volatility'
  outflow: 'expenses?|costs?|purchases|payments?|repayments|repurchases|additions|used in|accumulated depreciation|allowance|less|(?:non-?controlling|minority) interests?'
  either_way: 'income(?! attributable to (?:non-?controlling|minority))|gains?|proceeds|provided|benefit'
  revenue: '(?:total )?(?:net )?(?:sales|revenues?)|turnover'
  balance_sheet: '(?:consolidated )?(?:balance sheets?|statements? of financial position)'
  income_statement: '(?:consolidated )?(?:statements? of (?:income|operations|earnings|profit or loss)|income statements?)'
  cash_flow_statement: '(?:consolidated )?(?:statements? of cash flows?|cash flow statements?)'
  report: 'report|10-?k|20-f|accounts'
  annual_report: 'annual report|(?:form )?10-k'
  company: 'inc\.?|corp\.?|corporation|ltd\.?|limited|plc|llc|company|group|holdings'
  legal_form: 'inc\.?|corp\.?|corporation|ltd\.?|limited|plc|llc'

# How a question names a report and a row. Only a language with `in_group` uses labels without quotation marks,
# and only one with `plain_report` uses titles so.
annual_report: "{{ company }}'s {{ year }} annual report"
annual_reports: "{{ company }}'s {{ years }} annual reports"
plain_report: 'the {{ text }}'
in_quotes: '"{{ text }}"'
in_front: '{{ text }} {{ item }}'
in_group: 'the {{ text }} line of {{ item }}'
in_section: '{{ item }} under {{ text }}'
in_total: 'the {{ item }} component of {{ text }}'
in_heading: '{{ item }} in the section {{ text }}'
in_balance_sheet: '{{ item }} on the balance sheet'
in_income_statement: '{{ item }} on the income statement'
in_cash_flow_statement: '{{ item }} on the cash flow statement'
list_comma: '{{ first }}, {{ second }}'
list_and: '{{ first }} and {{ second }}'

# How figures are written.
money: '{{ currency }}{{ number }}'
scaled: '{{ number }} {{ scale }}'
scale_names: [thousand, million, billion]
percentage: '{{ number }}%'
agreement: 'yes'

ask_value:
  - 'What does {{ report }} show for {{ item }} in {{ year }}?'
  - 'I need the {{ year }} figure for {{ item }}. What is it, according to {{ report }}?'
  - 'In {{ report }}, what is the {{ year }} figure for {{ item }}?'
  - 'Can you pull the {{ year }} number for {{ item }} from {{ report }}?'
  - 'Going by {{ report }}, what did {{ item }} come to in {{ year }}?'
  - "I'm filling in a model from {{ report }}. What should I enter for {{ item }} in {{ year }}?"
ask_growth:
  - 'By what percentage did {{ item }} change from {{ start }} to {{ year }}, according to {{ report }}?'
  - 'Using {{ report }}, work out the percentage change in {{ item }} between {{ start }} and {{ year }}.'
  - 'In {{ report }}, by what percentage did {{ item }} grow or shrink from {{ start }} to {{ year }}?'
  - 'What was the growth rate of {{ item }} from {{ start }} to {{ year }}? Use {{ report }}.'
ask_difference:
  - 'By what amount did {{ item }} change from {{ start }} to {{ year }}, according to {{ report }}?'
  - 'Going by {{ report }}, by what amount did {{ item }} go up or down between {{ start }} and {{ year }}?'
  - 'I need the change in {{ item }} from {{ start }} to {{ year }}, as an amount. Can you get it from {{ report }}?'
ask_share:
  - 'According to {{ report }}, what share of {{ total }} did {{ item }} make up in {{ year }}?'
  - 'In {{ year }}, what percentage of {{ total }} did {{ item }} represent? Use {{ report }}.'
  - 'Going by {{ report }}, what percentage of {{ total }} did {{ item }} account for in {{ year }}?'
  - 'From {{ report }}, work out {{ item }} as a share of {{ total }} for {{ year }}.'
ask_margin:
  - 'Using {{ report }}, calculate {{ item }} as a percentage of {{ total }} for {{ year }}.'
  - 'What did {{ item }} come to as a percentage of {{ total }} in {{ year }}, going by {{ report }}?'
  - "I'm building a common-size income statement from {{ report }}. For {{ year }}, what do I get for {{ item }} as a percentage of {{ total }}?"
ask_series:
  - 'Using {{ reports }}, list {{ item }} for each year from {{ start }} to {{ year }}.'
  - 'I want the trend in {{ item }} from {{ start }} through {{ year }}. What is the figure for each year, according to {{ reports }}?'
  - 'Can you give me {{ item }} year by year for {{ start }} to {{ year }}, from {{ reports }}?'
ask_best_year:
  - 'Starting from {{ start }} and going up to {{ year }}, in which year did {{ item }} grow fastest, and by what percentage? Use {{ reports }}.'
  - 'Going by the {{ start }} to {{ year }} figures in {{ reports }}, which year saw the highest year-on-year growth in {{ item }}, and what was that rate?'
  - 'Take {{ item }} for {{ start }} to {{ year }} from {{ reports }}. Which year had the highest percentage growth, and how high was it?'
ask_highest:
  - 'Compare {{ item }} across {{ reports }}, using the latest year in each. Which company is highest, and by what amount?'
  - 'Looking at {{ reports }}, which company has the higher figure for {{ item }} in its latest year, and by how much?'
  - 'Using the latest year in {{ reports }}, which company reports more for {{ item }}, and how large is the gap?'
ask_agree:
  - 'Do {{ reports }} agree on {{ item }} for {{ year }}? If not, what does each say?'
  - 'Check the {{ year }} figure for {{ item }} in {{ reports }}. Is it the same in both? If it changed, give both figures.'
  - 'Is the {{ year }} number for {{ item }} consistent between {{ reports }}? If not, I need the old figure and the new one.'

give_value: 'Give the figure with its unit, or "not stated" if the report does not have it.'
give_growth: 'Give a percentage, with a minus sign for a fall.'
give_difference: 'Give the amount with its unit, and with a minus sign for a fall.'
give_series: 'Give the figures with their units, from the earliest year on, separated by semicolons.'
give_best_year: 'Give the year, a semicolon, and the percentage.'
give_highest: "Give the company or its report's title, a semicolon, and its lead over the next, with the unit."
give_agree: 'Answer "yes", or give the two figures with their units, the earlier report''s first, separated by a semicolon.'
rule_rounding: 'Round the percentage to one decimal place.'

note_figure: 'For {{ year }}, that is {{ figure }}.'
note_years: 'The table has no column for {{ year }}.'

# Answers in prose. `sum` is the arithmetic. A quote must come before the report that `source` names.
source_statement: 'the {{ heading }} of {{ report }}'
source_heading: 'the {{ heading }} section of {{ report }}'
prose_source:
  - 'This comes from the line {{ label }} in {{ source }}.'
  - 'See the line {{ label }} in {{ source }}.'
  - 'Source: the line {{ label }} in {{ source }}.'
  - 'You can check this against the line {{ label }} in {{ source }}.'
prose_sources:
  - 'The figures are the lines {{ label }} and {{ total }} in {{ source }}.'
  - 'Source: the lines {{ label }} and {{ total }} in {{ source }}.'
  - 'I used the lines {{ label }} and {{ total }} in {{ source }}.'
prose_thousands: ['The figures there are printed in thousands, and I have written them out in full.', 'The figures are reported in thousands, so I have converted them to full amounts.']
prose_converted: 'The reports use different units, so I converted the figures to the larger unit and rounded them.'
prose_outflow: 'The report prints this line as a negative number, since it is an outflow or a deduction.'
prose_value:
  - 'For {{ year }}, {{ item }} came to {{ answer }}.'
  - 'The {{ year }} figure for {{ item }} is {{ answer }}.'
  - 'The report shows {{ answer }} for {{ item }} in {{ year }}.'
prose_previous:
  - 'That compares with {{ figure }} for {{ year }}.'
  - 'The figure for {{ year }} was {{ figure }}.'
prose_absent:
  - 'The line {{ label }} in {{ source }} covers only {{ years }}. For {{ year }} you would need an earlier report.'
  - 'The line {{ label }} in {{ source }} has figures for {{ years }} only, so try an earlier report for {{ year }}.'
prose_rise:
  - '{{ item }} rose by {{ answer }}, from {{ old }} in {{ start }} to {{ new }} in {{ year }}. The calculation is {{ sum }}.'
  - 'It was an increase of {{ answer }}: {{ item }} went from {{ old }} in {{ start }} to {{ new }} in {{ year }}, and {{ sum }}.'
  - '{{ item }} came to {{ new }} in {{ year }}, against {{ old }} in {{ start }}. That is a rise of {{ answer }}, calculated as {{ sum }}.'
prose_fall:
  - '{{ item }} fell from {{ old }} in {{ start }} to {{ new }} in {{ year }}, a change of {{ answer }}. The calculation is {{ sum }}.'
  - 'The change was {{ answer }}: {{ item }} dropped from {{ old }} in {{ start }} to {{ new }} in {{ year }}, and {{ sum }}.'
  - '{{ item }} came to {{ new }} in {{ year }}, down from {{ old }} in {{ start }}. That is a change of {{ answer }}, calculated as {{ sum }}.'
prose_ratio:
  - 'In {{ year }}, {{ item }} came to {{ answer }} of {{ total }}: {{ part }} out of {{ whole }}. The calculation is {{ sum }}.'
  - 'It was {{ answer }}. In {{ year }}, {{ item }} came to {{ part }} and {{ total }} to {{ whole }}, so {{ sum }}.'
  - 'That works out to {{ answer }}. The {{ year }} figures are {{ part }} for {{ item }} and {{ whole }} for {{ total }}, which gives {{ sum }}.'
prose_line: '- {{ name }}: {{ figure }}'
prose_owner: '{{ owner }}, {{ year }}'
prose_series:
  - "Here are the figures for {{ item }}, year by year:\n\n{{ lines }}"
  - "Taken together, the reports give this series for {{ item }}:\n\n{{ lines }}"
prose_best_year:
  - "Growth was fastest in {{ year }}, at {{ answer }}, calculated as {{ sum }}. These are the figures for {{ item }}, with the change on the year before:\n\n{{ lines }}"
  - "The fastest growth in {{ item }} came in {{ year }}, at {{ answer }}. The calculation is {{ sum }}. Year by year:\n\n{{ lines }}"
prose_highest:
  - "{{ winner }} reported more, by {{ answer }} ({{ sum }}). The figures for {{ item }} are:\n\n{{ lines }}"
  - "{{ winner }} has the higher figure for {{ item }}, by {{ answer }} ({{ sum }}):\n\n{{ lines }}"
prose_agree:
  - '{{ answer }}, they agree. Both reports give {{ old }} for {{ item }} in {{ year }}.'
  - '{{ answer }}. The {{ year }} figure for {{ item }} is {{ old }} in the earlier report, and the later one repeats it unchanged.'
prose_differ:
  - 'No, they differ by {{ gap }}. The {{ first }} report gives {{ old }} for {{ item }} in {{ year }}, while the {{ second }} report gives {{ new }}.'
  - 'No, the figure changed by {{ gap }}. For {{ year }}, {{ item }} stood at {{ old }} in the {{ first }} report, and at {{ new }} in the {{ second }} report.'
