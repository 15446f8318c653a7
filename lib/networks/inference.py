"""Internal: `enumeration.py` and `elimination.py`, tuned. Read those first."""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lib.probability import ImpossibleObservation

# A table of numbers, and the variable on each of its axes. Variables are numbered.
Factor: TypeAlias = tuple[Sequence[int], NDArray[Any]]


class ImpossibleEvidence(ImpossibleObservation):
    """The evidence has probability 0, so nothing can be conditioned on it."""


class TooLarge(ValueError):
    """The work would need a table of more cells than are allowed."""


def eliminate(factors: Sequence[Factor], order: Sequence[int], in_logs: bool = False) -> Any:
    """Sum out every variable in `order` but the last, and return a number for each of its states.

    A variable is summed out of the product of just those tables that mention it.
    """
    times, plus = (np.add, np.logaddexp) if in_logs else (np.multiply, np.add)
    rank, last = {variable: i for i, variable in enumerate(order)}, len(order) - 1
    # A table waits in the bucket of its first variable, with its axes in the order of elimination.
    buckets: list[list[Factor]] = [[] for _ in order]
    for variables, table in factors:
        ranks = [rank[variable] for variable in variables]
        if (ordered := sorted(ranks)) != ranks:
            table = table.transpose([ranks.index(r) for r in ordered])
        buckets[ordered[0] if ordered else last].append((ordered, table))
    for bucket in buckets[:last]:
        scope, product = _product(bucket, times)
        summed = plus.reduce(product, axis=0)
        buckets[scope[1] if len(scope) > 1 else last].append((scope[1:], summed))
    return _product(buckets[last], times)[1]


def enumerate_all(factors: Sequence[Factor], order: Sequence[int], in_logs: bool = False) -> Any:
    """The same result the long way: write out the whole joint table, then add it up."""
    times, plus = (np.add, np.logaddexp) if in_logs else (np.multiply, np.add)
    aligned = [
        (sorted(variables), np.transpose(table, np.argsort(variables)))
        for variables, table in factors
    ]
    scope, joint = _product(aligned, times)
    by_state = np.moveaxis(joint, scope.index(order[-1]), 0)
    return plus.reduce(by_state.reshape(len(by_state), -1), axis=1)


def _product(factors: Sequence[Factor], times: np.ufunc) -> Factor:
    """Multiply tables whose axes are sorted. Each is repeated along the axes that it lacks."""
    if len(factors) == 1:
        return factors[0]
    scope = sorted({variable for variables, _ in factors for variable in variables})
    product: Any = None
    for variables, table in sorted(factors, key=lambda factor: len(factor[0])):
        if 0 < len(variables) < len(scope):
            table = table[tuple([_ALL if variable in variables else None for variable in scope])]
        product = table if product is None else times(product, table)
    return scope, product


_ALL = slice(None)


def elimination_order(
    factors: Sequence[Factor], sizes: Mapping[int, int] | Sequence[int], keep: int
) -> tuple[list[int], int]:
    """An order that ends with `keep`, and the number of cells in the largest table that it needs.

    Summing a variable out links its neighbours. Greedily take the one that adds the fewest links.
    """
    links: dict[int, int] = {}  # variable -> itself and its neighbours, as the bits of an integer
    for variables, _ in factors:
        family = 0
        for variable in variables:
            family |= 1 << variable
        for variable in variables:
            links[variable] = links.get(variable, 0) | family

    def new_links(variable: int) -> int:
        around = links[variable]
        return sum([(around & ~links[other]).bit_count() for other in _members(around)])

    cost = {variable: new_links(variable) for variable in links if variable != keep}
    queue = sorted((added, variable) for variable, added in cost.items())
    order, largest = [], sizes[keep]
    while cost:
        added, variable = heapq.heappop(queue)
        if cost.get(variable) != added:
            continue  # out of date
        del cost[variable]
        order.append(variable)
        around = links.pop(variable) ^ (1 << variable)
        neighbours = list(_members(around))
        largest = max(largest, sizes[variable] * math.prod([sizes[other] for other in neighbours]))
        for other in neighbours:
            links[other] = (links[other] | around) ^ (1 << variable)
        for other in neighbours:
            if other != keep and (added or cost[other]):
                cost[other] = new_links(other)
                heapq.heappush(queue, (cost[other], other))
    return [*order, keep], largest


def _members(bits: int) -> Iterator[int]:
    while bits:
        top = bits.bit_length() - 1
        yield top
        bits ^= 1 << top
