"""Readers for Word and PowerPoint files, which are XML in a zip."""
