"""What `code_qa` builds its rows from: excerpts of whole definitions, and what each use of a name in them is."""
