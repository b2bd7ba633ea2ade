"""Proves a finished dataset from its stored text."""
