# English: the wording of answers in prose and in JSON. docs/answers.md explains the groups.
# A phrasing here need not use every slot. `answer` is the gold in bold.

# Marks and names. `verify` reads them back, so each has one phrasing.
quoted: '“{{ text }}”'
numbered_document: 'Document {{ number }}'
numbered_documents: 'Documents {{ number }}'
dated_number: 'Document {{ number }} ({{ date }})'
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
there_is_none: ['There are none.', 'I checked, and there are none.']

# The sources.
source_says:
  - '{{ source }} says: {{ quote }}'
  - 'The relevant passage is in {{ source }}: {{ quote }}'
  - 'This comes from {{ source }}, which reads: {{ quote }}'
  - 'You can see it in {{ source }}: {{ quote }}'
it_says: ['It says: {{ quote }}', 'The passage reads: {{ quote }}', 'There it says: {{ quote }}']
found_in: ['This comes from {{ sources }}.', 'You can find it in {{ sources }}.', 'See {{ sources }}.']
passages: ['These are the relevant passages:', 'Here is the evidence:', 'This rests on the following:']
examples: ['For example:', 'Here are a few of them:', 'Some examples:']
working: ['Working it through:', 'Step by step:']
passage: '{{ source }}: {{ quote }}'
item_in: '{{ item }}, in {{ source }}'
item_in_short: '{{ item }} in {{ source }}'
reason_sum: ['The values add up as {{ sum }}.', 'Adding them up, {{ sum }}.']

# The reasons that follow the first sentence. `documents` is like "Documents 3 and 5".
why_all_in: ['They are all in {{ source }}.', 'All of them are in {{ source }}.']
why_spread: ['I count {{ terms }}, which makes {{ sum }}.', 'I found {{ terms }}, for a total of {{ sum }}.']
why_use: ['Use number {{ number }} comes just before it, in {{ source }}: {{ quote }}', 'It follows use number {{ number }}, which is in {{ source }}: {{ quote }}']
why_earlier_use: ['The first use is in {{ documents }}.', 'The one earlier use is in {{ documents }}.']
why_earlier_uses: ['The earlier uses are in {{ documents }}.', 'The uses before it are in {{ documents }}.']
why_name: ['The name is “{{ term }}”, as {{ source }} shows: {{ quote }}', 'In {{ source }}, the name is “{{ term }}”: {{ quote }}']
why_leads: ['The only other document with “{{ term }}” is {{ source }}: {{ quote }}', 'Apart from that one, only {{ source }} has “{{ term }}”: {{ quote }}']
why_counted: ['They are {{ documents }}.', 'It is in {{ documents }}.']
why_only_in: '“{{ term }}” is in {{ documents }}.'
why_not_both: ['“{{ term }}” is also in {{ documents }}, but without “{{ other }}”.', 'In {{ documents }}, “{{ term }}” appears but “{{ other }}” does not.']
why_not_without: ['I left out {{ documents }}, where both terms appear.', '“{{ term }}” is also in {{ documents }}, but so is “{{ other }}”.']
why_earliest: ['The next mention by date is in {{ source }}.', 'The next oldest document with it is {{ source }}.']
why_latest: ['The mention before that, by date, is in {{ source }}.', 'The next most recent document with it is {{ source }}.']
why_first_uses: ['Here is the first occurrence for each:', 'These are the first occurrences:']
why_turn: ['In {{ source }}, they say: {{ quote }}', 'The turn is in {{ source }}: {{ quote }}', 'Their words, in {{ source }}, are: {{ quote }}']
why_one_turn: ['In {{ source }}, for example, {{ speaker }} says: {{ quote }}', 'One of the turns by {{ speaker }} is in {{ source }}: {{ quote }}']
why_turns: ['The turns with the word are by {{ terms }}.', 'Counting turns, I get {{ terms }}.']
why_first_speaker: ['{{ speaker }} also uses the word, but later, in {{ source }}.', 'The next person to use it is {{ speaker }}, in {{ source }}.']
why_last_speaker: ['{{ speaker }} also uses the word, but earlier, in {{ source }}.', 'Before them, the last person to use it is {{ speaker }}, in {{ source }}.']
why_last_turn: ['That turn is in {{ source }}, and is the last of their {{ number }} with the word.', 'They have {{ number }} turns with the word, and this one, in {{ source }}, comes last.']
why_first_revision: ['The revision before it, {{ source }}, does not have that wording.', 'It is not yet in the previous revision, {{ source }}.']
why_last_revision: ['The revision after it, {{ source }}, no longer has that wording.', 'It is gone from the next revision, {{ source }}.']
why_first_revision_shown: 'That is the oldest revision shown.'
why_last_revision_shown: 'That is the newest revision shown.'
why_first_revision_others: ['The sentence is also in {{ documents }}, of later date.', 'It appears again later, in {{ documents }}.']
why_last_revision_others: ['The sentence is also in {{ documents }}, of earlier date.', 'It also appears earlier, in {{ documents }}.']
why_in_force: ['The revision then in force is {{ source }}, which reads: {{ quote }}', 'That is from {{ source }}, the latest revision up to that day: {{ quote }}']
why_next: ['The next revision, {{ source }}, came after that day.', 'That revision stood until the next, {{ source }}.']
why_no_next: 'No later revision is shown.'
why_reworded: '{{ source }} has {{ quote }}, where {{ other }} had {{ old }}.'
why_added: '{{ source }} adds {{ quote }}, which {{ other }} does not have there.'
why_dropped: '{{ source }} drops these words of {{ other }}: {{ old }}'
why_compared: ['I compared {{ source }} with {{ other }}.', 'The two revisions are {{ source }} and {{ other }}.']
why_majority: '{{ value }} is in {{ number }} of the {{ total }} copies ({{ documents }}), and the rest have {{ other }}.'
why_in_copy: ['These are the places in {{ source }}:', '{{ source }} reads:']
why_outvoted: '{{ quote }}, where most copies have {{ other }}'
why_passages:
  - '{{ gap }} is in {{ source }}. Option {{ letter }}, {{ quote }}, continues from {{ before }} and leads into {{ after }}'
  - '{{ gap }}, in {{ source }}, follows {{ before }}, and option {{ letter }} carries that on with {{ quote }}, before the text resumes: {{ after }}'
