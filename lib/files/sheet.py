"""A file while it is read: its rows, each choice that was made, and the fate of every line."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from lib.files.rows import Row, arff_rows, split, workbook_rows
from lib.files.text import FileError, Source, decode, name_of, read_bytes, too_large
from lib.numerals import counted, listed

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
GAPS = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?"})
HEAD = 500  # the rows from which the shape of a file is guessed
MOST_LINES, MOST_LINES_PER_MB = 2_000_000, 40_000  # the larger of the two holds
ARFF = re.compile(r"(?i)(?:\s*+%.*+)*+\s*+@relation\s")
NOT_DATA = re.compile(r'(?m)\A"?sep=(.)"?[ ;,\t]*$|^```\w* *$')  # Excel's hint; a chat's fences


class Sheet:
    """Where the file could mean two things, a `strict` sheet raises a FileError.

    Any other goes on with the likelier meaning and keeps the error in `doubts`, for a form to show.
    """

    def __init__(self, source: Source, max_mb: float, strict: bool = True) -> None:
        self.source, self.name, self.max_mb, self.strict = source, name_of(source), max_mb, strict
        self.used: dict[str, Any] = {}  # setting -> its value, whether given or guessed
        self.sheets: list[str] = []  # of a workbook
        self.text = ""  # of a file of separated cells
        self.length = 0  # of that text, in lines
        self.head: list[Row] = []
        self.widths: dict[int, int] = {}  # of the first lines, with any empty cells at the end
        self.left_out: dict[int, str] = {}  # line -> reason
        self.notes: list[str] = []
        self.doubts: list[FileError] = []
        self.declares_header = False
        self._stored: list[Row] = []

    def open(
        self,
        find_separator: Callable[["Sheet"], str],
        sep: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> None:
        data = read_bytes(self.source, self.max_mb)
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise FileError(
                f"{self.name} is an old or password-protected workbook. Save it as .xlsx or CSV."
            )
        if data.startswith(b"PK\x03\x04"):
            self._refuse("a workbook", sep=sep, encoding=encoding)
            self._open_workbook(data, sheet)
        else:
            self._refuse("plain text", sheet=sheet)
            self.used["encoding"] = encoding  # so that a form offers its menu if this fails
            text, self.used["encoding"] = decode(data, self.name, encoding)
            self._open_text(text if text.endswith("\n") else text + "\n", sep, find_separator)
            self.notes.append(f"in {self.used['encoding']}")
        self.head = list(islice(self.rows(), HEAD))
        if not self.head:
            raise FileError(f"{self.name} is empty.")

    def rows(self) -> Iterator[Row]:
        """Those that hold something, with no empty cell at the end."""
        for row in split(self.text, self.used["sep"]) if self.text else self._stored:
            line, cells, span = row
            if span == 0 and self.used["sep"] != "\t":  # between tabs, quotes are often plain text
                self.doubt(line, "a quote is opened and not closed, or a cell is too long.")
            if span > 1:
                self.leave_out(range(line + 1, line + span), "continuing a cell")
            if line <= HEAD:
                self.widths[line] = len(cells)
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield row
            else:
                self.left_out.setdefault(line, "empty")

    def leave_out(self, lines: Iterable[int], reason: str) -> None:
        self.left_out.update(dict.fromkeys(lines, reason))

    def error(self, line: int, cause: str, setting: str = "", advice: str = "") -> FileError:
        return FileError(f"{self.name}{f', line {line}' * bool(line)}: {cause}", setting, advice)

    def doubt(self, line: int, cause: str, setting: str = "", advice: str = "") -> None:
        if self.strict:
            raise self.error(line, cause, setting, advice)
        if all(setting != known.setting for known in self.doubts):
            self.doubts.append(self.error(line, cause, setting, advice))

    def note_lookalikes(self, names: Collection[str]) -> None:
        """Names are kept as typed, so say when two differ only in their capitals."""
        if len(set(map(str.casefold, names))) == len(names):
            return
        first: dict[str, str] = {}
        for name in sorted(set(names) - GAPS):
            if (other := first.setdefault(name.casefold(), name)) != name:
                note = f"{other!r} and {name!r} differ only in capitals, and are kept apart"
                self.notes.append(note)
                if self.strict:
                    warnings.warn(f"{self.name}: {note}.", stacklevel=5)
                return

    def account(self, kept: int) -> dict[str, int]:
        """The number of lines with each fate."""
        return {"kept": kept, **Counter(why for _, why in sorted(self.left_out.items()))}

    def describe(self, size: str, kept: int) -> str:
        lines: dict[str, list[int]] = {}
        for line, why in sorted(self.left_out.items()):
            lines.setdefault(why, []).append(line)
        gone = "; ".join(f"{len(x):,} {why} ({_some_lines(x)})" for why, x in lines.items())
        return (
            f"{self.name}: {'; '.join([size, *self.notes])}. Kept {kept:,} of "
            f"{counted(kept + len(self.left_out), 'line')}.{f' The rest: {gone}.' * bool(gone)}"
        )

    def _refuse(self, kind: str, **settings: str | None) -> None:
        for name, value in settings.items():
            if value is not None:
                what = {"sep": "separator"}.get(name, name)
                raise self.error(
                    0, f"this is {kind}, and has no {what}.", "", f"Leave out {name}=."
                )

    def _open_workbook(self, data: bytes, sheet: str | None) -> None:
        pages = workbook_rows(data, self.name, sheet, self.max_mb)
        self.sheets, filled = list(pages), [title for title, rows in pages.items() if rows]
        self.used["sheet"] = title = max(filled, key=lambda x: len(pages[x]), default=sheet)
        advice = "Name one that has data with sheet=."
        if sheet is not None and not filled:
            raise self.error(0, f"{sheet!r} is empty or not among {self.sheets}.", "sheet", advice)
        if len(filled) > 1:
            self.doubt(0, f"the sheets {listed(map(repr, filled))} hold data.", "sheet", advice)
        self._stored = pages.get(title or "", [])
        self.notes.append(f"the sheet {title!r}")

    def _open_text(self, text: str, sep: str | None, find: Callable[["Sheet"], str]) -> None:
        self.length = text.count("\n")
        if self.length > (most := max(MOST_LINES, MOST_LINES_PER_MB * self.max_mb)):
            raise too_large(self.name, f"{most:,.0f} lines")
        start = text[:1000].lstrip().lower()
        if start.startswith(("<!doctype", "<html", "<?xml", "%pdf")):
            raise FileError(
                f"{self.name} is a web page or a document, not a table. Save it as CSV."
            )
        if ARFF.match(text):
            self._refuse("an ARFF file", sep=None if sep == "," else sep)
            self._stored, self.declares_header = list(arff_rows(text, self.name)), True
            self.leave_out((x.line for x in self._stored if not x.cells), "of ARFF with no data")
            return
        if start.startswith(("sep=", '"sep=', "```")):
            for found in islice(NOT_DATA.finditer(text), 2):
                self.leave_out([text.count("\n", 0, found.start()) + 1], "of markup")
                sep = sep or found[1]
            text = NOT_DATA.sub("", text, 2)
        self.text = text
        sep = {"tab": "\t", "\\t": "\t", "space": " "}.get(sep or "", sep)
        self.used["sep"] = sep = find(self) if sep is None else sep
        if len(sep) != 1 or sep in '"\n\r':
            raise FileError(
                f'The separator must be one character, such as ";", not {sep!r}.', "sep"
            )
        self.notes.append(f"separated by {SEPARATORS.get(sep, repr(sep))}")

    @property
    def sample(self) -> str:
        """The first whole lines of the text."""
        return self.text[: self.text.find("\n", 50_000) + 1 or None]


def _some_lines(lines: list[int]) -> str:
    if len(lines) > 2 and lines[-1] - lines[0] == len(lines) - 1:
        return f"lines {lines[0]} to {lines[-1]}"
    shown = [*lines[:3], "others"] if len(lines) > 4 else lines
    return f"line{'s' * (len(lines) > 1)} {listed(shown)}"
