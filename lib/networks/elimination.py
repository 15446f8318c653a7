"""Variable elimination: sum out one variable at a time, from just the factors that mention it.

`BayesNet.query` does this on arrays, in an order that keeps the tables small.
"""

from collections import defaultdict
from math import prod
from typing import Any, NamedTuple

from lib.bayes_rule import normalised
from lib.networks.enumeration import World, worlds
from lib.networks.network import BayesNet
from lib.support.checks import Number


class Factor(NamedTuple):
    variables: list[Any]
    table: dict[tuple[Any, ...], Number]  # their states -> a number

    def at(self, world: World) -> Number:
        return self.table.get(tuple(world[name] for name in self.variables), 0)


def query(net: BayesNet, variable: Any, evidence: World) -> dict[Any, Number]:
    """State -> P(state | evidence)."""
    factors = [factor_of(net, name, evidence) for name in net.variables]
    for other in reversed(net.variables):
        if other != variable:
            with_it = [f for f in factors if other in f.variables]
            without = [f for f in factors if other not in f.variables]
            factors = [*without, sum_out(net, other, with_it)]
    return normalised({x: prod(f.at({variable: x}) for f in factors) for x in net.states[variable]})


def factor_of(net: BayesNet, name: Any, evidence: World) -> Factor:
    """P(variable | its parents), with only the entries that agree with the evidence."""
    family = {member: net.states[member] for member in (*net.parents[name], name)}
    table = {tuple(world.values()): net.chance(name, world) for world in worlds(family, evidence)}
    return Factor(list(family), table)


def sum_out(net: BayesNet, name: Any, factors: list[Factor]) -> Factor:
    """Multiply the factors, and add over the states of one variable. A smaller table is left."""
    states = {member: net.states[member] for f in factors for member in f.variables}
    left = [member for member in states if member != name]
    table: dict[tuple[Any, ...], Number] = defaultdict(int)
    for world in worlds(states, {}):
        table[tuple(world[member] for member in left)] += prod(f.at(world) for f in factors)
    return Factor(left, table)
