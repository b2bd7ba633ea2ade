# The wording of `clauses` in English. A question of the form `follow` is an `ask_follow_*` and then a `want_*`.
ask_defined_term:
  - 'What does "{{ term }}" mean in "{{ title }}", and which other defined terms does that definition use?'
  - 'I am reviewing "{{ title }}". How does it define "{{ term }}", and which other defined terms are used in that definition?'
  - 'How is "{{ term }}" defined in "{{ title }}"? Tell me also which other defined terms appear in the definition.'
  - 'We may revise the definition of "{{ term }}" in "{{ title }}". What does it say now, and which other defined terms does it use?'
ask_follow_1:
  - 'In "{{ title }}", the clause "{{ heading }}" refers to another section.'
  - 'I am reading the "{{ heading }}" clause of "{{ title }}", and it sends me to another section.'
  - 'The "{{ heading }}" clause in "{{ title }}" has a cross-reference to another section.'
ask_follow_2:
  - 'I am tracing what the "{{ heading }}" clause of "{{ title }}" depends on. It cites a section that in turn cites another, which is the one I want to read.'
  - 'To review the "{{ heading }}" clause of "{{ title }}", I have read the section that it cites, and now I need the section cited there in turn.'
ask_follow_3:
  - 'In "{{ title }}", start at the clause "{{ heading }}" and follow three cross-references, one after another, to the section where they lead.'
  - 'The "{{ heading }}" clause of "{{ title }}" sends me to a second section, that to a third, and that to a fourth. I need the fourth.'
want_heading:
  - 'Which section is that, and what is it called?'
  - 'Can you find it for me and give me its number and heading?'
  - 'Which clause is that? I need its heading.'
want_period:
  - 'What period of time does that section set?'
  - 'How long is the time period given there?'
want_amount:
  - 'What sum of money does that section state?'
  - 'How much is the amount given there?'
want_percentage:
  - 'What percentage does that section state?'
  - 'What is the percentage given there?'
ask_impact:
  - 'We are amending the "{{ heading }}" clause of "{{ title }}". Which other sections refer to it?'
  - 'If we delete the clause "{{ heading }}" from "{{ title }}", which other sections have cross-references to it that we would need to fix?'
  - 'Where else in "{{ title }}" is the "{{ heading }}" clause cited? I need to check those sections before we change it.'
  - 'There is a proposal to rewrite the "{{ heading }}" clause in "{{ title }}". Which other sections point to it?'
ask_wider_impact:
  - 'We are amending the "{{ heading }}" clause of "{{ title }}". Which other sections refer to it, either directly or through one other section?'
  - 'I want to see the knock-on effects of changing the clause "{{ heading }}" in "{{ title }}". Which other sections cite it, and which cite one of those?'
  - 'Before we change the "{{ heading }}" clause in "{{ title }}", find the other sections that point to it, and also those that point to any of them.'
ask_impact_by_title:
  - 'We are rewriting {{ section }} of "{{ title }}". Which other sections refer to it by its title?'
  - 'We want to rename {{ section }} of "{{ title }}". Which other sections have cross-references that use its current title?'
  - 'Where else does "{{ title }}" send the reader to {{ section }}? Its cross-references give titles, not numbers.'
ask_values:
  - 'List every time period, sum of money and percentage in {{ section }} of "{{ title }}", with the section that each is in.'
  - 'For our tracker, pull the time periods, sums of money and percentages out of {{ section }} of "{{ title }}".'
  - 'Which time periods, sums of money and percentages does {{ section }} of "{{ title }}" state, and where?'
  - 'I am summarising "{{ title }}". Extract all the time periods, money amounts and percentages from {{ section }} for me.'
ask_broken:
  - 'Check the cross-references in "{{ title }}". Do any point to a section that does not exist?'
  - 'I am proofreading "{{ title }}". Which section numbers does it cite that are not in the document?'
  - 'Are there any broken cross-references in "{{ title }}", where the section that is cited does not exist?'
  - 'Before we finalise "{{ title }}", can you find any references to sections that it does not have?'

# What bears on the answer itself, and how to write it on one line.
rule_terms: 'By defined terms I also mean the names that it gives to the parties or to itself.'
rule_impact: 'I only need references by number, including ranges that cover it. Give each section''s full number, but nothing in brackets.'
rule_impact_by_title: 'Give the number of the subsection that each is in.'
rule_broken: 'Ignore references to laws and other documents, and letters in brackets.'
rule_values: 'Leave out dates, and periods with no number, such as "monthly" or "each year". Give me JSON: a list with the "section" (its full number, but nothing in brackets), the "value" as written and a "quote" for each.'
give_terms: 'As the answer, list those other terms, separated by semicolons.'
give_sections: 'Give the section numbers asked for, separated by semicolons, or "{{ nothing }}".'
give_heading: 'As the answer, give the heading alone.'

