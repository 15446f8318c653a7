"""Rows of cells, from separated text, an ARFF file or a workbook."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from lib.files.text import FileError, too_large
from lib.numerals import shortened

PLAIN: dict[int, Any] = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\xad"))
PLAIN |= dict.fromkeys(map(ord, "\xa0\u202f"), " ")
PLAIN |= {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms of ASCII
LINE = re.compile(".*\n")
ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""")
MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
MOST_CELLS_PER_MB = 200_000


class Native(str):
    """A number from a workbook, written with a point whatever the language of its author."""


class Row(NamedTuple):
    line: int
    cells: list[str]
    span: int = 1  # the lines that it takes, or 0 for one line on which a quote is left open

    def cell(self, j: int) -> str:
        return self.cells[j] if j < len(self.cells) else ""

    @property
    def quoted(self) -> str:
        return f"“{shortened(', '.join(self.cells))}”"


def tidy(cell: str) -> str:
    return (cell if cell.isascii() else unicodedata.normalize("NFC", cell.translate(PLAIN))).strip()


def split(text: str, sep: str) -> Iterator[Row]:
    """Every row of a text that ends in a newline."""
    at, number = 0, 1
    while at < len(text):
        line, span = text[at : text.index("\n", at) + 1], 1
        clean = str.strip if line.isascii() else tidy
        if '"' not in line:
            cells = tidy(line).split() if sep == " " else list(map(clean, line.split(sep)))
        elif found := _quoted(text, at, sep):
            cells, line = list(map(tidy, found[0])), found[1]
            span = line.count("\n")
        else:
            cells, span = list(map(clean, line.split(None if sep == " " else sep))), 0
        yield Row(number, cells, span)
        at, number = at + len(line), number + (span or 1)


def _quoted(text: str, at: int, sep: str) -> tuple[list[str], str] | None:
    """The cells of the row that starts here, and its text. None if a quote is left open."""
    lines: list[str] = []
    taken = (lines.append(x[0]) or x[0] for x in LINE.finditer(text, at))  # type: ignore[func-returns-value]
    try:
        cells = next(csv.reader(taken, delimiter=sep, skipinitialspace=True))
        if len(lines) > 1 or cells[-1].endswith("\n"):
            padding = rf'(?<=") +(?=[\n{re.escape(sep)}])'
            unpadded = [re.sub(padding, "", line) for line in lines]
            next(csv.reader(unpadded, delimiter=sep, skipinitialspace=True, strict=True))
            even = len({line.count(sep) for line in lines}) == 1
            if sep == "\t" and even and any(sep in cell for cell in cells):
                return None  # each line is a whole row, and their quotes only happen to pair up
    except csv.Error:
        return None
    return cells, "".join(lines)


def arff_rows(text: str, name: str) -> Iterator[Row]:
    """Weka's format. The line @data stands for the header, and declarations have no cells."""
    names, started = [], False
    for number, line in enumerate(map(str.strip, text.split("\n")[:-1]), 1):
        cells = []
        if started and line.startswith("{"):
            raise FileError(f"{name}, line {number}: sparse ARFF cannot be read. Save it as CSV.")
        if started and not line.startswith("%"):
            quote = '"' if re.search(r'(^|,)\s*"', line) else "'"
            cells = next(
                csv.reader([line], quotechar=quote, escapechar="\\", skipinitialspace=True)
            )
        elif found := ATTRIBUTE.match(line):
            names.append(found[found.lastindex or 0])
        elif line.lower().startswith("@data"):
            cells, started = names, True
        yield Row(number, list(map(tidy, cells)))


def workbook_rows(data: bytes, name: str, sheet: str | None, max_mb: float) -> dict[str, list[Row]]:
    """Each sheet's rows. Only the named one is read, or else those that are not hidden."""
    import openpyxl  # slow to load

    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        # Its XML takes about five times the room of the same cells as text.
        if sum(part.file_size for part in archive.infolist()) > 5e6 * max_mb:
            raise too_large(name, f"{5 * max_mb:g} MB, once it is unpacked")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return {
                page.title: _page_rows(page, archive.read(page._worksheet_path), name, max_mb)
                if (page.title == sheet if sheet else page.sheet_state == "visible")
                else []
                for page in book.worksheets
            }
    except FileError:
        raise
    except Exception:  # a damaged archive fails in any number of ways
        raise FileError(
            f"{name} is not an .xlsx workbook, or is damaged. If it is a zip file, unpack it. "
            "Otherwise save it again, as .xlsx or CSV."
        ) from None


def _page_rows(page: Any, xml: bytes, name: str, max_mb: float) -> list[Row]:
    from openpyxl.utils import range_boundaries

    page.reset_dimensions()  # the size that a sheet declares is often wrong
    rows, room = [], MOST_CELLS_PER_MB * max_mb
    full = too_large(name, f"{room:,.0f} cells")
    for line, values in enumerate(page.iter_rows(values_only=True), 1):
        filled, width = len(values) - values.count(None), 0
        while filled:  # cells that are only coloured can run on to the sheet's far edge
            filled, width = filled - (values[width] is not None), width + 1
        if (room := room - width - len(values) / 100) < 0:
            raise full
        rows.append(Row(line, list(map(_text_of, values[:width]))))
    while rows and not rows[-1].cells:
        rows.pop()
    for area in MERGED.findall(xml):  # a cell that is merged downwards belongs to each of its rows
        left, top, _, bottom = range_boundaries(area.decode())
        for row in rows[top:bottom]:
            if (room := room - max(1, left - len(row.cells))) < 0:
                raise full
            row.cells.extend([""] * (left - len(row.cells)))
            row.cells[left - 1] = rows[top - 1].cell(left - 1)
    return rows


def _text_of(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return Native(int(value) if value % 1 == 0 and abs(value) < 1e15 else repr(float(value)))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else tidy(str(value))
