"""The network of notebook 09 with a decision: what each observation is worth."""

from functools import cache

import numpy as np

from lib.datasets.networks import commute
from lib.decision import Loss, value_of_information
from lib.numerals import decimal, listed
from lib.pictures.drawing import arrow, boxes, polygons, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, INK, SECOND, THIRD
from lib.support.checks import Number
from lib.widgets.controls import Menu, Slider, steps
from lib.widgets.explorer import Explorer

TRIP, MISSING = commute(), 10
KNOWN = {"nothing": {}, "a storm": {"Storm": "yes"}, "no storm": {"Storm": "no"}}
NAMES = ("Umbrellas", "Storm", "Roadworks", "Late", "Missed")
PLACES = {
    "Storm": (1, 0), "Roadworks": (3, 0), "Umbrellas": (1, 1), "Late": (3, 1),
    "Missed": (3, 2), "Postpone?": (1, 3), "Loss": (3, 3),
}  # fmt: skip


@cache
def _question(known: str) -> tuple[dict[str, Number], dict[str, dict[str, dict[str, Number]]]]:
    """The belief in Missed, and each variable as a test of it."""
    prior = TRIP.query("Missed", KNOWN[known])
    tests = {
        name: {c: TRIP.query(name, {**KNOWN[known], "Missed": c}) for c in prior} for name in NAMES
    }
    return prior, tests


def _network(axes: Panel) -> None:
    turns = np.linspace(0, 2 * np.pi, 36)
    oval = np.column_stack([0.8 * np.cos(turns), 0.27 * np.sin(turns)])
    polygons(axes, [oval + PLACES[name] for name in NAMES], SECOND.tint, INK)
    boxes(axes, [(0.25, 2.75, 1.75, 3.25)], THIRD.tint, INK)
    polygons(axes, [[(2.3, 3), (3, 2.65), (3.7, 3), (3, 3.35)]], FIRST.tint, INK)
    for name, (x, y) in PLACES.items():
        write(axes, x, y, name, bold=True)
    for child, parents in TRIP.parents.items():
        for parent in parents:
            (x, y), (to_x, to_y) = PLACES[parent], PLACES[child]
            aside = (to_x - x) / 4
            arrow(axes, (x + aside, y + 0.24), (to_x - aside, to_y - 0.27))
    arrow(axes, (3, 2.27), (3, 2.65))
    arrow(axes, (1.75, 3), (2.3, 3))


class WhatToObserve(Explorer):
    """The value of seeing one variable before deciding whether to postpone the meeting."""

    postpone = Slider("Cost of postponing", 3, steps(0, MISSING, 0.1))
    known = Menu("You already know of", "nothing", list(KNOWN))
    presets = {
        "Nothing known": {},
        "A storm": {"known": "a storm"},
        "Postponing costs 5": {"postpone": 5},
    }

    def layout(self, picture: Picture) -> None:
        network, self.axes = picture.row(
            Panel(x=(0, 4), y=(3.45, -0.4), bare=True, stacked=190),
            Panel(
                x=(0, 3), y=(4.6, -0.6), yticks=dict(enumerate(NAMES)), xticks=[0, 1, 2, 3],
                xlabel="value of observing it", share=1.1,
            ),
        )  # fmt: skip
        _network(network)

    def draw(self) -> str:
        postponing = {"yes": self.postpone, "no": self.postpone}
        loss = Loss({"go ahead": {"yes": MISSING, "no": 0}, "postpone": postponing})
        prior, tests = _question(self.known)
        values = {name: value_of_information(loss, prior, test) for name, test in tests.items()}
        bars = [(0, i - 0.33, value, i + 0.33) for i, value in enumerate(values.values())]
        boxes(self.axes, bars, THIRD.colour)
        for i, value in enumerate(values.values()):
            write(self.axes, value, i, decimal(value), ha="left", dx=5, bold=True)
        worth = listed(f"{name} {decimal(value)}" for name, value in values.items())
        return (
            f"If you observe nothing more, {listed(loss.best(prior), 'or')}, at risk "
            f"{decimal(min(loss.risks(prior).values()))}. The values are: {worth}."
        )
