"""Which rows and columns of a table can be learnt from. Nothing here relates features to labels."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from lib import checks
from lib.numerals import counted, listed, shortened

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

    X: pd.DataFrame
    y: pd.Series
    counts: dict[Any, int]  # class -> cases, in order of name
    unlabelled: int
    small_classes: dict[Any, int]
    unsampled: int
    columns_left_out: dict[Hashable, str]  # name -> reason

    def class_of_interest(self, name: Any = None) -> Any:
        """The class with this name, as a value or as text. By default, the rarest."""
        if name is None:
            return min(reversed(self.counts), key=self.counts.__getitem__)
        for c in self.counts:
            if c == name or str(c) == str(name):
                return c
        raise checks.unknown(f"a usable class of {self.y.name!r}", name, self.counts)

    @property
    def description(self) -> str:
        small = _some([f"{shortened(c)} ({n})" for c, n in self.small_classes.items()])
        gone = [
            f"{counted(n, 'row')} {why}"
            for n, why in (
                (self.unlabelled, "with no label"),
                (sum(self.small_classes.values()), f"in classes too small to split: {small}"),
                (self.unsampled, f"beyond a random sample of {len(self.y):,}"),
            )
            if n
        ]
        gone += _by_reason(self.columns_left_out)
        classes = listed(f"{shortened(c)} ({n:,})" for c, n in self.counts.items())
        return (
            f"Using {counted(len(self.y), 'row')} and {counted(self.X.shape[1], 'column')} to "
            f"predict “{shortened(self.y.name)}”, whose classes are {classes}. "
            + (f"Left out: {'; '.join(gone)}." if gone else "No row or column of it is left out.")
        )

    def __repr__(self) -> str:
        return self.description


def guess_label(table: pd.DataFrame) -> Hashable:
    """Of the columns with a few values: one named like a label, or else the last."""
    _check_table(table)
    few = [name for name in table if 2 <= _labels(table[name]).nunique() <= MOST_CLASSES]
    named = [name for name in few if str(name).lower() in LABEL_NAMES]
    return (named or few or list(table.columns))[-1]


def usable_cases(table: pd.DataFrame, label: Hashable, folds: int, most: int, seed: int) -> Cases:
    _check_table(table)
    if label not in list(table.columns):
        raise checks.unknown("a column of the table", label, table.columns)
    y = _labels(table[label])
    sizes = Counter(y.dropna())
    classes = _usable_classes(sizes, shortened(label), folds)
    if most < folds * len(classes):
        raise ValueError(f"most_rows must be at least {folds * len(classes)}, not {most}.")
    usable = np.flatnonzero(y.isin(classes))
    rows = _sample(usable, y, folds, most, seed)
    X, left_out = _features(table.drop(columns=[label]), rows, len(classes))
    kept = Counter(y.iloc[rows])
    return Cases(
        X,
        y.iloc[rows],
        counts={c: kept[c] for c in classes},
        unlabelled=int(y.isna().sum()),
        small_classes={c: n for c, n in sizes.items() if n < folds},
        unsampled=len(usable) - len(rows),
        columns_left_out=left_out,
    )


def _check_table(table: pd.DataFrame) -> None:
    if not isinstance(table, pd.DataFrame):
        raise ValueError(
            f"The table must be a DataFrame, not a {type(table).__name__}. For a file, use "
            "read_table(path)."
        )
    if table.empty:
        raise ValueError("The table is empty.")
    if table.columns.has_duplicates:
        twice = table.columns[table.columns.duplicated()][0]
        raise ValueError(f"Two columns are named {twice!r}. Rename one.")


def _labels(column: pd.Series) -> pd.Series:
    """Plain Python values. A blank is a gap, and 1.0 is 1: a gap turns whole numbers to floats."""

    def plain(x: Any) -> Any:
        x = x.item() if isinstance(x, np.generic) else x
        if isinstance(x, float) and x.is_integer():
            return int(x)
        return (x if str(x).strip() else None) if isinstance(x, Real | str) else str(x)

    values = [None if gap else plain(x) for x, gap in zip(column, column.isna(), strict=True)]
    return pd.Series(values, column.index, dtype=object, name=column.name)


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


def _sample(rows: Any, y: pd.Series, folds: int, most: int, seed: int) -> Any:
    """At most `most` of the rows, in their order, with enough of every class for the folds."""
    shuffled = np.random.default_rng(seed).permutation(rows)
    codes = pd.Series(pd.factorize(y.iloc[shuffled])[0])
    spare = codes.groupby(codes).cumcount().to_numpy() >= folds
    return np.sort(shuffled[np.argsort(spare, kind="stable")[:most]])


def _features(table: pd.DataFrame, rows: Any, K: int) -> tuple[pd.DataFrame, dict[Hashable, str]]:
    limit = min(MOST_FEATURES, MOST_WEIGHTS // K)
    kept, left_out, width = {}, {}, 0
    for name, whole in table.items():
        column = _numbers_or_text(whole.iloc[rows])
        distinct = column.nunique()
        if distinct == 2 and column.dtype == float:  # a bell fits a yes or no badly
            column = _text(column)
        needs = 1 if column.dtype == float else min(distinct, MOST_CATEGORIES)
        needs += column.hasnans
        if distinct < 2:
            left_out[name] = "constant" if distinct else "empty"
        elif _is_identifier(whole, column):
            left_out[name] = "like an identifier"
        elif width + needs > limit:
            left_out[name] = f"beyond the limit of {limit} features"
        else:
            kept[name], width = column.to_numpy(), width + needs
    if not kept:
        why = "; ".join(_by_reason(left_out))
        raise ValueError(f"No column is left to predict from{f': {why}' * bool(why)}.")
    return pd.DataFrame(kept, table.index[rows]), left_out


def _numbers_or_text(column: pd.Series) -> pd.Series:
    """Floats, of which an infinite one is a gap, or else text."""
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind not in ("integer", "floating", "mixed-integer-float", "integer-na", "decimal"):
        return _text(column)
    values = column.to_numpy(dtype=float, na_value=np.nan)
    return pd.Series(np.where(np.isfinite(values), values, np.nan))


def _text(column: pd.Series) -> pd.Series:
    cells = zip(column, column.isna(), strict=True)
    return pd.Series([None if gap else str(x).strip() or None for x, gap in cells], dtype=object)


def _is_identifier(whole: pd.Series, used: pd.Series) -> bool:
    """Text that seldom repeats, or whole numbers that count the rows or are named as an id."""
    distinct, filled = used.nunique(), used.count()
    if used.dtype != float:
        return bool(distinct == filled or distinct > max(filled / 2, MOST_CATEGORIES))
    if distinct <= filled / 2 or (used.dropna() % 1 != 0).any():
        return False
    values = np.sort(_numbers_or_text(whole).dropna())
    return bool(ID_NAME.search(str(whole.name)) or (np.diff(values) == 1).all())


def _by_reason(left_out: dict[Hashable, str]) -> list[str]:
    phrases = []
    for reason in dict.fromkeys(left_out.values()):
        names = [f"“{shortened(name)}”" for name, why in left_out.items() if why == reason]
        phrases.append(f"the column{'s' * (len(names) > 1)} {_some(names)} ({reason})")
    return phrases


def _some(names: list[str]) -> str:
    more = [f"{len(names) - 10:,} more"] * (len(names) > 10)
    return listed(names[:10] + more) if names else ""
