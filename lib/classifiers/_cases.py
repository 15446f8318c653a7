"""Which rows and columns of a table can be learnt from. Nothing here relates features to labels."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from lib.numerals import counted, listed, shortened
from lib.support import checks
from lib.support.columns import GAP, columns_of, factorize, is_gap, rows_in, whole

if TYPE_CHECKING:
    import pandas as pd

MOST_ROWS = 5000
MOST_CLASSES = 20
MOST_CATEGORIES = 20  # of one text column, in logistic regression
MOST_FEATURES = 300
MOST_WEIGHTS = 700  # features × classes, which sets the time that a fit takes
LABEL_NAMES = ("label", "class", "target", "outcome", "diagnosis", "y")
ID_NAME = re.compile(r"(?i:(^|[\W_])id($|[\W_])|^(index|key|row|no\.?|unnamed.*)$)|[a-z]I[dD]$")


@dataclass(frozen=True, eq=False, repr=False)
class Cases:
    """Features as floats or text, their labels, and a record of what was left out."""

    features: dict[Hashable, Any]  # name -> an array
    label: Hashable  # the name of the column to predict
    labels: Any
    row_names: Any
    counts: dict[Any, int]  # class -> cases, in order of name
    unlabelled: int
    small_classes: dict[Any, int]
    unsampled: int
    columns_left_out: dict[Hashable, str]  # name -> reason

    @cached_property
    def X(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self.features, self.row_names)

    @cached_property
    def y(self) -> pd.Series:
        import pandas as pd

        return pd.Series(self.labels, self.row_names, dtype=object, name=self.label)

    def class_of_interest(self, name: Any = None) -> Any:
        """The class with this name, as a value or as text. By default, the rarest."""
        if name is None:
            return min(reversed(self.counts), key=self.counts.__getitem__)
        for c in self.counts:
            if c == name or str(c) == str(name):
                return c
        raise checks.unknown(f"a usable class of {self.label!r}", name, self.counts)

    @property
    def description(self) -> str:
        small = _some([f"{shortened(c)} ({n})" for c, n in self.small_classes.items()])
        gone = [
            f"{counted(n, 'row')} {why}"
            for n, why in (
                (self.unlabelled, "with no label"),
                (sum(self.small_classes.values()), f"in classes too small to split: {small}"),
                (self.unsampled, f"beyond a random sample of {len(self.labels):,}"),
            )
            if n
        ]
        gone += _by_reason(self.columns_left_out)
        classes = listed(f"{shortened(c)} ({n:,})" for c, n in self.counts.items())
        return (
            f"Using {counted(len(self.labels), 'row')} and {counted(len(self.features), 'column')} to "
            f"predict “{shortened(self.label)}”, whose classes are {classes}. "
            + (f"Left out: {'; '.join(gone)}." if gone else "No row or column of it is left out.")
        )

    def __repr__(self) -> str:
        return self.description


def guess_label(table: Any) -> Hashable:
    """Of the columns with a few values: one named like a label, or else the last."""
    columns: dict[Hashable, Any] = _columns(table)
    few = [name for name, x in columns.items() if 2 <= len(_sizes(_labels(x))) <= MOST_CLASSES]
    named = [name for name in few if str(name).lower() in LABEL_NAMES]
    return (named or few or list(columns))[-1]


def usable_cases(table: Any, label: Hashable, folds: int, most: int, seed: int) -> Cases:
    columns = _columns(table)
    if label not in list(columns):
        raise checks.unknown("a column of the table", label, columns)
    y = _labels(columns.pop(label))
    sizes = _sizes(y)
    classes = _usable_classes(sizes, shortened(label), folds)
    if most < folds * len(classes):
        raise ValueError(f"most_rows must be at least {folds * len(classes)}, not {most}.")
    usable = np.flatnonzero([sizes[c] >= folds for c in y])
    rows = _sample(usable, y, folds, most, seed)
    features, left_out = _features(columns, rows, len(classes))
    kept = Counter(y[rows])
    return Cases(
        features,
        label,
        labels=y[rows],
        row_names=table.index[rows] if hasattr(table, "index") else rows,
        counts={c: kept[c] for c in classes},
        unlabelled=len(y) - sizes.total(),
        small_classes={c: n for c, n in sizes.items() if n < folds},
        unsampled=len(usable) - len(rows),
        columns_left_out=left_out,
    )


def _columns(table: Any) -> dict[Any, Any]:
    columns = columns_of(table)
    if rows_in(columns) == 0:
        raise ValueError("The table is empty.")
    return columns


def _labels(column: Any) -> Any:
    """Plain Python values, with None for a gap or a blank."""

    def plain(x: Any) -> Any:
        x = whole(x.item() if isinstance(x, np.generic) else x)
        return (x if str(x).strip() else None) if isinstance(x, Real | str) else str(x)

    return np.array([None if is_gap(x) else plain(x) for x in column.tolist()], dtype=object)


def _sizes(labels: Any) -> Counter[Any]:
    return Counter(c for c in labels if c is not None)


def _usable_classes(sizes: Counter[Any], label: str, folds: int) -> list[Any]:
    large = [c for c, n in sizes.items() if n >= folds]
    if len(sizes) < 2:
        has = f"only one class, “{shortened(next(iter(sizes)))}”" if sizes else "no values"
        raise ValueError(f"“{label}” has {has}, so there is nothing to tell apart.")
    strays = sizes.total() - sum(sizes[c] for c in large)
    if len(large) > MOST_CLASSES or (len(sizes) > MOST_CLASSES and strays > sizes.total() / 10):
        raise ValueError(
            f"“{label}” has {len(sizes):,} different values, and a label may have at most "
            f"{MOST_CLASSES}. Choose another column, or group its values."
        )
    if len(large) < 2:
        raise ValueError(
            f"“{label}” needs two classes with at least {folds} rows each, one for every fold, and "
            f"has {'only one' if large else 'none'}."
        )
    return sorted(large, key=lambda c: (isinstance(c, str), c))


def _sample(rows: Any, y: Any, folds: int, most: int, seed: int) -> Any:
    """At most `most` of the rows, in their order, with enough of every class for the folds."""
    shuffled = np.random.default_rng(seed).permutation(rows)
    codes, classes = factorize(y[shuffled])
    spare = np.ones(len(rows), dtype=bool)
    for k in range(len(classes)):
        spare[np.flatnonzero(codes == k)[:folds]] = False
    return np.sort(shuffled[np.argsort(spare, kind="stable")[:most]])


def _features(
    columns: dict[Any, Any], rows: Any, K: int
) -> tuple[dict[Hashable, Any], dict[Hashable, str]]:
    limit = min(MOST_FEATURES, MOST_WEIGHTS // K)
    kept, left_out, width = {}, {}, 0
    for name, entire in columns.items():
        column = _numbers_or_text(entire.take(rows))
        distinct, filled = _variety(column)
        if distinct == 2 and column.dtype == float:  # a bell fits a yes or no badly
            column = _text(column)
        needs = 1 if column.dtype == float else min(distinct, MOST_CATEGORIES)
        needs += filled < len(column)
        if distinct < 2:
            left_out[name] = "constant" if distinct else "empty"
        elif _is_identifier(name, entire, column):
            left_out[name] = "like an identifier"
        elif width + needs > limit:
            left_out[name] = f"beyond the limit of {limit} features"
        else:
            kept[name], width = column, width + needs
    if not kept:
        why = "; ".join(_by_reason(left_out))
        raise ValueError(f"No column is left to predict from{f': {why}' * bool(why)}.")
    return kept, left_out


def _numbers_or_text(column: Any) -> Any:
    """Floats, of which an infinite one is a gap, or else text."""
    if not (isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf"):
        cells = [np.nan if is_gap(x) else x for x in column.tolist()]
        if hasattr(column, "cat") or not all(map(_is_number, cells)):  # "cat": pandas's categories
            return _text(column)
        column = cells
    values = np.asarray(column, dtype=float)
    return np.where(np.isfinite(values), values, np.nan)


def _is_number(x: Any) -> bool:
    return isinstance(x, Real | Decimal) and not isinstance(x, bool)


def _text(column: Any) -> Any:
    cells = [None if is_gap(x) else str(x).strip() or None for x in column.tolist()]
    return np.array(cells, dtype=object)


def _variety(column: Any) -> tuple[int, int]:
    """The number of distinct values, and of cells that are filled."""
    if column.dtype == float:
        filled = column[~np.isnan(column)]
        return len(np.unique(filled)), len(filled)
    codes, distinct = factorize(column)
    return len(distinct), int((codes != GAP).sum())


def _is_identifier(name: Hashable, entire: Any, used: Any) -> bool:
    """Text that seldom repeats, or whole numbers that count the rows or are named as an id."""
    distinct, filled = _variety(used)
    if used.dtype != float:
        return distinct == filled or distinct > max(filled / 2, MOST_CATEGORIES)
    if distinct <= filled / 2 or (used % 1 > 0).any():
        return False
    values = _numbers_or_text(entire)
    counts_rows = values.dtype == float and (np.diff(np.sort(values[~np.isnan(values)])) == 1).all()
    return bool(ID_NAME.search(str(name)) or counts_rows)


def _by_reason(left_out: dict[Hashable, str]) -> list[str]:
    phrases = []
    for reason in dict.fromkeys(left_out.values()):
        names = [f"“{shortened(name)}”" for name, why in left_out.items() if why == reason]
        phrases.append(f"the column{'s' * (len(names) > 1)} {_some(names)} ({reason})")
    return phrases


def _some(names: list[str]) -> str:
    more = [f"{len(names) - 10:,} more"] * (len(names) > 10)
    return listed(names[:10] + more) if names else ""
