"""Readers, the memory-mapped index and related groups."""
