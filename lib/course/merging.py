"""Saving one page's changes into a notebook that another page may have saved meanwhile.

`base` is the notebook as this page last saved it, `mine` as it shows it, and `theirs` as the file
has it. Cells are matched by id. No text is lost: an edit outlasts a deletion, and a cell that was
changed in two ways is kept twice.
"""

import uuid
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

FIRST_WITH_IDS = 5  # the notebook format's minor version


def merge(base: Json, mine: Json, theirs: Json, sent: Sequence[Json] = ()) -> Json:
    """`sent` are cells from this page's saves that got no reply, and that the file may have taken in."""
    old, new = ({cell["id"]: cell for cell in x["cells"]} for x in (base, mine))
    other = _by_id(theirs["cells"], base["cells"])
    moved = [id for id in new if id in old] != [id for id in old if id in new]
    for cell in sent:
        if _text(cell) == _text(other.get(cell["id"], {})):
            old[cell["id"]] = old.get(cell["id"], {}) | cell
    order = _interleave(list(new), list(other)) if moved else _interleave(list(other), list(new))
    return {
        "cells": [x for id in order for x in _cells(old.get(id), new.get(id), other.get(id))],
        "metadata": _newer(base, mine, theirs, _metadata)["metadata"],
        "nbformat": 4,
        "nbformat_minor": max(FIRST_WITH_IDS, theirs.get("nbformat_minor", 0)),
    }


def merge_draft(
    base: Sequence[Json], mine: Sequence[Json], theirs: Json, sent: Sequence[Json]
) -> Json:
    """A draft has only the text of the cells that changed, and only the ids of the others."""
    stored = {_kind(cell): cell for cell in theirs["cells"]}

    def notebook(cells: Sequence[Json]) -> Json:
        whole = [_blank(cell) | stored.get(_kind(cell), {}) | cell for cell in cells]
        return {"cells": whole, "metadata": theirs["metadata"]}

    return merge(notebook(base), notebook(mine), theirs, sent)


def _kind(cell: Json) -> tuple[Any, Any]:
    return cell.get("id"), cell.get("cell_type")


def _blank(cell: Json) -> Json:
    unrun: Json = {"outputs": [], "execution_count": None}
    return {"metadata": {}} | (unrun if cell.get("cell_type") == "code" else {})


def _cells(base: Json | None, mine: Json | None, theirs: Json | None) -> list[Json]:
    """What becomes of one id."""
    if mine is None or theirs is None:
        return [x for x in (mine, theirs) if x and (base is None or _text(x) != _text(base))]
    base = base or {}
    if len({_text(base), _text(mine), _text(theirs)}) == 3:
        return [mine, {**theirs, "id": _new_id()}]
    # Outputs go with the text that made them, and whether they are trusted goes with the outputs.
    cell = mine if _text(mine) == _text(theirs) else _newer(base, mine, theirs, _text)
    metadata = _metadata(_newer(base, mine, theirs, _metadata))
    if "trusted" in cell["metadata"]:
        metadata["trusted"] = cell["metadata"]["trusted"]
    merged = {**cell, "metadata": metadata}
    pictures = {**theirs.get("attachments", {}), **mine.get("attachments", {})}
    return [merged | {"attachments": pictures} if pictures and "outputs" not in cell else merged]


def _newer(base: Json, mine: Json, theirs: Json, part: Callable[[Json], Any]) -> Json:
    return theirs if part(mine) == part(base) else mine


def _text(cell: Json) -> tuple[Any, Any]:
    return cell.get("cell_type"), cell.get("source")


def _metadata(cell: Json) -> Json:
    return {name: x for name, x in cell.get("metadata", {}).items() if name != "trusted"}


def _by_id(cells: list[Json], base: list[Json]) -> dict[str, Json]:
    """An older file has no ids. Its cells take those that the page gave them, if they are the same."""
    found = {}
    for i, cell in enumerate(cells):
        unchanged = i < len(base) and _text(base[i]) == _text(cell)
        id = cell.get("id") or (base[i]["id"] if unchanged else _new_id())
        found[id] = {**cell, "id": id}
    return found


def _interleave(order: list[str], more: list[str]) -> list[str]:
    """Add the ids that only `more` has, each after the one that it follows there."""
    at = 0
    for id in more:
        if id not in order:
            order.insert(at, id)
        at = order.index(id) + 1
    return order


def _new_id() -> str:
    return uuid.uuid4().hex[:8]