why_headings:
  - '{{ gap }} is in {{ source }}. Option {{ letter }}, {{ quote }}, suits the text that follows: {{ after }}'
  - '{{ gap }}, in {{ source }}, takes option {{ letter }}, {{ quote }}. The section begins: {{ after }}'
why_no_row: ['I checked every row, and none meets the conditions.', 'No row of the table matches.']
why_row: ['The row is in {{ source }}: {{ quote }}', 'Here is the row, from {{ source }}: {{ quote }}']
why_rows: ['There are {{ number }} matching rows, in {{ sources }}.', 'I found {{ number }} rows that match, in {{ sources }}.']
why_joined: ['They join {{ number }} rows in {{ sources }}.', 'On the key, they match {{ number }} rows in {{ sources }}.']
why_values: ['Under “{{ column }}”, they have {{ terms }}.', 'Their values of “{{ column }}” are {{ terms }}.']
why_empty: 'Of those, {{ number }} have a value under “{{ column }}”.'
why_mean: ['The mean is {{ sum }}.', 'That gives a mean of {{ sum }}.']
why_counts: ['The groups with the most rows are {{ terms }}.', 'The largest groups are {{ terms }}.']
why_totals: ['The highest totals are those of {{ terms }}.', 'By total, the leading groups are {{ terms }}.']
why_repeated: 'These values are in more than one row: {{ terms }}.'
why_ranked: ['Sorted by “{{ column }}”, they begin with {{ terms }}.', 'By “{{ column }}”, the leading rows are {{ terms }}.']
why_defined: ['The definition begins: {{ quote }}', 'Look for this line: {{ quote }}']
why_signature: ['The signature in {{ source }} has: {{ quote }}', 'See its definition in {{ source }}: {{ quote }}']
why_calls: '{{ other }} calls {{ term }} in {{ source }}'
why_documented: 'Text {{ number }} fits this function in {{ source }}: {{ quote }}'
why_like: ['It is of the same kind as these examples, which are all labelled {{ term }}:', 'These similar examples have the label {{ term }}:']
why_label_means: ['That label goes with examples like this one in {{ source }}: {{ quote }}', 'An example in {{ source }} shows what it means: {{ quote }}']
why_items: ['These unlabelled items are of that kind:', 'Of the unlabelled items, these are like it:']
why_no_items: 'I found nothing of that kind among the unlabelled items.'
why_label_count: '{{ term }} fits {{ number }} of the items. It labels examples like this one in {{ source }}: {{ quote }}'
why_last_result: ['It comes from the result of call {{ number }}, in {{ source }}: {{ quote }}', 'The last result with that field is the one for call {{ number }}, in {{ source }}: {{ quote }}']
why_result: ['That result is in {{ source }}, and has {{ quote }}.', 'Its result, in {{ source }}, includes {{ quote }}.']
why_later_result: 'The value comes back again from call {{ number }}.'
why_later_results: 'The value comes back again from calls {{ number }}.'
why_call: 'Call {{ number }}, in {{ source }}'

# `answer_to_FORM` opens the answer to a question from the group `ask_FORM`, and may use its slots.
# `absent_to_FORM` is the whole answer where there is none.

