# English: the words by which `figures` reads tables, its questions, and its answers. docs/figures.md explains the keys.
table_words:
  thousands: "in thousands|in (?:[$€£]|usd |eur )(?:thousands?|['’]?000s?)|000['’]s|[$€£]['’]?000s?"
  millions: 'in millions|in (?:[$€£] ?|usd |eur )millions?|[$€£] ?millions|(?<=\()[$€£]m'
  billions: 'in billions|in (?:[$€£] ?|usd |eur )billions?|[$€£] ?billions|(?<=\()[$€£]bn'
  standing_note: '(?:all |tabular )*(?:dollar )?amounts (?:are )?in'
  dollars: 'dollars|usd'
  euros: 'euros?|eur'
  pounds: 'pounds|gbp'
  period: 'fiscal|years?|fy|ended|ending|ends?|as|of|at|and|for|the|5[23] weeks|twelve months|restated|sept'
  change: 'change|vs|versus'
  not_a_year: 'quarter(?:s|ly)?|q[1-4]|(?:three|six|nine) months|half-year|pro forma|forecast|budget|projected|(?:1\d|2\d|3\d|40) weeks'
  lead_in: 'follow(?:s|ing)|below'
  unfinished: 'and|or|of|to|in|for|from|by|on|per|the|with|as|a'
  total: '(?:sub)?totals?'
  measure: >-
    sales|revenues?|turnover|income|earnings|profit|loss(?:es)?|margin|expenses?|costs?|assets?|liabilities|equity|debt|cash|fees|
    tax(?:es)?|inventor(?:y|ies)|receivables?|payable|investments?|securities|dividends?|depreciation|amortization|interest|
    compensation|property|equipment|capital|payments?|purchases|proceeds|repayments|repurchases|borrowings|salaries|obligations|
    research|marketing|administrative|employees|members|cardholders|memberships|goodwill|ebitda|accrued
  vague: 'less|percent(?:age)?|as a|%|change$|(?:ending|closing) balances?|other(?:, net)?$|end of'
  opening: 'beginning|opening balances?'
  counted: 'shares|units|number|employees|headcount|members|memberships|cardholders|subscribers|customers|warehouses?|stores|outstanding'
  per_share: 'per (?:\w+ ){0,2}share|eps'
  rate: 'per|average|ratio|rate|percent(?:age)?|price'
  outflow: 'expenses?|costs?|purchases|payments?|repayments|repurchases|additions|used in|accumulated depreciation|allowance|less'
  either_way: 'income|gains?|proceeds|provided|benefit'
  revenue: '(?:total )?(?:net )?(?:sales|revenues?)|turnover'
  balance_sheet: '(?:consolidated )?(?:balance sheets?|statements? of financial position)'
  income_statement: '(?:consolidated )?(?:statements? of (?:income|operations|earnings|profit or loss)|income statements?)'
  cash_flow_statement: '(?:consolidated )?(?:statements? of cash flows?|cash flow statements?)'
  report: 'report|10-?k|20-f|accounts'

# How a question names a report and a row. `plain_label` and `plain_report` are for names that read well without quotes.
plain_report: 'the {{ text }}'
plain_label: '{{ text }}'
in_quotes: '"{{ text }}"'
in_section: '{{ item }} under {{ text }}'
in_total: '{{ item }} in the breakdown of {{ text }}'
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
  - 'What does {{ report }} show for {{ item }} for {{ year }}?'
  - 'I need the {{ year }} figure for {{ item }}. What is it, according to {{ report }}?'
  - 'In {{ report }}, how much is reported for {{ item }} for {{ year }}?'
  - 'Can you pull the {{ year }} number for {{ item }} from {{ report }}?'
  - 'Going by {{ report }}, what did {{ item }} come to in {{ year }}?'
  - "I'm filling in a model from {{ report }}. What should I enter for {{ item }} for {{ year }}?"
ask_growth:
  - 'By what percentage did {{ item }} change from {{ start }} to {{ year }}, according to {{ report }}?'
  - 'Using {{ report }}, work out the percentage change in {{ item }} between {{ start }} and {{ year }}.'
  - 'In {{ report }}, how much did {{ item }} grow or shrink from {{ start }} to {{ year }}, in percent?'
  - 'What was the growth rate of {{ item }} from {{ start }} to {{ year }}? Use {{ report }}.'
