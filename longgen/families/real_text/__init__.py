"""The family of tasks whose answers come from the corpus's own text.

The modules here help the generators. Those in `proofs/` derive the answers again, and use none of them.
"""
