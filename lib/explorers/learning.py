"""Notebook 10: learning a network's tables and its arrows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lib.explorers._learnt import (
    COMMUTE,
    DAYS_WITH_GAPS,
    MOST_DAYS,
    MOST_ROUNDS,
    ROWS,
    TRUTH,
    by_climbing,
    by_counting,
    by_searching,
    chances,
)
from lib.numerals import counted, fixed, listed
from lib.pictures.drawing import (
    CHANCE_TICKS,
    Options,
    arrow,
    boxes,
    curve,
    dots,
    fitted,
    level,
    line,
    lines,
    write,
    write_row,
)
from lib.pictures.network import edge_of
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FAINT, FIRST, GREY, INK, NEUTRAL, PAPER, PURPLE, SECOND, THIRD, YOURS
from lib.widgets.controls import Button, Menu, Switch, WholeSlider
from lib.widgets.explorer import Explorer

DAYS = [*(x * 10**power for power in range(4) for x in (1, 2, 3, 5, 7)), MOST_DAYS]
METHODS = {"EM": ("em", THIRD), "gradient ascent": ("gradient", SECOND)}


def _row_panel(picture: Picture, notes: float) -> Panel:
    """For the lawn's seven numbers. Names and notes go beside the tracks, or above if narrow."""
    room: Options = (
        {"stacked": 230, "above": 8} if picture.narrow else {"left": 120, "right": notes}
    )
    return Panel(
        x=(-0.05, 1.05), y=(6.6, -0.6), xticks=CHANCE_TICKS, yticks=[], title="● learnt   | true",
        xlabel="probability", **room,
    )  # fmt: skip


def _tracks(axes: Panel) -> None:
    """A track from 0 to 1 for each number, with a stroke at the truth."""
    reach = 0.38 if axes.left else 0.2
    lines(axes, [[(0, y), (1, y)] for y in range(len(ROWS))], FAINT, 1.5)
    lines(axes, [[(p, y - reach), (p, y + reach)] for y, p in enumerate(TRUTH)], INK, 2)
    for y, name in enumerate(ROWS):
        _note(axes, y, name, -1)


def _row_box(axes: Panel, y: int) -> tuple[float, float, float, float]:
    middle = y if axes.left else y - 0.2  # to take in a name above the track
    return -0.05, middle - 0.48, 1.05, middle + 0.48


def _note(axes: Panel, y: int, text: str, side: int, colour: str = INK, bold: bool = False) -> None:
    x, outwards = 0.5 + 0.55 * side, bool(axes.left)
    ha = "left" if (side > 0) == outwards else "right"
    shift: Options = {"dx": 5 * side} if outwards else {"dy": 14}
    write(axes, x, y, text, colour, ha=ha, bold=bold, free=True, **shift)


def _trail(axes: Panel, at: int, last: int, add_one: bool, diary: int) -> None:
    """One row's estimate, day by day."""
    so_far = [*(days for days in DAYS if days < last), last]
    rows = [by_counting(days, add_one, diary)[at] for days in so_far]
    path = [(x, p) for x, (_, n, p) in zip(so_far, rows, strict=True) if n or add_one]
    level(axes, TRUTH[at], INK, 1.2, dashes=(4, 3))
    if path:
        across, up = zip(*path, strict=True)
        line(axes, across, up, SECOND.colour)
        dots(axes, across[-1], up[-1])


