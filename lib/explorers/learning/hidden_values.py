"""Learning all the lawn's tables from a diary with gaps."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lib.explorers.learning.diaries import (
    DAYS_WITH_GAPS,
    MOST_ROUNDS,
    ROWS,
    TRUTH,
    by_climbing,
    chances,
)
from lib.explorers.learning.tracks import note, row_panel, tracks
from lib.numerals import brief_chance, counted, fixed
from lib.pictures.drawing import beside, curve, dots, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import PURPLE, SECOND, THIRD
from lib.widgets.controls import Menu, WholeSlider
from lib.widgets.explorer import Explorer

METHODS = {"EM": ("em", THIRD), "gradient ascent": ("gradient", SECOND)}
LOWEST = -60  # of the axis


def _climbs(axes: Panel, traces: Mapping[str, Any], chosen: str, rounds: int) -> float:
    """Draw how far each method is below the top after each round, and return the top."""
    top = max(trace[-1].log_likelihood for trace in traces.values())
    for name, trace in traces.items():
        fits = [trace[min(i, len(trace) - 1)].log_likelihood for i in range(MOST_ROUNDS + 1)]
        below = np.array(fits) - top
        curve(axes, range(len(below)), below, METHODS[name][1])
        if name == chosen and below[rounds] >= LOWEST:
            dots(axes, rounds, below[rounds], size=12)
        elif name == chosen:
            dots(axes, rounds, LOWEST, size=12, marker="v")
            beside(axes, rounds, 0.94 * LOWEST, f"↓ {fixed(below[rounds], 0)}")
    return float(top)


class HiddenValues(Explorer):
    """Two ways to climb the likelihood of 1,000 days, when the sprinkler is not always recorded."""

    missing = WholeSlider("Sprinkler missing, %", 50, range(0, 101, 5))
    rounds = WholeSlider("Rounds", 2, range(MOST_ROUNDS + 1), time=True)
    method = Menu("Tables from", "EM", list(METHODS))
    presets = {
        "Half missing": {},
        "Nothing missing": {"missing": 0, "rounds": 1},
        "Mostly missing": {"missing": 90, "rounds": MOST_ROUNDS},
        "Never seen": {"missing": 100, "rounds": MOST_ROUNDS},
    }

    def layout(self, picture: Picture) -> None:
        self.climb, self.rows = picture.row(
            Panel(
                x=(0, MOST_ROUNDS), y=(LOWEST, 5), yticks=range(LOWEST, 1, 20), xlabel="rounds",
                title="ℓ minus its maximum", share=1.6, stacked=160,
            ),
            row_panel(picture, notes=42),
        )  # fmt: skip
        for y, (name, (_, look)) in zip((-42, -50), METHODS.items(), strict=True):
            curve(self.climb, [16, 22], [y, y], look)
            write(self.climb, 23, y, name, look.colour, ha="left", bold=True)
        tracks(self.rows)

    def draw(self) -> str:
        gaps = self.missing * DAYS_WITH_GAPS // 100
        traces = {name: by_climbing(gaps, x).trace for name, (x, _) in METHODS.items()}
        top = _climbs(self.climb, traces, self.method, self.rounds)
        self.rule_handle(self.climb, "rounds")

        here = traces[self.method][: self.rounds + 1][-1]
        learnt = chances(here.arrays)
        dots(self.rows, learnt, range(len(ROWS)))
        for y, p in enumerate(learnt):
            note(self.rows, y, brief_chance(p), 1, PURPLE)
        error, name = max((abs(p - q), x) for p, q, x in zip(learnt, TRUTH, ROWS, strict=True))
        return (
            f"With the sprinkler missing on {gaps:,} of {DAYS_WITH_GAPS:,} days, {self.method} has "
            f"ℓ = {fixed(here.log_likelihood, 1)} after {counted(self.rounds, 'round')}; the maximum is "
            f"{fixed(top, 1)}. The largest error is {fixed(error)}, in P({name})."
        )
