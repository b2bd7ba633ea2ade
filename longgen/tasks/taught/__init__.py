"""Tasks whose questions and answers were written by people or by a teacher model."""
