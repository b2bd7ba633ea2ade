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
  - 'Source {{ code }}; {{ tier }}; came out {{ date }}; in effect from {{ effective }}.'
  - 'Filed as source {{ code }} ({{ tier }}). Publication date {{ date }}, effective date {{ effective }}.'
  - 'Source {{ code }} / {{ tier }} / effective date {{ effective }} / date of publication {{ date }}'
say_reprint:
  - 'Reprinted from source {{ code }}.'
  - 'This is a reprint of source {{ code }}.'
  - 'Copied without checking from source {{ code }}.'
  - 'It merely reprints source {{ code }}.'
  - 'What follows is reprinted from source {{ code }}.'
  - 'A straight reprint, taken from source {{ code }}.'
  - 'Nothing here is new, as it reprints source {{ code }}.'
  - 'Status: reprint of source {{ code }}.'
say_extract:
  - 'It reads: "{{ passage }}"'
  - 'Its wording is: "{{ passage }}"'
  - 'The passage in this version: "{{ passage }}"'
  - 'Text as printed: "{{ passage }}"'
  - 'The relevant sentence: "{{ passage }}"'
  - 'In its own words: "{{ passage }}"'
  - 'This copy has: "{{ passage }}"'
  - 'Quoted exactly: "{{ passage }}"'
# Every phrasing of these two groups has as many words and letters, or its length would show which source is retracted.
say_retract:
  - 'Source {{ code }} has now been retracted by its publisher.'
  - 'A notice has been issued that withdraws source {{ code }}.'
  - 'The authors of source {{ code }} have lately abandoned it.'
  - 'Readers must note that source {{ code }} is now withdrawn.'
  - 'A formal retraction has been issued for source {{ code }}.'
  - 'Source {{ code }} is no longer valid, having been removed.'
  - 'Source {{ code }} was disowned and withdrawn by its owner.'
  - 'An erratum slip retracts the content of source {{ code }}.'
say_uphold:
  - 'Source {{ code }} has now been confirmed by its publisher.'
  - 'A notice has been issued that reaffirms source {{ code }}.'
  - 'The authors of source {{ code }} have lately confirmed it.'
  - 'Readers must note that source {{ code }} is now confirmed.'
  - 'A formal retraction has been denied for source {{ code }}.'
  - 'Source {{ code }} still stands, and will not be withdrawn.'
  - 'Source {{ code }} was examined and confirmed by its owner.'
  - 'An erratum slip was judged needless for source {{ code }}.'
title: 'Note on {{ item }}'

ask_policy:
  - 'Ignore reprints and withdrawn sources. Of the rest, prefer {{ first }}; on a tie, {{ second }}; on a further tie, {{ third }}.'
  - 'Reprints and withdrawn sources do not count. Rank the others first by {{ first }}, break ties by {{ second }}, and break any left by {{ third }}.'
  - 'Set aside every reprint and every withdrawn source. Then go by {{ first }}, next by {{ second }} if still level, and last by {{ third }}.'
  - 'No reprint or withdrawn source may be used. What decides is {{ first }}, with {{ second }} as the tie-break and then {{ third }}.'
  - 'Leave out reprints and withdrawn sources. Choose among the rest by {{ first }}; failing that, {{ second }}; failing that too, {{ third }}.'
  - 'Discard whatever is a reprint or has been withdrawn. The winner has {{ first }}, or among equals {{ second }}, or after that {{ third }}.'
  - 'Only original sources that are not withdrawn count. In order of importance, the tests are {{ first }}, then {{ second }}, then {{ third }}.'
  - 'Pay no heed to reprints or withdrawn sources. Start from {{ first }}, settle a draw by {{ second }}, and a further draw by {{ third }}.'
rule_authority: 'the highest authority ({{ tiers }})'
rule_effective: 'the latest effective date'
rule_published: 'the latest publication date'
ask_fact:
  - 'The point at issue is the {{ attribute }} for {{ item }}.'
  - 'Consider what the sources say about the {{ attribute }} of {{ item }}.'
  - 'I am checking the {{ attribute }} of {{ item }}.'
  - 'The figure in question is the {{ attribute }} for {{ item }}.'
  - 'What needs settling is the {{ attribute }} of {{ item }}.'
  - 'Look at the claims about the {{ attribute }} for {{ item }}.'
  - 'My question concerns the {{ attribute }} of {{ item }}.'
  - 'The sources are to be weighed on the {{ attribute }} for {{ item }}.'
