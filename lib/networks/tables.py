"""Learning a network's tables from cases: by counting, by gradient ascent, or by EM."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np

from lib.networks import cases
from lib.networks.climb import Climb, LearningWarning, until_level
from lib.networks.graph import Graph, parents_first
from lib.networks.network import BayesNet
from lib.networks.spec import row_name
from lib.probability import smoothed
from lib.support import checks
from lib.support.arrays import Floats
from lib.support.checks import Number, unknown
from lib.support.columns import GAP, columns_of, rows_in

METHODS = ("counts", "gradient", "em")


class LearnedNet(BayesNet):
    """A network with the story of its learning."""

    counts: dict[Any, Any]  # variable -> an array like its table; expected, if there are gaps
    unseen_rows: list[tuple[Any, tuple[Any, ...]]]  # (variable, parents' states) with no case
    trace: list[Any]

    @classmethod
    def from_counts(
        cls, graph: Graph, states: Mapping[Any, Any], counts: Mapping[Any, Any], alpha: Number
    ) -> LearnedNet:
        """Each row is its counts plus alpha, rescaled. A row with nothing in it is even."""
        arrays = {name: smoothed(table, alpha) for name, table in counts.items()}
        return cls._with_counts(graph, states, arrays, counts)

    @classmethod
    def _with_counts(cls, graph: Graph, states: Any, arrays: Any, counts: Any) -> LearnedNet:
        net = cls._from_arrays(states, graph, arrays)
        net.counts, net.trace = dict(counts), []
        net.unseen_rows = [
            (name, tuple(states[parent][i] for parent, i in zip(graph[name], row, strict=True)))
            for name in graph
            for row in np.argwhere(counts[name].sum(axis=-1) == 0)
        ]
        return net


class Round(NamedTuple):
    """One entry in the trace of `learn_tables`."""

    log_likelihood: float
    arrays: dict[Any, Floats]  # variable -> its table, with an axis per parent and then its own


def learn_tables(
    structure: Graph,
    table: Any,
    method: str = "counts",
    alpha: Number = 0,
    *,
    states: Mapping[Any, Sequence[Any]] | None = None,
    max_iter: int = 5000,
    tol: float = 1e-8,
    seed: int = 0,
) -> LearnedNet:
    """Tables for the graph `structure`: variable -> parents. `alpha` is added to every count.

    `table` is a DataFrame, or a dict of columns.
    "gradient" and "em" allow gaps, and variables with no column. They stop when a round gains
    less than `tol` a case. `states` names a variable's states where the cases do not show them all.
    """
    if method not in METHODS:
        raise unknown("a method", method, METHODS)
    alpha = checks.non_negative(alpha, "alpha")
    table = columns_of(table)
    graph, names, codes = read_cases(
        structure, table, states or {}, gaps_allowed=method != "counts"
    )
    if method == "counts" or rows_in(table) == 0:
        counts = {name: cases.count((*graph[name], name), names, codes) for name in graph}
        net = LearnedNet.from_counts(graph, names, counts, alpha)
        arrays = {name: x.astype(float) for name, x in net._arrays.items()}
        fit = sum(np.sum(counts[x] * np.log(arrays[x] + (counts[x] == 0))) for x in graph)
        net.trace = [Round(float(fit), arrays)]
    else:
        hidden = any((column == GAP).all() for column in codes.values())
        climb = Climb(cases.Completions(graph, names, codes), float(alpha))
        start = climb.start(np.random.default_rng(seed) if hidden else None)
        rounds = climb.em(start) if method == "em" else climb.gradient_ascent(start)
        points = until_level(rounds, checks.count(max_iter, "max_iter"), tol * rows_in(table))

        def by_variable(cells: Floats) -> dict[Any, Floats]:
            return dict(zip(graph, climb.split(cells), strict=True))

        last = points[-1]
        final = np.where(climb.row_sums(last.counts) == 0, climb.start(None), last.p)
        net = LearnedNet._with_counts(graph, names, by_variable(final), by_variable(last.counts))
        net.trace = [Round(point.log_likelihood, by_variable(point.p)) for point in points]
    if net.unseen_rows and alpha == 0:
        rows = [row_name(name, net.parents[name], key) for name, key in net.unseen_rows]
        more = f" and {len(rows) - 3:,} more rows" * (len(rows) > 3)
        message = (
            f"No case informs {', '.join(rows[:3])}{more}, so the states there get equal chances."
        )
        warnings.warn(message, LearningWarning, stacklevel=2)
    return net


def read_cases(
    structure: Graph, table: Mapping[Any, Any], states: Mapping[Any, Any], gaps_allowed: bool
) -> tuple[dict[Any, Any], dict[Any, Any], dict[Any, Any]]:
    """The checked graph, each variable's states, and its column as positions among them."""
    given = checks.table(structure, "The structure")
    graph = {name: (x,) if isinstance(x, str) else tuple(x) for name, x in given.items()}
    parents_first(graph)
    unused = [str(column) for column in table if column not in graph]
    for name in states.keys() - graph.keys():
        raise unknown("a variable of the structure", name, graph)
    names, codes = {}, {}
    for name in graph:
        misspelt = get_close_matches(str(name).lower(), map(str.lower, unused), cutoff=0.75)
        if name not in table and name not in states and (misspelt or not gaps_allowed):
            error = unknown("a column", name, list(table))
            raise ValueError(f'{error} If it is hidden, give its states and use method="em".')
        column = table[name] if name in table else [None] * rows_in(table)
        names[name], codes[name] = cases.encode(name, column, states.get(name))
        if not gaps_allowed and (gaps := (codes[name] == GAP).sum()):
            raise ValueError(
                f"{name!r} is missing in {gaps:,} of the cases, and counting needs them whole. "
                'Leave those out, or learn the tables with method="em" or "gradient".'
            )
        if not names[name] and rows_in(table) == 0:
            raise ValueError(f"The table has no cases, so give the states of {name!r}.")
        if not names[name]:
            message = f"{name!r} is never seen, so it is taken to have two states. Set them with `states`."
            warnings.warn(message, LearningWarning, stacklevel=3)
            names[name] = (0, 1)
    return graph, names, codes
