"""Notebook 10: learning a network's tables and its arrows."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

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
from lib.widgets.controls import Button, Menu, Switch, WholeSlider
from lib.widgets.drawing import CHANCE_TICKS, Span, boxes, dots, line, lines, panel, rule, write
from lib.widgets.explorer import Explorer
from lib.widgets.network_picture import OBSERVED, arrow, edge_of
from lib.widgets.style import FAINT, FIRST, GREY, INK, PURPLE, SECOND, THIRD

DAYS = [*(x * 10**power for power in range(4) for x in (1, 2, 3, 5, 7)), MOST_DAYS]
DECADES = {10**power: f"{10**power:,}" for power in range(5)}


def _row_panel(figure: Figure, across: Span) -> Axes:
    """A track from 0 to 1 for each of the lawn's seven numbers, with a stroke at the truth."""
    axes = panel(
        figure, across, x=(-0.05, 1.05), y=(6.6, -0.6), xticks=CHANCE_TICKS, yticks=[],
        title="● learnt   | true", xlabel="probability",
    )  # fmt: skip
    lines(axes, [[(0, y), (1, y)] for y in range(len(ROWS))], FAINT, 1.5)
    lines(axes, [[(p, y - 0.38), (p, y + 0.38)] for y, p in enumerate(TRUTH)], INK, 2)
    for y, name in enumerate(ROWS):
        write(axes, -0.05, y, name, ha="right", dx=-4, free=True)
    return axes


class Counting(Explorer):
    """The lawn's seven numbers, and the counts behind them, as the days go by."""

    days = WholeSlider("Days watched", 100, DAYS)
    row = Menu("Row to follow", "sprinkler | no rain", list(ROWS))
    add_one = Switch("Add-one smoothing", False)
    diary = Button("Another diary")
    presets = {
        "100 days": {},
        "Ten days": {"days": 10},
        "Add-one": {"add_one": True, "row": "wet | neither"},
        "The rare row": {"days": MOST_DAYS, "row": "wet | both"},
    }

    def backdrop(self, figure: Figure) -> None:
        self.rows = _row_panel(figure, (0.19, 0.42))
        self.trail = panel(
            figure, (0.66, 0.96), x=(1, MOST_DAYS), y=(-0.12, 1.12), log_x=True, xticks=DECADES,
            yticks=CHANCE_TICKS, title="The shaded row   - - true", xlabel="days watched",
        )  # fmt: skip

    def draw(self) -> str:
        learnt, at = by_counting(self.days, self.add_one, self.diary), list(ROWS).index(self.row)
        boxes(self.rows, [(-0.05, at - 0.48, 1.05, at + 0.48)], OBSERVED.tint, alpha=0.5)
        for y, (name, (k, n, _)) in enumerate(zip(ROWS, learnt, strict=True)):
            text, colour = (f"{k:,} of {n:,}", INK) if n else ("no days", FIRST.colour)
            write(self.rows, 1.05, y, text, colour, ha="left", dx=5, bold=not n, free=True)
            self.clickable(name, self.rows, (-0.05, y - 0.5, 1.05, y + 0.5), {"row": name})
        known = [(p, y) for y, (_, n, p) in enumerate(learnt) if n or self.add_one]
        dots(self.rows, [p for p, _ in known], [y for _, y in known])
        self._trail(at)

        k, n, p = learnt[at]
        empty = [f"P({name})" for name, row in zip(ROWS, learnt, strict=True) if not row[1]]
        result = f"is put at {fixed(p, 3)}" if n or self.add_one else "cannot be counted"
        rest = f"No day informs {listed(empty, 'or')}." if empty else "Every row has been seen."
        return (
            f"After {counted(self.days, 'day')}, P({self.row}) {result} ({k:,} of {n:,}"
            f"{', smoothed' * self.add_one}); the truth is {TRUTH[at]:g}. {rest}"
        )

    def _trail(self, at: int) -> None:
        so_far = [*(days for days in DAYS if days < self.days), self.days]
        rows = [by_counting(days, self.add_one, self.diary)[at] for days in so_far]
        path = [(x, p) for x, (_, n, p) in zip(so_far, rows, strict=True) if n or self.add_one]
        line(self.trail, [1, MOST_DAYS], [TRUTH[at]] * 2, INK, 1.2, dashes=(4, 3))
        rule(self.trail, self.days)
        self.handle(self.trail, x="days")
        if path:
            across, up = zip(*path, strict=True)
            line(self.trail, across, up, SECOND.colour)
            dots(self.trail, across[-1], up[-1])


