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
# An answer that these words, or a comma, join to another name is one of a list, and may not be the only one.
list_words: and or

# What the model that writes and checks the questions is asked. None of it enters a row.
model_passage: |-
  Passage from "{{ title }}":
  {{ text }}
model_write: |-
  {{ passages }}

  Write one question about a specific name, place, date or amount in this passage. Reply in JSON. "quotes" holds one of its sentences, word for word, "answer" is that name, place, date or amount, in one to five words copied from the sentence, and "question" asks for it.
model_join: |-
  {{ passages }}

  Write one question that can be answered only by joining a fact from each of these passages. Reply in JSON. "quotes" holds one sentence from each passage, word for word, "answer" is one to five words copied from one of them, and "question" asks for it in a way that needs them all.
# A worked example comes first, as a turn of its own: inside the instruction, a small model copies it.
model_write_example: |-
  Passage from "Harbour report":
  The year was a busy one. Dredging of the north channel was completed in March by Ostler and Sons. We hope for larger ships.
model_write_reply: |-
  {"quotes": ["Dredging of the north channel was completed in March by Ostler and Sons."], "answer": "Ostler and Sons", "question": "Which firm dredged the north channel?"}
model_join_example: |-
  Passage from "Harbour report":
  The year was a busy one. Dredging of the north channel was completed in March by Ostler and Sons.

  Passage from "Trade notes":
  Ostler and Sons has moved to Whitby, and Marr Brothers to Hull. Rents are still rising.
model_join_reply: |-
  {"quotes": ["Dredging of the north channel was completed in March by Ostler and Sons.", "Ostler and Sons has moved to Whitby, and Marr Brothers to Hull."], "answer": "Whitby", "question": "Where has the firm that dredged the north channel moved to?"}
model_read: |-
  {{ passages }}

  {{ question }}

  Reply in JSON, with "answer" as a few words copied from the text.
model_read_question: 'When was the dredging of the north channel completed?'
model_read_reply: '{"answer": "March"}'
model_recall: |-
  {{ question }}

  The source is not at hand, so give your best guess. Reply in JSON, with "answer" as a few words.
