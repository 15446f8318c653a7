"""Reading a table with a header, from CSV, TSV or xlsx."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import numpy as np

from lib.files.cells import GAPS, Row, Sheet, read_sheet
from lib.files.header import header_and_body, table_separator
from lib.files.numbers import NO_NUMBER, are_labels, is_number, number
from lib.files.text import Source
from lib.numerals import counted

if TYPE_CHECKING:
    import pandas as pd

MOSTLY = 0.6  # a column with this share of numbers is a column of numbers


def read_table(
    path: Source,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    *,
    text: Collection[str] = (),
    encoding: str | None = None,
    sheet: str | None = None,
    max_mb: float = 25,
) -> pd.DataFrame:
    """Columns of numbers and of text. `attrs["description"]` says what was read and left out.

    `header` is the line that names the columns, counting from 1, or 0 if there is none. `text`
    names columns to keep as typed. Whatever is not given is worked out, or asked for.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    found = read_sheet(path, table_separator, sep, encoding, sheet, max_mb)
    names, rows = header_and_body(found, header)
    if len(names) * len(rows) > 1e6 * max_mb:
        raise found.error(
            None, f"{len(rows):,} rows of {len(names):,} cells pass the limit. Raise max_mb."
        )
    columns = {
        name: [row.cells[j] if j < len(row.cells) else "" for row in rows]
        for j, name in names.items()
    }
    as_text = [text] if isinstance(text, str) else list(text)
    if unknown := [name for name in as_text if name not in columns]:
        raise found.error(None, f"text= names {unknown}, but the columns are {list(columns)}.")

    readings = {name: _readings(cells) for name, cells in columns.items() if name not in as_text}
    readings = {name: x for name, x in readings.items() if _is_numeric(x)}
    # A column that can be read only one way settles those that can be read both ways.
    marks = {
        name: [m for m in (decimal or ".,") if None not in x[m].values()]
        for name, x in readings.items()
    }
    settled = {fits[0] for fits in marks.values() if len(fits) == 1}
    table: dict[str, Any] = {}
    for name, cells in columns.items():
        if name not in readings:
            table[name] = [np.nan if cell in GAPS else str(cell) for cell in cells]
            found.note_lookalikes(set(cells))
            continue
        mark = _mark(
            found,
            name,
            dict(zip(reversed(cells), reversed(rows), strict=True)),
            readings[name],
            marks[name],
            settled,
        )
        values = np.array([readings[name][mark].get(cell, np.nan) for cell in cells])
        whole = bool((abs(values) < 1e15).all() and (values % 1 == 0).all())
        table[name] = values.astype(int) if whole else values
    import pandas as pd  # slow to load, and the explorers that offer this reader do without it

    result = pd.DataFrame(table)
    notes = found.notes + ["with decimal commas"] * ("," in settled)
    size = f"{counted(len(result), 'row')} and {counted(result.shape[1], 'column')}"
    missing = int(result.isna().sum().sum())
    gaps = [f"{counted(missing, 'cell')} empty or marked as missing"] * bool(missing)
    result.attrs["description"] = f"{found.name}: {'; '.join([size, *notes, *gaps])}."
    return result


def _readings(cells: list[str]) -> dict[str, dict[str, float | None]]:
    """For each decimal mark, the value of each distinct cell that is not a gap."""
    distinct = [cell for cell in dict.fromkeys(cells) if cell.lower() not in NO_NUMBER]
    if sum(map(is_number, distinct[:200])) < MOSTLY / 2 * len(distinct[:200]):
        distinct = []
    return {mark: {cell: number(cell, mark) for cell in distinct} for mark in ".,"}


def _is_numeric(readings: dict[str, dict[str, float | None]]) -> bool:
    numbers = [
        cell
        for cell in readings["."]
        if readings["."][cell] is not None or readings[","][cell] is not None
    ]
    return bool(numbers) and len(numbers) >= MOSTLY * len(readings["."]) and not are_labels(numbers)


def _mark(
    sheet: Sheet,
    name: str,
    row_of: dict[str, Row],
    readings: dict[str, Any],
    fits: list[str],
    settled: set[str],
) -> str:
    """The decimal mark of one column."""
    if not fits:
        fewest = min(
            ([x for x, value in readings[m].items() if value is None] for m in settled or ".,"),
            key=len,
        )
        odd = (
            fewest[0]
            if fewest
            else next(x for m in ".," for x, value in readings[m].items() if value is None)
        )
        raise sheet.error(
            row_of[odd],
            f"{odd!r} does not read like the other numbers in the column {name!r}. Correct it, set "
            f"decimal=, or keep the column as typed with text=[{name!r}].",
        )
    doubtful = [cell for cell, value in readings["."].items() if value != readings[","][cell]]
    if len(fits) == 1 or not doubtful:
        return fits[0]
    if len(settled) == 1:
        return next(iter(settled))
    usual = {",": ".", ";": ","}.get(sheet.sep or "", ".")
    if not settled and all(usual in cell for cell in doubtful):
        return usual
    a, b = (readings[mark][doubtful[0]] for mark in ".,")
    raise sheet.error(
        row_of[doubtful[0]],
        f'{doubtful[0]!r} in the column {name!r} may be {a:g} or {b:g}. Pass decimal="." or decimal=",".',
    )
