"""Notebook 09: Bayesian networks."""

from lib.explorers.sprinkler.evidence import Evidence

__all__ = ["Evidence"]
