intro:
  - 'A question about them comes at the end.'
  - 'Afterwards I will ask about one point in them.'
  - 'Most of them have nothing to do with my question, which follows.'
  - 'Rely on them alone for the question below.'
# Related documents often answer one question differently, so the question names its sources.
question:
  - 'According to {{ sources }}: {{ text }}'
  - '{{ text }} Go by {{ sources }}.'
  - 'This question is about {{ sources }}. {{ text }}'
  - '{{ text }} Take the answer from {{ sources }}.'
form: 'End with a line "Answer: <a few words>".'
note_quote: 'In "{{ title }}" the deciding words are: "{{ text }}"'

# What the model that writes and checks the questions is asked. None of it enters a row.
model_passage: |-
  Passage from "{{ title }}":
  {{ text }}
model_write: |-
  Write one question about a specific fact in the passage below. Reply in JSON. "quotes" holds a sentence copied word for word from the passage, "question" asks who, what, where, when or how many, and "answer" is one to five words copied from that sentence.

  For example: {"quotes": ["Dredging of the north channel was completed in March by Ostler and Sons."], "question": "Which firm dredged the north channel?", "answer": "Ostler and Sons"}

  {{ passages }}
model_join: |-
  Write one question that can be answered only by joining a fact from each of the passages below. Reply in JSON. "quotes" holds one sentence from each passage, copied word for word, "question" needs all those sentences, and "answer" is one to five words copied from one of them.

  For example: {"quotes": ["Dredging of the north channel was completed in March by Ostler and Sons.", "Ostler and Sons has moved to Whitby, and Marr Brothers to Hull."], "question": "Where has the firm that dredged the north channel moved to?", "answer": "Whitby"}

  {{ passages }}
model_read: |-
  {{ passages }}

  {{ question }}

  Reply in JSON, with "answer" as a few words copied from the text.
model_recall: |-
  {{ question }}

  The source is not at hand, so give your best guess. Reply in JSON, with "answer" as a few words.