ask_difference:
  - 'By what amount did {{ item }} change from {{ start }} to {{ year }}, according to {{ report }}?'
  - 'Using {{ report }}, how much higher or lower did {{ item }} come in for {{ year }} than for {{ start }}, in absolute terms?'
  - 'What was the absolute change in {{ item }} between {{ start }} and {{ year }}? Use {{ report }}.'
ask_share:
  - 'According to {{ report }}, what share of {{ total }} did {{ item }} make up in {{ year }}?'
  - 'In {{ year }}, what percentage of {{ total }} came from {{ item }}? Use {{ report }}.'
  - 'Going by {{ report }}, how much of {{ total }} did {{ item }} account for in {{ year }}, in percent?'
  - 'From {{ report }}, work out the share of {{ item }} within {{ total }} for {{ year }}.'
ask_margin:
  - 'Using {{ report }}, calculate {{ item }} as a percentage of {{ total }} for {{ year }}.'
  - 'What does {{ item }} work out to as a percentage of {{ total }} in {{ year }}, going by {{ report }}?'
  - 'I am building a common-size income statement from {{ report }}. For {{ year }}, what do I get for {{ item }} as a percentage of {{ total }}?'
ask_series:
  - 'Using {{ reports }}, list {{ item }} for each year from {{ start }} to {{ year }}.'
  - 'I want the trend in {{ item }} from {{ start }} through {{ year }}. What is the figure for each year, according to {{ reports }}?'
  - 'Put together a year-by-year series of {{ item }} for {{ start }} to {{ year }} from {{ reports }}.'
ask_best_year:
  - 'Between {{ start }} and {{ year }}, in which year did {{ item }} grow fastest on the year before, and by what percentage? Use {{ reports }}.'
  - 'Going by {{ reports }}, which year from {{ start }} to {{ year }} saw the highest year-on-year growth in {{ item }}, and what was that rate?'
  - 'Take {{ item }} for {{ start }} to {{ year }} from {{ reports }}. Which year had the best percentage growth, and how high was it?'
ask_highest:
  - 'Compare {{ item }} in {{ reports }}, each for its latest year. Which is highest, and by what amount does it lead?'
  - 'Of {{ reports }}, which shows the largest figure for {{ item }} in its latest year, and how far ahead of the next is it?'
  - 'Take the latest year in each of {{ reports }}. Which comes out on top for {{ item }}, and by what amount?'
ask_agree:
  - 'Do {{ reports }} agree on {{ item }} for {{ year }}? If not, what does each say?'
  - 'Check the {{ year }} figure for {{ item }} in {{ reports }}. Is it the same in both? If it changed, give both figures.'
  - 'Is the {{ year }} number for {{ item }} consistent between {{ reports }}? If it was restated, I need the old figure and the new one.'

give_value: 'Give the figure with its unit, or "{{ nothing }}" if the report does not have it.'
give_growth: 'Give a percentage, with a minus sign for a fall.'
give_difference: 'Give the amount with its unit, and with a minus sign for a fall.'
give_series: 'Give the figures with their units, from the earliest year on, separated by semicolons.'
give_best_year: 'Give the year, a semicolon, and the percentage.'
give_highest: "Give that report's title, a semicolon, and the amount with its unit."
give_agree: 'Answer "{{ nothing }}", or give the two figures with their units, the earlier report''s first, separated by a semicolon.'
rule_rounding: 'Round the percentage to one decimal place.'

note_figure: 'For {{ year }}, that is {{ figure }}.'
note_years: 'The table has no column for {{ year }}.'

# Answers in prose. `source` is a report with the heading of its table, and `sum` is the arithmetic.
source_heading: '{{ heading }} in {{ report }}'
prose_value:
  - 'For {{ year }}, {{ item }} came to {{ answer }}. The figure is in {{ source }}, on the line {{ label }}.'
  - 'The {{ year }} figure for {{ item }} is {{ answer }}, as shown in {{ source }}.'
  - 'It is {{ answer }}. You will find it in {{ source }}, in the {{ year }} column of the line {{ label }}.'
  - 'In {{ source }}, the line {{ label }} shows {{ answer }} for {{ year }}.'
