"""The form for a file of your own baskets."""

from pathlib import Path
from typing import Any

from lib.explorers.baskets.rules import Rules
from lib.files import read_baskets
from lib.files.text import Source
from lib.widgets.own_data import Opened, OwnData, with_header_line

FIELDS = {
    "basket": "Basket column",
    "item": "Item column",
    "layout": "Layout",
    "sep": "Separator",
    "header": "Header line",
    "encoding": "Encoding",
    "sheet": "Sheet",
}


def own_baskets(
    path: str | Path | None = None,
    basket: str | None = None,
    item: str | None = None,
    layout: str | None = None,
    sep: str | None = None,
    header: int | None = None,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
    max_mb: float = 50,
) -> OwnData:
    """Say what a file holds, then explore its rules. The arguments are those of `read_baskets`."""

    def open_file(source: Source, **fields: Any) -> Opened:
        baskets = read_baskets(source, max_mb=max_mb, **with_header_line(fields))
        return Opened(baskets.description, [Rules(baskets)])

    return OwnData(
        open_file, FIELDS, {}, path,
        basket=basket, item=item, layout=layout, sep=sep, header=header, encoding=encoding, sheet=sheet,
    )  # fmt: skip
