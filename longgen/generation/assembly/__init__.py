"""Fits a draft to its length."""
