# English: the wording of conversations, of questions in plain text, of citations and of hidden questions.
# docs/forms.md explains the groups. A language needs those down to `follow_keys`, and the rest are optional.

chat_opening:
  - 'I have some documents to go through with you, and I will ask my questions as we go. Please answer from their text.'
  - 'Can you help me work through some documents? I will have a few questions about them.'
  - 'Here is some material that I am reviewing. I will ask about it one question at a time.'
  - 'I am going to paste some documents and ask you about them. Go only by what they say.'
  - 'Please read what follows. I have several things to ask about it.'
more_documents: ['Thanks. Here is some more material.', 'I have more to add:', 'Here is the next batch.', 'Good. Please read this too.']
more_text: ['Here is how it goes on.', 'Thanks. This is the next part:', 'It continues:']
more_revisions: ['I have found more of the revisions.', 'Wait, I had missed some of the revision history:']
once_more: ['With those included, let me ask again.', 'So the same question once more.']
going_back: ['Back to the earlier material for a moment.', 'One more on what I sent before.', 'Let me go back to something I sent earlier.']
next_question: ['Thanks.', 'Next question.', 'OK.']

# The styles of questions in plain text. The three lists are in the same order.
in_text_heading: ['Questions on the text above', '## Questions and answers', '### Review questions', 'From a review of the material above', '**Exercises, with solutions**']
in_text_question: ['Q:', '**Question {{ number }}.**', 'Question:', 'Query {{ number }}:', 'Exercise {{ number }}.']
in_text_answer: ['A:', '**Answer {{ number }}.**', 'Answer:', 'Finding:', 'Solution.']

sources_heading: 'Sources:'
no_sources: none
cite_first: 'Before your answer, write "Sources:" and list the passages that it rests on, one to a line, as [document number] "a short exact quote". If there are none, write "Sources: none".'
cite_last: 'End with "Sources:" and the passages that your answer rests on, one to a line, as [document number] "a short exact quote". If there are none, write "Sources: none".'

follow_keys:
  - 'Lines of the form {"key": "value"} are scattered through the text above, and are no part of it. Start at the key {{ key }}. Each value is the next key, until one is a question. Answer that question.'
  - 'My question is hidden above, in lines like {"key": "value"}, which do not belong to the text around them. Look up {{ key }}, then look up its value, and go on until you reach a question. Answer only that one.'

# Rules that are given once, in place of a task's group in each question. One with `always_` is given so only if every
# question has it.
standing_rule_exact: 'Words in quotation marks count only where they are spelt and capitalised the same way.'
standing_rule_parts: 'A word in a transcript counts in any letter case, but only in exactly that form. Documents with the same title are parts of one transcript.'
standing_rule_revisions: 'The date in a header is that revision''s date. Differences in links, spacing, punctuation and numbering do not count.'
standing_rule_rounding: 'Percentages should be rounded to one decimal place.'
standing_rule_terms: 'The names given to the parties, or to the document itself, count as defined terms.'
standing_rule_impact: 'Only cross-references by number count, including ranges. Sections should be cited in full, but without a lettered paragraph such as (a).'
standing_rule_values: 'Lists of periods, sums and percentages should leave out dates and words such as "monthly", and should be in JSON, with the "section" (without a lettered paragraph), the "value" as written and a "quote" for each.'
always_closing: 'End every reply with a line "Answer: <your answer>".'
always_closing_worked: 'Each time, first quote the evidence and reason step by step.'
always_prose_worked: 'Each time, quote the evidence and reason step by step before you answer.'
always_cite_first: 'Before each answer, write "Sources:" and list the passages that it rests on, one to a line, as [document number] "a short exact quote". If there are none, write "Sources: none".'
always_cite_last: 'End every reply with "Sources:" and the passages that it rests on, one to a line, as [document number] "a short exact quote". If there are none, write "Sources: none".'

# How a question names something, and what it says instead if the turn before has named it or answered with it.
named_transcript: 'the transcript "{{ name }}"'
that_transcript: [that transcript, this transcript]
named_document: '"{{ name }}"'
that_document: [the same document, that document, this document]
named_report: '{{ name }}'
that_report: [the same report, that report, the report]
named_heading: ['the "{{ name }}" clause', 'the clause "{{ name }}"']
that_heading: the clause that you just found
named_term: '"{{ name }}"'
that_term: that other term
named_first_term: '"{{ name }}"'
that_first_term: the first of those terms
named_speaker: '"{{ name }}"'
that_speaker: that speaker

# Groups of a task's answers whose sentence is left out of a reply once an earlier reply on the same document has it.
said_once: [prose_thousands]

# A pattern for the phrasings of questions that suit a chat, and not a printed text.
chat_voice: '\b(?:I|[Ww]e|me|our|you)\b|One of the documents'
