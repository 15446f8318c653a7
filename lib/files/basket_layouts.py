"""Guesses about a file of baskets: its separator, header and layout, and each column's role."""

import re
from collections import Counter
from itertools import chain, groupby

from lib.baskets.coding import BASKET_NAME
from lib.files.header import TITLE_LINES, TOTAL, marked_separator, quoted, sample
from lib.files.numbers import GAPS, is_number, number
from lib.files.sheet import Row, Sheet

BASKET, ITEM, LEFT_OUT = ROLES = ("basket", "item", "left out")
ITEM_NAME = re.compile(
    r"(?i)(item|product|article|sku|goods|description|stock ?code)s?[ _.-]?"
    r"(name|id|description|list|category|bought|purchased)?"
)
OTHER_NAME = re.compile(
    r"(?i)((customer|client|user|member|shopper)[ _.-]?(id|no|nr|number|name)?"
    r"|name|index|row|row name|no|nr|unnamed: 0|date|time|count|item\(s\))\.?"
)
QUANTITY = re.compile(r"(?i)\b(quantit|qt[yé]|units\b|count\b|menge|anzahl|cantidad|aa?ntal)")
SLOT = re.compile(r"(?i)(item|product|v|x|col|column)[ _.]?\(?\d+\)?")
WORDS = re.compile(r"""[^,;|'"\[\]{} ][^,;|'"\[\]{}]*""")  # an item, alone or in a list
YES = {"true", "yes", "y", "t", "x", "✓", "wahr", "vrai", "ja", "oui"}
NO = {"", "false", "no", "n", "f", "-", "falsch", "faux", "nein", "non", *map(str.lower, GAPS)}
TICKS = {"", "0", "1", "true", "false", "yes", "no", "x", "✓"}