# Worked answers.
section_name: 'Section {{ number }}'
note_term_defines: 'This is the definition of "{{ term }}".'
note_term_uses: 'So "{{ term }}", which that definition uses, is a defined term.'
note_section_refers: '{{ section }} refers to {{ other }}.'
note_section_states: '{{ section }} states {{ other }}.'
note_section_lacks: '{{ section }} cites {{ other }}, which does not exist.'
note_no_definition: 'The document neither defines nor uses this term.'
note_no_follow: 'That section states no period of time.'
note_no_impact: 'No other section cites it by number.'
note_no_broken: 'Every section that the document cites in itself exists.'

# Answers in prose. A phrasing may leave out a slot.
section_of: '{{ section }} of {{ text }}'
with_remark: '{{ text }} ({{ remark }})'
prose_definition:
  - '{{ source }} defines {{ subject }} as follows: {{ quote }}'
  - 'The definition of {{ subject }} is in {{ source }}: {{ quote }}'
  - 'In {{ source }}, {{ subject }} is defined this way: {{ quote }}'
prose_uses:
  - 'That relies on the defined terms {{ terms }}.'
  - 'The other defined terms in it are {{ terms }}.'
  - 'It uses these other defined terms: {{ terms }}.'
prose_uses_one:
  - 'That relies on one other defined term, {{ terms }}.'
  - 'The only other defined term in it is {{ terms }}.'
  - 'It uses just one other defined term: {{ terms }}.'
prose_heading:
  - 'That is {{ section }}, headed {{ answer }}, in {{ source }}.'
  - 'The section you want is {{ section }}, {{ answer }}, of {{ source }}.'
  - 'In {{ source }}, the reference leads to {{ section }}, which is headed {{ answer }}.'
prose_value:
  - 'It is {{ answer }}, under {{ section }} of {{ source }}.'
  - '{{ section }} of {{ source }} gives {{ answer }}.'
  - 'The reference leads to {{ section }} of {{ source }}, which specifies {{ answer }}.'
prose_impact:
  - 'That clause is {{ section }} of {{ source }}. These sections refer to it:'
  - 'In {{ source }}, the clause is {{ section }}, and you would need to check these sections:'
  - 'The clause is {{ section }} of {{ source }}. The following cross-references lead to it:'
prose_wider_impact:
  - 'That clause is {{ section }} of {{ source }}. These sections refer to it, directly or through one other:'
  - 'In {{ source }}, the clause is {{ section }}. Here are the sections that cite it, followed by those that cite them:'
prose_impact_one:
  - 'That clause is {{ section }} of {{ source }}, and only one other section refers to it.'
  - 'In {{ source }}, the clause is {{ section }}, and there is just one section to check.'
  - 'The clause is {{ section }} of {{ source }}. I found one other section that cites it.'
prose_impact_by_title:
  - '{{ section }} of {{ source }} is titled {{ subject }}. Here is where it is cited by that title:'
  - 'In {{ source }}, the title of {{ section }} is {{ subject }}. You would need to check the following:'
prose_terms:
  - 'Here is what {{ section }} of {{ source }} states:'
  - 'I found these in {{ section }} of {{ source }}:'
  - 'These are the values in {{ section }} of {{ source }}:'
prose_broken:
  - 'These cross-references in {{ source }} are broken:'
  - 'Here is what needs attention in {{ source }}:'
  - 'I checked the cross-references in {{ source }} against its section numbers, and these lead nowhere:'
prose_broken_one:
  - 'One section that {{ source }} cites is missing.'
  - 'I found one section number in {{ source }} that lacks a matching section.'
prose_refers:
  - '{{ section }} refers to {{ other }}: {{ quote }}'
  - '{{ section }} cites {{ other }}: {{ quote }}'
prose_states: '{{ section }} says: {{ quote }}'
prose_opens: '{{ section }} itself begins: {{ quote }}'
prose_lacks:
  - '{{ other }} does not exist, but {{ section }} cites it: {{ quote }}'
  - 'There is no {{ other }}, although {{ section }} refers to it: {{ quote }}'
prose_no_definition:
  - '{{ source }} has no definition of {{ subject }}, and does not use the term at all.'
  - 'The term {{ subject }} appears nowhere in the text of {{ source }} that I have.'
prose_no_follow:
  - 'The reference leads to {{ section }} of {{ source }}, which sets no period of time.'
  - 'In {{ source }}, that section is {{ section }}, and it gives no time period.'
prose_no_impact:
  - 'That clause is {{ section }} of {{ source }}, and no other section cites it by number.'
  - 'In {{ source }}, the clause is {{ section }}. I found no reference to that number in any other section.'
prose_no_broken:
  - 'Every section number that {{ source }} cites within itself exists.'
  - 'I checked the cross-references in {{ source }} against its section numbers, and each points to a section that exists.'
prose_only_a_part: ['Only a part of that document is here, so I could search just that part.', 'I have only a part of that document, so what follows is limited to that part.']
