"""Readers for HTML, and for EPUB, which is HTML in a zip."""
