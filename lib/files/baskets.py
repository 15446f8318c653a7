"""Reading market baskets from a file, in any of four layouts."""

import ast
import re
from contextlib import suppress

from lib.baskets.coding import BASKET_NAME
from lib.files.basket_layouts import ITEM_NAME, basket_separator, detect, flag, without_title
from lib.files.cells import GAPS, Row, Sheet, read_sheet, tidy
from lib.files.header import header_and_body
from lib.files.text import Source
from lib.numerals import counted
from lib.support.checks import unknown

LAYOUTS = {
    "lines": "a basket a line",
    "long": "an item a row",
    "onehot": "a column per item",
    "list": "a list in one cell",
}


class Baskets(list[list[str]]):
    """A list of baskets, each a list of distinct items. `description` says what was read."""

    description = ""


def read_baskets(
    path: Source,
    basket: str | None = None,
    item: str | None = None,
    layout: str | None = None,
    sep: str | None = None,
    header: int | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    max_mb: float = 50,
) -> Baskets:
    """`layout` is "lines", "long", "onehot" or "list". `basket` and `item` name a table's columns.

    `header` is the header's line, counting from 1, or 0 if there is none. Whatever is not given is
    worked out, or asked for.
    """
    layout = layout and re.sub("[-_ ]", "", layout.lower())
    if layout not in (None, *LAYOUTS):
        raise unknown("a layout", layout, LAYOUTS)
    found = read_sheet(path, basket_separator, sep, encoding, sheet, max_mb)
    layout = layout or ("long" if basket and item else None)
    if layout in (None, "lines", "list") and header is None and not item:
        guess, header = detect(found)
        layout, guessed = layout or guess, header == 0
    else:
        named = (row.line for row in found.rows[:20] if {basket, item} - {None} <= set(row.cells))
        header = next(named, None) if header is None and item else header
        below = found._replace(rows=[row for row in found.rows if row.line >= (header or 0)])
        layout, guessed = layout or ("lines" if header == 0 else detect(below)[0]), False
        layout = "list" if item and layout == "lines" else layout

    if layout == "long":
        baskets = _long(found, header, basket, item)
    elif layout == "onehot":
        baskets = _one_hot(found, header, basket)
    else:
        rows = _lists(found, header, item) if layout == "list" else _lines(found, header, guessed)
        baskets = [row.cells for row in (without_title(found, rows) if guessed else rows)]
    result = Baskets(
        [x for x in dict.fromkeys(cells) if x not in GAPS or layout == "onehot"]
        for cells in baskets
    )
    items = {x for cells in result for x in cells}
    if not items:
        raise found.error(None, "no basket holds an item.")
    found.note_lookalikes(items)
    if empty := result.count([]):
        found.notes.append(f"{counted(empty, 'basket')} with no item")
    size = f"{counted(len(result), 'basket')} and {counted(len(items), 'item')}"
    result.description = f"{found.name}: {'; '.join([size, LAYOUTS[layout], *found.notes])}."
    return result


def _lines(sheet: Sheet, header: int | None, guessed: bool) -> list[Row]:
    top = next((row.cells for row in sheet.rows if row.line == header), [])
    rows = [row for row in sheet.rows if row.line > (header or 0) and row.cells != top]
    if top:
        sheet.notes.append(f"header on line {header}")
    firsts = [row.cells[0] for row in rows]
    numbered = sum(map(str.isdigit, firsts)) >= max(len(rows) - 3, 0.75 * len(rows))
    if top and (BASKET_NAME.fullmatch(top[0]) or (not top[0] and numbered)):
        return [Row(line, cells[1:]) for line, cells in rows]
    others = [cell for row in rows[:200] for cell in row.cells[1:]]
    if guessed and numbered and sum(map(str.isdigit, others)) < len(others) / 2:
        raise sheet.error(
            rows[0],
            f"the lines start with numbers ({rows[0].cells[:4]}), which may number the baskets. "
            f"If they are items, "
            "pass header=0. Otherwise name the columns with basket= and item=; in a file with no header, "
            'they are "column 1", "column 2" and so on, with header=0.',
        )
    return rows


