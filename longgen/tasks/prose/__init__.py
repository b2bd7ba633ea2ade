"""Tasks on the corpus's own prose. `NAME_proof.py` derives the answers of `NAME.py` again, from the prompt alone."""
