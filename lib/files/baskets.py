"""Reading market baskets. Each column has a role, and the layout says how a cell gives items."""

import ast
import re
from bisect import bisect_left
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from lib.baskets.coding import BASKET_NAME
from lib.files import basket_layouts as guesses
from lib.files.basket_layouts import BASKET, BRACKETED, ITEM, ITEM_NAME, LEFT_OUT, flag
from lib.files.header import body, column_names, header_of, is_units, under, with_row_names
from lib.files.rows import Row, tidy
from lib.files.sheet import GAPS, HEAD, Sheet
from lib.files.tables import as_names
from lib.files.text import Source
from lib.numerals import counted, listed
from lib.support.checks import unknown

LAYOUTS = {
    "lines": "a basket a line",
    "long": "an item a row",
    "onehot": "a column per item",
    "list": "a list in one cell",
    "attributes": "items such as colour=red",
}
TAGGED = re.compile(r"([^\d:]{0,20}\d{1,20}) ?:(?!\d\d\b) *(.*)")  # T100: milk


class Baskets(list[list[str]]):
    """A list of baskets, each a list of distinct items. `description` says what was read."""

    description = ""
    lines: Mapping[str, int] = {}  # the number of the file's lines with each fate


class Reading(NamedTuple):
    baskets: Baskets
    names: dict[int, str]  # of the columns, by position
    roles: dict[int, str]
    first_rows: list[Row]


