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


def _read(name: str) -> pd.DataFrame:
    import pandas as pd  # slow to load, and the small examples do without it

    return pd.read_csv(Path(__file__).parent / name)
