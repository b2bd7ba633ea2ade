"""The text that longgen adds to rows: template files, phrasings, and each language's labels and formats."""