# quote
answer_to_blank: ['The missing text is {{ answer }}.', 'The original has {{ answer }} there.', 'What belongs in the blank is {{ answer }}.']
answer_to_source: ['That sentence is in {{ answer }}.', 'It comes from {{ answer }}.', 'You will find it in {{ answer }}.']
answer_to_following: ['The sentence is: {{ answer }}.', 'The next sentence reads: {{ answer }}.', 'This is the sentence that comes next: {{ answer }}.']
answer_to_chain: ['The trail ends at {{ answer }}.', 'That leads to {{ answer }}.', 'You arrive at {{ answer }}.']

# mentions
answer_to_which: ['“{{ term }}” is mentioned in {{ answer }}.', '“{{ term }}” comes up in {{ answer }}.', 'I found “{{ term }}” in {{ answer }}.']
absent_to_which: ['None of the documents mentions “{{ term }}”.', '“{{ term }}” does not appear in any of these documents.']
answer_to_both: ['“{{ term }}” and “{{ other }}” both appear in {{ answer }}.', 'You will find both “{{ term }}” and “{{ other }}” in {{ answer }}.']
absent_to_both: ['None of the documents mentions both “{{ term }}” and “{{ other }}”.', 'No document has both “{{ term }}” and “{{ other }}”.']
answer_to_without: ['“{{ term }}” appears without “{{ other }}” in {{ answer }}.', 'Leaving out those with “{{ other }}”, “{{ term }}” is mentioned in {{ answer }}.']
absent_to_without: 'There are none: every document that mentions “{{ term }}” also mentions “{{ other }}”.'
answer_to_count: ['“{{ term }}” appears in {{ answer }} of the documents.', '“{{ term }}” is mentioned in {{ answer }} of these documents.']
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
answer_to_added: ['In “{{ heading }}”, the later one adds or rewords the following:', 'The following is new or reworded in the revision of {{ other }}:']
answer_to_removed: ['In “{{ heading }}”, the later one removes or rewords the following:', 'The following is in the revision of {{ date }}, but is gone or reworded in the later one:']
answer_to_majority: ['In the order of the blanks, most copies have {{ answer }}.', 'Going by the majority of the copies, the blanks are {{ answer }}, in that order.']
answer_to_differences: ['Where copy {{ number }} departs from the majority, it has {{ answer }}.', 'Copy {{ number }} has {{ answer }} where most copies have something else.']

# reconstruction
answer_to_passages: ['In order, the gaps take options {{ answer }}.', 'The missing passages are {{ answer }}, in that order.']
answer_to_headings: ['In order, the gaps take options {{ answer }}.', 'The missing headings are {{ answer }}, in that order.']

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
answer_to_callers: ['`{{ term }}` is called by {{ answer }}.', 'The functions that call `{{ term }}` are {{ answer }}.']
answer_to_callers_of_callers: ['Two steps up from `{{ term }}`, you reach {{ answer }}.', 'The callers of `{{ term }}` are in turn called by {{ answer }}.']
answer_to_importers: ['`{{ term }}` is imported in {{ answer }}.', 'You will find an import of `{{ term }}` in {{ answer }}.']
answer_to_default: ['`{{ other }}` defaults to {{ answer }}.', 'The default of `{{ other }}` in `{{ term }}` is {{ answer }}.']
answer_to_docstrings: ['In order, the texts describe {{ answer }}.', 'They belong to {{ answer }}, in that order.']

# classification
answer_to_label: ['I would label it {{ answer }}.', 'Going by the examples, it belongs under {{ answer }}.']
answer_to_label_count: ['The label {{ term }} fits {{ answer }} of the unlabelled items.', 'I would put {{ answer }} of the items under {{ term }}.']
answer_to_commonest_label: ['{{ answer }} would be the most common of those labels.', 'Of those labels, {{ answer }} fits the most items.']

# tool_log
answer_to_last_result: ['Before call {{ number }}, the last value returned for `{{ term }}` was {{ answer }}.', 'At that point, `{{ term }}` had last come back as {{ answer }}.']
answer_to_returning_call: ['`{{ term }}` is first returned by call {{ answer }}.', 'The first result with `{{ term }}` is that of call {{ answer }}.']
answer_to_calls_made: ['In order, the run calls {{ answer }}.', 'The calls are {{ answer }}, in that order.']
answer_to_arguments: ['In order, the calls to `{{ other }}` pass {{ answer }} as `{{ term }}`.', 'Call by call, `{{ term }}` is {{ answer }}.']
answer_to_all_arguments: ['Across the runs, `{{ other }}` gets {{ answer }} as `{{ term }}`.', 'The values passed as `{{ term }}` are {{ answer }}.']
