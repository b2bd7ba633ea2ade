"""Simulated names, events and documents."""
