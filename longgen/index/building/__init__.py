"""Builds a corpus's index: sentence ends, token counts, duplicates, holdout sides and related documents."""
