"""Reads a corpus once, into memory-mapped files: its texts, sides, neighbours and annotations."""
