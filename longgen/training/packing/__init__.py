"""Packing, collation and the trainer check."""
