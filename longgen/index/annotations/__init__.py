"""What is true of the documents, worked out once so that a row only selects. Each kind is one file."""
