"""Checking a network as it is written down, and turning its tables into arrays."""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.networks.graph import parents_first
from lib.support import checks
from lib.support.checks import unknown


def row_name(name: Any, parents: tuple[Any, ...], states: tuple[Any, ...]) -> str:
    """P(Wet | Rain = yes, Sprinkler = no)"""
    given = ", ".join(f"{parent} = {state}" for parent, state in zip(parents, states, strict=True))
    return f"P({name} | {given})" if given else f"P({name})"


def read_spec(nodes: Mapping[Any, Any]) -> tuple[dict[Any, Any], dict[Any, Any], dict[Any, Any]]:
    """States, parents and arrays, by variable."""
    written = {name: _rows(name, node) for name, node in checks.table(nodes, "The network").items()}
    parents = {name: these for name, (these, _) in written.items()}
    parents_first(parents)
    states = {
        name: tuple(checks.table(next(iter(rows.values())), f"A row of {name!r}"))
        for name, (_, rows) in written.items()
    }
    return states, parents, {name: _array(name, *written[name], states) for name in written}


def _rows(name: Any, node: Any) -> tuple[tuple[Any, ...], dict[tuple[Any, ...], Any]]:
    if hasattr(node, "items"):
        return (), {(): node}
    if not (isinstance(node, list | tuple) and len(node) == 2 and hasattr(node[1], "items")):
        raise ValueError(
            f"{name!r} must be a dict from state to probability, or a pair of its parents and a "
            "dict from their states to such a dict."
        )
    parents = tuple(node[0]) if isinstance(node[0], list | tuple) else (node[0],)
    rows = checks.table(node[1], f"The table of {name!r}")
    if not parents and () not in rows:
        return (), {(): rows}
    return parents, {key if isinstance(key, tuple) else (key,): row for key, row in rows.items()}


def _array(
    name: Any, parents: tuple[Any, ...], rows: dict[Any, Any], states: dict[Any, Any]
) -> NDArray[Any]:
    for key in rows:
        if len(key) != len(parents):
            raise ValueError(
                f"The row {key} of {name!r} needs one state for each of {list(parents)}."
            )
        for parent, state in zip(parents, key, strict=True):
            if state not in states[parent]:
                raise unknown(
                    f"a state of {parent!r}, in the table of {name!r}", state, states[parent]
                )
    cells = []
    for key in itertools.product(*(states[parent] for parent in parents)):
        what = f"The row {row_name(name, parents, key)}"
        if key not in rows:
            raise ValueError(
                f"{what} is missing. Every combination of the parents' states needs one."
            )
        row = checks.distribution(rows[key], what)
        checks.same_names(row, states[name], what)
        cells += [row[state] for state in states[name]]
    return np.array(cells, dtype=object).reshape([len(states[x]) for x in (*parents, name)])