class HiddenValues(Explorer):
    """Two ways to climb the likelihood of 1,000 days, when the sprinkler is not always recorded."""

    METHODS = {"EM": ("em", THIRD), "gradient ascent": ("gradient", SECOND)}
    missing = WholeSlider("Sprinkler missing, %", 50, range(0, 101, 5))
    rounds = WholeSlider("Rounds", 2, range(MOST_ROUNDS + 1))
    method = Menu("Tables from", "EM", list(METHODS))
    presets = {
        "Half missing": {},
        "Nothing missing": {"missing": 0, "rounds": 1},
        "Mostly missing": {"missing": 90, "rounds": MOST_ROUNDS},
        "Never seen": {"missing": 100, "rounds": MOST_ROUNDS},
    }

    def backdrop(self, figure: Figure) -> None:
        self.climb = panel(
            figure, (0.095, 0.47), x=(0, MOST_ROUNDS), y=(3.2, -2.5), xlabel="rounds",
            yticks={-2: "≤ 0.01", -1: "0.1", 0: "1", 1: "10", 2: "100", 3: "1,000"},
            title="Log-likelihood: how far below the top",
        )  # fmt: skip
        for y, (name, (_, look)) in zip((2.25, 2.8), self.METHODS.items(), strict=True):
            line(self.climb, [20, 26], [y, y], look.colour, dashes=look.dashes)
            write(self.climb, 27, y, name, look.colour, ha="left", bold=True)
        self.rows = _row_panel(figure, (0.69, 0.93))

    def draw(self) -> str:
        gaps = self.missing * DAYS_WITH_GAPS // 100
        traces = {name: by_climbing(gaps, x).trace for name, (x, _) in self.METHODS.items()}
        top = max(trace[-1].log_likelihood for trace in traces.values())
        for name, trace in traces.items():
            fits = [trace[min(i, len(trace) - 1)].log_likelihood for i in range(MOST_ROUNDS + 1)]
            below, look = np.log10(np.maximum(top - np.array(fits), 0.01)), self.METHODS[name][1]
            line(self.climb, range(len(below)), below, look.colour, dashes=look.dashes)
            if name == self.method:
                dots(self.climb, self.rounds, below[self.rounds], size=12)
        rule(self.climb, self.rounds)
        self.handle(self.climb, x="rounds")

        here = traces[self.method][: self.rounds + 1][-1]
        learnt = chances(here.arrays)
        dots(self.rows, learnt, range(len(ROWS)))
        for y, p in enumerate(learnt):
            write(self.rows, 1.05, y, fixed(p), PURPLE, ha="left", dx=6, free=True)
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
        "Storm": (0.26, 0.88), "Roadworks": (0.74, 0.88), "Late": (0.87, 0.43),
        "Missed": (0.5, 0.08), "Umbrellas": (0.13, 0.43),
    }  # fmt: skip
    BOXES = {name: (x - 0.125, y - 0.06, x + 0.125, y + 0.06) for name, (x, y) in CENTRES.items()}
    TRUE = [(parent, child) for child, parents in COMMUTE.parents.items() for parent in parents]
    LINES = 8  # of the list of moves

    days = WholeSlider("Days watched", 1000, DAYS[5:])
    moves = WholeSlider("Moves allowed", 10, range(11))
    backwards = Switch("Columns in reverse", False)
    diary = Button("Another diary")
    presets = {
        "1,000 days": {},
        "First move": {"moves": 1},
        "50 days": {"days": 50},
        "Columns in reverse": {"backwards": True},
    }

    def backdrop(self, figure: Figure) -> None:
        self.graph = panel(
            figure, (0.01, 0.47), (0.01, 0.9), title="Arrows found, over the true links", bare=True
        )
        links = [[self.CENTRES[a], self.CENTRES[b]] for a, b in self.TRUE]
        lines(self.graph, links, "#e6e6e6", 15, zorder=0.1)
        boxes(self.graph, self.BOXES.values(), "white", GREY)
        for name, (x, y) in self.CENTRES.items():
            write(self.graph, x, y, name, bold=True)
        self.list = panel(figure, (0.51, 0.99), (0.01, 0.99), y=(self.LINES + 1.7, -0.6), bare=True)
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
        for x, ha, text in zip((0, 0.8, 1), ("left", "right", "right"), texts, strict=True):
            if text:
                write(self.list, x, y, text, colour, ha=ha, bold=bold)

    def _arrow(self, parent: str, child: str) -> str:
        """Draw an arrow, and say how it compares with the truth."""
        kind = "backwards" if (child, parent) in self.TRUE else "extra"
        kind = "right" if (parent, child) in self.TRUE else kind
        colour = {"right": INK, "backwards": SECOND.colour, "extra": FIRST.colour}[kind]
        a, b = self.BOXES[parent], self.BOXES[child]
        start, end = edge_of(a, b), edge_of(b, a)
        arrow(self.graph, start, end, colour, 0.15)
        if kind != "right":
            low, high = sorted((start, end), key=lambda point: point[1])
            crosses = kind == "extra" and high[1] - low[1] > 0.1  # keep clear of the middle
            x, y = low + (0.25 if crosses else 0.5) * (high - low)
            write(self.graph, x, y, kind, colour, backed=True)
        return kind
