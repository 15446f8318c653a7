"""Bayes' rule. A prior, a likelihood and a posterior are each a dict from class to number.

`lib.probability` offers the same functions, with their input checked first.
"""

from collections.abc import Mapping

from lib.support.checks import Key, Number


class ImpossibleObservation(ValueError):
    """The observation has probability 0 under every class, so it has no posterior."""


def joint(prior: Mapping[Key, Number], likelihood: Mapping[Key, Number]) -> dict[Key, Number]:
    """P(C and x) = P(C) P(x | C), for each class."""
    return {c: prior[c] * likelihood[c] for c in prior}


def evidence(prior: Mapping[Key, Number], likelihood: Mapping[Key, Number]) -> Number:
    """P(x): the sum of those products."""
    return sum(joint(prior, likelihood).values())


def posterior(prior: Mapping[Key, Number], likelihood: Mapping[Key, Number]) -> dict[Key, Number]:
    """P(C | x): prior times likelihood, over the evidence."""
    return normalised(joint(prior, likelihood))


def normalised(weights: Mapping[Key, Number]) -> dict[Key, Number]:
    """Each weight as a share of their total."""
    total = sum(weights.values())
    if total == 0:
        raise ImpossibleObservation(
            "The observation is impossible: its likelihood is 0 under every class that can occur."
        )
    return {c: weight / total for c, weight in weights.items()}
