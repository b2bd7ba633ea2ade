"""What `code_qa` builds its rows from: the subjects that it deals out, and the excerpts that show them."""
