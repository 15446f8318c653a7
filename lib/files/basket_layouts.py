"""Telling the four layouts of a basket file apart."""

import re
from collections import Counter
from itertools import chain

from lib.baskets.coding import BASKET_NAME
from lib.files.cells import GAPS, SEPARATORS, Row, Sheet
from lib.files.numbers import is_number, number
from lib.files.text import FileError
from lib.numerals import listed

ITEM_NAME = re.compile(
    r"(item|product|article|sku|goods|description|stock ?code)s?[ _.-]?(name|id|description|"
    r"list|category|bought|purchased)?",
    re.IGNORECASE,
)
NUMBERED_NAME = re.compile(r"(item|product|v|x|col|column)[ _.]?\(?\d+\)?|item\(s\)", re.IGNORECASE)
YES = {"true", "yes", "y", "t", "x", "✓", "wahr", "vrai", "ja", "oui"}
NO = {"false", "no", "n", "f", "-", "falsch", "faux", "nein", "non"} | {gap.lower() for gap in GAPS}
TITLE_LINES = 8


def basket_separator(text: str, name: str) -> str:
    quoted = re.compile(r'"[^"]*"')
    sample = text[:200_000]
    lines = [line for line in quoted.sub("q", sample).split("\n") if line.strip()]
    lines = lines[min(TITLE_LINES, len(lines) // 4) :] or [""]  # a title may hold anything
    share = {sep: sum(sep in line for line in lines) / len(lines) for sep in "\t;,|"}
    used = [sep for sep, x in share.items() if x and x >= max(share.values()) / 4]
    if len(used) > 1:  # such as a table with semicolons, whose cells hold commas
        used = [
            sep for sep in used if len({line.count(sep) for line in lines}) == 1 and sep != ","
        ] or used
    if len(used) > 1:
        raise FileError(
            f"{name}: its lines hold {listed(SEPARATORS[x] for x in used)}. Say which one "
            f"separates items with sep=."
        )
    if used:
        return used[0]
    if any(re.search("[,;]", cell) for cell in quoted.findall(sample)) or not any(
        " " in x.strip() for x in lines
    ):
        return next((sep for sep in "\t;|" if sep in quoted.sub("", sample)), ",")
    words = Counter(chain.from_iterable(map(str.split, set(lines))))
    recurring = sum(n for n in words.values() if n > 1) / words.total()
    if all(word.isdigit() for word in words) or (
        recurring > 0.6 and sum(" " in x.strip() for x in lines) > len(lines) / 2
    ):
        return " "
    example = next(line.strip() for line in lines if " " in line.strip())
    raise FileError(
        f'{name}: {example[:60]!r} may be one item or several. Pass sep=" " for several, or sep="," for one.'
    )


def flag(cell: str) -> bool | None:
    """Whether a one-hot cell says that the item is there, or None if it is no such cell."""
    if cell.lower() in YES or cell.lower() in NO:
        return cell.lower() in YES
    value = number(cell.replace(",", "."), ".")
    return None if value is None or value < 0 else value > 0


def is_item_header(cells: list[str]) -> bool:
    """Such as 0, 1, 2 or Item 1, Item 2."""
    names = [cell for cell in cells if cell and not BASKET_NAME.fullmatch(cell)]
    return all(NUMBERED_NAME.fullmatch(x) or ITEM_NAME.fullmatch(x) for x in names)


def detect(sheet: Sheet) -> tuple[str, int]:
    """The layout, and the header's line, which is 0 if there is none."""
    rows = sheet.rows[:500]
    for i, row in enumerate(rows[:TITLE_LINES]):
        body = [below for below in rows[i + 1 :] if below.cells != row.cells]
        if not body:
            if any(ITEM_NAME.fullmatch(cell) for cell in row.cells):
                raise sheet.error(row, "there is a header, but no rows under it.")
            break
        if _is_one_hot(row, body):
            return "onehot", row.line
        ids = [j for j, cell in enumerate(row.cells) if BASKET_NAME.fullmatch(cell)]
        items = [j for j, cell in enumerate(row.cells) if ITEM_NAME.fullmatch(cell)]
        if (
            len(items) == 1
            and holds_lists(_column(body, items[0]))
            and _all_differ(body, ids or [j for j in (0,) if j not in items])
        ):
            return "list", row.line
        if ids and items:
            return "long", row.line
        if is_item_header(row.cells) or _counts_columns(row, body):
            return "list" if len(row.cells) == 1 and holds_lists(
                _column(body, 0)
            ) else "lines", row.line
        if (ids or items) and len(row.cells) > 1 and _never_recurs(row, body):
            raise _unclear(sheet, row)
    single = sum(len(row.cells) == 1 for row in rows) >= len(rows) - (len(rows) > TITLE_LINES) * 3
    return "list" if single and holds_lists(_column(rows, 0)) else "lines", 0


def holds_lists(cells: list[str]) -> bool:
    return sum(bool(re.search(r"[,;|]|^[\[{].*[\]}]$", cell)) for cell in cells) > len(cells) / 4


def without_title(sheet: Sheet, baskets: list[Row]) -> list[Row]:
    """The rows of a file with no known header, less a title or closing note. Doubt is an error."""
    seen = Counter(chain.from_iterable(set(row.cells) for row in baskets))

    def is_odd(row: Row) -> bool:
        return all(seen[cell] == 1 for cell in row.cells if cell) and not all(
            map(str.isdigit, row.cells)
        )

    def is_apart(above: Row, below: Row) -> bool:
        return below.line > above.line + 1

    odd = next((i for i, row in enumerate(baskets[:TITLE_LINES]) if not is_odd(row)), 0)
    start = max(
        (
            i + 1
            for i in range(odd)
            if is_apart(*baskets[i : i + 2]) or baskets[i].cells[0].startswith("#")
        ),
        default=0,
    )
    end = len(baskets) - (
        len(baskets) > start + 2 and is_odd(baskets[-1]) and is_apart(*baskets[-2:])
    )
    if dropped := baskets[:start] + baskets[end:]:
        sheet.notes.append(
            f"left out as a title or note: {listed(f'line {row.line}' for row in dropped)}"
        )
    rest = baskets[start:end]
    if start < odd:
        same_width = len(rest) > 3 and len({len(row.cells) for row in rest}) == 1
        if same_width or sum(map(is_odd, rest[odd - start :])) < len(rest) / 20 and len(rest) >= 10:
            raise _unclear(sheet, rest[0])
    return rest


def _unclear(sheet: Sheet, row: Row) -> FileError:
    return sheet.error(
        row,
        f"{row.cells[:8]} may be a basket, a title or a header. If it is a basket, pass "
        f"header=0. To skip it, pass "
        f'layout="lines" and header={row.line}. If each row below is one item, name the columns '
        f"with basket= and item=.",
    )


def _column(rows: list[Row], j: int) -> list[str]:
    return [row.cells[j] for row in rows if j < len(row.cells)]


def _all_differ(rows: list[Row], columns: list[int]) -> bool:
    return not columns or any(len(set(cells := _column(rows, j))) == len(cells) for j in columns)


def _never_recurs(row: Row, body: list[Row]) -> bool:
    return set(row.cells).isdisjoint(chain.from_iterable(below.cells for below in body))


def _counts_columns(row: Row, body: list[Row]) -> bool:
    """The header 0, 1, 2, ... over items that are not numbers."""
    names = [cell for cell in row.cells if cell]
    counting = any(names == [str(i + first) for i in range(len(names))] for first in (0, 1))
    return counting and not all(
        is_number(cell) for below in body[:20] for cell in below.cells[1:] if cell
    )


def _is_one_hot(row: Row, body: list[Row]) -> bool:
    names = [cell for cell in row.cells if cell]
    if len(row.cells) < 2 or any(len(below.cells) > len(row.cells) for below in body):
        return False
    if any(BASKET_NAME.fullmatch(x) for x in names) and any(ITEM_NAME.fullmatch(x) for x in names):
        return False
    cells = [
        cell
        for below in body
        for cell in below.cells[1:] + [""] * (len(row.cells) - len(below.cells))
    ]
    flags = [flag(cell) for cell in cells]
    if flags.count(None) > len(flags) / 20 or not any(flags):
        return False
    if all(
        flag(name) is not None for name in names
    ):  # items that are numbers: only 0s and 1s will do
        return len(set(names)) == len(names) > 2 and set(cells) <= {"0", "1"}
    quantities = len({cell for cell in cells if is_number(cell)}) > 2
    return not quantities or flags.count(False) > len(flags) / 4 and "" not in cells or "0" in cells
