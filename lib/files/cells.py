"""From a text file or a workbook to rows of tidy cells."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lib.files.text import FileError, Source, decode, name_of, read_bytes, too_large

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
GAPS = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?"}
PLAIN: dict[int, Any] = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\xad")) | dict.fromkeys(
    map(ord, "\xa0\u202f"), " "
)
PLAIN |= {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms of ASCII
MOST_CELLS_PER_MB = 200_000
END = "\uffff"


class Native(str):
    """A number from a workbook, written with a point whatever the language of its author."""


class Row(NamedTuple):
    line: int
    cells: list[str]  # with no empty cell at the end


class Sheet(NamedTuple):
    name: str
    rows: list[Row]  # none of them empty
    sep: str | None  # None for a workbook
    notes: list[str]

    def note_lookalikes(self, names: set[str]) -> None:
        """Names are kept as typed, so say when two differ only in their capitals."""
        first: dict[str, str] = {}
        for name in sorted(names - GAPS):
            if (other := first.setdefault(name.casefold(), name)) != name:
                self.notes.append(
                    f"{other!r} and {name!r} differ only in capitals, and are kept apart"
                )
                warnings.warn(f"{self.name}: {self.notes[-1]}.", stacklevel=3)
                return

    def error(self, row: Row | None, cause: str) -> FileError:
        return FileError(f"{self.name}{f', line {row.line}' if row else ''}: {cause}")


def read_sheet(
    source: Source,
    find_separator: Callable[[str, str], str],
    sep: str | None,
    encoding: str | None,
    sheet: str | None,
    max_mb: float,
) -> Sheet:
    name, data = name_of(source), read_bytes(source, max_mb)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(
            f"{name} is an old or password-protected workbook. Save it as .xlsx or CSV."
        )
    if data.startswith(b"PK\x03\x04"):
        found = Sheet(name, _workbook_rows(data, name, sheet, max_mb), None, [])
    else:
        text, encoding = decode(data, name, encoding)
        if text.lstrip()[:9].lower().startswith(("<!doctype", "<html", "<?xml", "%pdf")):
            raise FileError(f"{name} is a web page or a document, not a table. Save it as CSV.")
        if text.lstrip().startswith("```"):  # pasted from a chat or a Markdown page
            text = re.sub(r"(?m)^```\w*\s*?$", "", text)
        if hint := re.match(r'"?sep=(.)"?[ ;,\t]*(?=\n)', text):  # Excel's own way to name it
            text, sep = text[hint.end() :], sep or hint[1]
        sep = {"tab": "\t", "\\t": "\t", "space": " "}.get(sep or "", sep) or find_separator(
            text, name
        )
        if len(sep) != 1 or sep in '"\n':
            raise FileError(f'sep must be one character, such as ";", not {sep!r}.')
        notes = [f"separated by {SEPARATORS.get(sep, repr(sep))}"] + [f"in {encoding}"] * (
            not encoding.startswith("utf")
        )
        found = Sheet(name, list(split(text, sep, name)), sep, notes)
    if not found.rows:
        raise FileError(f"{name} is empty.")
    return found


def tidy(cell: str) -> str:
    return (cell if cell.isascii() else unicodedata.normalize("NFC", cell.translate(PLAIN))).strip()


def split(text: str, sep: str, name: str) -> Iterator[Row]:
    if sep == " " and '"' not in text:
        yield from (
            Row(i, cells)
            for i, line in enumerate(text.split("\n"), 1)
            if (cells := tidy(line).split())
        )
        return
    reader, line = (
        csv.reader(io.StringIO(f"{text}\n{END}"), delimiter=sep, skipinitialspace=True),
        1,
    )
    try:
        for cells in reader:
            if cells == [END]:
                return
            if cells and cells[-1].endswith(END):
                break
            if kept := _trimmed(list(map(tidy, cells))):
                yield Row(line, kept)
            line = reader.line_num + 1
    except csv.Error:
        pass
    raise FileError(
        f"{name}, line {line}: a quote is opened and not closed, or a cell is too long."
    )


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _workbook_rows(data: bytes, name: str, sheet: str | None, max_mb: float) -> list[Row]:
    import openpyxl  # slow to load

    try:
        # Its XML takes about five times the room of the same cells as text.
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            > 5e6 * max_mb
        ):
            raise too_large(name, max_mb)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            pages = {
                page.title: rows
                for page in book.worksheets
                if (page.title == sheet if sheet else page.sheet_state == "visible")
                if (rows := _page_rows(page, name, max_mb))
            }
    except FileError:
        raise
    except Exception:  # a damaged archive fails in any number of ways
        raise FileError(f"{name} is not an .xlsx workbook, or is damaged. Save it again.") from None
    if len(pages) > 1 or (sheet and not pages):
        raise FileError(
            f"{name} has the sheets {book.sheetnames}. Name one that has data with sheet=."
        )
    return next(iter(pages.values()), [])


def _page_rows(page: Any, name: str, max_mb: float) -> list[Row]:
    page.reset_dimensions()  # the size that a sheet declares is often wrong
    rows, cells = [], 0
    for line, values in enumerate(page.iter_rows(values_only=True), 1):
        if (cells := cells + len(values)) > MOST_CELLS_PER_MB * max_mb:
            raise too_large(name, max_mb)
        if kept := _trimmed(list(map(_text_of, values))):
            rows.append(Row(line, kept))
    return rows


def _text_of(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return Native(int(value) if value % 1 == 0 and abs(value) < 1e15 else repr(float(value)))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else tidy(str(value))
