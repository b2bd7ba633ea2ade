# English: the wording of conversations, of questions in plain text, of citations and of hidden questions.
# docs/forms.md explains the groups. A language needs those down to `follow_keys`, and the rest are optional.

chat_opening:
  - 'I have some documents to go through with you, and I will ask my questions as we go. Please answer from their text.'
  - 'Can you help me work through some documents? I will have a few questions about them.'
  - 'Here is some material that I am reviewing. I will ask about it one question at a time.'
  - 'I am going to paste some documents and ask you about them. Go only by what they say.'
  - 'Please read what follows. I have several things to ask about it.'
more_documents: ['Thanks. Here is some more material.', 'I have more to add:', 'Here is the next batch.', 'Good. Please read this too.']
more_text: ['Here is how it goes on.', 'Thanks. This is the next part:', 'I had not pasted all of it. It continues:']
more_revisions: ['I have found some later revisions.', 'Wait, there are newer revisions, which I had missed:']
once_more: ['With those included, let me ask again.', 'So the same question once more.']
going_back: ['Back to the earlier material for a moment.', 'One more on what I sent before.', 'Let me go back to something I sent earlier.']
next_question: ['Thanks.', 'Next question.', 'Something else now.', 'OK.']

# The styles of questions in plain text. The three lists are in the same order.
in_text_heading: ['Questions on the text above', '## Questions and answers', 'Queries from a reader', '### Frequently asked', 'From the review notes', '**Help desk: about the material above**']
in_text_question: ['Q:', '**Question {{ number }}.**', 'Reader:', 'Question:', 'Query {{ number }}:', 'Asked:']
in_text_answer: ['A:', '**Answer {{ number }}.**', 'Editor:', 'Reply:', 'Finding:', 'Answered:']

sources_heading: 'Sources:'
no_sources: none
cite_first: 'Before your answer, write "Sources:" and list the passages that it rests on, one to a line, as [document number] "a short exact quote". If there are none, write "Sources: none".'
cite_last: 'End with "Sources:" and the passages that your answer rests on, one to a line, as [document number] "a short exact quote". If there are none, write "Sources: none".'

follow_keys:
  - 'Lines of the form {"key": "value"} are scattered through the text above, and are no part of it. Start at the key {{ key }}. Each value is the next key, until one is a question. Answer that question.'
  - 'My question is hidden above, in lines like {"key": "value"}, which do not belong to the text around them. Look up {{ key }}, then look up its value, and go on until you reach a question. Answer only that one.'

# Rules that are given once, in place of a task's group in each question. One with `always_` is given so only if every
# question has it.
standing_rule_exact: 'When I ask about some words, match only those exact words, spelt and capitalised the same way.'
standing_rule_parts: 'When I ask about a word in a transcript, count it in any letter case, but only in exactly that form. Documents with the same title are parts of one transcript.'
standing_rule_revisions: 'The date in a header is that revision''s date. When comparing revisions, ignore links, spacing, punctuation and numbering.'
standing_rule_rounding: 'Round any percentages to one decimal place.'
standing_rule_terms: 'By defined terms I also mean the names that a document gives to the parties or to itself.'
standing_rule_impact: 'When I ask what refers to a clause, I only need references by number, including ranges, with each section''s full number but nothing in brackets.'
standing_rule_values: 'When I ask for periods, sums and percentages, leave out dates and periods with no number (such as "monthly"), and give me JSON: a list with the "section" (its full number, but nothing in brackets), the "value" as written and a "quote" for each.'
always_closing: 'End every reply with a line "Answer: <your answer>".'
always_closing_worked: 'Each time, first quote the evidence and reason step by step.'
always_prose_worked: 'Each time, quote the evidence and reason step by step before you answer.'
always_cite_first: 'Before each answer, write "Sources:" and list the passages that it rests on, one to a line, as [document number] "a short exact quote". If there are none, write "Sources: none".'
always_cite_last: 'End every reply with "Sources:" and the passages that it rests on, one to a line, as [document number] "a short exact quote". If there are none, write "Sources: none".'

# How a question names something, and what it says instead if the turn before has named it or answered with it.
named_transcript: 'the transcript "{{ name }}"'
that_transcript: the same transcript
named_document: '"{{ name }}"'
that_document: the same document
named_heading: ['the "{{ name }}" clause', 'the clause "{{ name }}"']
that_heading: the clause that you just found
named_term: '"{{ name }}"'
that_term: that other term
named_first_term: '"{{ name }}"'
that_first_term: the first of those terms
named_speaker: '"{{ name }}"'
that_speaker: that speaker
