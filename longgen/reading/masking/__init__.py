"""Keeps credentials and personal numbers out of the index, and so out of every row."""
