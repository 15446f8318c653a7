"""Notebook 12: the penalty on large weights, and softmax."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from lib.classifiers import logistic
from lib.classifiers.learners import logistic_weights
from lib.numerals import decimal, fixed, listed, percent, plain
from lib.support.arrays import Floats
from lib.widgets.controls import Slider, Switch, exact, steps
from lib.widgets.drawing import (
    CHANCE_TICKS,
    Options,
    bar_panel,
    bars,
    dots,
    labelled_bars,
    line,
    lines,
    panel,
    rule,
    write,
)
from lib.widgets.explorer import Explorer
from lib.widgets.maps import decision_map, grid_of
from lib.widgets.style import CLASSES, FIRST, GREY, INK, SECOND, THIRD

Cases = tuple[Floats, Floats]  # the features, and the labels
GAMMAS = [exact(f"{m}e{e}") for e in range(-3, 4) for m in (1, 1.5, 2, 3, 5, 7)] + [exact(10_000)]
NOISE = "#b0b0b0"


def noisy_cases() -> tuple[Cases, Cases]:
    """40 simulated cases to train on and 2,000 to hold out. Of 20 features, the first 3 matter."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((2040, 20))
    y = (rng.random(len(X)) < logistic.sigmoid(1.5 + X[:, :3] @ [2, -1.5, 1])).astype(float)
    return (X[:40], y[:40]), (X[40:], y[40:])


class Fit(NamedTuple):
    weights: Floats
    p: Floats  # of class 1, for each training case
    losses: list[float]  # the log loss in training, then held out
    errors: list[float]  # the error rates, in the same order


_cases = cache(noisy_cases)


@lru_cache(maxsize=256)
def _fit(gamma: float, intercept_too: bool) -> Fit:
    training, _ = _cases()
    w = logistic_weights(*training, gamma, intercept_too)
    sets = [(logistic.with_ones(X), y) for X, y in _cases()]
    return Fit(
        w,
        logistic.probabilities(w, sets[0][0]),
        [-logistic.log_likelihood(w, X, y) / len(y) for X, y in sets],
        [float(np.mean((X @ w > 0) != y)) for X, y in sets],
    )


class Leash(Explorer):
    """The weights, the log loss and the predictions at every strength of the penalty."""

    gamma = Slider("Penalty γ", 0.001, GAMMAS)
    intercept_too = Switch("Penalise the intercept", False)
    presets = {
        "Slack": {},
        "About right": {"gamma": 3},
        "Huge": {"gamma": 10_000},
        "Huge, intercept too": {"gamma": 10_000, "intercept_too": True},
    }

    def scene(self) -> bool:
        return self.intercept_too

    def backdrop(self, figure: Figure) -> None:
        gammas = [float(gamma) for gamma in GAMMAS]
        path = [_fit(gamma, self.intercept_too) for gamma in gammas]
        along: Options = {
            "x": (0.0007, 14_000), "log_x": True, "xlabel": "penalty γ",
            "xticks": {0.001: "0.001", 0.1: "0.1", 10: "10", 1000: "1,000"},
        }  # fmt: skip
        self.left = panel(
            figure, (0.055, 0.37), y=(-8, 12.5), yticks=[-5, 0, 5, 10], title="Weights", **along
        )
        paths = [np.column_stack([gammas, w]) for w in np.array([fit.weights for fit in path]).T]
        lines(self.left, paths[4:], NOISE)
        lines(self.left, paths[1:4], THIRD.colour, 2.2)
        lines(self.left, paths[:1], INK, 2.2, dashes=(3, 1.5))

        self.middle = panel(
            figure, (0.425, 0.73), y=(-0.03, 2), yticks=[0, 1, 2], title="Log loss", **along
        )
        training, held_out = np.array([fit.losses for fit in path]).T
        line(self.middle, gammas, training, GREY, dashes=(3, 1.5))
        line(self.middle, gammas, held_out, INK)

        self.right = panel(
            figure, (0.8, 0.99), x=(-0.55, 1.55), y=(-0.04, 1.04), title="P(class 1 | x)",
            xticks={0: "class 2", 1: "class 1"}, yticks=CHANCE_TICKS,
            xlabel="training cases",
        )  # fmt: skip

    def draw(self) -> str:
        gamma = float(self.gamma)
        fit = _fit(gamma, self.intercept_too)
        for axes in (self.left, self.middle):
            rule(axes, gamma)
            self.free_handle(axes.get_title("left"), axes, gamma, None, lambda x, _: {"gamma": x})
        self._label_paths()
        dots(self.left, [gamma] * 4, fit.weights[:4], size=8)
        dots(self.middle, [gamma] * 2, fit.losses)
        labels = _cases()[0][1]
        for label, look in enumerate((SECOND, FIRST)):
            p = fit.p[labels == label]
            x = label + np.linspace(-0.4, 0.4, len(p))
            dots(self.right, x, p, look.colour, 5, look.marker, mew=0)

        low, high = fixed(fit.p.min(), 3), fixed(fit.p.max(), 3)
        return (
            f"At γ = {plain(self.gamma)}, training log loss is {fixed(fit.losses[0])} with "
            f"{percent(fit.errors[0])} errors, and held-out log loss is {fixed(fit.losses[1])} with "
            f"{percent(fit.errors[1])} errors. The training cases get probabilities from {low} to "
            f"{high}."
        )

    def _label_paths(self) -> None:
        """At every frame, so that the purple line passes behind the words."""
        style: Options = {"ha": "right", "bold": True, "backed": True}
        key = [("intercept (dashed)", INK), ("3 useful (thick)", THIRD.colour), ("17 noise", GREY)]
        for row, (name, colour) in enumerate(key):
            write(self.left, 5000, 10.5 - 2 * row, name, colour, **style)
        write(self.middle, 5000, 0.84, "held out", **style)
        write(self.middle, 5000, 0.3, "training", GREY, **style)


