"""Reading market baskets. Each column has a role, and the layout says how a cell gives items."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import chain, compress, islice

from lib.baskets.coding import BASKET_NAME
from lib.files import basket_layouts as guesses
from lib.files.basket_layouts import BASKET, ITEM, ITEM_NAME, LEFT_OUT, QUANTITY, flag
from lib.files.header import column_names, header_of, trim
from lib.files.numbers import GAPS, is_negative
from lib.files.sheet import HEAD, Row, Sheet
from lib.files.tables import as_names
from lib.files.text import Source, tidy
from lib.numerals import counted, listed
from lib.support.checks import unknown

LAYOUTS = {
    "lines": "a basket a line",
    "long": "an item a row",
    "onehot": "a column per item",
    "list": "a list in one cell",
    "attributes": "items such as colour=red",
}
RETURNS = "with a quantity below 0"
TAGGED = re.compile(r"([^\d:]{0,20}\d{1,20}) ?:(?!\d\d\b) *(.*)")  # T100: milk


class Baskets(list[list[str]]):
    """A list of baskets, each a list of distinct items. `description` says what was read."""

    description = ""
    lines: Mapping[str, int] = {}  # the number of the file's lines with each fate


def read_baskets(
    path: Source,
    basket: str | Collection[str] | None = None,
    item: str | Collection[str] | None = None,
    layout: str | None = None,
    sep: str | None = None,
    header: int | None = None,
    *,
    missing: Collection[str] | None = None,
    returns: bool = False,
    encoding: str | None = None,
    sheet: str | None = None,
    max_mb: float = 50,
) -> Baskets:
    """`layout` is "lines", "long", "onehot", "list" or "attributes".

    Rows that agree in the column or columns `basket` are one basket, and `item` names those that
    hold items. `header` is the header's line, counting from 1, or 0 if there is none. An item whose
    quantity is below 0 is left out, unless `returns` is true. Whatever is not given is worked out,
    or asked for.
    """
    found = Sheet(path, max_mb)
    found.open(guesses.basket_separator, sep, encoding, sheet)
    baskets = baskets_in(found, basket, item, layout, header, missing, returns)[0]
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
    returns: bool = False,
    roles: Mapping[str, str] = {},
) -> tuple[Baskets, dict[int, str], dict[int, str], list[Row]]:
    """The baskets in an open sheet, its columns' names and roles, and its first rows.

    `roles` has the last word on the columns that it names.
    """
    layout = layout and re.sub("[-_ ]", "", layout.lower())
    if layout not in (None, *LAYOUTS):
        raise unknown("a layout", layout, LAYOUTS)
    keys, items = (as_names(() if x is None else x) for x in (basket, item))
    if set(keys) & set(items):
        raise sheet.error(0, "one column cannot hold both the baskets and the items.")
    named, all_items = {*keys, *items}, header == 0 and layout in (None, "lines")
    top = header_of(sheet, _header(sheet, layout, named) if header is None else header)
    if layout is None:
        layout = guesses.guess_layout(top, sheet.first(HEAD))
        if keys and len(items) == 1 and layout not in ("onehot", "list"):
            layout = "long"
        elif (named and layout == "attributes") or (all_items and layout == "long"):
            layout = "lines"
    sheet.used["layout"] = layout
    rows = _rows(sheet, top, layout)
    head = list(islice(rows, HEAD))
    filled = {j for row in head for j, x in enumerate(row.cells) if x}
    # A later line may be longer than these, and its tag adds a cell.
    if len(head) == HEAD and (layout == "lines" or (layout == "onehot" and not top.cells)):
        filled.update(range(sheet.most_cells.max() + 1))
    names = column_names(sheet, top, filled, repeats=layout == "lines")
    for name in named - set(names.values()):
        raise sheet.error(0, str(unknown("a column", name, list(names.values()))))

    role = guesses.guess_roles(layout, top, names, head)
    if all_items and layout == "lines":
        role = dict.fromkeys(names, ITEM)  # as the caller has said that line 1 is a basket
    keys = [name for name, x in roles.items() if x == BASKET] or keys
    if layout in ("long", "list"):  # here items are in one column
        items = [name for name, x in roles.items() if x == ITEM] or items
    for what, given, usual in ((ITEM, items, ITEM_NAME), (BASKET, keys, BASKET_NAME)):
        needed = layout == "long" or (layout == "list" and what == ITEM and len(top.cells) > 1)
        if given:
            role = {j: x.replace(what, LEFT_OUT) for j, x in role.items()}
            role |= {j: what for j in names if names[j] in given}
        elif needed and len(likely := list(filter(usual.fullmatch, names.values()))) != 1:
            cause = f"{listed(map(repr, likely or names.values()), 'or')} may name the {what}."
            advice = 'Name them with basket= and item=. If all are items, pass layout="lines".'
            sheet.doubt(top.line, cause, "roles", advice)
    role = {j: roles.get(names[j], x) for j, x in role.items()}

    gaps = {"", *(GAPS if missing is None else as_names(missing))}
    rows = chain(head, rows)
    for j, name in names.items():
        if layout == "long" and role[j] == LEFT_OUT and QUANTITY.search(name) and not returns:
            rows = _without_returns(sheet, rows, j)
    baskets, kept = _gather(sheet, layout, names, role, rows, gaps)
    found = set().union(*baskets)
    sheet.note_lookalikes(found)
    for what, words in ((BASKET, "baskets from {}"), (LEFT_OUT, "{} left out")):
        if these := [repr(names[j]) for j, x in role.items() if x == what]:
            sheet.notes.append(words.format(listed(these[:8] + ["others"] * (len(these) > 8))))
    if empty := baskets.count([]):
        sheet.notes.append(f"{counted(empty, 'basket')} with no item")
    size = f"{counted(len(baskets), 'basket')} and {counted(len(found), 'item')}; {LAYOUTS[layout]}"
    baskets.description, baskets.lines = sheet.account(size, kept)
    return baskets, names, role, head


def _header(sheet: Sheet, layout: str | None, named: set[str]) -> int:
    """Its line, or 0. `named` are the columns that were asked for."""
    lines = [x.line for x in sheet.head[:20] if named & {" ".join(y.split()) for y in x.cells}]
    if line := sheet.used.get("header") or min(lines, default=guesses.known_header(sheet.head)):
        return line
    if lacking := [name for name in named if not re.fullmatch(r"column \d+", name)]:
        raise sheet.error(0, str(unknown("a column", lacking[0], sheet.head[0].cells)))
    if named:
        return 0
    if layout in ("long", "attributes"):
        return next(x.line for x in sheet.head if len(x.cells) == len(sheet.head[-1].cells))
    last = [i for i in sheet.kept() if i > sheet.head[-1].line][-HEAD:]
    return guesses.unknown_header(sheet, [*sheet.head, *sheet.rows(last)])


def _rows(sheet: Sheet, top: Row, layout: str) -> Iterator[Row]:
    if layout != "lines" and (layout != "list" or top.cells):
        trim(sheet, top)
    head = sheet.first(HEAD)
    # Where only a blank means no, and no basket has a label, a row of blanks is a basket too.
    says_no = (flag(x) is False for row in head for x in row.cells if x)
    if layout == "onehot" and not any(says_no) and not all(row.cell(0) for row in head):
        for i in range(head[0].line, max(sheet.kept())):
            if sheet.left_out.get(i) == "empty" and (sheet.stored or sheet.sep in sheet.lines[i]):
                del sheet.left_out[i]
    if not top.cells and len(head) > 1 and all(TAGGED.fullmatch(row.cell(0)) for row in head):
        return map(_untagged, sheet.rows(sheet.kept()))
    return sheet.rows(sheet.kept())


def _untagged(row: Row) -> Row:
    """The tag in T100: milk becomes a cell of its own."""
    found = TAGGED.fullmatch(row.cell(0))
    return Row(row.line, [*found.groups(), *row.cells[1:]] if found else ["", *row.cells])


def _without_returns(sheet: Sheet, rows: Iterator[Row], quantity: int) -> Iterator[Row]:
    for row in rows:
        if is_negative(row.cell(quantity)):
            sheet.leave_out([row.line], RETURNS)
        else:
            yield row


def _gather(
    sheet: Sheet,
    layout: str,
    names: dict[int, str],
    role: dict[int, str],
    rows: Iterator[Row],
    gaps: set[str],
) -> tuple[Baskets, int]:
    """The baskets, and the number of rows that went into them."""
    keys = [j for j, x in role.items() if x == BASKET]
    wanted = [role.get(j) == ITEM for j in range(max(role, default=0) + 1)]
    titles = [names[j] for j, x in role.items() if x == ITEM]
    is_there = cache(lambda cell: cell not in gaps and flag(cell))
    baskets: dict[tuple[str, ...] | int, list[str]] = {}
    kept = absent = 0
    for row in rows:
        key = tuple(map(row.cell, keys)) if keys else ()
        if layout == "long" and not gaps.isdisjoint(key):
            name = next(names[j] for j in keys if row.cell(j) in gaps)
            sheet.doubt(row.line, f"{name!r} is empty, so this item is in no basket. Fill it in.")
            sheet.leave_out([row.line], "in no basket")
            continue
        items = list(compress(row.cells, wanted))
        if layout == "list":
            items = [x for cell in items for x in _split_list(cell)]
        present = items if gaps.isdisjoint(items) else [x for x in items if x not in gaps]
        absent += len(items) - len(present) - items.count("")
        if layout == "onehot":
            flags = list(map(is_there, items))
            if None in flags:
                j = flags.index(None)
                cause = f"{items[j]!r} under {titles[j]!r} is neither yes nor no."
                sheet.doubt(row.line, cause, "layout", "Correct it, or set layout=.")
            present = list(compress(titles, flags))
        elif layout == "attributes":
            pairs = zip(titles, items, strict=False)
            present = [f"{name}={x}" for name, x in pairs if x not in gaps]
        baskets.setdefault(key if key and gaps.isdisjoint(key) else row.line, []).extend(present)
        kept += 1
    sheet.notes += [f"{counted(absent, 'cell')} marked as missing"] * bool(absent)
    found = (map(str, x) if sheet.stored else x for x in baskets.values())  # with no Native left
    return Baskets(list(dict.fromkeys(items)) for items in found), kept


def _split_list(cell: str) -> list[str]:
    """milk, bread or ['milk', 'bread'] or {milk,bread}"""
    if re.fullmatch(r"\[.*\],?|\{.*\},?|\(.*,.*\),?", cell, re.DOTALL):
        cell = re.sub(r"^\[(?=\[)|(?<=\])\]$", "", cell.removesuffix(","))[1:-1]
        if re.match(r"\s*['\"]", cell):
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                return [tidy(str(x)) for x in ast.literal_eval(f"[{cell}]")]
    sep = max("|;,", key=cell.count)
    return [tidy(x) for x in cell.replace("\n", sep).split(sep)]
