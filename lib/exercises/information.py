"""Notebook 18: the value of information."""
