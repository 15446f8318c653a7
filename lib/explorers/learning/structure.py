"""Learning the arrows: the score of one, and the search for them all."""

from collections import Counter
from collections.abc import Sequence
from math import log

from lib.explorers.learning.diaries import (
    ARROWS,
    COMMUTE,
    DAYS,
    by_searching,
    gain_of,
)
from lib.numerals import counted, fixed, listed
from lib.pictures.diagram import PENTAGON, Diagram
from lib.pictures.drawing import (
    arrow,
    curve,
    dots,
    fitted,
    lines,
    name_lines,
    write,
    write_row,
)
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, GREY, INK, NEUTRAL, PURPLE, SECOND
from lib.widgets.controls import Button, Menu, Switch, WholeSlider
from lib.widgets.explorer import Explorer

LENGTHS = range(10, 301, 10)


class GainAndPenalty(Explorer):
    """What one arrow adds to the log-likelihood, and what BIC subtracts for its parameter."""

    added = Menu("Arrow", "Rain → Sprinkler", list(ARROWS))
    days = WholeSlider("Days watched", 100, LENGTHS, time=True)
    presets = {
        "A real dependence": {},
        "300 days": {"days": 300},
        "No dependence": {"added": "Storm → Roadworks"},
    }

    def layout(self, picture: Picture) -> None:
        (self.axes,) = picture.row(
            Panel(
                x=(0, LENGTHS[-1]), y=(-1, 23), yticks=[0, 5, 10, 15, 20], right=60, stacked=170,
                title="The arrow's gain in log-likelihood", xlabel="days watched, n",
            )
        )  # fmt: skip
        curve(self.axes, LENGTHS, [log(n) / 2 for n in LENGTHS], SECOND)

    def draw(self) -> str:
        gains = [gain_of(self.added, n) for n in LENGTHS]
        curve(self.axes, LENGTHS, gains, FIRST)
        ends = {"gain": (gains[-1], FIRST.colour), "penalty": (log(LENGTHS[-1]) / 2, SECOND.colour)}
        name_lines(self.axes, ends)
        gain, penalty = gain_of(self.added, self.days), log(self.days) / 2
        self.rule_handle(self.axes, "days")
        dots(self.axes, self.days, [gain, penalty])
        return (
            f"On {self.days} days, {self.added} raises the log-likelihood by {fixed(gain, 1)}. The "
            f"penalty for its parameter is {fixed(penalty, 1)}. So the score is higher "
            f"{'with' if gain > penalty else 'without'} the arrow."
        )


class Search(Explorer):
    """Greedy search on BIC, move by move, on days drawn from the commute network."""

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
            Panel(title="Arrows found. True links are grey", bare=True, stacked=200),
            Panel(y=(self.LINES + 1.7, -0.6), bare=True, share=1.1, stacked=205),
        )
        self.diagram = Diagram(self.graph, PENTAGON)
        for link in self.TRUE:
            self.diagram.band(link, NEUTRAL.tint)
        self._entry(0, ("Move", "rise", "BIC"), bold=True)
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
            f"{fixed(abs(lead), 1)} {'above' if lead > 0 else 'below'}" if lead else "equal to"
        )
        return (
            f"On {self.days:,} days, the search {'stops' if made == trace else 'has not finished'} "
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
        start, end = self.diagram.ends(parent, child)
        arrow(self.graph, start, end, colour, 11)
        if kind != "right":
            low, high = sorted((start, end), key=lambda point: point[1])
            crosses = kind == "extra" and high[1] - low[1] > 0.1  # keep clear of the middle
            x, y = low + (0.25 if crosses else 0.5) * (high - low)
            write(self.graph, x, y, kind, colour, backed=True)
        return kind
