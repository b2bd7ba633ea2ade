"""What `table_qa` builds its rows from: the rows that are shown, and the conditions that select among them."""
