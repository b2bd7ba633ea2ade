"""Runs and scores a model on a split."""
