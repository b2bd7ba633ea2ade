"""From a config to a dataset: plan, shards, executors and manifest."""
