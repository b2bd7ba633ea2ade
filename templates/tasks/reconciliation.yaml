intro:
  - 'Some of them are coded sources, which do not always agree. The rules for choosing between them come at the end.'
  - 'Among them are sources with a code, a type and two dates. They can conflict, and I will tell you how to settle that.'
  - 'Several are marked as sources and may contradict one another. A policy for resolving this follows the documents.'
  - 'Note the ones that carry a source code: you will have to weigh them against each other under the rules given last.'

# From most to least authority.
tier: [official record, trade report, personal blog]
say_source:
  - 'Source {{ code }} | {{ tier }} | published {{ date }} | effective {{ effective }}'
  - 'Source {{ code }}, {{ tier }}. Effective from {{ effective }}; published on {{ date }}.'
  - 'Source code {{ code }}. Type: {{ tier }}. Published: {{ date }}. Effective: {{ effective }}.'
  - 'Source {{ code }} ({{ tier }}), effective {{ effective }} and published {{ date }}.'
  - 'This is source {{ code }}, of type {{ tier }}, published {{ date }}, effective {{ effective }}.'
say_reprint:
  - 'Reprinted from source {{ code }}.'
  - 'This is a reprint of source {{ code }}.'
  - 'Copied without checking from source {{ code }}.'
  - 'It merely reprints source {{ code }}.'
say_extract:
  - 'It reads: "{{ passage }}"'
  - 'Its wording is: "{{ passage }}"'
  - 'The passage in this version: "{{ passage }}"'
  - 'Text as printed: "{{ passage }}"'
say_retract:
  - 'Source {{ code }} has been retracted by its publisher.'
  - 'A notice has gone out withdrawing source {{ code }}.'
  - 'The authors of source {{ code }} have since taken it back.'
  - 'Readers should be aware that source {{ code }} was formally withdrawn.'
  - 'A retraction was issued for source {{ code }}.'
  - 'Source {{ code }} no longer stands, having been pulled.'
title: 'Note on {{ item }}'

ask_policy:
  - 'Ignore reprints and withdrawn sources. Of the rest, prefer {{ first }}; on a tie, {{ second }}; on a further tie, {{ third }}.'
  - 'Reprints and withdrawn sources do not count. Rank the others first by {{ first }}, break ties by {{ second }}, and break any left by {{ third }}.'
  - 'Set aside every reprint and every withdrawn source. Then go by {{ first }}, next by {{ second }} if still level, and last by {{ third }}.'
  - 'No reprint or withdrawn source may be used. What decides is {{ first }}, with {{ second }} as the tie-break and then {{ third }}.'
rule_authority: 'the highest authority ({{ tiers }})'
rule_effective: 'the latest effective date'
rule_published: 'the latest publication date'
ask_fact:
  - 'The point at issue is the {{ attribute }} for {{ item }}.'
  - 'Consider what the sources say about the {{ attribute }} of {{ item }}.'
  - 'I am checking the {{ attribute }} of {{ item }}.'
  - 'The figure in question is the {{ attribute }} for {{ item }}.'
ask_blank:
  - 'The point at issue is what fills the blank in: "{{ cloze }}"'
  - 'Consider what the sources put in the gap here: "{{ cloze }}"'
  - 'I am checking the missing part of this sentence: "{{ cloze }}"'
  - 'The value in question is the one left out of: "{{ cloze }}"'
ask_value:
  - 'Which value holds, and on which source?'
  - 'Under these rules, what is the right value, and which source gives it?'
  - 'Give the value that stands and the source that wins.'
  - 'What should I take the value to be, and which source should I cite?'
ask_dissent:
  - 'Which of the sources that count disagree with the winning source, and what does each of them give?'
  - 'List the counted sources whose value differs from the one that holds, each with its own value.'
  - 'Leaving out those that do not count, which sources contradict the winner, and with what values?'
  - 'Name every source that counts but gives another value than the winner, and say what it gives.'
form_value: >-
  End with a line "Answer: <value> [<source code>]". Write "Answer: unresolved" if the best sources tie and
  differ, or "Answer: not stated" if no source covers the point.
form_dissent: 'End with a line "Answer: <value> [<source code>]; <value> [<source code>]; ...".'
note_counts: 'So {{ code }} gives {{ value }}.'
note_reprint: 'A reprint does not count.'
note_retract: 'So {{ code }} does not count.'
note_winner: 'The sources that count rank {{ ranking }}, with the top place decided by {{ rule }}.'
note_tie: 'The best sources, {{ codes }}, are level on every rule and give different values.'
note_absent: 'No source covers this point; those that come close are about something else.'
