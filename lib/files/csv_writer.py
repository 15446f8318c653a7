"""A table as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

FORMULA = ("=", "+", "-", "@")


def as_csv(rows: Iterable[Sequence[Any]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{x}" if isinstance(x, str) and x.lstrip().startswith(FORMULA) else x for x in row]
        for row in rows
    )
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel would not assume UTF-8
