intro:
  - 'Afterwards I will ask for a summary of one subject, with citations.'
  - 'They touch on many subjects, and you will be summarising just one of them.'
  - 'At the end, you are to write a short summary that cites the documents by number.'
  - 'What they say about any one subject is spread out, and I will want it drawn together.'

say_withdraw:
  - 'The {{ attribute }} given earlier for {{ item }} was wrong and is withdrawn.'
  - 'Please disregard what has been reported as the {{ attribute }} of {{ item }}.'
  - 'The figure for the {{ attribute }} of {{ item }} has been retracted.'
  - 'It turns out that the stated {{ attribute }} for {{ item }} cannot be relied on, so it is struck out.'
  - 'All earlier statements of the {{ attribute }} for {{ item }} are hereby taken back.'
  - 'A review found the reported {{ attribute }} of {{ item }} to be unfounded and removed it.'
ask_insights:
  - 'Summarise the figures reported for {{ item }}, leaving out any that were withdrawn.'
  - 'Write a summary of the figures that still stand for {{ item }}.'
  - 'Which figures do the documents give for {{ item }}? Sum up those that have not been taken back.'
  - 'Draw together every figure on {{ item }} that was not later retracted.'
form_insights: >-
  Give one bullet for each, naming what is measured and its value, and end the bullet with the numbers of all
  the documents that state it, like this: "- The <measure> is <value>. [2, 5]"
bullet_insight: 'The {{ attribute }} is {{ value }}.'
note_stands: 'This supports {{ value }} for the {{ attribute }}.'
note_withdrawn: 'So the {{ attribute }} is left out.'

action: [
  postpone, expand, simplify, outsource, publish, restart, shorten, audit, document, prioritise, split,
  redesign, rename, freeze, review, accelerate]
say_decide:
  - 'We have decided to {{ action }} {{ item }}, and {{ who }} will own that.'
  - 'It is agreed, then, that we {{ action }} {{ item }}, with {{ who }} as owner.'
  - 'The decision is to {{ action }} {{ item }}, and it falls to {{ who }}.'
  - 'So that is settled: {{ who }} is going to {{ action }} {{ item }}.'
  - 'Let the minutes show a decision to {{ action }} {{ item }}, owned by {{ who }}.'
  - 'We are all agreed that {{ who }} should {{ action }} {{ item }}, so that is final.'
say_reverse:
  - 'The earlier decision on {{ item }} is cancelled, and the matter is closed.'
  - 'We are dropping what we decided about {{ item }}, with nothing in its place.'
  - 'Scrap the decision about {{ item }}; no action is needed there after all.'
  - 'What was agreed for {{ item }} no longer stands, and we will not return to it.'
say_reassign:
  - 'The decision on {{ item }} stands, but {{ who }} owns it from now on.'
  - '{{ who }} takes over as owner of what we decided for {{ item }}.'
  - 'There is a change of owner for the decision about {{ item }}, which goes to {{ who }}.'
  - 'Carrying out the decision on {{ item }} is now up to {{ who }} instead.'
say_open:
  - 'We could not agree what to do about {{ item }}, so it stays open.'
  - 'The question of {{ item }} is left open for now.'
  - 'No decision was reached on {{ item }}, and it remains an open item.'
  - 'Let us park {{ item }} as an open point and come back to it.'
say_close:
  - 'The open point on {{ item }} is closed, with no action needed.'
  - 'We can strike {{ item }} from the open items, as nothing needs deciding after all.'
  - 'The question of {{ item }} has gone away, so it is no longer open.'
  - 'There is nothing left to settle about {{ item }}, and that open point is dropped.'
ask_decisions:
  - 'Summarise where things stand on all the items whose name includes {{ name }}: the decisions in force, their owners, and what is still open.'
  - 'For every item whose name includes {{ name }}, sum up the standing decisions with their owners, and the open points.'
  - 'Write closing minutes for the items that have {{ name }} in their name, covering decisions that stand, who owns them, and what remains open.'
  - 'What is decided, with whom as owner, and what is open, among the items with {{ name }} in their name?'
form_decisions: >-
  Give one bullet an item, as "- Decided: <action> <item>, owner <name>. [2, 5]" or "- Open: <item>. [3]". For a
  decision, cite only the documents that record it and any change of its owner. For an item that is still open,
  cite the one that leaves it open. Omit cancelled decisions and closed points.
bullet_decided: 'Decided: {{ action }} {{ item }}, owner {{ who }}.'
bullet_open: 'Open: {{ item }}.'
key_open: open

intro_reference:
  - 'You will be asked to summarise one of them.'
  - 'One of them needs a summary; I will say which at the end.'
  - 'Afterwards I will name one for you to sum up.'
  - 'Only one of them matters for the summary that I ask for below.'
question_reference:
  - 'Summarise the document titled "{{ title }}".'
  - 'Write a summary of the whole of "{{ title }}".'
  - 'What are the main points of the document called "{{ title }}"?'
  - 'Sum up the document headed "{{ title }}".'
form_reference: 'Reply with the summary alone, in plain prose.'
