"""A file while it is read: its lines, each choice that was made, and the fate of every line."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import filterfalse, islice
from typing import Any, NamedTuple

import numpy as np

from lib.files.formats import Page, arff_rows, workbook_rows
from lib.files.lines import Lines
from lib.files.numbers import GAPS
from lib.files.text import (
    FileError,
    Source,
    decode,
    name_of,
    other_spellings,
    read_bytes,
    tidy,
    too_large,
)
from lib.numerals import counted, listed

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
HEAD = 500  # the rows from which the shape of a file is guessed
MOST_LINES, MOST_LINES_PER_MB = 2_000_000, 40_000  # the larger of the two holds
CONTINUING = "continuing a cell"
ARFF = re.compile(r"(?i)(?:\s*+%.*+)*+\s*+@relation\s")
BLANK = r'\t\v\f\x1c-"\x80-\xc2\xe1-\xe3'  # has every byte of a quote or of any space, in UTF-8
MARKUP = r'\n(?:"?sep=."?[ ;,\t]*|```\w* *)(?=\n)'  # Excel's hint; a chat's fences


class Row(NamedTuple):
    line: int
    cells: list[str]  # with no empty cell at the end

    def cell(self, j: int) -> str:
        return self.cells[j] if j < len(self.cells) else ""


class Sheet:
    """Where the file could mean two things, a `strict` sheet raises a FileError.

    Any other goes on with the likelier meaning and keeps the error in `doubts`, for a form to show.
    """

    def __init__(self, source: Source, max_mb: float, strict: bool = True) -> None:
        self.source, self.name, self.max_mb, self.strict = source, name_of(source), max_mb, strict
        self.used: dict[str, Any] = {}  # setting -> its value, whether given or guessed
        self.joins_capitals = False  # whether a form is going to, so that the notes are true
        self.sheets: list[str] = []  # of a workbook
        self.text, self.sep = "", "\t"  # the start of a file of separated cells, and its separator
        self._dialect = csv.reader([]).dialect
        self.lines = Lines()
        self.most_cells: Any = None  # by line: a bound that is nearly always reached
        self.stored: Page = []  # the cells of each line, where the format gives them ready split
        self.head: list[Row] = []
        self.left_out: dict[int, str] = {}  # line -> reason
        self.notes: list[str] = []
        self.doubts: list[FileError] = []

    def open(
        self,
        find_separator: Callable[["Sheet"], str],
        sep: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> None:
        data = read_bytes(self.source, self.max_mb)
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise self.error(0, "this is an old or password-protected workbook. Save it as CSV.")
        if data.startswith(b"PK\x03\x04"):
            self._refuse("a workbook", separator=sep, encoding=encoding)
            self._open_workbook(data, sheet)
        else:
            self._refuse("plain text", sheet=sheet)
            self.used["encoding"] = encoding  # so that a form offers its menu if this fails
            text, self.used["encoding"] = decode(data, self.name, encoding)
            self._open_text(text if text.endswith("\n") else f"{text}\n", sep, find_separator)
            self.notes.append(f"in {self.used['encoding']}")
        blank = self.lines.matching(f"\n[{re.escape(self.sep)}{BLANK}]*+(?=\n)")
        self.leave_out([i for i in blank if not (self.lines[i] and self.cells(i))], "empty")
        self.head = self.first(HEAD)
        if not self.head:
            raise FileError(f"{self.name} is empty.")

    def kept(self) -> Iterator[int]:
        return filterfalse(self.left_out.__contains__, range(1, self.lines.count + 1))

    def first(self, count: int) -> list[Row]:
        return list(self.rows(islice(self.kept(), count)))

    def rows(self, lines: Iterable[int]) -> Iterator[Row]:
        return (Row(i, self.cells(i)) for i in lines)

    def cells(self, i: int) -> list[str]:
        if self.stored:
            cells = self.stored[i - 1]
        else:
            try:
                (cells,) = csv.reader([line := self.lines[i]], self._dialect)
            except csv.Error:
                raise self.error(i, "a cell is too long.") from None
            cells = list(map(str.strip if line.isascii() else tidy, cells))  # the same, but quicker
        while cells and not cells[-1]:
            cells.pop()
        return cells

    def leave_out(self, lines: Iterable[int], reason: str) -> None:
        for line in lines:
            self.left_out.setdefault(line, reason)

    def error(self, line: int, cause: str, setting: str = "", advice: str = "") -> FileError:
        return FileError(f"{self.name}{f', line {line}' if line else ''}: {cause}", setting, advice)

    def doubt(self, line: int, cause: str, setting: str = "", advice: str = "") -> None:
        if self.strict:
            raise self.error(line, cause, setting, advice)
        if all(setting != known.setting for known in self.doubts):
            self.doubts.append(self.error(line, cause, setting, advice))

    def note_lookalikes(self, names: Collection[str]) -> None:
        """Names are kept as typed, so say when two differ only in their capitals."""
        for name, other in islice(other_spellings(sorted(set(names) - GAPS)).items(), 1):
            fate = "taken as one" if self.joins_capitals else "kept apart"
            self.notes.append(
                note := f"{other!r} and {name!r} differ only in capitals, and are {fate}"
            )
            if self.strict:
                warnings.warn(f"{self.name}: {note}.", stacklevel=5)

    def account(self, size: str, kept: int) -> tuple[str, dict[str, int]]:
        """A description of what was read, and the number of lines with each fate."""
        lines: dict[str, list[int]] = {}
        for line, why in sorted(self.left_out.items()):
            lines.setdefault(why, []).append(line)
        words = f"{self.name}: {'; '.join([size, *self.notes])}. "
        words += f"Kept {kept:,} of {counted(self.lines.count, 'line')}."
        if gone := [f"{len(x):,} {why} ({_some_lines(x)})" for why, x in lines.items()]:
            words += f" The rest: {'; '.join(gone)}."
        return words, {"kept": kept, **Counter(self.left_out.values())}

    def _refuse(self, kind: str, **settings: str | None) -> None:
        if given := [name for name, value in settings.items() if value is not None]:
            raise self.error(0, f"this is {kind}, and has no {given[0]}.", "", "Do not give one.")

    def _store(self, page: Page) -> None:
        self.stored = page
        self.lines = Lines("".join("\t".join(cells).replace("\n", " ") + "\n" for cells in page))
        self.most_cells = np.array([0, *map(len, page)])

    def _open_workbook(self, data: bytes, sheet: str | None) -> None:
        pages = workbook_rows(data, self.name, sheet, self.max_mb)
        self.sheets, filled = list(pages), [title for title, rows in pages.items() if rows]
        self.used["sheet"] = title = max(filled, key=lambda x: len(pages[x]), default=sheet)
        advice = "Name one that has data with sheet=."
        if sheet is not None and not filled:
            raise self.error(0, f"{sheet!r} is empty or not among {self.sheets}.", "sheet", advice)
        if len(filled) > 1:
            self.doubt(0, f"the sheets {listed(map(repr, filled))} hold data.", "sheet", advice)
        self._store(pages.get(title or "", []))
        self.notes.append(f"the sheet {title!r}")

    def _open_text(self, text: str, sep: str | None, find: Callable[["Sheet"], str]) -> None:
        if text.count("\n") > (most := max(MOST_LINES, MOST_LINES_PER_MB * self.max_mb)):
            raise too_large(self.name, f"{most:,.0f} lines")
        start = text[:1000].lstrip().lower()
        if start.startswith(("<!doctype", "<html", "<?xml", "%pdf")):
            raise self.error(0, "this is a web page or a document, not a table. Save it as CSV.")
        if ARFF.match(text):
            self._refuse("an ARFF file", separator=None if sep == "," else sep)
            self._store(list(arff_rows(text.split("\n")[:-1], self.name)))
            self.leave_out((i for i in self.kept() if not self.lines[i]), "of ARFF with no data")
            self.used["header"] = next(self.kept(), 0)
            return
        self.text, self.lines = text[:1_000_000], Lines(text)
        if start.startswith(("sep=", '"sep=', "```")):
            self.leave_out(self.lines.matching(MARKUP), "of markup")
            sep = sep or next(iter(re.findall("sep=(.)", start[:20])), None)
        sep = {"tab": "\t", "\\t": "\t", "space": " "}.get(sep or "", sep)
        self.sep = self.used["sep"] = sep = find(self) if sep is None else sep
        if len(sep) != 1 or sep in '"\n\r':
            raise self.error(0, f"the separator must be one character, not {sep!r}.", "sep")
        self.notes.append(f"separated by {SEPARATORS.get(sep, repr(sep))}")
        self._dialect = csv.reader([], delimiter=sep, skipinitialspace=True).dialect
        if sep == " ":
            self.lines = Lines(re.sub("[\t\xa0\u3000]", " ", text))
        self.most_cells, unsure = self.lines.cell_counts(sep)
        for i in unsure:
            if i not in self.left_out:
                self._close_quote(i)

    def _close_quote(self, i: int) -> None:
        """Join to this line those that its quoted cell runs over, or else make its quotes plain text."""
        lines, sep = self.lines, self.sep
        reader = csv.reader((f"{lines[k]}\n" for k in range(i, lines.count + 1)), self._dialect)
        with suppress(csv.Error):
            cells, taken = next(reader), [lines[i + k] for k in range(reader.line_num)]
            if not any("\n" in x for x in cells):
                return
            # Stray quotes may happen to pair up. Then text follows the second, or each line is a row.
            whole = "\n".join(taken)
            unpadded = re.sub(f'(?<=") +(?=$|{re.escape(sep)})', "", whole)
            next(csv.reader([unpadded], self._dialect, strict=True))
            even = len({x.count(sep) for x in taken}) == 1
            if not (sep == "\t" and even and any(sep in x for x in cells)):
                lines.rewritten[i], self.most_cells[i] = whole, len(cells)
                self.leave_out(range(i + 1, i + len(taken)), CONTINUING)
                return
        if sep != "\t":  # between tabs, quotes are often plain text
            self.doubt(i, "a quote is opened and not closed, or a cell is too long.")
        lines.rewritten[i] = sep.join('"' + x.replace('"', '""') + '"' for x in lines[i].split(sep))


def _some_lines(lines: list[int]) -> str:
    if len(lines) > 2 and lines[-1] - lines[0] == len(lines) - 1:
        return f"lines {lines[0]} to {lines[-1]}"
    shown = [*lines[:3], "others"] if len(lines) > 4 else lines
    return f"line{'s' * (len(lines) > 1)} {listed(shown)}"
