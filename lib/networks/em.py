"""A round of expectation-maximisation: share each case out by its posterior, then count.

A case is a dict from variable to state, which leaves out whatever was not seen.
`learn_tables(..., method="em")` repeats this round on arrays, until the likelihood is level.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, TypeAlias

from lib.bayes_rule import normalised
from lib.networks.enumeration import World, joint, worlds
from lib.networks.network import BayesNet
from lib.support.checks import Number

# Variable -> its parents' states -> its state -> a count.
Counts: TypeAlias = dict[Any, dict[tuple[Any, ...], dict[Any, Number]]]


def em_round(net: BayesNet, cases: Iterable[World]) -> BayesNet:
    """A better guess at the tables: the cases are at least as likely under it as under `net`."""
    return maximise(net, expect(net, cases))


def expect(net: BayesNet, cases: Iterable[World]) -> Counts:
    """Each way to fill a case's gaps counts as a fraction of a case: its posterior."""
    counts: Counts = {
        name: {row: dict.fromkeys(states, 0) for row in net.table(name)}
        for name, states in net.states.items()
    }
    for case in cases:
        ways = list(worlds(net.states, case))
        posterior = normalised({i: joint(net, world) for i, world in enumerate(ways)})
        for world, share in zip(ways, posterior.values(), strict=True):
            for name, parents in net.parents.items():
                counts[name][tuple(world[parent] for parent in parents)][world[name]] += share
    return counts


def maximise(net: BayesNet, counts: Counts) -> BayesNet:
    """Count as though that had been seen. A row that no case informs gets equal chances."""

    def estimate(row: dict[Any, Number]) -> dict[Any, Number]:
        return normalised(row if any(row.values()) else dict.fromkeys(row, Fraction(1)))

    tables = {name: {key: estimate(row) for key, row in counts[name].items()} for name in counts}
    return BayesNet({name: (net.parents[name], tables[name]) for name in tables})
