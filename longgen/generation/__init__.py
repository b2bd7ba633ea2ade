"""Turns a config into a dataset: plans the rows, makes the shards on an executor, and writes the manifest."""
