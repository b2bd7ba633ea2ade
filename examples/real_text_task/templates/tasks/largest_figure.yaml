ask_largest:
  - 'Which document quotes the largest whole number that is written with commas, as {{ example }} is?'
  - 'Look for whole numbers with commas in them, such as {{ example }}. Which document has the largest?'
give_number: "Give the document's number."