def _position(
    sheet: Sheet, names: dict[int, str], given: str | None, pattern: re.Pattern[str], what: str
) -> int:
    fits = [j for j, name in names.items() if (name == given if given else pattern.fullmatch(name))]
    if len(fits) == 1:
        return fits[0]
    if given:
        raise sheet.error(None, str(unknown("a column", given, list(names.values()))))
    raise sheet.error(
        None,
        f"the columns are {list(names.values())}. Say which one names the {what} with {what}=.",
    )


def _cell(row: Row, j: int) -> str:
    return row.cells[j] if j < len(row.cells) else ""


def _long(
    sheet: Sheet, header: int | None, basket: str | None, item: str | None
) -> list[list[str]]:
    names, rows = header_and_body(sheet, header)
    b, i = (
        _position(sheet, names, basket, BASKET_NAME, "basket"),
        _position(sheet, names, item, ITEM_NAME, "item"),
    )
    if b == i:
        raise sheet.error(None, "basket= and item= must name different columns.")
    baskets: dict[str, list[str]] = {}
    for row in rows:
        if _cell(row, b) in GAPS:
            raise sheet.error(
                row, f"{names[b]!r} is empty, so this item is in no basket. Fill the column in."
            )
        baskets.setdefault(_cell(row, b), []).append(_cell(row, i))
    if len(baskets) == len(rows) > 1 and any(re.search("[,;|]", _cell(row, i)) for row in rows):
        return [_split_list(_cell(row, i)) for row in rows]
    sheet.notes.append(f"baskets from {names[b]!r} and items from {names[i]!r}")
    return list(baskets.values())


def _one_hot(sheet: Sheet, header: int | None, basket: str | None) -> list[list[str]]:
    names, rows = header_and_body(sheet, header)
    first = min(names)
    firsts = [_cell(row, first) for row in rows]
    labels = (
        len(set(firsts)) == len(firsts) > 3 or list(map(flag, firsts)).count(None) > len(firsts) / 2
    )
    if basket:
        first = _position(sheet, names, basket, BASKET_NAME, "basket")
    if (
        basket
        or labels
        or BASKET_NAME.fullmatch(names[first])
        or names[first] in (f"column {first + 1}", "Unnamed: 0")
        and header != 0
    ):
        sheet.notes.append(f"{names.pop(first)!r} taken to label the baskets")
    flags = {cell: flag(cell) for cell in {"", *(cell for row in rows for cell in row.cells)}}
    for row in rows:
        for j, name in names.items():
            if flags[_cell(row, j)] is None:
                raise sheet.error(
                    row,
                    f"{row.cells[j]!r} under {name!r} is neither yes nor no. Correct it, or set layout=.",
                )
    return [[name for j, name in names.items() if flags[_cell(row, j)]] for row in rows]


def _lists(sheet: Sheet, header: int | None, item: str | None) -> list[Row]:
    if not header and not item:
        return [Row(row.line, _split_list(row.cells[-1])) for row in sheet.rows]
    names, rows = header_and_body(sheet, header)
    j = (
        min(names)
        if len(names) == 1 and not item
        else _position(sheet, names, item, ITEM_NAME, "item")
    )
    return [Row(row.line, _split_list(_cell(row, j))) for row in rows]


def _split_list(cell: str) -> list[str]:
    """milk, bread or ['milk', 'bread'] or {milk,bread}"""
    if re.fullmatch(r"\[.*\]|\{.*\}|\(.*,.*\)", cell, re.DOTALL):
        if re.match(r".\s*['\"]", cell):
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                return [tidy(str(x)) for x in ast.literal_eval(f"[{cell[1:-1]}]")]
        cell = cell[1:-1]
    sep = max("|;,", key=cell.count)
    return [tidy(x) for x in cell.replace("\n", sep).split(sep)]
