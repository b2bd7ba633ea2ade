"""Reads a document's numbered sections, references, defined terms and values, and lists what can be asked of them."""
