# English: the wording of answers in prose and in JSON. docs/answers.md explains the groups.
# A phrasing here need not use every slot. `answer` is the gold in bold.

# Marks and names. `verify` reads them back, so each has one phrasing.
quoted: '“{{ text }}”'
numbered_document: 'Document {{ number }}'
titled_document: '*{{ title }}* (Document {{ number }})'
dated_document: '*{{ title }}* (Document {{ number }}, {{ date }})'
comma: '{{ first }}, {{ second }}'
and: '{{ first }} and {{ second }}'
cited_value: '{{ value }} (source {{ source }})'

# What the prompt says.
prose_numbered: 'Please answer each question in turn.'
prose_worked: 'Quote the evidence and reason step by step before you answer.'
json_closing: 'Reply with JSON alone, in the form {{ shape }}. Use null for an answer that the documents do not give.'
json_worked: 'In the steps, quote the evidence and reason towards the answer.'
json_text: text
json_number: number
json_document: document number

# What is said instead of an instruction on how to write an `Answer:` line. Any other `give_` group is left out.
instead_of_give_number: 'Include the document''s number.'
instead_of_give_numbers: 'Include the documents'' numbers.'
instead_of_give_sentence: 'Quote it exactly.'
instead_of_give_mean: 'Round to two decimals.'
instead_of_give_summary: 'Write it in the language of that document.'
instead_of_give_lines_in_json: 'Quote each exactly.'
instead_of_give_bullets_in_json: 'Copy each sentence whole and word for word.'

# The first sentence, where the question's form has none of its own.
usual_answer:
  - 'The answer is {{ answer }}.'
  - 'Going by the documents, the answer is {{ answer }}.'
  - 'From the text, the answer is {{ answer }}.'
usual_list: ['They are {{ answer }}.', 'The documents give {{ answer }}.', 'I found {{ answer }}.']
usual_sequence: ['In order, they are {{ answer }}.', 'The order is {{ answer }}.']
usual_document: ['It is {{ answer }}.', 'That would be {{ answer }}.', 'The one you want is {{ answer }}.']
usual_documents: ['They are {{ answer }}.', 'That applies to {{ answer }}.']
usual_lines: ['Here is what I found:', 'These are the relevant points:']
not_in_documents:
  - 'The documents do not say.'
  - 'That is not stated in these documents.'
  - 'I could not find that in the documents.'
there_is_none: ['There are none.', 'There are none in these documents.', 'I checked, and there are none.']

# The sources.
source_says:
  - '{{ source }} says: {{ quote }}'
  - 'The relevant passage is in {{ source }}: {{ quote }}'
  - 'This comes from {{ source }}, which reads: {{ quote }}'
  - 'You can see it in {{ source }}: {{ quote }}'
for_example: ['For example, {{ source }} has: {{ quote }}', 'One of the passages is in {{ source }}: {{ quote }}']
found_in: ['This comes from {{ sources }}.', 'You can find it in {{ sources }}.', 'See {{ sources }}.']
drawn_from: ['This draws on {{ sources }}.', 'I took this from {{ sources }}.']
passages: ['These are the relevant passages:', 'Here is the evidence:', 'This rests on the following:']
passages_in: ['Here is the evidence, from {{ source }}:', 'This rests on the following, in {{ source }}:']
examples: ['Here is some of the evidence:', 'Two of the passages are these:', 'These are among the relevant passages:']
examples_in: ['Here is some of the evidence, from {{ source }}:', 'For example, {{ source }} has:']
working: ['Working it through:', 'Step by step:']
passage: '{{ source }}: {{ quote }}'
reason_sum: ['That is {{ sum }}.', 'Adding them up, {{ sum }}.']

# `answer_to_FORM` opens the answer to a question from the group `ask_FORM`, and may use its slots.
# `absent_to_FORM` is the whole answer where there is none.

# quote
answer_to_blank: ['The missing text is {{ answer }}.', 'The original has {{ answer }} there.', 'What belongs in the blank is {{ answer }}.']
answer_to_source: ['That sentence is in {{ answer }}.', 'It comes from {{ answer }}.', 'You will find it in {{ answer }}.']
answer_to_following:
  - 'The sentence after use number {{ number }} of “{{ term }}” is: {{ answer }}.'
  - 'The next sentence reads: {{ answer }}.'

