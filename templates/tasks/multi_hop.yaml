intro:
  - 'Some sentences give a detail of a named item, and others say that one item shares that detail with another.'
  - 'Named items sometimes borrow a code or number from one another, so you may have to follow several references.'
  - 'The text has notes on named items, many of which only point to another item. Follow them to the end.'
  - 'A detail of one named item is often given by way of a second, and that one by way of a third.'
say_link:
  - '{{ item }} uses the same {{ attribute }} as {{ other }}.'
  - 'The {{ attribute }} of {{ item }} was copied from {{ other }}.'
  - 'For the {{ attribute }} of {{ item }}, see the one given to {{ other }}.'
  - '{{ item }} inherited its {{ attribute }} from {{ other }}.'
  - 'No new {{ attribute }} was made for {{ item }}, which goes by that of {{ other }}.'
  - 'Whatever {{ attribute }} applies to {{ other }} also applies to {{ item }}.'
  - '{{ other }} lent its {{ attribute }} to {{ item }}.'
  - 'To keep things simple, {{ item }} was given the {{ attribute }} of {{ other }}.'
  - '{{ item }} is filed under the very {{ attribute }} that {{ other }} has.'
ask_value:
  - 'What is the {{ attribute }} for {{ item }}?'
  - 'Work out the {{ attribute }} of {{ item }}.'
  - 'Which {{ attribute }} does {{ item }} end up with?'
  - 'Following the references, what {{ attribute }} belongs to {{ item }}?'
  - 'Trace the {{ attribute }} that applies to {{ item }}.'
  - 'Which {{ attribute }} should I use for {{ item }}?'
  - 'By way of the other items, find the {{ attribute }} of {{ item }}.'
  - 'What does the {{ attribute }} of {{ item }} turn out to be?'
form: 'End with a line "Answer: <value>", or "Answer: not stated" if the trail does not lead to one.'
note_link: 'So {{ item }} has whatever {{ other }} has.'
note_value: 'So the trail ends at {{ value }}.'
note_broken: 'No sentence gives the {{ attribute }} of {{ item }}, so the trail ends without a value.'

# Answers in prose and in JSON. docs/answers.md explains these groups.
answer_to_value: ['The {{ attribute }} for {{ item }} is {{ answer }}.', 'Following the references, the {{ attribute }} for {{ item }} is {{ answer }}.', '{{ item }} has the {{ attribute }} {{ answer }}.']
why_trail: ['The trail runs as follows:', 'Here is the chain of references:', 'Each of these statements leads to the next:']
