"""Notebook 08: naive Bayes."""

from lib.explorers.naive.assumption import SplitByClass, Titanic
from lib.explorers.naive.emails import Echo, EmailScores, TenEmails
from lib.explorers.naive.penguins import CrossValidation, TenPenguins

__all__ = [
    "CrossValidation",
    "Echo",
    "EmailScores",
    "SplitByClass",
    "TenEmails",
    "TenPenguins",
    "Titanic",
]
