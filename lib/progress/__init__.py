"""Internal: the student's record: its lines and their migrations, standings, and what is due."""
