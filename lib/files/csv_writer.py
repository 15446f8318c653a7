"""A table as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

FORMULA = ("=", "+", "-", "@")


def as_csv(rows: Iterable[Sequence[Any]], sep: str = ",", decimal: str = ".") -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""

    def cell(x: Any) -> Any:
        if isinstance(x, float) and decimal != ".":
            return str(x).replace(".", decimal)
        return f"'{x}" if isinstance(x, str) and x.lstrip().startswith(FORMULA) else x

    file = io.StringIO()
    writer = csv.writer(file, delimiter=sep, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(cell, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")  # without the mark, Excel would not assume UTF-8
