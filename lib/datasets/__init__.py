"""The real data that ships with the course. `docs/data.md` gives sources and terms.

The lectures' small examples are in `lib.datasets.examples`.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def christenings() -> pd.DataFrame:
    """Children christened in London, 1629 to 1710 (Arbuthnot). Columns: year, boys, girls."""
    return _read("christenings.csv")


def saxon_families() -> pd.DataFrame:
    """Families of twelve children in Saxony (Geissler). Columns: boys, families."""
    return _read("saxon_families.csv")


def credit() -> pd.DataFrame:
    """4,454 loans. Columns: income, assets (both with gaps, in unstated units), status (good, bad)."""
    return _read("credit.csv")


def penguins() -> pd.DataFrame:
    """344 Palmer penguins, two of them unmeasured.

    Columns: species, island, bill_length, bill_depth, flipper_length (mm), body_mass (g), sex.
    """
    return _read("penguins.csv")


def titanic() -> pd.DataFrame:
    """The 2,201 people aboard, one to a row. Columns, all text: class, sex, age, survived."""
    counts = _read("titanic.csv")
    return counts.loc[counts.index.repeat(counts.pop("people"))].reset_index(drop=True)


def spam() -> pd.DataFrame:
    """4,601 emails, with "spam" or "ham" in the column label.

    The first 48 columns are words and the next 6 are characters, each as a percentage of the
    email. Then come three measures of runs of capitals: cap_avg, cap_long and cap_tot.
    """
    table = _read("spam.csv.gz")
    label = table.pop("spam").map({1: "spam", 0: "ham"})
    return table.assign(label=label)


def supermarket() -> list[list[str]]:
    """10,000 supermarket baskets, each a list of product categories."""
    table = _read("supermarket.csv.gz")
    baskets: list[list[str]] = [[] for _ in range(table.basket.max() + 1)]
    for basket, item in zip(table.basket.tolist(), table["item"].tolist(), strict=True):
        baskets[basket].append(item)
    return baskets


def tumours() -> pd.DataFrame:
    """569 breast tumours: 30 measurements, and "malignant" or "benign" in the column diagnosis."""
    from sklearn.datasets import load_breast_cancer

    source = load_breast_cancer(as_frame=True)
    table: pd.DataFrame = source.data.assign(diagnosis=source.target_names[source.target].tolist())
    return table


def digits() -> pd.DataFrame:
    """1,797 handwritten digits: 8 by 8 pixels from 0 to 16, row by row, and the column digit."""
    from sklearn.datasets import load_digits

    table: pd.DataFrame = load_digits(as_frame=True).frame.rename(columns={"target": "digit"})
    return table


def _read(name: str) -> pd.DataFrame:
    import pandas as pd  # slow to load, and the small examples do without it

    return pd.read_csv(Path(__file__).parent / name)