ask_blank:
  - 'The point at issue is what fills the blank in: "{{ cloze }}"'
  - 'Consider what the sources put in the gap here: "{{ cloze }}"'
  - 'I am checking the missing part of this sentence: "{{ cloze }}"'
  - 'The value in question is the one left out of: "{{ cloze }}"'
  - 'What needs settling is the gap in: "{{ cloze }}"'
  - 'Look at how the sources complete this: "{{ cloze }}"'
  - 'My question concerns the blank in this sentence: "{{ cloze }}"'
  - 'The sources are to be weighed on what is missing from: "{{ cloze }}"'
ask_value:
  - 'Which value holds, and on which source?'
  - 'Under these rules, what is the right value, and which source gives it?'
  - 'Give the value that stands and the source that wins.'
  - 'What should I take the value to be, and which source should I cite?'
  - 'Which source prevails, and what value does it give?'
  - 'State the winning value together with its source.'
  - 'By these rules, what value is to be believed, and on whose word?'
  - 'What is the value, going by the best source, and which source is that?'
ask_dissent:
  - 'Which of the sources that count disagree with the winning source, and what does each of them give?'
  - 'List the counted sources whose value differs from the one that holds, each with its own value.'
  - 'Leaving out those that do not count, which sources contradict the winner, and with what values?'
  - 'Name every source that counts but gives another value than the winner, and say what it gives.'
  - 'Which sources count and yet differ from the winner, and what value has each?'
  - 'Report each counted source that is at odds with the winning value, and its own value.'
  - 'Among the sources that count, which give a losing value, and what is it?'
  - 'Apart from those that agree with the winner or do not count, which sources are left, and what do they give?'
form_value: >-
  End with a line "Answer: <value> [<source code>]". Write "Answer: unresolved" if the best sources tie and
  differ, or "Answer: not stated" if no source that counts covers the point.
form_dissent: 'End with a line "Answer: <value> [<source code>]; <value> [<source code>]; ...".'
note_counts: 'So {{ code }} gives {{ value }}.'
note_reprint: 'A reprint does not count.'
note_retract: 'So {{ code }} does not count.'
note_winner: 'The sources that count rank {{ ranking }}, with the top place decided by {{ rule }}.'
note_tie: 'The best sources, {{ codes }}, are level on every rule and give different values.'
note_none_left: 'Every source on this point is withdrawn or is a reprint, so none counts.'

# Answers in prose and in JSON. docs/answers.md explains these groups.
instead_of_form_value: 'Give the source''s code. If the best sources tie and differ, say that the point is unresolved.'
instead_of_form_value_in_json: 'The source is its code. If the best sources tie and differ, the answer is the text "unresolved".'
instead_of_form_dissent: 'Give each source''s code.'
answer_to_value: ['The value that holds is {{ answer }}.', 'Under those rules, it is {{ answer }}.']
answer_to_dissent: ['The dissenting sources give {{ answer }}.', 'Against the winning source, the others that count give {{ answer }}.']
verdict_on_value: ['The point is {{ answer }}.', 'Under those rules, it remains {{ answer }}.']
absent_to_value: 'The value is not stated by any source that counts.'
why_sources: ['These sources count, from the best down:', 'Ranked by your rules, the sources that count are:']
why_source: '{{ code }} ({{ source }}) gives {{ value }}: {{ tier }}, effective {{ effective }}, published {{ date }}.'
why_winner: '{{ code }} comes before {{ other }} because it has {{ rule }}.'
why_tie: '{{ code }} and {{ other }} are level on every rule, and give different values.'
why_set_aside: ['I left out the following:', 'The following are set aside:']
why_none_left: 'Every one is withdrawn or is a reprint:'
why_reprint: '{{ code }} ({{ source }}) only reprints {{ other }}.'
why_withdrawn: '{{ code }} is withdrawn in {{ source }}: {{ quote }}'
