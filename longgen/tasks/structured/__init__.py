"""Tasks on tables, code, labelled items and agent logs. Each has its proof in `NAME_proof.py`."""
