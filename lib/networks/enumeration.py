"""Enumeration: keep the worlds that agree with the evidence, and take a share.

A world is a dict that gives every variable a state. `BayesNet.query` finds the same answer on
arrays, and checks its input.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, TypeAlias

from lib.bayes_rule import normalised
from lib.networks.network import BayesNet
from lib.support.checks import Number

World: TypeAlias = Mapping[Any, Any]


def worlds(states: Mapping[Any, Sequence[Any]], evidence: World) -> Iterator[World]:
    """Every way to give these variables a state that agrees with the evidence."""
    choices = [[evidence[name]] if name in evidence else states[name] for name in states]
    for chosen in product(*choices):
        yield dict(zip(states, chosen, strict=True))


def joint(net: BayesNet, world: World) -> Number:
    """P(world): the product over the variables of P(its state | its parents' states)."""
    return prod(net.chance(name, world) for name in net.variables)


def query(net: BayesNet, variable: Any, evidence: World) -> dict[Any, Number]:
    """State -> P(state | evidence)."""
    weight: dict[Any, Number] = dict.fromkeys(net.states[variable], 0)
    for world in worlds(net.states, evidence):
        weight[world[variable]] += joint(net, world)
    return normalised(weight)