def basket_separator(sheet: Sheet) -> str:
    lines = sample(sheet)
    if sum(bool(re.fullmatch(r"\[.*\],?|\{.*\},?", x)) for x in lines) > len(lines) / 2:
        return "\t"  # each line is one list
    data = lines[min(TITLE_LINES, len(lines) // 4) :]
    spaced = [line for line in data if " " in line]
    sep, lists = marked_separator(sheet, lines), re.search('"[^"\n]*[,;].*"', sheet.text)
    if sep or lists or not spaced:
        return sep or ","
    words = Counter(chain.from_iterable(map(str.split, set(data))))
    recurring = sum(n for n in words.values() if n > 1) / words.total()
    if all(map(str.isdigit, words)) or (recurring > 0.6 and len(spaced) > len(data) / 2):
        return " "
    advice = 'Pass sep=" " for several, or sep="," for one.'
    sheet.doubt(0, f"{spaced[0][:60]!r} may be one item or several.", "sep", advice)
    return " " if len(spaced) > len(data) / 2 else ","


def flag(cell: str) -> bool | None:
    """Whether a one-hot cell says that the item is there, or None if it is no such cell."""
    if cell.lower() in YES or cell.lower() in NO:
        return cell.lower() in YES
    value = number(cell.replace(",", "."), ".")
    return None if value is None or value < 0 else value > 0


def known_header(rows: list[Row]) -> int:
    """The line of a row with the usual names of columns, or with only flags under it, or 0."""
    for i, row in enumerate(rows[:TITLE_LINES]):
        below = [other for other in rows[i + 1 :] if other.cells != row.cells]
        ids, items = _named(row, BASKET_NAME), _named(row, ITEM_NAME)
        if (ids and items) or (ids + items and _is_new(row, rows[:i] + below)):
            return row.line
        if below and (_slots(row, below) or _is_one_hot(row, below)):
            return row.line
    return 0


def unknown_header(sheet: Sheet, rows: list[Row]) -> int:
    """Leave out a title or a closing note, which share no item with the rest. Ask about a header."""
    items = [{*row.cells[:-1], *WORDS.findall("".join(row.cells[-1:]))} - {""} for row in rows]
    seen = Counter(chain.from_iterable(items))
    odd = [all(seen[x] == 1 for x in cells) and not all(map(str.isdigit, cells)) for cells in items]
    apart = [sheet.left_out.get(row.line - 1) == "empty" for row in rows]
    usual = next((i for i in range(len(rows[:TITLE_LINES])) if not odd[i]), 0)
    titles = [i + 1 for i in range(usual) if apart[i + 1] or rows[i].cell(0).startswith("#")]
    start = max(titles, default=0)
    end = len(rows) - (len(rows) > start + 2 and odd[-1] and apart[-1])
    sheet.leave_out((row.line for row in rows[:start] + rows[end:]), "of titles or notes")
    top, *rest = rows[start:end]
    even = len(rest) > 2 and all(len(row.cells) == len(top.cells) > 1 for row in rest)
    alone = len(rest) >= 9 and sum(odd[usual:end]) < len(rest) / 20
    if start == usual or not (even or alone):
        return 0
    cause = f"{quoted(top)} may be a basket, a title or a header."
    advice = (
        f'If it is a basket, pass header=0. To skip it, pass layout="lines" and header={top.line}. '
    )
    advice += "If each row below is one item, name the columns with basket= and item=. "
    advice += 'For items such as colour=red, pass layout="attributes".'
    sheet.doubt(top.line, cause, "header", advice)
    return top.line


def guess_layout(top: Row, rows: list[Row]) -> str:
    ids, items, width = _named(top, BASKET_NAME), _named(top, ITEM_NAME), len(top.cells)
    if _is_one_hot(top, rows):
        return "onehot"
    if (_slots(top, rows) and not (ids and items)) or len(items) == width > 1:
        return "lines"
    # With no header, a list may follow its basket's number.
    last = width - 1 if width else int(_leading_codes(rows) > 0)
    wider = sum(len(row.cells) > last + 1 for row in rows) > 3 * (len(rows) > TITLE_LINES)
    lists = [x for x in _column(rows, [*items, last][0]) if re.search(r"[,;|]|^[\[{].*[\]}]$", x)]
    key = [*ids, 0][0]
    shared = width > 1 and key not in items and len(set(_column(rows, key))) < len(rows)
    if len(lists) > len(rows) / 4 and not wider and not shared and (items or last < 2):
        return "list"
    if _is_long(rows) or (width > 1 and ids + items) or (width == 2 and shared and _shape(rows, 0)):
        return "long"
    return "attributes" if width > 1 and not wider else "lines"


def guess_roles(layout: str, top: Row, names: dict[int, str], rows: list[Row]) -> dict[int, str]:
    ids, others = _named(top, BASKET_NAME), _named(top, OTHER_NAME)
    items, keys = [j for j in names if j not in ids + others], []
    if layout in ("long", "list"):
        worded = [j for j in items if not _shape(rows, j)][:: -1 if layout == "list" else 1]
        usual = sorted(_named(top, ITEM_NAME), key=lambda j: "code" in top.cell(j).lower())
        items = [*usual, *worded, max(names)][:1]
        if layout == "long":  # with no basket's number, a customer on one day is a basket
            keys = ids[:1] or others or [j for j in names if j not in items][:1]
    elif layout == "onehot":
        items = [j for j in names if _holds_flags(top, j, rows, j in ids + others)]
    elif layout == "attributes":
        items = [j for j in items if not len(set(_column(rows, j))) == len(rows) > 10]
    elif len(slots := _slots(top, rows)) > 1:
        items = [j for j in items if j in slots or (j > slots[0] and not top.cell(j))]
    elif not top.cell(0):
        items = items[_leading_codes(rows) :]
    return dict.fromkeys(names, LEFT_OUT) | dict.fromkeys(keys, BASKET) | dict.fromkeys(items, ITEM)


def _named(top: Row, pattern: re.Pattern[str]) -> list[int]:
    return [j for j, cell in enumerate(top.cells) if pattern.fullmatch(cell)]


def _column(rows: list[Row], j: int) -> list[str]:
    return [row.cell(j) for row in rows]


def _slots(top: Row, below: list[Row]) -> list[int]:
    """The columns Item 1, Item 2 and so on, or 0, 1 and so on over items that are not numbers."""
    names = [cell for cell in top.cells if cell]
    if names and any(names == [str(i + first) for i in range(len(names))] for first in (0, 1)):
        words = any(not is_number(x) for row in below[:20] for x in row.cells[1:] if x)
        return [j for j, cell in enumerate(top.cells) if cell and words]
    slots = _named(top, SLOT)
    starts = any(re.search(r"\D0?[01]\)?$", top.cells[j]) for j in slots)
    return slots if starts and _is_new(top, below) else []


def _is_new(row: Row, others: list[Row]) -> bool:
    return (set(row.cells) - {""}).isdisjoint(chain.from_iterable(x.cells for x in others))


def _shape(rows: list[Row], j: int) -> str:
    """The form that a column's cells share, such as T0 or 0-0-0, if they are numbers or codes."""
    shape, n = Counter(re.sub(r"\d+", "0", x) for x in _column(rows, j)).most_common(1)[0]
    if re.search(r"[^\W\d]", shape) and len(set(_column(rows, j))) <= len(rows) - n + 1:
        return ""  # one name with a digit, such as 7up, is no code
    return shape if "0" in shape and n >= max(len(rows) - 3, 0.75 * len(rows), 2) else ""


def _leading_codes(rows: list[Row]) -> int:
    """How many of the first columns hold numbers, dates or codes of a form that the items lack."""
    for count in range(next((j for j in range(4) if not _shape(rows, j)), 4), 0, -1):
        rest = [x for row in rows for x in row.cells[count:] if x]
        shapes = Counter(re.sub(r"\d+", "0", x) for x in rest)
        codes = {x for row in rows for x in row.cells[:count] if not x.isdigit()}
        rare = all(shapes[_shape(rows, j)] < len(rest) / 10 for j in range(count))
        if rare and codes.isdisjoint(rest):
            return count
    return 0


def _is_long(rows: list[Row]) -> bool:
    """Whether the first column is a code that runs of rows share, in rows of one width."""
    runs = [key for key, _ in groupby(_column(rows, 0))]
    even = len({len(row.cells) for row in rows}) == 1 and len(rows[0].cells) > 1
    apart = set(runs).isdisjoint(_column(rows, 1)) or not _shape(rows, 1)
    grouped = 1 < len(set(runs)) == len(runs) < 0.9 * len(rows)
    return even and apart and grouped and bool(_shape(rows, 0))


def _is_ticked(cells: list[str]) -> bool:
    return any(cells) and {x.lower() for x in cells} <= TICKS


def _holds_flags(top: Row, j: int, rows: list[Row], named_otherwise: bool) -> bool:
    """Whether a one-hot column is an item's, and holds no labels, remarks or totals."""
    cells = _column(rows, j)
    if named_otherwise or TOTAL.fullmatch(top.cell(j)) or (top.cells and not top.cell(j)):
        return bool(top.cell(j)) and j > 0 and _is_ticked(cells)  # dates may be for sale
    labels = not any(top.cells[:j]) and len(set(cells)) == len(cells) > (10 if "0" in cells else 3)
    if labels or list(map(flag, cells)).count(None) > len(cells) / 2:
        return False
    sums = ([str(sum(map(bool, map(flag, x.cells[first:j])))) for x in rows] for first in (0, 1))
    return j != len(top.cells) - 1 or len(set(cells)) <= 2 or cells not in sums


def _is_one_hot(top: Row, below: list[Row]) -> bool:
    names = [cell for cell in top.cells if cell]
    if not names:
        return {x for row in below for x in row.cells} == {"0", "1"} and len(below[0].cells) > 2
    if any(len(row.cells) > len(top.cells) for row in below):
        return False
    if _named(top, ITEM_NAME) and _named(top, BASKET_NAME) + _named(top, ITEM_NAME)[1:]:
        return False
    others = [0, *_named(top, OTHER_NAME)]
    columns = [_column(below, j) for j in range(len(top.cells)) if j not in others]
    if len(ticked := list(filter(_is_ticked, columns))) > max(1, len(columns) / 2):
        columns = ticked  # the rest may be remarks
    cells = Counter(chain.from_iterable(columns))
    yes, no, odd = (sum(n for x, n in cells.items() if flag(x) is y) for y in (True, False, None))
    if odd > cells.total() / 20 or not yes:
        return False
    if None not in map(flag, names):  # items that are numbers: only ticks will do
        return len(set(names)) == len(names) > 2 and _is_ticked(list(cells))
    if 2 * sum(name in cells for name in names) > len(names):  # they are items in a basket
        return False
    quantities = len(list(filter(is_number, cells))) > 2 and "0" not in cells
    return not quantities or (no > cells.total() / 4 and not _slots(top, below))
