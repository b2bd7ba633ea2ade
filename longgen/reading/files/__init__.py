"""Finds, decompresses, decodes and parses files. Corpora, datasets and predictions are all read through it."""
