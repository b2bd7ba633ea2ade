"""`longgen ablate`: fine-tunes one model on several datasets, and measures how the results differ."""
