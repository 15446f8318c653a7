"""Internal: what a student answers in: the card, the review, the mock exam and the progress table."""