# mentions
answer_to_which: ['“{{ term }}” is mentioned in {{ answer }}.', '“{{ term }}” comes up in {{ answer }}.', 'I found “{{ term }}” in {{ answer }}.']
absent_to_which: ['None of the documents mentions “{{ term }}”.', '“{{ term }}” does not appear in any of these documents.']
answer_to_both: ['“{{ term }}” and “{{ other }}” both appear in {{ answer }}.', 'You will find both “{{ term }}” and “{{ other }}” in {{ answer }}.']
absent_to_both: ['None of the documents mentions both “{{ term }}” and “{{ other }}”.', 'No document has both: “{{ term }}” and “{{ other }}” only appear separately.']
answer_to_without: ['“{{ term }}” appears without “{{ other }}” in {{ answer }}.', 'Leaving out those with “{{ other }}”, “{{ term }}” is mentioned in {{ answer }}.']
absent_to_without: 'There are none: every document that mentions “{{ term }}” also mentions “{{ other }}”.'
answer_to_count: ['“{{ term }}” appears in {{ answer }} of the documents.', 'I count {{ answer }} of the documents with a mention of “{{ term }}”.']
answer_to_earliest: ['The earliest to mention “{{ term }}” is {{ answer }}.', 'By date, “{{ term }}” first appears in {{ answer }}.']
answer_to_latest: ['The latest to mention “{{ term }}” is {{ answer }}.', 'By date, “{{ term }}” last appears in {{ answer }}.']
answer_to_order: ['In order of first mention, they are {{ answer }}.', 'Reading from the top, you meet them in this order: {{ answer }}.']

# digest
answer_to_facts: ['Here is what the documents say about “{{ term }}”:', 'These are the sentences that name “{{ term }}”:']

# speakers
answer_to_first_speaker: ['The first to say “{{ term }}” is {{ answer }}.', '{{ answer }} is the first to use the word “{{ term }}”.']
answer_to_last_speaker: ['The last to say “{{ term }}” is {{ answer }}.', '{{ answer }} is the last to use the word “{{ term }}”.']
answer_to_top_speaker: ['{{ answer }} says “{{ term }}” in the most turns.', 'The speaker with the most turns that have “{{ term }}” is {{ answer }}.']
answer_to_all_speakers: ['In order of first use, “{{ term }}” is said by {{ answer }}.', '“{{ term }}” is used by {{ answer }}, in that order.']
answer_to_next_speaker: ['The next to speak at that length is {{ answer }}.', '{{ answer }} has the next turn of that length.']
answer_to_last_turn: ['In the last such turn, {{ speaker }} says: {{ answer }}.', 'The last turn by {{ speaker }} with “{{ term }}” is: {{ answer }}.']

# versions
answer_to_first_revision: ['The earliest revision with that sentence is {{ answer }}.', 'That sentence first appears in {{ answer }}.']
answer_to_last_revision: ['The latest revision with that sentence is {{ answer }}.', 'That sentence last appears in {{ answer }}.']
answer_to_in_force: ['On {{ date }}, the wording was {{ answer }}.', 'The revision in force on {{ date }} has {{ answer }} there.']
answer_to_changed: ['The section “{{ heading }}” was changed in {{ answer }}.', 'The wording of “{{ heading }}” differs from the revision before in {{ answer }}.']
absent_to_changed: 'None of the revisions shown changes the wording of “{{ heading }}”.'
answer_to_added: ['In “{{ heading }}”, the revision of {{ other }} adds or rewords the following:', 'Compared with {{ date }}, the following is new or reworded on {{ other }}:']
answer_to_removed: ['In “{{ heading }}”, the revision of {{ other }} removes or rewords the following:', 'The following stood in the revision of {{ date }}, and is gone or reworded on {{ other }}:']
answer_to_majority: ['In the order of the blanks, most copies have {{ answer }}.', 'Going by the majority of the copies, the blanks are {{ answer }}, in that order.']
answer_to_differences: ['Where copy {{ number }} departs from the majority, it has {{ answer }}.', 'Copy {{ number }} has {{ answer }} where most copies have something else.']

