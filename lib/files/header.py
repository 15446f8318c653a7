"""Finding a table's shape: its separator, its header, and the titles and totals around it."""

import re
from collections import Counter
from itertools import islice, takewhile
from numbers import Integral

from lib.files.numbers import is_number
from lib.files.sheet import HEAD, SEPARATORS, Row, Sheet
from lib.numerals import listed, shortened

UNIT = re.compile(r"(\([^\d()]*\)|\[[^\d\[\]]*\]|[-–$€£%])?")
TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt):?", re.IGNORECASE)
TITLE_LINES = 8


def sample(sheet: Sheet) -> list[str]:
    """The first lines that hold something, with an empty quote for whatever is quoted."""
    text = "\n".join(sheet.lines[i] for i in islice(sheet.kept(), HEAD))
    text = re.sub(r'(?<![^\n,;\t| ])"(?:[^"]|"")*+"(?![^\n,;\t| ])', '""', text)
    return [line.strip(" ") for line in text.split("\n") if line.strip()] or [""]


def marked_separator(sheet: Sheet, lines: list[str], least: float = 0) -> str:
    """The one, other than a space, that is in more than the `least` share of the lines, or ""."""
    data = lines[min(TITLE_LINES, len(lines) // 4) :]  # a title may hold anything
    share = {sep: sum(sep in line for line in data) / len(data) for sep in "\t;|,"}
    used = [sep for sep, x in share.items() if x > least and x >= max(share.values()) / 4]
    # Of several, it is the one that gives most rows the same width.
    alike = {sep: max(Counter(x.count(sep) for x in lines if sep in x).values()) for sep in used}
    even = [sep for sep in used if alike[sep] >= 0.6 * len(lines)]
    if len(even) > 1 and not re.search(r"\D,(?! )|,[^\d ]", "\n".join(data[1:])):
        even = [sep for sep in even if sep != ","]  # every comma is inside a number or a phrase
    best = [sep for sep in even if alike[sep] == max(map(alike.__getitem__, even))] or used
    if len(best) > 1:
        cause = f"its lines hold {listed(SEPARATORS[sep] for sep in best)}."
        sheet.doubt(0, cause, "sep", "Say which one separates the cells with sep=.")
    return max(best, key=share.__getitem__, default="")


def table_separator(sheet: Sheet) -> str:
    lines = sample(sheet)
    if sep := marked_separator(sheet, lines, 0.3):
        return sep
    # In one column of phrases, spaces make no even columns of numbers or of quotes.
    first, *rest = map(str.split, lines)
    even = sum(len(cells) == len(rest[-1]) > 1 for cells in rest) >= 0.9 * len(rest)
    typed = (all(x == '""' or is_number(x) for x in xs) for xs in zip(*rest, strict=False))
    return " " if first[1:] and even and any(typed) else "\t"


def header_of(sheet: Sheet, header: int) -> Row:
    """The row that names the columns. With none, it is an empty row on line 0."""
    if isinstance(header, bool) or not isinstance(header, Integral) or header < 0:
        cause = f"the header's line must be a whole number, or 0 if there is none, not {header!r}."
        raise sheet.error(0, cause, "header")
    sheet.used["header"] = header
    if header == 0:
        return Row(0, [])
    if header > sheet.lines.count or header in sheet.left_out:
        raise sheet.error(header, "this is empty or not there, so it is no header.", "header")
    top = Row(header, sheet.cells(header))
    sheet.leave_out(range(1, header), "above the header")
    sheet.leave_out([header], "header")
    # To split every line would be slow, so a pattern picks out those that may repeat it.
    words = re.findall(f'[^" {re.escape(sheet.sep)}]+', sheet.lines[header].partition("\n")[0])
    pattern = f'[" {re.escape(sheet.sep)}]*+'.join(map(re.escape, words[:20]))
    alike = sheet.rows(sheet.lines.matching(pattern) if words else ())
    repeats = [row.line for row in alike if row.cells == top.cells]
    sheet.leave_out(repeats, "repeating the header")
    sheet.leave_out(
        [x.line for x in sheet.first(1) if all(map(UNIT.fullmatch, x.cells))], "of units"
    )
    if not any(sheet.kept()):
        raise sheet.error(header, "there is a header, but no rows under it.", "header")
    return Row(header, ["row name", *top.cells]) if _lacks_row_name(sheet, top) else top


def _lacks_row_name(sheet: Sheet, top: Row) -> bool:
    """R writes a name before each row, and nothing above those names."""
    below = [row for row in sheet.head if row.line > top.line]
    by_r = sheet.used.get("sep") in ("\t", " ") or sheet.text.startswith('"')
    longer = sum(len(row.cells) == len(top.cells) + 1 for row in below) > 0.9 * len(below)
    return by_r and longer and len({row.cell(0) for row in below}) == len(below)


def trim(sheet: Sheet, top: Row) -> int:
    """Leave out closing totals and notes, and rows that are too long. Give the table's width."""
    upward = (
        i for i in range(sheet.lines.count, next(sheet.kept()), -1) if i not in sheet.left_out
    )
    footer = takewhile(lambda row: _is_footer(sheet, row, len(top.cells)), sheet.rows(upward))
    sheet.leave_out([row.line for row in footer], "of totals or notes")
    heading = sheet.lines[top.line] if top.line else ""  # its last columns may have no name
    width = len(top.cells) + len(heading) - len(heading.rstrip(sheet.sep))
    width = width or max(len(row.cells) for row in sheet.head)
    crowded = (sheet.most_cells > width).nonzero()[0].tolist()
    rows = sheet.rows(i for i in crowded if i not in sheet.left_out)
    long = {row.line: len(row.cells) for row in rows if len(row.cells) > width}
    if not long or not top.cells:
        return max([width, *long.values()])
    cause = f"there are {long[min(long)]} cells, and the header on line {top.line} has {width}. "
    cause += "A cell that holds the separator needs quotes."
    setting, advice = "sep" if sheet.text else "header", "Or settle it with sep= or header=."
    sheet.doubt(min(long), cause, setting, advice)
    sheet.leave_out(long, "with too many cells")
    if not any(sheet.kept()):
        raise sheet.error(min(long), cause, setting, advice)
    return width


def _is_footer(sheet: Sheet, row: Row, width: int) -> bool:
    first, apart = next(filter(None, row.cells), ""), sheet.left_out.get(row.line - 1) == "empty"
    alone = _filled(row) == 1 and width > 1 and not is_number(first)
    note = alone and (apart or first.startswith("#") or (width > 2 and " " in first))
    return note or bool(TOTAL.fullmatch(first))


def column_names(sheet: Sheet, top: Row, filled: set[int], repeats: bool = False) -> dict[int, str]:
    """The name at each position that has a name or is `filled`."""
    positions: dict[str, int] = {}
    for j in sorted(filled | {j for j, cell in enumerate(top.cells) if cell}):
        name = name_at(top, j)
        while name in positions:
            if not repeats:
                advice = "Rename one, or give the right line with header=."
                sheet.doubt(top.line, f"the header names {name!r} twice.", "header", advice)
            name = f"{name} (column {j + 1})"
        positions[name] = j
    return {j: name for name, j in positions.items()}


def name_at(top: Row, j: int) -> str:
    return " ".join(top.cell(j).split()) or f"column {j + 1}"


def quoted(row: Row) -> str:
    return f"“{shortened(', '.join(row.cells))}”"


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def table_header(sheet: Sheet) -> int:
    """The line of the first row that is as full as the data. Those above it are a title."""
    rows = sheet.head[:200]
    data = rows[len(rows) // 2 :]
    width = Counter(map(_filled, data)).most_common(1)[0][0]
    numbers = Counter(j for row in data for j, x in enumerate(row.cells) if x and is_number(x))
    numeric = [j for j, n in numbers.items() if n > len(data) / 2]

    def has_numbers(row: Row) -> bool:
        return any(is_number(row.cell(j)) for j in numeric)

    def is_full(row: Row) -> bool:
        return _filled(row) + (not row.cell(0)) >= width and (_filled(row) > 1 or width == 1)

    if not has_numbers(rows[0]) and _lacks_row_name(sheet, rows[0]):
        return rows[0].line
    full = [i for i, row in enumerate(rows) if is_full(row) and not row.cell(0).startswith("# ")]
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
        cause = f"this should name the columns, but holds {holds}: {quoted(top)}."
        advice = f"If it is the header, pass header={top.line}; if the file has none, header=0."
        sheet.doubt(top.line, cause, "header", advice)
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
