intro:
  - 'Answer the question at the end from what they say.'
  - 'A question follows, and some of the documents hold its answer.'
  - 'Only a few of them bear on the question that comes after.'
  - 'Use them to answer my question, which is at the bottom.'
question: 'Question: {{ text }}'
form: 'End with a line "Answer: <a few words>".'
note_gold: 'The document "{{ title }}" bears on the question.'
