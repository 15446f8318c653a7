"""Reading a table with a header, from CSV, TSV, ARFF or xlsx."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lib.files.clean import clean_body
from lib.files.header import body, column_names, header_of, table_separator, with_row_names
from lib.files.numbers import NO_NUMBER, are_labels, is_number, number
from lib.files.rows import Row, tidy
from lib.files.sheet import GAPS, Sheet
from lib.files.text import Source, too_large
from lib.numerals import counted

if TYPE_CHECKING:
    import pandas as pd

MOSTLY = 0.6  # a column with this share of numbers among its values may be a column of numbers


def read_table(
    path: Source,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    *,
    text: Collection[str] = (),
    numbers: Collection[str] = (),
    missing: Collection[str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    max_mb: float = 25,
) -> pd.DataFrame:
    """Columns of numbers and of text. `attrs["description"]` says what was read and left out.

    `header` is the line that names the columns, counting from 1, or 0 if there is none. `text`
    names columns to keep as typed, and `numbers` those in which all else is missing. `missing`
    lists the words that mean no value. Whatever is not given is worked out, or asked for.
    """
    found = Sheet(path, max_mb)
    found.open(table_separator, sep, encoding, sheet)
    return table_in(found, decimal, header, text, numbers, missing).reset_index(drop=True)


def as_names(given: Collection[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(map(str, given))


class Column(NamedTuple):
    """Each row's position among the distinct cells."""

    codes: Any
    cells: list[str]
    lines: Any

    def line_of(self, cell: str) -> int:
        return int(self.lines[(self.codes == self.cells.index(cell)).argmax()])


def table_in(
    sheet: Sheet,
    decimal: str | None = None,
    header: int | None = None,
    text: Collection[str] = (),
    numbers: Collection[str] = (),
    missing: Collection[str] | None = None,
) -> pd.DataFrame:
    """The table in an open sheet, indexed by line."""
    import pandas as pd  # slow to load, and the explorers beside a form do without it

    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    text, numbers = as_names(text), as_names(numbers)
    gaps = GAPS if missing is None else frozenset(as_names(missing))
    top = with_row_names(sheet, header_of(sheet, header))
    clean = clean_body(sheet, top, decimal, text) if gaps <= GAPS else None
    frame, bare_mark = clean or (_any_body(sheet, top), "")
    table: dict[Any, Any] = {}
    for j, series in frame.items():
        if series.dtype == float:
            table[j] = series.to_numpy()
        else:
            codes, distinct = pd.factorize(series.to_numpy())
            words = list(map(tidy, distinct) if clean else distinct)
            table[j] = Column(np.where(codes < 0, len(words), codes), [*words, ""], frame.index)
    filled = [j for j, x in table.items() if not isinstance(x, Column) or any(x.cells)]
    names = column_names(sheet, top, filled)
    table = {name: table[j] for j, name in names.items()}
    if unknown := [name for name in (*text, *numbers) if name not in table]:
        raise sheet.error(0, f"{unknown} are not among the columns, which are {list(table)}.")
    if both := [name for name in text if name in numbers]:
        raise sheet.error(0, f"{both} cannot be both text and numbers.")

    columns = {name: x for name, x in table.items() if isinstance(x, Column)}
    numeric = {
        name: cells
        for name, x in columns.items()
        if name not in text
        and (cells := _numbers(sheet, name, x, gaps, name in numbers)) is not None
    }
    # A column that can be read only one way settles those that can be read both ways.
    fits = {
        name: [m for m in decimal or ".," if all(number(x, m) is not None for x in cells)]
        for name, cells in numeric.items()
    }
    settled = {marks[0] for marks in fits.values() if len(marks) == 1}
    settled |= set(decimal or "")
    settled |= {
        bare_mark for x in table.values() if not isinstance(x, Column) and not _is_whole(x[x == x])
    }
    for name, column in columns.items():
        if name in numeric:
            mark = _mark(sheet, name, column, numeric[name], fits[name], settled)
            read = {cell: number(cell, mark) for cell in numeric[name]}
            table[name] = np.array(list(map(read.get, column.cells)), dtype=float)[column.codes]
        else:
            none = {"", *(() if name in text and missing is None else gaps)}
            kept = [np.nan if cell in none else str(cell) for cell in column.cells]
            table[name] = np.array(kept, dtype=float if none >= {*column.cells} else object)[
                column.codes
            ]
            if "NA" in none and not sheet.strict and _may_be_code(column.cells):
                cause = f"'NA' in the column {name!r} is taken as missing, but may be a code."
                sheet.doubt(column.line_of("NA"), cause, "missing")
            sheet.note_lookalikes(set(column.cells[:5000]))
    absent = sum(int((x != x).sum()) for x in table.values())
    table = {name: x.astype(int) if _is_whole(x) else x for name, x in table.items()}
    result = pd.DataFrame(table, frame.index, copy=False)

    sheet.used["decimal"] = min(settled) if settled else _usual(sheet)
    sheet.notes += ["with decimal commas"] * ("," in settled)
    sheet.notes += [f"{counted(absent, 'cell')} empty or marked as missing"] * bool(absent)
    size = f"{counted(len(result), 'row')} and {counted(result.shape[1], 'column')}"
    result.attrs = {
        "description": sheet.describe(size, len(result)),
        "lines": sheet.account(len(result)),
    }
    return result


