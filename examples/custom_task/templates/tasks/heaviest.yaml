intro: 'Some named items were put on the scales, and their weights are noted along the way.'
say_weight:
  - 'On the scales, {{ item }} came to {{ number }} grams.'
  - '{{ item }} was weighed at {{ number }} grams.'
  - 'The post room gives {{ number }} grams as the weight of {{ item }}.'
  - 'A reading of {{ number }} grams was taken for {{ item }}.'
ask_heaviest:
  - 'Which of the weighed items is the heaviest?'
  - 'Of the items put on the scales, which weighs most?'
form: 'End with a line "Answer: <item>".'
