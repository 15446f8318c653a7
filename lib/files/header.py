"""Finding a table's shape: its separator, its header, and the titles and totals around it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from numbers import Integral

from lib.files.numbers import is_number
from lib.files.rows import Row, split
from lib.files.sheet import SEPARATORS, Sheet
from lib.numerals import listed

UNIT = re.compile(r"(\([^\d()]*\)|\[[^\d\[\]]*\]|[-–$€£%])?")
TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt):?", re.IGNORECASE)


def table_separator(sheet: Sheet) -> str:
    """The separator that gives the most rows one and the same width."""
    sample, agreement = sheet.sample, {}
    for sep in "\t;|,":
        widths = Counter(len(cells) for cells in _first_rows(sample, sep))
        several = [n for width, n in widths.items() if width > 1]
        agreement[sep] = max(several) if sum(several) >= max(1, widths.total() / 3) else 0
    best = [sep for sep, n in agreement.items() if n and n >= 0.9 * max(agreement.values())]
    body = re.sub(r'"[^"]*"', "", sample.partition("\n")[2]).replace(", ", "")
    if len(best) > 1 and "," in best and not re.search(r"\D,|,\D", body):
        best.remove(",")  # every comma is inside a number or a phrase
    best = [sep for sep in best if agreement[sep] == max(map(agreement.__getitem__, best))]
    if len(best) > 1:
        cause = f"{listed(SEPARATORS[sep] for sep in best)} each split its rows evenly."
        sheet.doubt(0, cause, "sep", "Choose one with sep=.")
    return best[0] if best else " " if _is_spaced(sample) else "\t"


def _first_rows(sample: str, sep: str) -> list[list[str]]:
    return list(islice((row.cells for row in split(sample, sep) if any(row.cells)), 200))


def _is_spaced(sample: str) -> bool:
    """Whether spaces make columns. In one column of phrases they make none of numbers or quotes."""
    first, *rest = _first_rows(sample, " ") or [[]]
    quoted, width = '" "' in sample, len(rest[-1]) if rest else 0
    even = sum(len(cells) == width for cells in rest) >= 0.9 * len(rest)
    numbers = any(all(map(is_number, column)) for column in zip(*rest, strict=False))
    return width > 1 and even and (quoted or (numbers and len(first) > 1))


def header_of(sheet: Sheet, header: int | None) -> Row:
    """The row that names the columns. With none, it is an empty row on line 0."""
    if header is None:
        header = sheet.head[0].line if sheet.declares_header else _guess_header(sheet)
    elif isinstance(header, bool) or not isinstance(header, Integral) or header < 0:
        cause = f"the header's line must be a whole number, or 0 if there is none, not {header!r}."
        raise sheet.error(0, cause, "header")
    sheet.used["header"] = header
    if header == 0:
        return Row(0, [])
    top = next((row for row in sheet.rows() if row.line >= header), None)
    if top is None or top.line != header:
        raise sheet.error(header, "this is empty or not there, so it is no header.", "header")
    return top


def with_row_names(sheet: Sheet, top: Row) -> Row:
    """R writes a name before each row, and nothing above those names."""
    below = [row for row in sheet.head if row.line > top.line]
    by_r = sheet.used.get("sep") in ("\t", " ") or sheet.text.startswith('"')
    longer = sum(len(row.cells) == len(top.cells) + 1 for row in below) > 0.9 * len(below)
    if top.cells and by_r and longer and len({row.cells[0] for row in below}) == len(below):
        return top._replace(cells=["row name", *top.cells])
    return top


def under(sheet: Sheet, top: Row, rows: Iterable[Row]) -> list[Row]:
    """The rows below the header, but for any that repeat it."""
    kept = []
    for row in rows:
        if row.line <= top.line:
            sheet.left_out[row.line] = "header" if row.line == top.line else "above the header"
        elif row.cells == top.cells:
            sheet.left_out[row.line] = "repeating the header"
        else:
            kept.append(row)
    return kept


def body(sheet: Sheet, top: Row) -> list[Row]:
    """The rows of data in a table."""
    rows, width = under(sheet, top, sheet.rows()), len(top.cells)
    if width and rows and is_units(rows[0]):
        sheet.left_out[rows.pop(0).line] = "of units"
    while len(rows) > 1 and is_footer(
        rows[-1], sheet.left_out.get(rows[-1].line - 1) == "empty", width
    ):
        sheet.left_out[rows.pop().line] = "of totals or notes"
    width = max(width, sheet.widths.get(top.line, 0))  # the last columns may have no name
    if width and (long := [row for row in rows if len(row.cells) > width]):
        sheet.doubt(
            long[0].line,
            f"there are {len(long[0].cells)} cells, and the header on line {top.line} has {width}. "
            "A cell that holds the separator needs quotes.",
            "sep" if sheet.text else "header",
            "Or settle it with sep= or header=.",
        )
        sheet.leave_out((row.line for row in long), "with too many cells")
        rows = [row for row in rows if len(row.cells) <= width]
    if not rows:
        raise sheet.error(0, "there is a header, but no rows under it.", "header")
    return rows


def column_names(
    sheet: Sheet, top: Row, filled: Iterable[int], may_repeat: bool = False
) -> dict[int, str]:
    """The name at each position that has a name or is `filled`."""
    names: dict[int, str] = {}
    taken: set[str] = set()
    for j in sorted({*filled, *(j for j, cell in enumerate(top.cells) if cell)}):
        name = " ".join(top.cell(j).split()) or f"column {j + 1}"
        while name in taken:
            if not may_repeat:
                advice = "Rename one, or give the right line with header=."
                sheet.doubt(top.line, f"the header names {name!r} twice.", "header", advice)
            name = f"{name} (column {j + 1})"
        names[j] = name
        taken.add(name)
    return names


def is_units(row: Row) -> bool:
    return all(UNIT.fullmatch(cell) for cell in row.cells)


def is_footer(row: Row, apart: bool, width: int) -> bool:
    """Whether a last row is a total or a note. It is `apart` if an empty line comes before it."""
    first = next(cell for cell in row.cells if cell)
    alone = _filled(row) == 1 and width > 1 and not is_number(first)
    return bool(TOTAL.fullmatch(first)) or (
        alone and (apart or first.startswith("#") or (width > 2 and " " in first))
    )


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _guess_header(sheet: Sheet) -> int:
    """The line of the first row that is as full as the data. Those above it are a title."""
    rows = sheet.head[:200]
    data = rows[len(rows) // 2 :]
    width = Counter(map(_filled, data)).most_common(1)[0][0]
    numbers = Counter(j for row in data for j, x in enumerate(row.cells) if x and is_number(x))
    numeric = [j for j, n in numbers.items() if n > len(data) / 2]

    def has_numbers(row: Row) -> bool:
        return any(is_number(row.cell(j)) for j in numeric)

    def is_full(row: Row) -> bool:
        return _filled(row) + (not row.cells[0]) >= width and (_filled(row) > 1 or width == 1)

    if not has_numbers(rows[0]) and with_row_names(sheet, rows[0]) != rows[0]:
        return rows[0].line
    full = [i for i, row in enumerate(rows) if is_full(row) and not row.cells[0].startswith("# ")]
    at = full[0] if full else 0
    # A title may itself be as wide as a narrow table. An empty line then sets it apart.
    for later in full[1:4]:
        if numeric and rows[later].line > rows[later - 1].line + 1 and not has_numbers(rows[later]):
            at = later
    nearly_full = at > 0 and _filled(rows[at - 1]) > max(1, width / 2)
    if nearly_full and has_numbers(rows[at]):
        at -= 1  # a header with a name left blank
    elif nearly_full and not numeric and rows[at].line == rows[at - 1].line + 1:
        cause = "this may be a title, or a header with a blank."
        sheet.doubt(rows[at - 1].line, cause, "header", "Give the header's line with header=.")
    top, below = rows[at], rows[at + 1 :]
    if below and (has_numbers(top) or (not numeric and _recurs(top, below))):
        holds = "numbers" if numeric else "values that come again below"
        sheet.doubt(
            top.line,
            f"this should name the columns, but holds {holds}: {top.quoted}.",
            "header",
            f"If it is the header, pass header={top.line}; if the file has none, header=0.",
        )
        return 0
    return top.line


def _recurs(top: Row, below: list[Row]) -> bool:
    """Whether a row of words looks like the data under it, in nearly every column."""
    others = [row for row in below if row.cells != top.cells]
    if len(below) - len(others) > max(1, len(below) / 5):
        return True
    columns = [(x, [row.cell(j) for row in others]) for j, x in enumerate(top.cells) if x]

    def fits(cell: str, column: list[str]) -> bool:
        """Where values seldom repeat, a phrase is like phrases, and a code like codes."""
        forms = [(" " in x, any(map(str.isdigit, x))) for x in (cell, *column)]
        varied = len(set(column)) > len(column) / 2
        return cell in column or (varied and any(forms[0]) and forms[0] in forms[1:])

    met = sum(cell in column for cell, column in columns)
    return met > len(columns) / 2 or (met > 0 and all(fits(*pair) for pair in columns))
