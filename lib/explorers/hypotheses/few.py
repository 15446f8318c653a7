"""Two or three hypotheses: which is ML, which is MAP, and how they vote."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Any

from lib.decision import Loss
from lib.hypotheses import likelihoods, map_hypotheses, ml_hypotheses, posterior_after, vote
from lib.numerals import both, counted, decimal, listed, plain
from lib.pictures.drawing import (
    CHANCE_TICKS,
    boxes,
    dots,
    labelled_bars,
    line,
    rule,
    spread,
    text_width,
    write,
)
from lib.pictures.motifs import bar_panel
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture, Row
from lib.pictures.style import FIRST, GREY, INK, PURPLE, SECOND, THIRD
from lib.probability import ImpossibleObservation
from lib.support.checks import Number
from lib.widgets.constraints import share_one
from lib.widgets.controls import Button, Chance
from lib.widgets.explorer import Explorer, NoAnswer, model_of


class Hypotheses(Explorer):
    """A fair coin or a trick coin, after each toss. `tosses`, such as "HHT", gives their order."""

    NAMES = ("fair", "trick")
    MOST = 100  # tosses
    heads = Button("Add a head", 3)
    tails = Button("Add a tail")
    prior = Chance("Prior of trick", 0.1)
    bias = Chance("Trick coin's P(heads)", 0.9)
    presets = {
        "Three heads": {},
        "No tosses yet": {"heads": 0},
        "Uniform prior": {"prior": 0.5},
        "Two-headed trick": {"bias": 1},
    }

    def __init__(self, *, tosses: str | None = None, **values: Any) -> None:
        if tosses is not None:
            if not isinstance(tosses, str) or set(tosses) - {"H", "T"}:
                raise ValueError(
                    f"tosses must be the letters H and T, as in 'HHT', not {tosses!r}."
                )
            values = {"heads": tosses.count("H"), "tails": tosses.count("T"), **values}
        self.tosses = self._first_tosses = tosses or ""
        super().__init__(**values)

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        """New tosses join the end of the record, and a lower count removes the latest."""
        for letter, name in (("H", "heads"), ("T", "tails")):
            extra = min(values[name], self.MOST) - self.tosses.count(letter)
            kept = self.tosses[::-1].replace(letter, "", max(0, -extra))[::-1]
            self.tosses = kept + letter * extra
        return {}

    def reset(self) -> None:
        self.tosses = self._first_tosses
        super().reset()

    def as_code(self) -> str:
        order: dict[str, Any] = {"tosses": self.tosses} if "TH" in self.tosses else {}
        return Explorer.as_code(type(self)(**order, **self.values, predict=model_of(self).covered))

    def layout(self, picture: Picture) -> None:
        self.most_tosses = 8 if picture.narrow else 22  # that are drawn one by one
        (self.row,) = picture.row(
            Panel(x=(-2.7, self.most_tosses), bare=True, stacked=26), height=34
        )
        write(self.row, -2.7, 0.5, "Data D", ha="left", bold=True)
        bars = partial(bar_panel, names=self.NAMES, top=1.4, stacked=125)
        likelihood = bars("Likelihood P(D | h)", xlabel="(on its own scale)")
        self.panels = picture.row(
            Row(bars("Prior P(h)"), likelihood), bars("Posterior P(h | D)", share=1.15), height=218
        )

    def givens(self) -> None:
        self._tosses()
        self._bars(0, {"fair": 1 - self.prior, "trick": self.prior})
        dots(self.panels[0], 1.35, self.prior)
        self.free_handle("prior", self.panels[0], 1.35, self.prior, lambda _, y: {"prior": y})

    def draw(self) -> str:
        prior = {"fair": 1 - self.prior, "trick": self.prior}
        chances = {"fair": Fraction(1, 2), "trick": self.bias}
        coins = {h: {"H": p, "T": 1 - p} for h, p in chances.items()}
        data = {"H": self.heads, "T": self.tails}
        if self.heads + self.tails > self.MOST:
            raise NoAnswer(f"The picture stops at {self.MOST} tosses. Start again from a preset.")

        likelihood, ml = likelihoods(coins, data), ml_hypotheses(coins, data)
        self._bars(1, likelihood, ml, "ML", scale=likelihood[ml[0]])
        try:
            belief = posterior_after(prior, coins, data)
        except ImpossibleObservation:
            raise NoAnswer(
                "The prior rules out the fair coin, and the tosses rule out the trick coin."
            ) from None
        best = map_hypotheses(prior, coins, data)
        self._bars(2, belief, best, "MAP")
        ml_says, map_says = (f"says {x[0]}" if len(x) == 1 else "is a tie" for x in (ml, best))
        return (
            f"After {self._seen()}, ML {ml_says} and MAP {map_says}. "
            f"The posterior of the trick coin is {both(belief['trick'])}."
        )

    def _seen(self) -> str:
        return f"{counted(self.heads, 'head')} and {counted(self.tails, 'tail')}"

    def _tosses(self) -> None:
        if not 0 < self.heads + self.tails <= self.most_tosses:
            write(self.row, -0.4, 0.5, self._seen(), ha="left", size=12.5)
            return
        for x, letter in enumerate(self.tosses):
            look = FIRST if letter == "H" else SECOND
            dots(self.row, x, 0.5, look.tint, 22, rim=look.colour, zorder=1)
            write(self.row, x, 0.5, letter, bold=True)

    def _bars(
        self,
        step: int,
        values: Mapping[str, Number],
        winners: tuple[str, ...] = (),
        badge: str = "",
        scale: Number = 1,
    ) -> None:
        axes, heights = self.panels[step], [value / scale for value in values.values()]
        labelled_bars(axes, heights, [decimal(x) for x in values.values()], [GREY, THIRD.colour])
        for i, name in enumerate(self.NAMES):
            if name in winners:
                text = f"{badge}, tie" if len(winners) > 1 else badge
                write(axes, i, heights[i], text, va="bottom", dy=17, size=12.5, bold=True)


class Vote(Explorer):
    """The most probable hypothesis, against all three weighted by their posteriors."""

    NAMES, CLASSES = ("h₁", "h₂", "h₃"), ("class 1", "class 2")
    belief_1 = Chance("Posterior of h₁", 0.4)
    belief_2 = Chance("Posterior of h₂", 0.3)
    forecast_1 = Chance("P(class 1) under h₁", 1)
    forecast_2 = Chance("P(class 1) under h₂", 0)
    forecast_3 = Chance("P(class 1) under h₃", 0)
    presets = {
        "Outvoted": {},
        "A clear leader": {"belief_1": 0.9, "belief_2": 0.05},
        "Two are unsure": {"forecast_2": 0.4, "forecast_3": 0.4},
    }

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        return share_one(values, changed, "belief_1", "belief_2")

    def layout(self, picture: Picture) -> None:
        mosaic = Panel(
            y=(0, 1.05), xticks=[], yticks=CHANCE_TICKS, ylabel="P(class 1 | h)", below=43,
            title="Width is the posterior",
        )  # fmt: skip
        names = (*self.CLASSES, "", *self.CLASSES)
        result = bar_panel("Prediction", names, 1.35, share=1.1, stacked=140)
        self.mosaic, self.result = picture.row(mosaic, result)
        for x, words in ((0.5, "MAP alone"), (3.5, "The vote")):
            write(self.result, x, 1.25, words, bold=True)

    def _hypotheses(self) -> tuple[tuple[Fraction, ...], tuple[Fraction, ...]]:
        weights = (self.belief_1, self.belief_2, 1 - self.belief_1 - self.belief_2)
        return weights, (self.forecast_1, self.forecast_2, self.forecast_3)

    def givens(self) -> None:
        self._columns(*self._hypotheses())

    def draw(self) -> str:
        weights, forecasts = self._hypotheses()
        belief = dict(zip(self.NAMES, weights, strict=True))
        model: dict[str, dict[str, Number]] = {
            h: {"class 1": p, "class 2": 1 - p} for h, p in zip(self.NAMES, forecasts, strict=True)
        }
        best = map_hypotheses(belief, model, [])  # the data is already in the belief
        alone, together = model[best[0]], vote(belief, model)
        heights = [*alone.values(), 0, *together.values()]
        labels = ["" if i == 2 else decimal(x) for i, x in enumerate(heights)]
        colours = [FIRST.colour, SECOND.colour]
        labelled_bars(self.result, heights, labels, [*colours, GREY, *colours])
        leader = f"The MAP hypothesis is {best[0]}, which"
        if len(best) > 1:
            leader = f"For MAP, {listed(best)} tie. The first of them"
        return f"{leader} {self._verdict(alone)}. The vote {self._verdict(together)}."

    def _columns(self, weights: tuple[Fraction, ...], forecasts: tuple[Fraction, ...]) -> None:
        axes, edges = self.mosaic, [Fraction(0), *accumulate(weights)]
        middles = [edge + weight / 2 for edge, weight in zip(edges, weights, strict=False)]
        places = spread(middles, text_width(axes, "0.00  ", 12.5, True), 0.02, 0.93)
        for i, p in enumerate(forecasts):
            left, right = edges[i : i + 2]
            boxes(axes, [(left, 0, right, p), (left, p, right, 1)], [FIRST.tint, SECOND.tint], INK)
            for name, low, high in (("class 1", 0, p), ("class 2", p, 1)):
                if weights[i] >= text_width(axes, f" {name} ") and high - low >= 0.15:
                    write(axes, middles[i], (low + high) / 2, name)
            label = f"{self.NAMES[i]}\n{decimal(weights[i], 2)}"
            write(axes, places[i], 0, label, va="top", dy=-14, size=12.5, bold=True, free=True)
            if not left <= places[i] <= right:  # pushed aside, and so under another's column
                _, foot = axes.value_at(0, axes.place(0, 0)[1] + 14)
                line(axes, [middles[i], places[i]], [0, foot], GREY, 1, clip=False)
            if weights[i] > 0:
                dots(axes, middles[i], p, PURPLE)
                self._forecast_handle(f"forecast_{i + 1}", middles[i], p)
        rule(axes, edges[1], top=1)
        self.free_handle("belief_1", axes, edges[1], None, lambda x, _: {"belief_1": x})

    def _forecast_handle(self, name: str, x: Number, p: Number) -> None:
        self.free_handle(name, self.mosaic, x, p, lambda _, y: {name: y})

    def _verdict(self, chance: Mapping[str, Number]) -> str:
        best = Loss.zero_one(self.CLASSES).best(chance)
        if len(best) > 1:
            return "is evenly split"
        return f"says {best[0]}, with probability {plain(chance[best[0]])}"
