"""Has a model write the completions of rows, and accounts for what it was asked."""
