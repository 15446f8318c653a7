"""Internal: a table of cases as numbers, and the counts that learning needs from it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.networks.graph import Graph
from lib.networks.inference import TooLarge
from lib.support.arrays import Floats
from lib.support.checks import unknown
from lib.support.columns import GAP, factorize, whole

MOST_TABLE_CELLS = 1_000_000
MOST_COMPLETION_CELLS = 20_000_000


def encode(
    name: Any, column: Any, states: Sequence[Any] | None
) -> tuple[tuple[Any, ...], NDArray[np.intp]]:
    """A column's states (unless given, those seen, sorted), and each case's position among them."""
    codes, distinct = factorize(column)
    seen = list(map(whole, distinct))
    if states is None and hasattr(column, "cat"):  # a categorical column of pandas
        states = column.cat.categories.tolist()
    if states is None:
        states = sorted(seen, key=lambda x: (isinstance(x, str), x))
    position = {state: i for i, state in enumerate(states)}
    if len(position) < len(states):
        raise ValueError(f"The states of {name!r} repeat: {list(states)}.")
    for value in seen:
        if value not in position:
            raise unknown(f"a state of {name!r}", value, states)
    return tuple(states), np.array([*(position[x] for x in seen), GAP])[codes]


def shape_of(family: Sequence[Any], states: Mapping[Any, Sequence[Any]]) -> list[int]:
    shape = [len(states[name]) for name in family]
    if math.prod(shape) > MOST_TABLE_CELLS or len(shape) > 30:
        raise TooLarge(
            f"The table of {family[-1]!r} would have {math.prod(shape):,} cells, and the limit is "
            f"{MOST_TABLE_CELLS:,}. Give it fewer parents, or group the states."
        )
    return shape


def count(family: Sequence[Any], states: Mapping[Any, Any], codes: Mapping[Any, Any]) -> Any:
    """How many cases show each combination of the family's states."""
    shape = shape_of(family, states)
    cells = np.ravel_multi_index([codes[name] for name in family], shape)
    return np.bincount(cells, minlength=math.prod(shape)).reshape(shape)


class Completions:
    """Every way to fill the gaps in the cases, so that counts can be shared out among them.

    Gaps that share no table are filled independently. So each case is cut into pieces: a few
    tables, with the gaps that tie them together. Pieces that are alike are handled once.
    """

    def __init__(self, graph: Graph, states: Mapping[Any, Any], codes: Mapping[Any, Any]) -> None:
        number = {name: i for i, name in enumerate(graph)}
        self._families = [[number[x] for x in (*graph[name], name)] for name in graph]
        self._sizes = [len(states[name]) for name in graph]
        self.shapes = [shape_of((*graph[name], name), states) for name in graph]
        self.starts = np.cumsum([0, *map(math.prod, self.shapes)])  # all tables, end to end

        pieces: Counter[Any] = Counter()
        for case, copies in Counter(
            zip(*(codes[name].tolist() for name in graph), strict=True)
        ).items():
            for tables in self._cut(case):
                involved = sorted({i for table in tables for i in self._families[table]})
                pieces[tables, tuple((i, case[i]) for i in involved)] += copies
        ways = [math.prod(self._sizes[i] for i, x in known if x == GAP) for _, known in pieces]
        if (
            sum(n * len(tables) for n, (tables, _) in zip(ways, pieces, strict=True))
            > MOST_COMPLETION_CELLS
        ):
            raise TooLarge(
                f"Filling in the gaps would take over {MOST_COMPLETION_CELLS:,} cells. Leave out the "
                "cases with the most gaps, or hide fewer neighbouring variables."
            )
        widths = np.repeat([len(tables) for tables, _ in pieces], ways)
        self._cells = np.concatenate([self._cells_of(*piece) for piece in pieces])
        self._way_of_cell = np.repeat(np.arange(len(widths)), widths)
        self._piece_of_way = np.repeat(np.arange(len(ways)), ways)
        self._first_ways = np.cumsum([0, *ways[:-1]])
        self._copies = np.array(list(pieces.values()))

    def expect(self, probabilities: Floats) -> tuple[float, Floats]:
        """The log-likelihood of what was seen, and the expected count of every cell."""
        with np.errstate(divide="ignore", invalid="ignore"):
            logs = np.bincount(self._way_of_cell, np.log(probabilities)[self._cells])
            totals = np.logaddexp.reduceat(logs, self._first_ways)
            shares = np.exp(logs - totals[self._piece_of_way]) * self._copies[self._piece_of_way]
        counts = np.bincount(self._cells, shares[self._way_of_cell], len(probabilities))
        return float(self._copies @ totals), np.asarray(counts, dtype=float)

    def _cut(self, case: tuple[int, ...]) -> list[tuple[int, ...]]:
        whole: list[tuple[int, ...]] = []
        groups: list[tuple[set[int], list[int]]] = []  # gaps, and the tables that they tie
        for table, family in enumerate(self._families):
            gaps = {i for i in family if case[i] == GAP}
            if not gaps:
                whole.append((table,))
                continue
            tied = [group for group in groups if group[0] & gaps]
            groups = [group for group in groups if not group[0] & gaps]
            groups.append(
                (gaps.union(*(g[0] for g in tied)), [table, *(t for g in tied for t in g[1])])
            )
        return whole + [tuple(sorted(tables)) for _, tables in groups]

    def _cells_of(self, tables: tuple[int, ...], known: tuple[tuple[int, int], ...]) -> Any:
        """For each way to fill a piece's gaps, the cell that it reads in each of its tables."""
        values: dict[int, Any] = dict(known)
        gaps = [i for i, x in known if x == GAP]
        if gaps:
            values.update(
                zip(
                    gaps,
                    np.indices([self._sizes[i] for i in gaps]).reshape(len(gaps), -1),
                    strict=True,
                )
            )
        cells = [
            self.starts[t]
            + np.ravel_multi_index([values[i] for i in self._families[t]], self.shapes[t])
            for t in tables
        ]
        return np.column_stack(cells).ravel()
