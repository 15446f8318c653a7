"""Guesses about a file of baskets: its separator, layout and header, and each column's role."""

import re
from collections import Counter
from itertools import chain, groupby

from lib.baskets.coding import BASKET_NAME
from lib.files.header import TOTAL
from lib.files.numbers import is_number, number
from lib.files.rows import Row
from lib.files.sheet import GAPS, HEAD, SEPARATORS, Sheet
from lib.numerals import listed

BASKET, ITEM, LEFT_OUT = ROLES = ("basket", "item", "left out")
ITEM_NAME = re.compile(
    r"(?i)(item|product|article|sku|goods|description|stock ?code)s?[ _.-]?"
    r"(name|id|description|list|category|bought|purchased)?"
)
NUMBERED_NAME = re.compile(r"(?i)(?:item|product|v|x|col|column)[ _.]?\(?(\d+)\)?")
WHO = r"(customer|client|user|member|shopper)[ _.-]?(id|no|nr|number|name)?|name|index|row|no|nr|unnamed: 0"
OTHER_NAME = re.compile(rf"(?i)({WHO}|date|time|count|item\(s\))\.?")
BRACKETED = re.compile(r"\[.*\],?|\{.*\},?|\(.*,.*\),?", re.DOTALL)
YES = {"true", "yes", "y", "t", "x", "✓", "wahr", "vrai", "ja", "oui"}
NO = {"", "false", "no", "n", "f", "-", "falsch", "faux", "nein", "non", *map(str.lower, GAPS)}
TICKS = {"", "0", "1", "true", "false", "yes", "no", "x", "✓"}
TITLE_LINES = 8


