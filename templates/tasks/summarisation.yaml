intro:
  - 'Afterwards I will ask for a summary of one subject, with citations.'
  - 'They touch on many subjects, and you will be summarising just one of them.'
  - 'At the end, you are to write a short summary that cites the documents by number.'
  - 'What they say about any one subject is spread out, and I will want it drawn together.'

# Every phrasing of these two groups has as many words and letters, or its length would show which figure is withdrawn.
say_withdraw:
  - 'The {{ attribute }} given earlier for {{ item }} was wrong and is now withdrawn.'
  - 'Please ignore what has been stated earlier as the {{ attribute }} of {{ item }}.'
  - 'The earlier figure for the {{ attribute }} of {{ item }} has now been retracted.'
  - 'It appears that the reported {{ attribute }} for {{ item }} cannot be relied on.'
  - 'All earlier statements of the {{ attribute }} for {{ item }} are now taken back.'
  - 'A review proved the reported {{ attribute }} of {{ item }} wrong and removed it.'
  - 'The {{ attribute }} that was reported until now for {{ item }} no longer stands.'
  - 'An outside audit has now thrown out the {{ attribute }} reported for {{ item }}.'
say_confirm:
  - 'The {{ attribute }} given earlier for {{ item }} was queried, and is now upheld.'
  - 'Please keep using what was stated earlier as the {{ attribute }} for {{ item }}.'
  - 'The earlier figure for the {{ attribute }} of {{ item }} has not been retracted.'
  - 'It appears that the quoted {{ attribute }} for {{ item }} can still be accepted.'
  - 'All earlier statements of the {{ attribute }} for {{ item }} remain as they are.'
  - 'A recount examined the reported {{ attribute }} of {{ item }} and left it alone.'
  - 'The {{ attribute }} that was reported up to now for {{ item }} stands unchanged.'
  - 'An outside audit has now signed off the {{ attribute }} reported for {{ item }}.'
ask_insights:
  - 'Summarise the figures reported for {{ item }}, leaving out any that were withdrawn.'
  - 'Write a summary of the figures that still stand for {{ item }}.'
  - 'Which figures do the documents give for {{ item }}? Sum up those that have not been taken back.'
  - 'Draw together every figure on {{ item }} that was not later retracted.'
  - 'Sum up the figures on {{ item }} that have not been withdrawn.'
  - 'List, as a summary, the figures for {{ item }} that remain valid.'
  - 'What do the documents report about {{ item }}, once the retracted figures are left out?'
  - 'Give me a digest of the standing figures for {{ item }}.'
form_insights: >-
  Give one bullet for each, naming what is measured and its value, and end the bullet with the numbers of all
  the documents that give that value, like this: "- The <measure> is <value>. [2, 5]"
bullet_insight: 'The {{ attribute }} is {{ value }}.'
note_stands: 'This supports {{ value }} for the {{ attribute }}.'
note_withdrawn: 'So the {{ attribute }} is left out.'

action: [
  postpone, expand, simplify, outsource, publish, restart, shorten, audit, document, prioritise, split, redesign,
  rename, freeze, review, accelerate, advertise, automate, benchmark, consolidate, digitise, extend, inspect,
  insure, migrate, modernise, relocate, reorganise, replace, standardise, translate, upgrade]
say_decide:
  - 'We have decided to {{ action }} {{ item }}, and {{ who }} will own that.'
  - 'It is agreed, then, that we {{ action }} {{ item }}, with {{ who }} as owner.'
  - 'The decision is to {{ action }} {{ item }}, and it falls to {{ who }}.'
  - 'So that is settled: {{ who }} is going to {{ action }} {{ item }}.'
  - 'Let the minutes show a decision to {{ action }} {{ item }}, owned by {{ who }}.'
  - 'We are all agreed that {{ who }} should {{ action }} {{ item }}, so that is final.'
  - 'The meeting has resolved to {{ action }} {{ item }}, with {{ who }} responsible.'
  - 'Our conclusion is to {{ action }} {{ item }}, and {{ who }} has the job.'
# Here too, every phrasing of say_reverse, say_close and say_revisit has the same length.
say_reverse:
  - 'The decision on {{ item }} is now cancelled, and the whole matter is closed.'
  - 'We are dropping what we decided about {{ item }}, with nothing in its place.'
  - 'Scrap the decision about {{ item }}, as no action is needed there after all.'
  - 'What was decided earlier on {{ item }} no longer applies, and that is final.'
  - 'We have changed our minds about {{ item }}, so the earlier decision is void.'
  - 'Please forget the earlier decision on {{ item }}, as it is revoked for good.'
  - 'The plan that we agreed earlier for {{ item }} has been called off entirely.'
  - 'The decision on {{ item }} is overturned as of now, and nothing replaces it.'
