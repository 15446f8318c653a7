"""Notebook 19 has no explorers. Its live parts are in `lib.exercises`."""
