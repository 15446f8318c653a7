"""Bayesian learning: the ML and MAP hypotheses, the posterior, and the vote.

A model is a dict from hypothesis to outcome to probability. The data is a dict from outcome to
count. `lib.hypotheses` checks its input, and works in logarithms where floats would underflow.
"""

from collections.abc import Mapping
from math import prod
from typing import Any, TypeAlias

from lib import bayes_rule
from lib.support.checks import Key, Number

Model: TypeAlias = Mapping[Key, Mapping[Any, Number]]
Counts: TypeAlias = Mapping[Any, int]


def likelihoods(model: Model[Key], data: Counts) -> dict[Key, Number]:
    """P(D | h). Given h, the outcomes are independent, so their probabilities multiply."""
    return {h: prod(model[h][x] ** data[x] for x in data) for h in model}


def ml_hypotheses(model: Model[Key], data: Counts) -> tuple[Key, ...]:
    """Maximum likelihood: the h with the largest P(D | h)."""
    return argmax(likelihoods(model, data))


def map_hypotheses(prior: Mapping[Key, Number], model: Model[Key], data: Counts) -> tuple[Key, ...]:
    """Maximum a posteriori: the h with the largest P(D | h) P(h)."""
    return argmax(bayes_rule.joint(prior, likelihoods(model, data)))


def posterior(prior: Mapping[Key, Number], model: Model[Key], data: Counts) -> dict[Key, Number]:
    """P(h | D): Bayes' rule, with h in place of the class and D in place of the observation."""
    return bayes_rule.posterior(prior, likelihoods(model, data))


def vote(belief: Mapping[Key, Number], model: Model[Key]) -> dict[Any, Number]:
    """P(y | D): the sum over h of P(y | h) P(h | D). `belief` is that posterior."""
    outcomes = next(iter(model.values()))
    return {y: sum(model[h][y] * belief[h] for h in model) for y in outcomes}


def argmax(score: Mapping[Key, Number]) -> tuple[Key, ...]:
    """The hypothesis with the largest score, or all of them that tie."""
    largest = max(score.values())
    return tuple(h for h in score if score[h] == largest)
