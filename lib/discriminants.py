"""Discriminants: a score for each choice, of which the largest wins."""

import math
from collections.abc import Mapping
from typing import Any

from lib.decision import Loss
from lib.probability import joint, posterior
from lib.support import checks
from lib.support.checks import Key, Number


def discriminants(
    prior: Mapping[Any, Number], likelihood: Mapping[Any, Number], loss: Loss | None = None
) -> dict[str, dict[Any, Number]]:
    """The three standard scores of one case. They agree when all errors cost the same."""
    belief = posterior(prior, likelihood)
    risk = (Loss.zero_one(belief) if loss is None else loss).risks(belief)
    return {
        "minus risk": {action: -r for action, r in risk.items()},
        "posterior": belief,
        "prior × likelihood": joint(prior, likelihood),
    }


def dichotomizer(scores: Mapping[Key, Number]) -> Number:
    """g = g1 - g2, for two scores in order. Choose the first where it is above 0."""
    given = checks.table(scores, "The table of scores")
    if len(given) != 2:
        raise ValueError(f"A dichotomizer needs two scores, and there are {list(given)}.")
    g1, g2 = (checks.number(g, f"The score of {c!r}") for c, g in given.items())
    return g1 - g2


def log_odds(p: Number) -> float:
    """ln(p / (1 - p)), which is minus infinity at 0 and infinity at 1."""
    p = checks.probability(p, "p")
    if p in (0, 1):
        return math.inf if p == 1 else -math.inf
    return math.log(p) - math.log(1 - p)
