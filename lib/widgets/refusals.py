"""Boxes whose text was refused. Each keeps that text, and its mark, until its value is next set."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lib.widgets.model import Model

AFRESH = {"preset", "step", "follow", "reset"}  # requests that give every control its value


class Refusal(NamedTuple):
    control: str
    cell: Sequence[int] | None
    typed: str
    reason: str
    instead: str  # the text of the value that is still in use


def refusal(model: Model, request: dict[str, Any], reason: str) -> Refusal:
    name, cell = request["set"], request.get("cell")
    return Refusal(name, cell, request["value"], reason, _in_use(model, name, cell))


def after(refusals: list[Refusal], model: Model, request: dict[str, Any]) -> list[Refusal]:
    """Those that are left if a request succeeds, each in the cell where its box then is."""
    if AFRESH & request.keys():
        return []
    name, edited = request.get("set"), request.get("cell")
    left = []
    for x in refusals:
        if x.control != name:
            left.append(x)
        elif x.cell and edited:
            cell = model.controls[x.control].cell_after(x.cell, edited, request["value"])
            left += [x._replace(cell=cell)] if cell else []
    return left


def standing(refusals: list[Refusal], model: Model) -> list[Refusal]:
    """Without those whose value has changed in some other way, such as by a drag."""
    return [x for x in refusals if x.instead == _in_use(model, x.control, x.cell)]


def _in_use(model: Model, name: str, cell: Sequence[int] | None) -> str:
    try:
        return model.controls[name].text_in(getattr(model.explorer, name), cell or ())
    except IndexError:  # code has set a smaller table
        return ""
