"""Notebook 04: the ML and MAP hypotheses, grids of hypotheses, and the weighted vote."""

from lib.explorers.hypotheses.few import Hypotheses, Vote
from lib.explorers.hypotheses.grids import LondonGrid, ManyCoins, PriorAgainstData

__all__ = ["Hypotheses", "LondonGrid", "ManyCoins", "PriorAgainstData", "Vote"]