class Softmax(Explorer):
    """From a case to three scores, and from the scores to three probabilities."""

    WEIGHTS = np.array([(1, 1, 1), (1, -1, 1), (1, 0, -1)])  # a row per class, the intercept first
    LOOKS = {f"class {k}": look for k, look in enumerate(CLASSES, start=1)}
    x1 = Slider("The case's x₁", 1, steps(-2, 2, 0.1))
    x2 = Slider("The case's x₂", 1, steps(-2, 2, 0.1))
    shift = Slider("Add to every score", 0, steps(-5, 5, 0.5))
    lift = Slider("Add to class 2 only", 0, steps(-3, 3, 0.1))
    scale = Slider("Multiply weights by", 1, steps(0.1, 2, 0.1))
    presets = {
        "Scores 3, 1, 0": {},
        "Add 5 to all": {"shift": 5},
        "Favour class 2": {"lift": 2.5},
        "Weights doubled": {"scale": 2},
    }

    def _scores(self, x: Floats) -> Floats:
        added = np.array([self.shift, self.shift + self.lift, self.shift], dtype=float)
        return np.asarray(logistic.with_ones(x) @ (float(self.scale) * self.WEIGHTS).T + added)

    def _case_scores(self) -> Floats:
        return self._scores(np.array([self.x1, self.x2], dtype=float)).round(9)

    def scene(self) -> tuple[float, float]:
        """The scores' axis holds still, unless a bar would leave it."""
        g = self._case_scores()
        return (-5, 10) if g.min() >= -3.5 and g.max() <= 8.5 else (-18, 22)

    def backdrop(self, figure: Figure) -> None:
        ticks = [-2, 0, 2]
        self.map = panel(
            figure, (0.07, 0.39), x=(-2, 2), y=(-2, 2), xticks=ticks, yticks=ticks,
            title="The likeliest class", xlabel="x₁", ylabel="x₂",
        )  # fmt: skip
        self.grid = grid_of(self.map, 48, 48)
        self.middle = bar_panel(figure, (0.43, 0.69), "Scores", list(self.LOOKS))
        self.middle.set_ylim(*self.scene())
        line(self.middle, self.middle.get_xlim(), [0, 0], GREY, 1)
        self.right = bar_panel(figure, (0.73, 0.99), "Probabilities", list(self.LOOKS), top=1.12)

    def draw(self) -> str:
        scores = self._scores(self.grid)
        decision_map(self.map, self.grid, scores, self.LOOKS)
        for k, (name, row, y) in enumerate(
            zip(self.LOOKS, (-1, -1, 0), (1.75, 1.75, -1.75), strict=True)
        ):
            won = self.grid[row, scores[row].argmax(axis=-1) == k, 0]  # along the nearest edge
            if len(won) > 3:
                write(self.map, won.mean(), y, name if len(won) > 13 else str(k + 1), bold=True)
        dots(self.map, self.x1, self.x2, size=13, zorder=6)
        self.handle(self.map, x="x1", y="x2")

        g, colours = self._case_scores(), [look.colour for look in self.LOOKS.values()]
        bars(self.middle, range(3), g, colours)
        for k, score in enumerate(g):
            write(self.middle, k, max(score, 0), decimal(score, 4), va="bottom", dy=2)
        p = logistic.softmax(g)
        shown = [fixed(share, 3) for share in p]
        labelled_bars(self.right, list(p), shown, colours)

        best = [name for name, score in zip(self.LOOKS, g, strict=True) if score == g.max()]
        verdict = (
            f"The likeliest is {best[0]}"
            if len(best) == 1
            else f"There is a tie between {listed(best)}"
        )
        return (
            f"The scores {listed(decimal(score, 4) for score in g)} give the probabilities "
            f"{listed(shown)}. {verdict}."
        )
