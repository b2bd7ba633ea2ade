"""The task catalogue: one file a task."""
