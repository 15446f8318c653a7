"""Internal: the forms for one's own files."""
