intro:
  - 'At the end I will say what to summarise.'
  - 'I want a summary of only some of this, named below.'
  - 'A request for a summary follows them.'
  - 'Afterwards comes a note on which part to sum up.'
question:
  - 'Summarise the document {{ sources }}.'
  - 'Write a summary of {{ sources }}.'
  - 'What are the main points of {{ sources }}?'
  - 'Give me the gist of the document headed {{ sources }}.'
question_several:
  - 'Summarise these documents together: {{ sources }}.'
  - 'Write one summary that covers {{ sources }}.'
  - 'What are the main points across {{ sources }}?'
  - 'Sum up the following as a whole: {{ sources }}.'
length: 'Use about {{ words }} words.'
form: 'Reply with the summary alone.'

# What the model that writes the summary is asked. None of it enters a row.
model_map: |-
  From "{{ title }}":

  {{ text }}

  Summarise the text above in at most {{ words }} words. Use only names and figures that it gives, written as it writes them. Reply with the summary alone.
model_note: 'On "{{ title }}":'
model_reduce: |-
  {{ notes }}

  Merge the notes above into one summary of at most {{ words }} words that covers them all. Use only names and figures that they give, and do not mention the notes. Reply with the summary alone.

# A word with a capital must be in the source, unless it opens a sentence and is listed here.
openers: >-
  a about above according accordingly across additional additionally address after afterwards again against all
  along alongside already also although altogether amid among an and another any apart around as aside at author
  based because before besides between beyond both broadly but by central citing collectively concerning
  concerns consequently considering crucially despite document domestically due during each earlier early
  economically efforts either elsewhere emphasis emphasising emphasizing especially even eventually every few
  finally financially first fiscally focus following for from further furthermore generally given he hence her
  here highlighting highlights his how however if importantly in including indeed initially instead
  internationally it its key last lastly later like likewise looking main major many meanwhile more moreover most
  much neither nevertheless next no none nonetheless nor not notable notably noting now of on once one only or
  other others otherwise our over overall particularly politically priorities proposals proposed rather recent
  recently recommendations regarding report second separately several she significant similarly since so some
  speaker specifically speech still subsequently such summary taken text that the their themes then there
  therefore these they third this those though three through throughout thus to together topics turning two
  ultimately under unless unlike until upon various we what when where whereas whether which while who why with
  within without yet
# These count as figures. Smaller numbers are left out, as a summary may well count things itself.
numerals: >-
  eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty
  seventy eighty ninety hundred thousand million billion trillion

# Answers in prose and in JSON. docs/answers.md explains these groups.
instead_of_form: 'Write it in plain prose.'