prose_previous:
  - 'That compares with {{ figure }} for {{ year }}.'
  - 'The figure for {{ year }} was {{ figure }}.'
prose_outflow: 'It is printed as a negative figure because it is a deduction.'
prose_absent:
  - 'In {{ source }}, the line {{ label }} covers only {{ years }}. For {{ year }} you would need an earlier report.'
  - 'The table in {{ source }} gives {{ label }} for {{ years }}, and has no column for {{ year }}.'
prose_rise:
  - '{{ item }} rose by {{ answer }}, from {{ old }} in {{ start }} to {{ new }} in {{ year }}: {{ sum }}. The figures are in {{ source }}.'
  - 'It was an increase of {{ answer }}. In {{ source }}, the line {{ label }} shows {{ old }} for {{ start }} and {{ new }} for {{ year }}, and {{ sum }}.'
  - 'In {{ source }}, {{ label }} goes from {{ old }} in {{ start }} to {{ new }} in {{ year }}. That is a rise of {{ answer }}, since {{ sum }}.'
prose_fall:
  - '{{ item }} fell from {{ old }} in {{ start }} to {{ new }} in {{ year }}, a change of {{ answer }}: {{ sum }}. The figures are in {{ source }}.'
  - 'The change was {{ answer }}, so it went down. In {{ source }}, the line {{ label }} shows {{ old }} for {{ start }} and {{ new }} for {{ year }}, and {{ sum }}.'
  - 'In {{ source }}, {{ label }} drops from {{ old }} in {{ start }} to {{ new }} in {{ year }}. That is a change of {{ answer }}, since {{ sum }}.'
prose_ratio:
  - 'In {{ year }}, {{ item }} came to {{ answer }} of {{ total }}: {{ part }} out of {{ whole }}, and {{ sum }}. Both figures are in {{ source }}.'
  - 'It was {{ answer }}. For {{ year }}, the table in {{ source }} shows {{ part }} for {{ label }} and {{ whole }} for {{ total }}, so {{ sum }}.'
  - 'In {{ source }}, {{ label }} is {{ part }} for {{ year }}, against {{ whole }} for {{ total }}. That works out to {{ answer }} ({{ sum }}).'
prose_line: '- {{ name }}: {{ figure }}'
prose_series:
  - "Here is {{ item }}, year by year:\n\n{{ lines }}\n\nThe figures come from {{ sources }}."
  - "Combining {{ sources }} gives this series for {{ item }}:\n\n{{ lines }}"
prose_best_year:
  - "Growth was fastest in {{ year }}, at {{ answer }}: {{ sum }}. These are the figures for {{ item }} in {{ sources }}, with the change on the year before:\n\n{{ lines }}"
  - "Taking {{ item }} from {{ sources }}, with each year's change in brackets:\n\n{{ lines }}\n\nThe best year was {{ year }}, with growth of {{ answer }}, since {{ sum }}."
prose_highest:
  - "The highest figure for {{ item }} is in the {{ winner }}, which leads by {{ answer }}: {{ sum }}.\n\n{{ lines }}"
  - "These are the latest figures for {{ item }}:\n\n{{ lines }}\n\nSo the {{ winner }} comes first, by {{ answer }} ({{ sum }})."
prose_agree:
  - '{{ answer }}, they agree. Both {{ first }} and {{ second }} give {{ old }} for {{ item }} for {{ year }}.'
  - '{{ answer }}. The {{ year }} figure for {{ item }} is {{ old }} in {{ first }}, and {{ second }} repeats it unchanged.'
prose_differ:
  - 'No, they differ. For {{ year }}, {{ first }} gives {{ old }} for {{ item }}, while {{ second }} gives {{ new }}. The difference is {{ gap }}.'
  - 'The figure changed by {{ gap }}. For {{ year }}, {{ item }} stood at {{ old }} in {{ first }}, and is shown as {{ new }} in {{ second }}.'
