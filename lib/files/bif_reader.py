"""Reading a Bayesian network from a BIF file."""

import itertools
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from lib.files.bif_syntax import Block, Parser, Row
from lib.files.text import FileError, Source, decode, name_of, read_bytes
from lib.networks import BayesNet
from lib.networks.graph import parents_first
from lib.networks.spec import row_name
from lib.support.checks import unknown

MOST_CELLS = 5_000_000  # over all the tables; a `default` row can stand for very many
ALWAYS_ROUNDING, NEVER_ROUNDING = 1e-4, 0.0101  # how far a row's sum may be from 1

OTHER_FORMATS = {  # by how they start
    r"(?=<).*<smile\b": "a GeNIe file (.xdsl)",
    r"(?=<).*<bif\b": "an XMLBIF file (.bifxml)",
    r"net\s*\{|class\s+\w+\s*\{|(discrete\s+)?node\s+\w+\s*\{": "a Hugin file (.net)",
    r"net\s+\w+\s*\{": "a GeNIe file (.dsl)",
}


def read_bif(
    path: Source, exact: bool = False, max_mb: float = 25, *, encoding: str | None = None
) -> BayesNet:
    """A network from a .bif or .bif.gz file, in floats or, with `exact`, in Fractions."""
    file_name = name_of(path)
    return network_in(decode(read_bytes(path, max_mb), file_name, encoding)[0], file_name, exact)


def network_in(text: str, file_name: str, exact: bool = False) -> BayesNet:
    for start, kind in OTHER_FORMATS.items():
        if re.match(rf"(?is)(?:\s*+%[^\n]*+|\s*+//[^\n]*+)*+\s*+(?:{start})", text[:20_000]):
            raise FileError(
                f"{file_name} is {kind}, and not BIF. To get BIF, load it in pyAgrum and save it "
                'again: pyagrum.saveBN(pyagrum.loadBN(OLD_NAME), "network.bif").'
            )

    @contextmanager
    def at(line: int) -> Iterator[None]:
        try:
            yield
        except FileError:
            raise
        except ValueError as error:
            raise FileError(f"{file_name}, line {line}: {error}") from None

    variables, blocks = Parser(text, file_name).parse()
    states: dict[str, list[str]] = {}
    for name, these, line in variables:
        with at(line):
            _require(name not in states, f"{name!r} is declared twice.")
            _require(
                0 < len(set(these)) == len(these), f"{name!r} needs distinct states, not {these}."
            )
        states[name] = these

    parents, arrays, cells = {}, {}, 0
    for block in blocks:
        with at(block.line):
            family = [*block.parents, block.name]
            for name in family:
                if name not in states:
                    raise unknown("a declared variable", name, states)
            _require(block.name not in parents, f"{block.name!r} has a second probability block.")
            _require(len(set(family)) == len(family), f"a variable is named twice in {family}.")
            shape = [len(states[name]) for name in family]
            cells += math.prod(shape)
            _require(
                cells <= MOST_CELLS and len(shape) <= 60,
                f"the tables pass the limit of {MOST_CELLS:,} cells.",
            )
            rows: dict[Any, Any] = {}
            for row in block.rows:
                with at(row.line):
                    _add_rows(rows, row, block, states, exact)
            arrays[block.name] = np.array(_in_order(rows, block, states)).reshape(shape)
            parents[block.name] = block.parents
    for name, _, line in variables:
        with at(line):
            _require(name in parents, f"{name!r} has no probability block.")
    with at(1):
        _require(bool(states), "the file declares no variables.")
    try:
        parents_first(parents)
    except ValueError as error:
        line = max(block.line for block in blocks if f"{block.name} →" in str(error))
        raise FileError(f"{file_name}, line {line}: {error}") from None
    return BayesNet._from_arrays(states, parents, arrays)


def _require(holds: bool, cause: str) -> None:
    if not holds:
        raise ValueError(cause)


def _keys(block: Block, states: dict[str, list[str]]) -> Iterator[tuple[str, ...]]:
    return itertools.product(*(states[parent] for parent in block.parents))


def _add_rows(
    rows: dict[Any, Any], row: Row, block: Block, states: dict[str, list[str]], exact: bool
) -> None:
    width, keys = len(states[block.name]), [row.label]
    if row.label == "table":
        keys = list(_keys(block, states))
    elif isinstance(row.label, tuple):
        cause = f"a row of {block.name!r} needs a state for each of {block.parents}, not {list(row.label)}."
        _require(len(row.label) == len(block.parents), cause)
        for parent, state in zip(block.parents, row.label, strict=True):
            if state not in states[parent]:
                raise unknown(f"a state of {parent!r}", state, states[parent])
    cause = f"{block.name!r} needs {width * len(keys)} probabilities here, not {len(row.numbers)}."
    _require(len(row.numbers) == width * len(keys), cause)
    for i, key in enumerate(keys):  # in a `table`, the variable's own state varies slowest
        what = (
            row_name(block.name, tuple(block.parents), key)
            if isinstance(key, tuple)
            else f"the default of {block.name!r}"
        )
        _require(key not in rows, f"{what} is given twice.")
        rows[key] = _probabilities(row.numbers[i :: len(keys)], what, exact)


def _probabilities(texts: list[str], what: str, exact: bool) -> list[Any]:
    """A row, rescaled if it misses 1 by no more than the rounding of its digits explains."""
    row = list(map(float, texts))
    _require(
        min(row) >= 0 and max(row) <= 1 + ALWAYS_ROUNDING,
        f"{what} has a number outside 0 to 1: {texts}.",
    )
    total = math.fsum(row)
    if abs(total - 1) > ALWAYS_ROUNDING:
        last_digit = 10.0 ** min(0, *(int(Decimal(text).as_tuple().exponent) for text in texts))
        allowed = min(NEVER_ROUNDING, 0.999 * len(row) * last_digit / 2)
        _require(abs(total - 1) < allowed, f"{what} sums to {total:.6g}, and must sum to 1.")
    if exact:
        fractions = list(map(Fraction, texts))
        return [p / sum(fractions) for p in fractions]
    return row if abs(total - 1) < 1e-14 else [p / total for p in row]


def _in_order(rows: dict[Any, Any], block: Block, states: dict[str, list[str]]) -> list[Any]:
    for key in () if "default" in rows else _keys(block, states):
        if key not in rows:
            raise ValueError(
                f"the row {row_name(block.name, tuple(block.parents), key)} is missing. Every row must "
                "be written out or have a default; noisy-OR and noisy-MAX tables are not supported."
            )
    return [rows.get(key) or rows["default"] for key in _keys(block, states)]
