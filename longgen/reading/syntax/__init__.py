"""Reads source code: its language, its definitions, and the files that it imports."""
