"""Notebook 17: the Beta coin."""
