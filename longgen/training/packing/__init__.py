"""Packing, collation, the trainer check and RoPE settings."""