def basket_separator(sheet: Sheet) -> str:
    quoted, sample = re.compile(r'"[^"]*"'), sheet.sample
    lines = [line.strip(" ") for line in quoted.sub("q", sample).split("\n") if line.strip()]
    lines = lines[min(TITLE_LINES, len(lines) // 4) :] or [""]  # a title may hold anything
    if sum(bool(re.fullmatch(r"\[.*\],?|\{.*\},?", x)) for x in lines) > len(lines) / 2:
        return "\t"  # each line is one list
    share = {sep: sum(sep in line for line in lines) / len(lines) for sep in "\t;,|"}
    used = [sep for sep, x in share.items() if x and x >= max(share.values()) / 4]
    even = [sep for sep in used if sep != "," and len({line.count(sep) for line in lines}) == 1]
    if used := even or used:  # such as a table with semicolons, whose cells hold commas
        if len(used) > 1:
            cause = f"its lines hold {listed(SEPARATORS[x] for x in used)}."
            sheet.doubt(0, cause, "sep", "Say which one separates items with sep=.")
        return max(used, key=share.__getitem__)
    spaced = [line.strip() for line in lines if " " in line.strip()]
    if not spaced or any(re.search("[,;]", cell) for cell in quoted.findall(sample)):
        return next((sep for sep in "\t;|" if sep in quoted.sub("", sample)), ",")
    words = Counter(chain.from_iterable(map(str.split, set(lines))))
    recurring = sum(n for n in words.values() if n > 1) / words.total()
    if all(map(str.isdigit, words)) or (recurring > 0.6 and len(spaced) > len(lines) / 2):
        return " "
    advice = 'Pass sep=" " for several, or sep="," for one.'
    sheet.doubt(0, f"{spaced[0][:60]!r} may be one item or several.", "sep", advice)
    return " " if len(spaced) > len(lines) / 2 else ","


def flag(cell: str) -> bool | None:
    """Whether a one-hot cell says that the item is there, or None if it is no such cell."""
    if cell.lower() in YES or cell.lower() in NO:
        return cell.lower() in YES
    value = number(cell.replace(",", "."), ".")
    return None if value is None or value < 0 else value > 0


def guess_header(sheet: Sheet, named: set[str], has_one: bool) -> int:
    """The header's line, or 0. `named` are columns that were asked for."""
    rows = sheet.head
    if sheet.declares_header:
        return rows[0].line
    if named:
        if line := next((row.line for row in rows[:20] if named <= set(row.cells)), 0):
            return line
        if all(re.fullmatch(r"column \d+", name) for name in named):
            return 0
    for i, row in enumerate(rows[:TITLE_LINES]):
        below = [other for other in rows[i + 1 :] if other.cells != row.cells]
        ids, items = (any(map(x.fullmatch, row.cells)) for x in (BASKET_NAME, ITEM_NAME))
        if not below:
            if items:
                return row.line
            break
        if _is_one_hot(row, below) or (ids and items) or _counts_columns(row, below):
            return row.line
        names = [x for x in row.cells if x and not BASKET_NAME.fullmatch(x)]
        if _never_recurs(row, rows[:i] + below):
            if all(map(ITEM_NAME.fullmatch, names)) or _numbered(row) or _list_column(row, below):
                return row.line
            heads_codes = _is_long(below) and not re.search(r"\d", row.cells[0])
            if len(row.cells) > 1 and (ids or items or heads_codes):
                return row.line if has_one or named else _unclear(sheet, row)
    first = next((row for row in rows if len(row.cells) == len(rows[-1].cells)), rows[0])
    return first.line if has_one or named else 0


def guess_layout(top: Row, rows: list[Row]) -> str:
    if not top.cells:
        if {x for row in rows for x in row.cells} == {"0", "1"} and len(rows[0].cells) > 2:
            return "onehot"
        width = 2 if _shape(rows, 0) else 1  # a list may follow its basket's number
        wider = sum(len(row.cells) > width for row in rows)
        lasts = [x.cells[-1] for x in rows]
        if wider <= 3 * (len(rows) > TITLE_LINES) and _holds_lists(lasts):
            return "list"
        return "long" if _is_long(rows) else "lines"
    ids, items = (any(map(x.fullmatch, top.cells)) for x in (BASKET_NAME, ITEM_NAME))
    if _is_one_hot(top, rows):
        return "onehot"
    if _list_column(top, rows):
        return "list"
    if _numbered(top) or _counts_columns(top, rows):
        return "lines"
    coded = bool(_shape(rows, 0)) and not _all_differ(rows, 0)
    if (items and (ids or coded)) or _is_long(rows) or (coded and len(top.cells) == 2):
        return "long"
    if len(top.cells) <= 2 and _holds_lists([row.cell(len(top.cells) - 1) for row in rows]):
        return "list"
    even = sum(len(row.cells) == len(top.cells) > 1 for row in rows) > 0.9 * len(rows)
    return "attributes" if even and not ids and not items else "lines"


def guess_roles(layout: str, top: Row, names: dict[int, str], every: list[Row]) -> dict[int, str]:
    rows = every[:HEAD]
    ids = [j for j, name in names.items() if BASKET_NAME.fullmatch(name)]
    others = [j for j, name in names.items() if OTHER_NAME.fullmatch(name)]
    if layout in ("long", "list"):
        items = [j for j, name in names.items() if ITEM_NAME.fullmatch(name)]
        rest = [j for j in names if j not in ids + others] or list(names)
        worded = [j for j in rest if not _shape(rows, j)] or rest[::-1]
        item = (items or (worded[::-1] if layout == "list" else worded))[0]
        if layout == "long":  # with no basket's number, a customer on one day is a basket
            ids = ids[:1] or [j for j in others if j != item] or [j for j in names if j != item][:1]
        items = [item]
    else:
        if layout == "onehot":
            ids = [j for j in ids if j == min(names) or not _is_ticked(rows, j)]
            others = [j for j in others if not _is_ticked(rows, j)]  # dates may be for sale
            others += [j for j in names if _is_no_item(top, j, rows)]
        elif layout == "attributes":
            others += [j for j in names if len(rows) > 10 and _all_differ(rows, j)]
        elif (slots := _numbered(top)) and len(slots) > 1:
            others += [j for j in names if j < slots[0] or (j > slots[-1] and top.cell(j))]
        elif not top.cells or not top.cells[0]:
            others += _leading_codes(rows)
        items = [j for j in names if j not in ids + others]
        ids = ids or [
            j for j in others if j == min(names) and re.fullmatch(WHO + "|", top.cell(j), re.I)
        ]
    ids = ids if layout == "long" else [j for j in ids[:1] if _all_differ(every, j)]
    return {j: ITEM if j in items else BASKET if j in ids else LEFT_OUT for j in names}


def without_title(sheet: Sheet, rows: list[Row], items: list[list[str]]) -> tuple[list[Row], int]:
    """The rows of a file with no known header, less a title or closing note, and a likely header."""
    seen = Counter(chain.from_iterable(map(set, items)))
    common = {x for x, n in seen.items() if x and n > 1}
    odd = [common.isdisjoint(cells) and not all(map(str.isdigit, cells)) for cells in items]

    def is_apart(i: int) -> bool:
        return rows[i + 1].line > rows[i].line + 1

    usual = next((i for i in range(len(rows[:TITLE_LINES])) if not odd[i]), 0)
    titles = [i + 1 for i in range(usual) if is_apart(i) or rows[i].cells[0].startswith("#")]
    start = max(titles, default=0)
    end = len(rows) - (len(rows) > start + 2 and odd[-1] and is_apart(len(rows) - 2))
    sheet.leave_out((row.line for row in rows[:start] + rows[end:]), "of titles or notes")
    rest = rows[start:end]
    if start < usual:
        same_width = len(rest) > 3 and len({len(cells) for cells in items[start:end]}) == 1
        if same_width or (len(rest) >= 10 and sum(odd[usual:end]) < len(rest) / 20):
            return rest, _unclear(sheet, rest[0])
    return rest, 0


def _unclear(sheet: Sheet, row: Row) -> int:
    sheet.doubt(
        row.line,
        f"{row.quoted} may be a basket, a title or a header.",
        "header",
        f'If it is a basket, pass header=0. To skip it, pass layout="lines" and header={row.line}. '
        "If each row below is one item, name the columns with basket= and item=. For items such as "
        'colour=red, pass layout="attributes".',
    )
    return row.line


def _all_differ(rows: list[Row], j: int) -> bool:
    return len({row.cell(j) for row in rows} - {""}) == len(rows)


def _never_recurs(row: Row, below: list[Row]) -> bool:
    return (set(row.cells) - {""}).isdisjoint(chain.from_iterable(x.cells for x in below))


def _holds_lists(cells: list[str]) -> bool:
    lists = [x for x in cells if re.search(r"[,;|]|^[\[{].*[\]}]$", x)]
    return len(lists) > len(cells) / 4


def _list_column(top: Row, rows: list[Row]) -> bool:
    """Whether the one column of items holds lists, each for a basket of its own."""
    ids = [j for j, x in enumerate(top.cells) if BASKET_NAME.fullmatch(x)]
    items = [j for j, x in enumerate(top.cells) if ITEM_NAME.fullmatch(x)]
    if len(items) != 1 or not _holds_lists([row.cell(items[0]) for row in rows]):
        return False
    return (not ids and items == [0]) or any(_all_differ(rows, j) for j in ids or [0])


def _numbered(top: Row) -> list[int]:
    """The columns Item 1, Item 2 and so on."""
    found = {
        j: int(x[1]) for j, cell in enumerate(top.cells) if (x := NUMBERED_NAME.fullmatch(cell))
    }
    counts = sorted(found.values())
    return list(found) if counts and counts[0] <= 2 and len(set(counts)) == len(counts) else []


def _counts_columns(row: Row, below: list[Row]) -> bool:
    """The header 0, 1, 2, ... over items that are not numbers."""
    names = [cell for cell in row.cells if cell]
    counting = any(names == [str(i + first) for i in range(len(names))] for first in (0, 1))
    return counting and not all(is_number(x) for other in below[:20] for x in other.cells[1:] if x)


def _shape(rows: list[Row], j: int) -> str:
    """The form that a column's cells share, such as T0 or 0-0-0, if they are numbers or codes."""
    shape, n = Counter(re.sub(r"\d+", "0", row.cell(j)) for row in rows).most_common(1)[0]
    if re.search(r"[^\W\d]", shape):  # one name with a digit, such as 7up, is no code
        n *= len({x for row in rows if re.sub(r"\d+", "0", x := row.cell(j)) == shape}) > 1
    return shape if "0" in shape and n >= max(len(rows) - 3, 0.75 * len(rows), 2) else ""


def _leading_codes(rows: list[Row]) -> list[int]:
    """The first columns, where they hold numbers, dates or codes of a form that the items lack."""
    count = next((j for j in range(4) if not _shape(rows, j)), 4)
    for leading in range(count, 0, -1):
        rest = [x for row in rows for x in row.cells[leading:] if x]
        shapes = [re.sub(r"\d+", "0", x) for x in rest]
        apart = set(rest).isdisjoint(
            x for row in rows for x in row.cells[:leading] if not x.isdigit()
        )
        if apart and all(shapes.count(_shape(rows, j)) < len(rest) / 10 for j in range(leading)):
            return list(range(leading))
    return []


def _is_long(rows: list[Row]) -> bool:
    """Whether the first column is a code that runs of rows share, in rows of one width."""
    runs = [key for key, _ in groupby(row.cells[0] for row in rows)]
    even = len({len(row.cells) for row in rows}) == 1 and len(rows[0].cells) > 1
    apart = set(runs).isdisjoint(row.cell(1) for row in rows) or not _shape(rows, 1)
    return (
        even
        and 1 < len(set(runs)) == len(runs) < 0.9 * len(rows)
        and apart
        and bool(_shape(rows, 0))
    )


def _is_ticked(rows: list[Row], j: int) -> bool:
    return {""} != {row.cell(j).lower() for row in rows} <= TICKS


def _is_no_item(top: Row, j: int, rows: list[Row]) -> bool:
    """Whether a column beside the flags holds labels or totals."""
    cells, name = [row.cell(j) for row in rows], top.cell(j)
    if list(map(flag, cells)).count(None) > len(cells) / 2 or TOTAL.fullmatch(name):
        return True
    if not top.cells:
        return j == 0 and len(set(cells)) == len(cells) > 3
    if not name or (
        not any(top.cells[:j]) and len(set(cells)) == len(cells) > (10 if "0" in cells else 3)
    ):
        return True
    return (
        j == len(top.cells) - 1
        and len(set(cells)) > 2
        and any(
            cells == [str(sum(map(bool, map(flag, row.cells[first:j])))) for row in rows]
            for first in (0, 1)
        )
    )


def _is_one_hot(row: Row, below: list[Row]) -> bool:
    names = [cell for cell in row.cells if cell]
    if len(row.cells) < 2 or any(len(other.cells) > len(row.cells) for other in below):
        return False
    if any(map(BASKET_NAME.fullmatch, names)) and any(map(ITEM_NAME.fullmatch, names)):
        return False
    kept = [j for j, x in enumerate(row.cells) if j and not OTHER_NAME.fullmatch(x)]
    ticked = [j for j in kept if _is_ticked(below, j)]
    if len(ticked) > max(1, len(kept) / 2):  # the rest may be remarks
        kept = ticked
    cells = Counter(other.cell(j) for other in below for j in kept)
    flags: Counter[bool | None] = Counter()
    for cell, n in cells.items():
        flags[flag(cell)] += n
    if flags[None] > flags.total() / 20 or not flags[True]:
        return False
    if all(
        flag(name) is not None for name in names
    ):  # items that are numbers: only 0s and 1s will do
        return len(set(names)) == len(names) > 2 and set(cells) <= {"0", "1"}
    if 2 * sum(name in cells for name in names) > len(names):  # they are items in a basket
        return False
    if len(list(filter(is_number, cells))) <= 2 or "0" in cells:
        return True
    return flags[False] > flags.total() / 4 and not ("" in cells and _numbered(row))
