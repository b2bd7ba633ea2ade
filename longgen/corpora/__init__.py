"""A user's documents: read in `reading/`, indexed in `indexing/`, and served to tasks by `index.py`."""
