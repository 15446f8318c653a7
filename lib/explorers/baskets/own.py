"""The form for a file of your own baskets."""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from itertools import chain
from pathlib import Path

from lib.explorers.baskets.mining import ANY_SIZE, Search
from lib.explorers.baskets.rule_table import RuleTable
from lib.explorers.baskets.rules import Rules
from lib.files.basket_layouts import ROLES, basket_separator
from lib.files.baskets import LAYOUTS, RETURNS, Baskets, baskets_in
from lib.files.sheet import Sheet
from lib.files.tables import as_names
from lib.files.text import FileError, Source
from lib.numerals import counted, shortened
from lib.own_data.form import FIRST_ROWS, ROLE, OwnData, Preview

SIZES = {**{n: f"{n} items" for n in (2, 3, 4, 5)}, ANY_SIZE: "any size"}
RETURNED = {False: "are returns: left out", True: "count as bought"}


def own_baskets(
    path: str | Path | None = None,
    basket: str | Collection[str] | None = None,
    item: str | Collection[str] | None = None,
    layout: str | None = None,
    sep: str | None = None,
    header: int | None = None,
    *,
    missing: Collection[str] | None = None,
    returns: bool | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    max_mb: float = 50,
) -> OwnData:
    """Show what a file holds, then explore its rules. The arguments are those of `read_baskets`."""
    return OwnBaskets(
        path, max_mb, basket=basket, item=item, layout=layout, sep=sep, header=header,
        missing=missing, returns=returns, encoding=encoding, sheet=sheet,
    )  # fmt: skip


class OwnBaskets(OwnData):
    _last: tuple[int, Rules] | None = None

    def is_chosen(self, name: str) -> bool:
        given = [x for what in ("basket", "item") for x in as_names(self.choices.get(what, ()))]
        return name in self.choices or name in (f"{ROLE}{x}" for x in given)

    def read(self, source: Source, preview: Preview) -> None:
        baskets = self._baskets(source, preview)
        if not any(baskets):
            raise FileError("No basket holds an item.", "roles")
        counts = Counter(chain.from_iterable(baskets))
        if usual := self.respellings([counts], preview)[0]:
            baskets = Baskets(list(dict.fromkeys(usual.get(x, x) for x in b)) for b in baskets)
            preview.description += f" That leaves {counted(len(counts) - len(usual), 'item')}."
        self._doubt_items(counts, len(baskets), preview)
        first = (
            ", ".join(shortened(x, 24) for x in basket[:8]) + ", …" * (len(basket) > 8)
            for basket in baskets[:3]
        )
        preview.use = f"The first baskets are {'; '.join(f'{{{x}}}' for x in first)}."
        if max(map(len, baskets)) == 1:
            preview.caution("No basket holds two items, so there can be no rule.", "layout")
        if "size" in self.choices:
            search = Search(baskets, int(self.choices["size"]))
        else:
            search = next(
                x for n in (ANY_SIZE, 3, 2) if (x := Search(baskets, n)).is_thorough or n == 2
            )
        preview.offer("size", SIZES, search.max_len)
        rules = Rules(search)
        # The others look like ways to sort, but would reset the student's thresholds.
        rules.presets = {name: x for name, x in rules.presets.items() if name.startswith("Rare")}
        if (
            self._last
            and self._last[0] == self.files
            and self._last[1].search.items == search.items
        ):
            values = self._last[1].values  # the student's thresholds, as far as they still fit
            with suppress(ValueError):
                rules.set(
                    **values | {"min_support": max(values["min_support"], search.min_support)}
                )
        self._last = self.files, rules
        table = RuleTable(rules)
        table.marks = preview.marks
        preview.explorers = [rules, table]

    def _doubt_items(self, counts: Counter[str], baskets: int, preview: Preview) -> None:
        marks = [x for x in counts if x.rpartition("=")[2].lower() in ("x", "✓")]
        lists = [x for x in counts if re.search("=.*[,;]", x)]
        if "layout" not in self.choices and preview.menus["header"][1] != "0":
            for items, what in (
                (marks, "a tick in an item's column"),
                (lists, "a list in one cell"),
            ):
                if items:
                    words = f"“{shortened(items[0])}” is read as an item, but may be {what}."
                    preview.caution(words, "layout")
        everywhere = [
            x for x, n in counts.items() if n >= 0.95 * baskets > 10 and x in preview.columns
        ]
        for name in [x for x in everywhere if not self.is_chosen(ROLE + x)][:3]:
            words = (
                f"“{shortened(name)}” is in nearly every basket, so it may be a total and no item."
            )
            preview.caution(words, ROLE + name)

    def _baskets(self, source: Source, preview: Preview) -> Baskets:
        sheet, given = Sheet(source, self.max_mb, strict=False), self.choices.get
        returns = str(given("returns")) == "True"
        try:
            sheet.open(basket_separator, given("sep"), given("encoding"), given("sheet"))
            baskets, names, roles, rows = baskets_in(
                sheet, given("basket"), given("item"), given("layout"), given("header"),
                self.missing, returns, self.roles,
            )  # fmt: skip
            rows = rows[:FIRST_ROWS]
            if not sheet.used["header"] and sheet.used["layout"] == "lines":
                names = {j: x for j, x in names.items() if any(len(row.cells) > j for row in rows)}
            preview.description, preview.columns = baskets.description, list(names.values())
            preview.rows = [[str(row.line), *map(row.cell, names)] for row in rows]
            for j, name in names.items():
                preview.offer(ROLE + name, ROLES, roles[j])
            if returns or RETURNS in baskets.lines:
                preview.offer("returns", RETURNED, returns)
                if "returns" not in self.choices:
                    words = (
                        "A quantity below 0 is taken as a return. An earlier purchase still counts."
                    )
                    preview.caution(words, "returns")
            return baskets
        finally:
            self.offer_reading(sheet, preview)
            if sheet.head:
                preview.offer("layout", LAYOUTS, sheet.used.get("layout"))
