"""The body of a long, clean table, read by pandas at its own speed."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Collection
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from lib.files.header import is_footer, is_units, under
from lib.files.numbers import BARE, CODE, is_number, number
from lib.files.rows import LINE, Row, split
from lib.files.sheet import GAPS, HEAD, Sheet

if TYPE_CHECKING:
    import pandas as pd

STEP = 1 << 17  # bytes


def clean_body(
    sheet: Sheet, top: Row, decimal: str | None, text: Collection[str]
) -> tuple[pd.DataFrame, str] | None:
    """The cells by line and position, and the decimal mark of those that are already numbers.

    None unless the table is long and each line under its header is one row of data.
    """
    import pandas as pd

    rows = [row for row in sheet.head if row.line > top.line]
    if (
        not sheet.text
        or not sheet.used["sep"].isascii()
        or len(sheet.head) < HEAD
        or not rows
        or is_units(rows[0])
    ):
        return None
    sep, whole = sheet.used["sep"], sheet.text
    width = len(top.cells) or max(len(row.cells) for row in rows)
    starts = [line.start() for line in islice(LINE.finditer(whole), rows[0].line)]
    start, (end, ending) = starts[-1], _ending(whole, sep, len(top.cells))
    data = whole[start - bool(start) : end].encode()  # from the newline before the first row
    mark, numeric = _bare_numbers(sheet, top, rows[:100], width, decimal, text)
    if _has_padded_number(data, sep):
        numeric = {j for j in numeric if all(mark in x.cell(j) for x in rows if x.cell(j))}
    count = sheet.length - len(ending) - rows[0].line + 1
    heading = "\n" + whole[starts[top.line - 1] : starts[top.line]]
    named = any(top.cell(j) and not is_number(top.cell(j)) for j in numeric)  # a repeat then fails
    repeats = top.line and not named and heading.encode() in data
    if repeats or len(rows[0].cells) > width or count * width > 1e6 * sheet.max_mb:
        return None
    gaps: Any = {j: ["", *GAPS] if j in numeric else [""] for j in range(width + 1)}
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            frame: Any = pd.read_csv(
                io.BytesIO(data),
                skiprows=int(start > 0),
                sep=r"\s+" if sep == " " else sep,
                names=range(width + 1),  # one more, to catch a row that is too long
                index_col=False,
                dtype={j: float if j in numeric else object for j in range(width + 1)},
                keep_default_na=False,
                na_values=gaps,
                decimal=mark,
                skipinitialspace=True,
                skip_blank_lines=False,
            )
    except (ValueError, pd.errors.ParserWarning):
        return None
    empty = np.ones(len(frame), dtype=bool)
    for j in sorted(range(width), key=lambda j: j not in numeric):
        empty[empty] = pd.isna(frame[j].to_numpy()[empty])
    huge = any((abs(frame[j].to_numpy()) >= 1e15).any() for j in numeric)
    if len(frame) != count or frame.pop(width).notna().any() or empty.any() or huge:
        return None
    under(sheet, top, (row for row in sheet.head if row.line <= top.line))
    after = rows[0].line + count
    sheet.left_out.update(enumerate(ending, after))
    return frame.set_axis(pd.RangeIndex(rows[0].line, after)), mark


def _ending(text: str, sep: str, width: int) -> tuple[int, list[str]]:
    """Where the data ends, and why each line after that is left out."""

    def last_row(end: int) -> tuple[int, Row]:
        start = text.rfind("\n", 0, end - 1) + 1
        return start, next(split(text[start:end], sep))

    end, reasons = len(text), []
    while True:
        start, row = last_row(end)
        apart = start > 0 and not any(last_row(start)[1].cells)
        if not any(row.cells):
            reasons.append("empty")
        elif start and text.count('"', start, end) % 2 == 0 and is_footer(row, apart, width):
            reasons.append("of totals or notes")
        else:
            return end, reasons[::-1]
        end = start


def _has_padded_number(data: bytes, sep: str) -> bool:
    """Whether any cell is like 007, which pandas would make 7. The pattern alone is too slow."""
    edge = b'[^\\n" ' + re.escape(sep.encode()) + b"]"
    padded, codes = (
        re.compile(b"0(?<!%b0)[0-9]+(?!%b)" % (edge, edge)),
        np.frombuffer(data, np.uint8),
    )
    for start in range(0, len(data), STEP):
        x = codes[start : start + STEP + 2]
        opens = (x[:-2] == ord(sep)) | (x[:-2] <= ord('"'))
        zero_then_digit = (x[1:-1] == ord("0")) & (x[2:] - ord("0") < 10)
        if (opens & zero_then_digit).any() and padded.search(data, start, start + STEP + 40):
            return True
    return False


def _bare_numbers(
    sheet: Sheet, top: Row, rows: list[Row], width: int, decimal: str | None, text: Collection[str]
) -> tuple[str, set[int]]:
    """A decimal mark, and the columns whose first rows are plain numbers with that mark."""
    columns = [{row.cell(j) for row in rows} - GAPS - {""} for j in range(width)]
    cells = [x for column in columns for x in column if "." in x or "," in x]
    sure = {
        m for m, other in (".,", ",.") for x in cells if number(x, other) is None and number(x, m)
    }
    usual = "," if sheet.used["sep"] == ";" else "."
    mark = decimal or (min(sure) if len(sure) == 1 else usual)
    return mark, {
        j
        for j, column in enumerate(columns)
        if column and len(sure) < 2
        if (" ".join(top.cell(j).split()) or f"column {j + 1}") not in text
        if all(BARE[mark].fullmatch(x) and not CODE.fullmatch(x) for x in column)
    }
