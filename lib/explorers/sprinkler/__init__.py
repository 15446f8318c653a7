"""Notebook 09: Bayesian networks."""

from lib.explorers.sprinkler.cut_the_arrow import CutTheArrow
from lib.explorers.sprinkler.evidence import Evidence

__all__ = ["CutTheArrow", "Evidence"]