say_reassign:
  - 'The decision on {{ item }} stands, but {{ who }} owns it from now on.'
  - '{{ who }} takes over as owner of what we decided for {{ item }}.'
  - 'There is a change of owner for the decision about {{ item }}, which goes to {{ who }}.'
  - 'Carrying out the decision on {{ item }} is now up to {{ who }} instead.'
  - 'From today the decision about {{ item }} is owned by {{ who }}.'
  - 'We are moving the decision on {{ item }} over to {{ who }}, who now owns it.'
  - '{{ who }} is the new owner of the agreed step for {{ item }}.'
  - 'The step that we agreed for {{ item }} has been handed to {{ who }}.'
say_open:
  - 'We could not agree what to do about {{ item }}, so it stays open.'
  - 'The question of {{ item }} is left open for now.'
  - 'No decision was reached on {{ item }}, and it remains an open item.'
  - 'Let us park {{ item }} as an open point and come back to it.'
  - 'We have not settled {{ item }}, so it goes down as open.'
  - 'What to do with {{ item }} is still an open question.'
  - 'There was no agreement on {{ item }}, which is therefore an open point.'
  - 'Mark {{ item }} as open, since we cannot decide yet.'
say_close:
  - 'The open point on {{ item }} is now closed, with no further action required.'
  - 'We can strike {{ item }} from the open questions, as it needs no resolution.'
  - 'The question about {{ item }} has disappeared, so it is not open any longer.'
  - 'There is nothing left to settle about {{ item }}, and that point is dropped.'
  - 'We no longer require any ruling about {{ item }}, so that question is ended.'
  - 'The open question about {{ item }} has lapsed, and nothing has to be agreed.'
  - 'Close the open question about {{ item }}, since it turned out not to matter.'
  - '{{ item }} now comes off the list of open points, with no decision required.'
say_revisit:
  - 'We went through {{ item }} once again, and nothing about it has changed yet.'
  - 'Somebody asked about {{ item }}, but there is no change to report this time.'
  - 'There was talk of cancelling the point on {{ item }}, which came to nothing.'
  - 'What was said before about {{ item }} remains unchanged, and we can move on.'
  - '{{ item }} came up again in discussion, with no effect on its present state.'
  - 'We took a further look at {{ item }}, but altered absolutely nothing at all.'
  - 'The last word on {{ item }} was repeated once more, and needs no correction.'
  - 'Nobody has anything more to say about {{ item }}, so the minutes stay valid.'
ask_decisions:
  - 'Summarise where things stand on all the items whose name includes {{ name }}: the decisions in force, their owners, and what is still open.'
  - 'For every item whose name includes {{ name }}, sum up the standing decisions with their owners, and the open points.'
  - 'Write closing minutes for the items that have {{ name }} in their name, covering decisions that stand, who owns them, and what remains open.'
  - 'What is decided, with whom as owner, and what is open, among the items with {{ name }} in their name?'
  - 'Taking only the items with {{ name }} in their name, list the decisions that stand, their owners, and whatever is open.'
  - 'Sum up the state of every item that is named after {{ name }}: what is decided and who owns it, or that it is open.'
  - 'For the items whose name contains {{ name }}, what has been decided, who is the owner, and what is not yet settled?'
  - 'Draw up a summary of the items that carry the name {{ name }}, with each standing decision, its owner, and each open point.'
form_decisions: >-
  Give one bullet an item, as "- Decided: <action> <item>, owner <name>. [2, 5]" or "- Open: <item>. [3]". For a
  decision, cite only the documents that record it and any change of its owner. For an item that is still open,
  cite the one that leaves it open. Omit cancelled decisions and closed points.
bullet_decided: 'Decided: {{ action }} {{ item }}, owner {{ who }}.'
bullet_open: 'Open: {{ item }}.'
key_open: open
note_decide: 'So the decision is to {{ action }} {{ item }}, with the owner {{ who }}.'
note_reassign: 'So the owner for {{ item }} is now {{ who }}.'
note_open: 'So {{ item }} is open at this point.'
note_dropped: 'So {{ item }} gets no bullet.'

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

# Answers in prose and in JSON. docs/answers.md explains these groups.
instead_of_form_insights_in_json: 'Give one item for each, with a text such as "The <measure> is <value>." and the numbers of all the documents that give that value.'
instead_of_form_decisions_in_json: >-
  Give each a text such as "Decided: <action> <item>, owner <name>." or "Open: <item>." For a decision, cite only the
  documents that record it and any change of its owner. For an item that is still open, cite the one that leaves it
  open. Omit cancelled decisions and closed points.
instead_of_form_reference: 'Write it in plain prose.'
answer_to_insights: ['These figures stand for {{ item }}:', 'Here are the figures reported for {{ item }}, without any that were withdrawn:']
answer_to_decisions: ['Here is where the {{ name }} items stand:', 'This is the state of the {{ name }} items:']
