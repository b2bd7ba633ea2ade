"""Coverage-guided fuzzing of the parsers that longgen wrote itself. Run `python -m scripts.fuzz --help`."""
