"""Reading a table with a header, from CSV, TSV, ARFF or xlsx."""

from __future__ import annotations

import io
import warnings
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import numpy as np

from lib.files.header import column_names, header_of, name_at, table_header, table_separator, trim
from lib.files.numbers import BARE, GAPS, NO_NUMBER, are_labels, is_number, number
from lib.files.sheet import Row, Sheet
from lib.files.text import Source, tidy, too_large
from lib.numerals import counted

if TYPE_CHECKING:
    import pandas as pd

STEP = 1 << 17  # bytes, few enough to stay in the processor's cache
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
    if both := [name for name in text if name in numbers]:
        raise sheet.error(0, f"{both} cannot be both text and numbers.")
    if header is None:
        header = sheet.used.get("header") or table_header(sheet)
    top = header_of(sheet, header)
    frame, mark = _cells(sheet, top, decimal, text, gaps)
    filled = {j for j, x in frame.items() if top.cell(j) or x.dtype != object or any(map(tidy, x))}
    names = column_names(sheet, top, filled)
    if unknown := [name for name in (*text, *numbers) if name not in names.values()]:
        raise sheet.error(0, f"{unknown} are not among the columns: {list(names.values())}.")
    table = {name: frame[j] for j, name in names.items()}
    columns = [Column(sheet, name, x) for name, x in table.items() if x.dtype == object]
    sure = set(decimal or mark)
    for column in columns:
        if column.name not in text:
            column.find_numbers(gaps, column.name in numbers)
            sure.update(decimal or _marks(column.numbers or []))
    sheet.used["decimal"] = min(sure, default="," if sheet.sep == ";" else ".")
    absent = sum(int(x.isna().sum()) for x in table.values() if x.dtype == float)
    for column in columns:
        if column.numbers is None:
            values = column.as_text(() if column.name in text and missing is None else gaps)
        else:
            values = column.as_numbers(decimal, sure)
        absent += int(pd.isna(np.array(values, object))[column.codes].sum())
        table[column.name] = pd.Series(values).take(column.codes).set_axis(frame.index)
    table = {name: x.astype(int) if _is_whole(x) else x for name, x in table.items()}
    result = pd.DataFrame(table, copy=False)

    sheet.notes += ["with decimal commas"] * ("," in sure)
    sheet.notes += [f"{counted(absent, 'cell')} empty or marked as missing"] * bool(absent)
    size = f"{counted(len(result), 'row')} and {counted(result.shape[1], 'column')}"
    result.attrs["description"], result.attrs["lines"] = sheet.account(size, len(result))
    return result


def _cells(
    sheet: Sheet, top: Row, decimal: str | None, text: Collection[str], gaps: Collection[str]
) -> tuple[Any, str]:
    """The data by line and position, with plain numbers already read, and any decimal mark in those."""
    import pandas as pd

    width = trim(sheet, top)
    lines = np.delete(np.arange(sheet.lines.count + 1), [0, *sheet.left_out])
    if len(lines) * width > 1e6 * sheet.max_mb:
        raise too_large(sheet.name, f"{1e6 * sheet.max_mb:,.0f} cells")
    if sheet.stored or not sheet.sep.isascii():
        rows = [row.cells + [""] * (width - len(row.cells)) for row in sheet.rows(sheet.kept())]
        return pd.DataFrame(rows, lines, dtype=object), ""
    head = sheet.first(100)
    first = [{row.cell(j) for row in head} - {"", *GAPS} for j in range(width)]
    marks = list(map(_marks, first))
    mark = decimal or min(set().union(*marks), default=".")
    data = sheet.lines.without(sheet.left_out, first=sheet.sep.join("x" * width))
    # pandas would make 007 into 7, and cannot know whether 1.234 is a thousand.
    padded = _has_padded_number(data, sheet.sep)
    plain = {
        j
        for j, cells in enumerate(first)
        if cells and name_at(top, j) not in text and all(map(BARE[mark].fullmatch, cells))
        if (marks[j] and not are_labels(list(cells))) or not (padded or mark in "".join(cells))
    }
    while True:
        absent: Any = dict.fromkeys(plain, ("", *GAPS, *gaps))
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                io.BytesIO(data),
                sep=sheet.sep,
                header=0,
                names=range(width),
                usecols=range(width),  # a row may end in any number of empty cells
                index_col=False,
                dtype=dict.fromkeys(set(range(width)) - plain, object),
                keep_default_na=False,
                na_values=absent,
                decimal=mark,
                skipinitialspace=True,
                skip_blank_lines=False,
            ).set_axis(lines)
        # Further down, a column may hold words, or codes too long for a float.
        odd = {j for j in plain if frame[j].dtype.kind not in "if" or frame[j].abs().max() >= 1e15}
        if not odd:
            return frame, mark if any(marks[j] for j in plain) else ""
        plain -= odd