def _any_body(sheet: Sheet, top: Row) -> pd.DataFrame:
    import pandas as pd

    rows = body(sheet, top)
    width = max(len(top.cells), *(len(row.cells) for row in rows))
    if len(rows) * width > 1e6 * sheet.max_mb:
        raise too_large(sheet.name, f"{1e6 * sheet.max_mb:,.0f} cells")
    cells = np.full((len(rows), width), "", dtype=object)
    for i, row in enumerate(rows):
        cells[i, : len(row.cells)] = row.cells
    return pd.DataFrame(cells, [row.line for row in rows], dtype=object)


def _may_be_code(cells: list[str]) -> bool:
    """Whether NA stands among other short capitals, as for North America."""
    return "NA" in cells and all(x.isupper() and 2 <= len(x) <= 5 for x in cells if x)


def _is_whole(x: Any) -> bool:
    return x.dtype == float and all(
        (np.trunc(part) == part).all() and (abs(part) < 1e15).all() for part in (x[:100], x)
    )


def _numbers(
    sheet: Sheet, name: str, column: Column, gaps: Collection[str], chosen: bool
) -> list[str] | None:
    """The distinct cells that are numbers, or None if this is a column of text."""
    first = [x for x in column.cells[:200] if x.lower() not in NO_NUMBER]
    if not chosen and sum(map(is_number, first)) < MOSTLY / 2 * len(first):
        return None
    cells = [x for x in column.cells if x.lower() not in NO_NUMBER and x not in gaps]
    strays = dict.fromkeys(x for x in cells if not is_number(x))
    numbers = [x for x in cells if x not in strays]
    if not chosen and (not numbers or len(numbers) < MOSTLY * len(cells) or are_labels(numbers)):
        return None
    if not strays:
        return numbers
    odd = next(iter(strays))
    if chosen:
        sheet.notes.append(f"in {name!r}, cells such as {odd!r} are taken as missing")
        return numbers
    if len(strays) <= max(3, len(cells) / 20):  # more than a few are no slips, but codes
        _doubt_cell(sheet, name, column, odd)
    sheet.notes.append(f"{name!r} is read as text, since it holds {odd!r}")
    return None


def _doubt_cell(sheet: Sheet, name: str, column: Column, cell: str, setting: str = "") -> None:
    sheet.doubt(
        column.line_of(cell),
        f"{cell!r} does not read like the other numbers in the column {name!r}.",
        setting or f"role:{name}",
        f"Correct it, set decimal=, keep the column as typed with text=[{name!r}], or take such "
        f"cells as missing with numbers=[{name!r}].",
    )


def _usual(sheet: Sheet) -> str:
    return "," if sheet.used.get("sep") == ";" else "."


def _mark(
    sheet: Sheet, name: str, column: Column, cells: list[str], fits: list[str], settled: set[str]
) -> str:
    """The decimal mark of one column, given those that `fit` all its numbers."""
    if len(fits) == 1:
        return fits[0]
    if not fits:
        misfits = {m: [x for x in cells if number(x, m) is None] for m in ".,"}
        mark = min(sorted(settled) or ".,", key=lambda m: len(misfits[m]))
        _doubt_cell(sheet, name, column, misfits[mark][0], "decimal")
        return mark
    if len(settled) == 1:
        return min(settled)
    doubtful = [x for x in cells if number(x, ".") != number(x, ",")]
    if doubtful and (settled or any(_usual(sheet) not in x for x in doubtful)):
        a, b = (number(doubtful[0], mark) for mark in ".,")
        sheet.doubt(
            column.line_of(doubtful[0]),
            f"{doubtful[0]!r} in the column {name!r} may be {a:g} or {b:g}.",
            "decimal",
            'Pass decimal="." or decimal=",".',
        )
    return _usual(sheet)
