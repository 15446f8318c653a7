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


def _read(name: str) -> pd.DataFrame:
    import pandas as pd  # slow to load, and the small examples do without it

    return pd.read_csv(Path(__file__).parent / name)
