intro:
  - 'Send them to me one extract at a time. File each where I say, and tell me its reference.'
  - 'We will go through them in extracts. I will say where each belongs, and you give it a reference.'
  - 'Read them out to me piece by piece, and note a reference for each piece as you file it.'
  - 'Let us take them an extract at a time, each filed under a heading of my choice with its own reference.'
opening:
  - 'You have {{ documents }} on hand.'
  - 'Your archive contains {{ documents }}.'
  - 'I am sorting {{ documents }} from your archive.'
  - 'Today we are filing {{ documents }}.'
say_request:
  - 'Send an extract and file it under {{ item }}.'
  - 'An extract, please. This one goes with {{ item }}.'
  - 'Read me a passage, and put it under {{ item }}.'
  - 'Give me a piece, to be kept with {{ item }}.'
  - 'Please file the coming part under {{ item }}.'
  - 'Let me have a section, for {{ item }}.'
  - 'Read out a part, and add it to {{ item }}.'
  - 'I am ready for an extract; attach it to {{ item }}.'
say_reply:
  - 'Filed with the reference {{ code }}.'
  - 'Here it is, under reference {{ code }}.'
  - 'Done. This extract is {{ code }}.'
  - 'I have logged it as {{ code }}.'
  - 'Certainly. Its reference is {{ code }}.'
  - 'The extract below is numbered {{ code }}.'
  - 'Very well. I have indexed this one as {{ code }}.'
  - 'This piece goes in as {{ code }}.'
ask_nth:
  - 'What reference did you give the {{ ordinal }} extract that I had you file under {{ item }}?'
  - 'Think back to the {{ ordinal }} time I asked for something to go with {{ item }}. What was its reference?'
  - 'Of the extracts filed under {{ item }}, which reference belongs to the {{ ordinal }} one?'
  - 'I need the reference of the {{ ordinal }} piece that went to {{ item }}.'
  - 'Which reference went to the {{ ordinal }} extract for {{ item }}?'
  - 'When I had you add to {{ item }} for the {{ ordinal }} time, what reference did you give?'
  - 'Look back at the {{ ordinal }} passage put under {{ item }}, and tell me its reference.'
  - 'What was the reference on the {{ ordinal }} part that you filed with {{ item }}?'
ordinal: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth]
form: 'Count from the start of our conversation. End with a line "Answer: <reference>".'
note_nth: 'That is the {{ ordinal }} for {{ item }}.'

# Answers in prose and in JSON. docs/answers.md explains these groups.
answer_to_nth:
  - 'The {{ ordinal }} extract that I filed under {{ item }} has the reference {{ answer }}.'
  - 'I gave the {{ ordinal }} extract for {{ item }} the reference {{ answer }}.'
  - 'That was {{ answer }}, the reference of the {{ ordinal }} extract under {{ item }}.'
why_first: ['The next one for it was {{ code }}.', 'The second was {{ code }}.']
why_earlier: ['Before it, I had given {{ codes }} for that item.', 'It came after {{ codes }}.']
