"""Dataset folders: Arrow shards, atomic writes and the manifest."""