# reconstruction
answer_to_passages: ['In order, the gaps take {{ answer }}.', 'Gap by gap, the missing text is {{ answer }}.']
answer_to_headings: ['In order, the gaps take {{ answer }}.', 'Gap by gap, the missing heading is {{ answer }}.']

# table_qa
answer_to_cell: ['The “{{ column }}” in that row is {{ answer }}.', 'The row where {{ text }} has {{ answer }} under “{{ column }}”.']
answer_to_matching_rows: ['Those rows have {{ answer }} under “{{ column }}”.', 'Where {{ text }}, the column “{{ column }}” has {{ answer }}.']
answer_to_row_count: ['The number of rows where {{ text }} is {{ answer }}.', 'The count of matching rows is {{ answer }}.']
answer_to_sum: ['The total of “{{ column }}” over those rows is {{ answer }}.', '“{{ column }}” adds up to {{ answer }} where {{ text }}.']
answer_to_mean: ['The mean of “{{ column }}” over those rows is {{ answer }}.', '“{{ column }}” averages {{ answer }} where {{ text }}.']
answer_to_largest_group: ['The most common “{{ column }}” in those rows is {{ answer }}.', '{{ answer }} has the most rows where {{ text }}.']
answer_to_largest_total: ['The “{{ column }}” with the highest total of “{{ other }}” is {{ answer }}.', '{{ answer }} has the greatest sum of “{{ other }}” in those rows.']
answer_to_highest_rows: ['Starting with the highest “{{ other }}”, they are {{ answer }}.', 'The top {{ number }} by “{{ other }}” have {{ answer }}, in that order.']
answer_to_latest_rows: ['Starting with the latest “{{ other }}”, they are {{ answer }}.', 'The latest {{ number }} by “{{ other }}” have {{ answer }}, in that order.']
answer_to_joined_values: ['The matching rows of “{{ other }}” have {{ answer }} under “{{ column }}”.', 'After the join, “{{ column }}” has {{ answer }}.']
answer_to_joined_count: ['The number of matching rows in “{{ other }}” is {{ answer }}.', 'The join gives a count of {{ answer }}.']

# code_qa
answer_to_definition: ['`{{ term }}` is defined in {{ answer }}.', 'You will find the definition of `{{ term }}` in {{ answer }}.']
answer_to_callers: ['`{{ term }}` is called by {{ answer }}.', 'The calls to `{{ term }}` are in {{ answer }}.']
answer_to_callers_of_callers: ['Two steps up from `{{ term }}`, you reach {{ answer }}.', 'The callers of `{{ term }}` are in turn called by {{ answer }}.']
answer_to_importers: ['`{{ term }}` is imported in {{ answer }}.', 'You will find an import of `{{ term }}` in {{ answer }}.']
answer_to_default: ['`{{ other }}` defaults to {{ answer }}.', 'The default of `{{ other }}` in `{{ term }}` is {{ answer }}.']
answer_to_docstrings: ['In order, the texts describe {{ answer }}.', 'They belong to {{ answer }}, in that order.']

# classification
answer_to_label: ['I would label it {{ answer }}.', 'Going by the examples, it belongs under {{ answer }}.']
answer_to_label_count: ['{{ answer }} of the unlabelled items would get the label {{ term }}.', 'I would put {{ answer }} of the items under {{ term }}.']
answer_to_commonest_label: ['{{ answer }} would be the most common of those labels.', 'Of those labels, {{ answer }} fits the most items.']

# tool_log
answer_to_last_result: ['Before call {{ number }}, the last value returned for `{{ term }}` was {{ answer }}.', 'At that point, `{{ term }}` had last come back as {{ answer }}.']
answer_to_returning_call: ['`{{ term }}` is first returned by call {{ answer }}.', 'The first result with `{{ term }}` is that of call {{ answer }}.']
answer_to_calls_made: ['In order, the run calls {{ answer }}.', 'The calls are {{ answer }}, in that order.']
answer_to_arguments: ['In order, the calls to `{{ other }}` pass {{ answer }} as `{{ term }}`.', 'Call by call, `{{ term }}` is {{ answer }}.']
answer_to_all_arguments: ['Across the runs, `{{ other }}` gets {{ answer }} as `{{ term }}`.', 'The values passed as `{{ term }}` are {{ answer }}.']