class Counting(Explorer):
    """The lawn's seven numbers, and the counts behind them, as the days go by."""

    days = WholeSlider("Days watched", 100, DAYS, time=True)
    row = Menu("Row to follow", "sprinkler | no rain", list(ROWS))
    add_one = Switch("Add-one smoothing", False)
    diary = Button("Another diary")
    presets = {
        "100 days": {},
        "Ten days": {"days": 10},
        "Add-one": {"add_one": True, "row": "wet | neither"},
        "The rare row": {"days": MOST_DAYS, "row": "wet | both"},
    }

    def layout(self, picture: Picture) -> None:
        self.rows, self.trail = picture.row(
            _row_panel(picture, notes=98),
            Panel(
                x=(1, MOST_DAYS), y=(-0.12, 1.12), log_x=True, yticks=CHANCE_TICKS, share=1.3,
                title="The shaded row   - - true", xlabel="days watched",
            ),
        )  # fmt: skip
        _tracks(self.rows)

    def draw(self) -> str:
        learnt, at = by_counting(self.days, self.add_one, self.diary), list(ROWS).index(self.row)
        boxes(self.rows, [_row_box(self.rows, at)], YOURS.tint, alpha=0.5)
        for y, (name, (k, n, _)) in enumerate(zip(ROWS, learnt, strict=True)):
            text, colour = (f"{k:,} of {n:,}", INK) if n else ("no days", FIRST.colour)
            _note(self.rows, y, text, 1, colour, bold=not n)
            self.clickable(name, self.rows, _row_box(self.rows, y), {"row": name})
        known = [(p, y) for y, (_, n, p) in enumerate(learnt) if n or self.add_one]
        dots(self.rows, [p for p, _ in known], [y for _, y in known])
        _trail(self.trail, at, self.days, self.add_one, self.diary)
        self.rule_handle(self.trail, "days")
        k, n, p = learnt[at]
        empty = [f"P({name})" for name, row in zip(ROWS, learnt, strict=True) if not row[1]]
        result = f"is put at {fixed(p, 3)}" if n or self.add_one else "cannot be counted"
        rest = f"No day informs {listed(empty, 'or')}." if empty else "Every row has been seen."
        return (
            f"After {counted(self.days, 'day')}, P({self.row}) {result} ({k:,} of {n:,}"
            f"{', smoothed' if self.add_one else ''}); the truth is {TRUTH[at]:g}. {rest}"
        )


def _climbs(axes: Panel, traces: Mapping[str, Any], chosen: str, rounds: int) -> float:
    """Draw how far each method is below the top after each round, and return the top."""
    top = max(trace[-1].log_likelihood for trace in traces.values())
    for name, trace in traces.items():
        fits = [trace[min(i, len(trace) - 1)].log_likelihood for i in range(MOST_ROUNDS + 1)]
        below, look = np.log10(np.maximum(top - np.array(fits), 0.01)), METHODS[name][1]
        curve(axes, range(len(below)), below, look)
        if name == chosen:
            dots(axes, rounds, below[rounds], size=12)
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
                x=(0, MOST_ROUNDS), y=(3.2, -2.5), xlabel="rounds", share=1.6, stacked=160,
                yticks={-2: "≤ 0.01", -1: "0.1", 0: "1", 1: "10", 2: "100", 3: "1,000"},
                title="Log-likelihood: how far below the top",
            ),
            _row_panel(picture, notes=32),
        )  # fmt: skip
        for y, (name, (_, look)) in zip((2.25, 2.8), METHODS.items(), strict=True):
            curve(self.climb, [16, 22], [y, y], look)
            write(self.climb, 23, y, name, look.colour, ha="left", bold=True)
        _tracks(self.rows)

    def draw(self) -> str:
        gaps = self.missing * DAYS_WITH_GAPS // 100
        traces = {name: by_climbing(gaps, x).trace for name, (x, _) in METHODS.items()}
        top = _climbs(self.climb, traces, self.method, self.rounds)
        self.rule_handle(self.climb, "rounds")

        here = traces[self.method][: self.rounds + 1][-1]
        learnt = chances(here.arrays)
        dots(self.rows, learnt, range(len(ROWS)))
        for y, p in enumerate(learnt):
            _note(self.rows, y, fixed(p), 1, PURPLE)
        error, name = max((abs(p - q), x) for p, q, x in zip(learnt, TRUTH, ROWS, strict=True))
        return (
            f"With the sprinkler missing on {gaps:,} of {DAYS_WITH_GAPS:,} days, {self.method} has "
            f"ℓ = {fixed(here.log_likelihood, 1)} after {counted(self.rounds, 'round')}; the top is "
            f"{fixed(top, 1)}. The entry furthest from the truth is P({name}), out by {fixed(error)}."
        )


