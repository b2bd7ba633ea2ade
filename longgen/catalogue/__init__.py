"""The packaged tasks, one file per task."""
