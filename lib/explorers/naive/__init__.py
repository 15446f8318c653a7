"""Notebook 08: naive Bayes."""

from lib.explorers.naive.assumption import SplitByClass, Titanic
from lib.explorers.naive.emails import STATES, Echo, EmailScores, TenEmails
from lib.explorers.naive.penguins import (
    TEN_PENGUINS,
    CrossValidation,
    TenPenguins,
    shuffled,
    twenty_penguins,
)

__all__ = [
    "STATES",
    "TEN_PENGUINS",
    "CrossValidation",
    "Echo",
    "EmailScores",
    "SplitByClass",
    "TenEmails",
    "TenPenguins",
    "Titanic",
    "shuffled",
    "twenty_penguins",
]
