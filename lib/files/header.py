"""Finding a table's shape: its separator, its header, and the titles and totals around it."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from lib.files.cells import SEPARATORS, Row, Sheet, split
from lib.files.numbers import is_number
from lib.files.text import FileError
from lib.numerals import counted, listed

UNIT = re.compile(r"(\([^\d()]*\)|\[[^\d\[\]]*\]|[-–])?")
TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt):?", re.IGNORECASE)


def table_separator(text: str, name: str) -> str:
    """The separator that gives the most rows one and the same width."""
    sample, agreement = text[:200_000], {}
    for sep in "\t;|,":
        rows: list[Row] = []
        with suppress(
            FileError
        ):  # a quote may be cut short by the sample, or by the wrong separator
            rows.extend(islice(split(sample, sep, name), 200))
        lines = sample.split("\n")
        widths = Counter(len(row.cells) + _trailing(lines[row.line - 1], sep) for row in rows)
        agreement[sep] = max((n for width, n in widths.items() if width > 1), default=0)
        if sum(n for width, n in widths.items() if width > 1) < len(rows) / 3:
            agreement[sep] = 0
    best = [sep for sep, n in agreement.items() if n and n >= 0.9 * max(agreement.values())]
    if (
        len(best) > 1
        and "," in best
        and not re.search(
            r"\D,|,\D", re.sub(r'"[^"]*"', "", sample.partition("\n")[2]).replace(", ", "")
        )
    ):
        best.remove(",")  # every comma is inside a number or a phrase
    best = [sep for sep in best if agreement[sep] == max(map(agreement.__getitem__, best))]
    if len(best) > 1:
        raise FileError(
            f"{name}: {listed(SEPARATORS[sep] for sep in best)} each split its rows evenly. "
            f"Choose one with sep=."
        )
    return best[0] if best else "\t"


def _trailing(line: str, sep: str) -> int:
    """The empty cells at the end of a line."""
    return line[len(line.rstrip(f"{sep} ")) :].count(sep)


def header_and_body(sheet: Sheet, header: int | None) -> tuple[dict[int, str], list[Row]]:
    """The name at each position that is in use, and the rows of data."""
    at = _find_header(sheet) if header is None else -1
    if header:
        at = next((i for i, row in enumerate(sheet.rows) if row.line == header), -1)
        if at < 0:
            raise sheet.error(None, f"header={header} names a line that is empty or not there.")
    top = sheet.rows[at].cells if at >= 0 else []
    if at > 0:
        sheet.notes.append(f"{counted(at, 'line')} above the header left out")
    rows = [row for row in sheet.rows[at + 1 :] if row.cells != top]
    if top and rows and all(UNIT.fullmatch(cell) for cell in rows[0].cells):
        sheet.notes.append(f"the units on line {rows.pop(0).line} left out")
    kept = len(rows)
    while kept > 1 and _is_footer(rows[kept - 1], rows[kept - 2], len(top)):
        kept -= 1
    if kept < len(rows):
        sheet.notes.append(
            f"{counted(len(rows) - kept, 'line')} of totals or notes left out, from line {rows[kept].line}"
        )
    rows = rows[:kept]
    if not rows:
        raise sheet.error(None, "there is a header, but no rows under it.")
    for row in rows:
        if top and len(row.cells) > len(top):
            raise sheet.error(
                row,
                f"there are {len(row.cells)} cells, and the header on line "
                f"{sheet.rows[at].line} has {len(top)}. "
                "A cell that holds the separator needs quotes; or settle it with sep= or header=.",
            )
    if sheet.sep and (short := sum(len(row.cells) < len(top) for row in rows)):
        sheet.notes.append(f"{counted(short, 'row')} with nothing in the last column")
    used = {j for row in rows for j, cell in enumerate(row.cells) if cell} | {
        j for j, x in enumerate(top) if x
    }
    names = {
        j: " ".join(top[j].split()) if top and top[j] else f"column {j + 1}" for j in sorted(used)
    }
    if twice := [name for name, n in Counter(names.values()).items() if n > 1]:
        raise sheet.error(
            sheet.rows[at],
            f"the header names {twice} twice. Rename one, or give the right line with header=.",
        )
    return names, rows


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _is_footer(row: Row, above: Row, width: int) -> bool:
    first = next(cell for cell in row.cells if cell)
    if TOTAL.fullmatch(first):
        return True
    alone = _filled(row) == 1 and width > 1 and not is_number(first)
    return alone and (
        row.line > above.line + 1 or first.startswith("#") or (width > 2 and " " in first)
    )


def _find_header(sheet: Sheet) -> int:
    """The first row that is as full as the data. Those above it are a title."""
    rows = sheet.rows[:200]
    body = rows[len(rows) // 2 :]
    width = Counter(map(_filled, body)).most_common(1)[0][0]
    numeric = [
        j
        for j in range(max(len(row.cells) for row in body))
        if sum(is_number(row.cells[j]) for row in body if j < len(row.cells)) > len(body) / 2
    ]

    def has_numbers(row: Row) -> bool:
        return any(is_number(row.cells[j]) for j in numeric if j < len(row.cells))

    def is_full(row: Row) -> bool:
        return _filled(row) + (not row.cells[0]) >= width and (_filled(row) > 1 or width == 1)

    full = [
        i for i, row in enumerate(rows) if is_full(row) and not row.cells[0].startswith("# ")
    ] or [0]
    at = full[0]
    # A title may itself be as wide as a narrow table. An empty line then sets it apart.
    for later in full[1:4]:
        if numeric and rows[later].line > rows[later - 1].line + 1 and not has_numbers(rows[later]):
            at = later
    if has_numbers(rows[at]) and at > 0 and _filled(rows[at - 1]) > max(1, width / 2):
        at -= 1  # a header with a name left blank
    if has_numbers(rows[at]) and len(sheet.rows) > 1:
        raise sheet.error(
            rows[at],
            f"this should name the columns, but holds numbers: {rows[at].cells[:6]}. If it is the header, "
            f"pass header={rows[at].line}; if the file has none, header=0.",
        )
    if (
        not numeric
        and at > 0
        and _filled(rows[at - 1]) > max(1, width / 2)
        and rows[at].line == rows[at - 1].line + 1
    ):
        raise sheet.error(
            rows[at - 1],
            "this may be a title, or a header with a blank. Give the header's line with header=.",
        )
    return at