def _has_padded_number(data: bytes, sep: str) -> bool:
    """Whether any cell starts as 007 does. A regular expression would take three times as long."""
    for at in range(0, len(data), STEP):
        x = np.frombuffer(data[at : at + STEP + 2], np.uint8)
        opens = (x[:-2] == ord(sep)) | (x[:-2] <= ord('"'))  # or a newline, space or quote
        if (opens & (x[1:-1] == ord("0")) & (x[2:] - ord("0") < 10)).any():
            return True
    return False


def _marks(cells: Collection[str]) -> set[str]:
    """The decimal mark that alone reads all these cells, if there is one."""
    marked = [x for x in cells if "." in x or "," in x]
    fits = {mark for mark in ".," if all(number(x, mark) is not None for x in marked)}
    return fits if len(fits) == 1 else set()


def _is_whole(x: Any) -> bool:
    return x.dtype == float and x.iloc[0] % 1 == 0 and bool(((x % 1 == 0) & (abs(x) < 1e15)).all())


class Column:
    """One that pandas has left as text. Each of its distinct `cells` is read once."""

    def __init__(self, sheet: Sheet, name: str, series: Any) -> None:
        self.sheet, self.name, self.lines = sheet, name, series.index
        self.codes, distinct = series.factorize()
        self.cells = list(distinct if sheet.stored else map(tidy, distinct))
        self.numbers: list[str] | None = None  # the cells that are numbers, in a column of numbers

    def doubt(self, cell: str, cause: str, setting: str, advice: str = "") -> None:
        line = int(self.lines[(self.codes == self.cells.index(cell)).argmax()])
        self.sheet.doubt(line, f"{cell!r} in the column {self.name!r} {cause}.", setting, advice)

    def doubt_number(self, cell: str, setting: str) -> None:
        advice = f"Correct it, set decimal=, keep the column as typed with text=[{self.name!r}], "
        advice += f"or take such cells as missing with numbers=[{self.name!r}]."
        self.doubt(cell, "does not read like the other numbers", setting, advice)

    def find_numbers(self, gaps: Collection[str], chosen: bool) -> None:
        cells = [x for x in self.cells if x.lower() not in NO_NUMBER and x not in gaps]
        if not chosen and sum(map(is_number, cells[:200])) < MOSTLY / 2 * len(cells[:200]):
            return  # plainly text, so spare a look at the rest
        strays = dict.fromkeys(x for x in cells if not is_number(x))
        numbers, odd = [x for x in cells if x not in strays], next(iter(strays), "")
        likely = numbers and len(numbers) >= MOSTLY * len(cells) and not are_labels(numbers)
        if chosen or (likely and not odd):
            self.numbers = numbers
        if chosen and odd:
            self.sheet.notes.append(f"in {self.name!r}, cells such as {odd!r} are taken as missing")
        elif likely and odd:
            if len(strays) <= max(3, len(cells) / 20):  # more than a few are no slips, but codes
                self.doubt_number(odd, f"role:{self.name}")
            self.sheet.notes.append(f"{self.name!r} is read as text, since it holds {odd!r}")

    def as_numbers(self, decimal: str | None, sure: set[str]) -> list[Any]:
        """If its own cells leave the decimal mark open, it is the one that other columns are `sure` of."""
        own = decimal or "".join(_marks(self.numbers or []))
        mark = own or self.sheet.used["decimal"]
        values = {x: number(x, mark) for x in self.numbers or []}
        for x, value in values.items():
            if value is None:
                self.doubt_number(x, "decimal")
                break
            if not own and (len(sure) > 1 or not (sure or mark in x)):
                a, b = number(x, "."), number(x, ",")
                if a and b and a != b:
                    advice = 'Pass decimal="." or decimal=",".'
                    self.doubt(x, f"may be {a:g} or {b:g}", "decimal", advice)
                    break
        return [np.nan if values.get(x) is None else values[x] for x in self.cells]

    def as_text(self, gaps: Collection[str]) -> list[Any]:
        codes = all(x.isupper() and 2 <= len(x) <= 5 for x in self.cells if x)  # such as EU and AS
        if codes and "NA" in self.cells and "NA" in gaps and not self.sheet.strict:
            self.doubt("NA", "is taken as missing, but may be a code", "missing")
        self.sheet.note_lookalikes(self.cells[:5000])
        return [str(x) if x and x not in gaps else np.nan for x in self.cells]