def read_baskets(
    path: Source,
    basket: str | Collection[str] | None = None,
    item: str | Collection[str] | None = None,
    layout: str | None = None,
    sep: str | None = None,
    header: int | None = None,
    *,
    missing: Collection[str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    max_mb: float = 50,
) -> Baskets:
    """`layout` is "lines", "long", "onehot", "list" or "attributes".

    Rows that agree in the column or columns `basket` are one basket, and `item` names those that
    hold items. `header` is the header's line, counting from 1, or 0 if there is none. Whatever is
    not given is worked out, or asked for.
    """
    found = Sheet(path, max_mb)
    found.open(guesses.basket_separator, sep, encoding, sheet)
    baskets = baskets_in(found, basket, item, layout, header, missing).baskets
    if not any(baskets):
        raise found.error(0, "no basket holds an item.")
    return baskets


def baskets_in(
    sheet: Sheet,
    basket: str | Collection[str] | None = None,
    item: str | Collection[str] | None = None,
    layout: str | None = None,
    header: int | None = None,
    missing: Collection[str] | None = None,
    roles: Mapping[str, str] = {},
) -> Reading:
    """The baskets in an open sheet. `roles` has the last word on the columns that it names."""
    layout = layout and re.sub("[-_ ]", "", layout.lower())
    if layout not in (None, *LAYOUTS):
        raise unknown("a layout", layout, LAYOUTS)
    keys, items = (as_names(() if x is None else x) for x in (basket, item))
    if set(keys) & set(items):
        raise sheet.error(0, "one column cannot hold both the baskets and the items.")
    named = {*keys, *items}
    top, layout, rows = _shape(sheet, layout, header, named, bool(keys) and len(items) == 1)
    full = max((len(row.cells) for row in rows if all(row.cells)), default=0)
    filled = {j for row in rows if len(row.cells) > full for j, x in enumerate(row.cells) if x}
    filled.update(range(full))
    names = column_names(sheet, top, filled, may_repeat=layout == "lines")
    for name in named - set(names.values()):
        raise sheet.error(0, str(unknown("a column", name, list(names.values()))))

    role = guesses.guess_roles(layout, top, names, rows)
    if header == 0 and layout == "lines" and not named:
        role = dict.fromkeys(names, ITEM)  # as the caller has said that line 1 is a basket
    keys = [name for name, x in roles.items() if x == BASKET] or keys
    if layout in ("long", "list") and ITEM in roles.values():  # here items are in one column
        items = [name for name, x in roles.items() if x == ITEM]
    for what, given in ((ITEM, items), (BASKET, keys)):
        if given:
            role = {
                j: what if names[j] in given else x.replace(what, LEFT_OUT) for j, x in role.items()
            }
        elif what not in roles.values() and _is_unclear(what, layout, top, list(names.values())):
            sheet.doubt(
                top.line,
                f"{listed(map(repr, names.values()), 'or')} may name the {what}.",
                "roles",
                'Name them with basket= and item=. If every cell is an item, pass layout="lines".',
            )
    role = {j: roles.get(names[j], x) for j, x in role.items()}

    gaps = {"", *(GAPS if missing is None else as_names(missing))}
    baskets, kept = _gather(sheet, layout, names, role, rows, gaps)
    found = {x for cells in baskets for x in cells}
    sheet.note_lookalikes(found)
    for what, words in ((BASKET, "baskets from {}"), (LEFT_OUT, "{} left out")):
        if these := [repr(names[j]) for j, x in role.items() if x == what]:
            sheet.notes.append(words.format(listed(these[:8] + ["others"] * (len(these) > 8))))
    if empty := baskets.count([]):
        sheet.notes.append(f"{counted(empty, 'basket')} with no item")
    size = f"{counted(len(baskets), 'basket')} and {counted(len(found), 'item')}; {LAYOUTS[layout]}"
    baskets.description, baskets.lines = sheet.describe(size, kept), sheet.account(kept)
    return Reading(baskets, names, role, rows[:HEAD])


def _is_unclear(role: str, layout: str, top: Row, names: list[str]) -> bool:
    """Whether the layout needs one column in this role, and the names do not say which."""
    needed = layout == "long" or (layout == "list" and role == ITEM and bool(top.cells))
    pattern = ITEM_NAME if role == ITEM else BASKET_NAME
    return needed and len(names) > 1 and len(list(filter(pattern.fullmatch, names))) != 1


def _shape(
    sheet: Sheet, layout: str | None, header: int | None, named: set[str], pair: bool
) -> tuple[Row, str, list[Row]]:
    """The header, the layout and the rows of data."""
    guessed = header is None
    if header is None:
        header = guesses.guess_header(sheet, named, layout in ("long", "attributes"))
    top = with_row_names(sheet, header_of(sheet, header))
    known = [" ".join(cell.split()) for cell in top.cells if cell]
    for name in named:
        if name not in known and not re.fullmatch(r"column \d+", name):
            raise sheet.error(0, str(unknown("a column", name, known)))
    first = [row for row in sheet.head if row.line > top.line and row.cells != top.cells]
    if not first and len(sheet.head) < HEAD:
        raise sheet.error(top.line, "there is a header, but no rows under it.", "header")
    chosen = layout or guesses.guess_layout(top, first or under(sheet, top, sheet.rows())[:HEAD])
    if layout is None and named and chosen != "onehot":
        chosen = "long" if pair and chosen != "list" else chosen.replace("attributes", "lines")
    elif layout is None and not guessed and not top.cells and chosen == "long":
        chosen = "lines"
    sheet.used["layout"] = chosen
    if chosen == "onehot":
        return top, chosen, _with_empty_baskets(sheet, body(sheet, top))
    if chosen in ("long", "attributes") or (chosen == "list" and top.cells):
        return top, chosen, body(sheet, top)
    rows = under(sheet, top, sheet.rows())
    if top.cells and len(rows) > 1 and is_units(rows[0]):
        sheet.left_out[rows.pop(0).line] = "of units"
    if guessed and not top.cells:
        cells = [_split_list(x.cells[-1]) if chosen == "list" else x.cells for x in rows]
        rows, line = guesses.without_title(sheet, rows, cells)
        if line:
            return _shape(sheet, layout, line, named, pair)
    return top, chosen, rows if top.cells else _untagged(rows)


def _untagged(rows: list[Row]) -> list[Row]:
    """Where every line starts as in T100: milk, that tag becomes a cell of its own."""
    if len(rows) < 2 or not all(TAGGED.fullmatch(row.cells[0]) for row in rows):
        return rows
    return [Row(row.line, [*TAGGED.findall(row.cells[0])[0], *row.cells[1:]]) for row in rows]


def _with_empty_baskets(sheet: Sheet, rows: list[Row]) -> list[Row]:
    """Where only a blank means no, a row of blanks between two baskets is a basket too."""
    first = rows[:HEAD]
    says_no = any(flag(x) is False for row in first for x in row.cells if x)
    if says_no or all(row.cells[0] for row in first):  # or else each basket has a label
        return rows
    lines = sheet.text.split("\n")
    blank = [
        Row(line, [])
        for line, why in sheet.left_out.items()
        if why == "empty" and rows[0].line < line < rows[-1].line
        if not sheet.text or sheet.used["sep"] in lines[line - 1]
    ]
    for row in blank:
        del sheet.left_out[row.line]
    return sorted(rows + blank)


def _gather(
    sheet: Sheet,
    layout: str,
    names: dict[int, str],
    role: dict[int, str],
    rows: list[Row],
    gaps: set[str],
) -> tuple[Baskets, int]:
    """The baskets, and the number of rows that went into them."""
    keys = [j for j, x in role.items() if x == BASKET]
    columns = [j for j, x in role.items() if x == ITEM]
    flags: dict[str, bool | None] = {}
    baskets: dict[tuple[str, ...] | int, dict[str, None]] = {}
    kept = absent = 0
    for row in rows:
        key = tuple(map(row.cell, keys))
        if layout == "long" and not gaps.isdisjoint(key):
            name = next(names[j] for j in keys if row.cell(j) in gaps)
            cause = f"{name!r} is empty, so this item is in no basket. Fill the column in."
            sheet.doubt(row.line, cause)
            sheet.left_out[row.line] = "in no basket"
            continue
        items = [row.cells[j] for j in columns[: bisect_left(columns, len(row.cells))]]
        if layout == "list":
            items = [x for cell in items for x in _split_list(cell)]
        if layout == "onehot":
            for x in [x for x in items if x not in flags]:
                flags[x] = x not in gaps and flag(x)
                if flags[x] is None:
                    cause = f"{x!r} under {names[columns[items.index(x)]]!r} is neither yes nor no."
                    sheet.doubt(row.line, cause, "layout", "Correct it, or set layout=.")
        complete = gaps.isdisjoint(items)
        absent += 0 if complete else sum(x in gaps for x in items if x)
        if layout == "onehot":
            items = [names[j] for j, x in zip(columns, items, strict=False) if flags[x]]
        elif layout == "attributes":
            pairs = zip(columns, items, strict=False)
            items = [f"{names[j]}={x}" for j, x in pairs if x not in gaps]
        elif not complete:
            items = [x for x in items if x not in gaps]
        baskets.setdefault(key if key and gaps.isdisjoint(key) else row.line, {}).update(
            dict.fromkeys(items)
        )
        kept += 1
    sheet.notes += [f"{counted(absent, 'cell')} marked as missing"] * bool(absent)
    found = baskets.values() if sheet.text else (map(str, items) for items in baskets.values())
    return Baskets(map(list, found)), kept


def _split_list(cell: str) -> list[str]:
    """milk, bread or ['milk', 'bread'] or {milk,bread}"""
    if BRACKETED.fullmatch(cell):
        cell = re.sub(r"^\[(?=\[)|(?<=\])\]$", "", cell.removesuffix(","))[1:-1]
        if re.match(r"\s*['\"]", cell):
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                return [tidy(str(x)) for x in ast.literal_eval(f"[{cell}]")]
    sep = max("|;,", key=cell.count)
    return [tidy(x) for x in cell.replace("\n", sep).split(sep)]
