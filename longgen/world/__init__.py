"""Wording, names and simulated documents."""