class Search(Explorer):
    """Hill climbing on BIC, move by move, on days drawn from the commute network."""

    # The corners of a pentagon, so that no arrow can pass behind a box.
    CENTRES = {
        "Storm": (0.26, 0.88), "Roadworks": (0.74, 0.88), "Late": (0.855, 0.43),
        "Missed": (0.5, 0.08), "Umbrellas": (0.145, 0.43),
    }  # fmt: skip
    BOXES = {name: (x - 0.138, y - 0.06, x + 0.138, y + 0.06) for name, (x, y) in CENTRES.items()}
    TRUE = [(parent, child) for child, parents in COMMUTE.parents.items() for parent in parents]
    LINES = 8  # of the list of moves

    days = WholeSlider("Days watched", 1000, DAYS[5:], time=True)
    moves = WholeSlider("Moves allowed", 10, range(11), time=True)
    backwards = Switch("Columns in reverse", False)
    diary = Button("Another diary")
    presets = {
        "1,000 days": {},
        "First move": {"moves": 1},
        "50 days": {"days": 50},
        "Columns in reverse": {"backwards": True},
    }

    def layout(self, picture: Picture) -> None:
        self.graph, self.list = picture.row(
            Panel(title="Arrows found, over the true links", bare=True, stacked=200),
            Panel(y=(self.LINES + 1.7, -0.6), bare=True, share=1.1, stacked=190),
        )
        links = [[self.CENTRES[a], self.CENTRES[b]] for a, b in self.TRUE]
        lines(self.graph, links, NEUTRAL.tint, 15, alpha=0.6, zorder=0.1)
        boxes(self.graph, self.BOXES.values(), PAPER, GREY)
        for name, (x, y) in self.CENTRES.items():
            write(self.graph, x, y, name, bold=True)
        self._entry(0, ("Move", "gain", "BIC"), bold=True)
        lines(self.list, [[(0, y), (1, y)] for y in (0.5, self.LINES + 0.55)], GREY)

    def draw(self) -> str:
        trace, true_score = by_searching(self.days, self.backwards, self.diary)
        made = trace[: self.moves + 1]
        for y, i in enumerate(range(len(made))[-self.LINES :], 1):
            move, colour = made[i], PURPLE if i == len(made) - 1 else INK
            what = f"{move.kind} {move.parent} → {move.child}" if i else "start with no arrows"
            gain = f"+{fixed(move.score - made[i - 1].score, 1)}" if i else ""
            self._entry(y, (what, gain, fixed(move.score, 1)), colour)
        self._entry(self.LINES + 1.1, ("the true graph", "", fixed(true_score, 1)))

        found = [(parent, child) for child, parents in made[-1].graph.items() for parent in parents]
        kinds = Counter(self._arrow(*ends) for ends in found)
        kinds["missing"] = len(self.TRUE) - kinds["right"] - kinds["backwards"]
        lead = round(made[-1].score - true_score, 1)
        against = (
            f"{fixed(abs(lead), 1)} {'above' if lead > 0 else 'below'}" if lead else "level with"
        )
        return (
            f"On {self.days:,} days, the search {'stops' if made == trace else 'is still climbing'} "
            f"after {counted(len(made) - 1, 'move')}. Its score is {against} the true graph's. "
            f"{self._verdict(kinds)}"
        )

    def _verdict(self, kinds: Counter[str]) -> str:
        faults = [(kinds[x], x) for x in ("backwards", "extra", "missing") if kinds[x]]
        if not faults:
            return "It has found every true arrow, and no others."
        tally = listed(f"{n} {kind}" for n, kind in faults)
        return f"It has {kinds['right']} of the {len(self.TRUE)} true arrows right, with {tally}."

    def _entry(self, y: float, texts: Sequence[str], colour: str = INK, bold: bool = False) -> None:
        move, *numbers = texts
        write(
            self.list, 0, y, fitted(self.list, move, 0.6, bold=bold), colour, ha="left", bold=bold
        )
        write_row(self.list, (0.79, 1), y, numbers, colour, ha="right", bold=bold)

    def _arrow(self, parent: str, child: str) -> str:
        """Draw an arrow, and say how it compares with the truth."""
        kind = "backwards" if (child, parent) in self.TRUE else "extra"
        kind = "right" if (parent, child) in self.TRUE else kind
        colour = {"right": INK, "backwards": SECOND.colour, "extra": FIRST.colour}[kind]
        a, b = self.BOXES[parent], self.BOXES[child]
        start, end = edge_of(a, b), edge_of(b, a)
        arrow(self.graph, start, end, colour, 11)
        if kind != "right":
            low, high = sorted((start, end), key=lambda point: point[1])
            crosses = kind == "extra" and high[1] - low[1] > 0.1  # keep clear of the middle
            x, y = low + (0.25 if crosses else 0.5) * (high - low)
            write(self.graph, x, y, kind, colour, backed=True)
        return kind
