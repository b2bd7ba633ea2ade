"""Turns the records that `longgen.io` reads into documents and reference questions."""
