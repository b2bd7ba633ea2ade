"""Exports datasets in other tools' formats."""
