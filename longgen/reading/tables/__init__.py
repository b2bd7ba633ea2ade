"""Reads tables: types their columns, finds the keys that join them, and stores their rows as blocks of CSV."""
