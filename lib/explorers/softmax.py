"""Notebook 12: the penalty on large weights, and softmax."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from lib.classifiers import logistic
from lib.classifiers.learners import logistic_weights
from lib.numerals import decimal, fixed, listed, percent, plain
from lib.pictures.drawing import (
    CHANCE_TICKS,
    Options,
    dots,
    labelled_bars,
    level,
    line,
    lines,
    write,
)
from lib.pictures.maps import decision_map, grid_of
from lib.pictures.motifs import bar_panel
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture, Row
from lib.pictures.style import CLASSES, FIRST, GREY, INK, SECOND, THIRD
from lib.support.arrays import Floats
from lib.widgets.controls import Slider, Switch, exact, steps
from lib.widgets.explorer import Explorer

Cases = tuple[Floats, Floats]  # the features, and the labels
GAMMAS = [exact(f"{m}e{e}") for e in range(-3, 4) for m in (1, 1.5, 2, 3, 5, 7)] + [exact(10_000)]
WEIGHTS = np.array([(1, 1, 1), (1, -1, 1), (1, 0, -1)])  # a row per class, the intercept first
LOOKS = {f"class {k}": look for k, look in enumerate(CLASSES, start=1)}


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


def _weight_paths(axes: Panel, gammas: list[float], fits: list[Fit]) -> None:
    paths = [np.column_stack([gammas, w]) for w in np.array([fit.weights for fit in fits]).T]
    lines(axes, paths[4:], GREY, alpha=0.5)
    lines(axes, paths[1:4], THIRD.colour, 2.2)
    lines(axes, paths[:1], INK, 2.2, dashes=(3, 1.5))
    key = [("intercept (dashed)", INK), ("3 useful (thick)", THIRD.colour), ("17 noise", GREY)]
    for row, (name, colour) in enumerate(key):
        write(axes, 5000, 10.5 - 2 * row, name, colour, ha="right", bold=True, backed=True)


def _loss_paths(axes: Panel, gammas: list[float], fits: list[Fit]) -> None:
    training, held_out = np.array([fit.losses for fit in fits]).T
    line(axes, gammas, training, GREY, dashes=(3, 1.5))
    line(axes, gammas, held_out, INK)
    for y, name, colour in ((0.84, "held out", INK), (0.3, "training", GREY)):
        write(axes, 5000, y, name, colour, ha="right", bold=True, backed=True)


def _predictions(axes: Panel, fit: Fit) -> None:
    labels = _cases()[0][1]
    for label, look in enumerate((SECOND, FIRST)):
        p = fit.p[labels == label]
        x = label + np.linspace(-0.4, 0.4, len(p))
        dots(axes, x, p, look.colour, 5, look.marker, rim="none")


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

    def layout(self, picture: Picture) -> None:
        gammas = [float(gamma) for gamma in GAMMAS]
        path = [_fit(gamma, self.intercept_too) for gamma in gammas]
        along: Options = {
            "x": (0.0007, 14_000), "log_x": True, "xlabel": "penalty γ", "xticks": (0.001, 0.1, 10, 1000),
        }  # fmt: skip
        self.left, self.middle, self.right = picture.row(
            Panel(y=(-8, 12.5), title="Weights", share=1.6, stacked=170, **along),
            Panel(y=(-0.03, 2), yticks=[0, 1, 2], title="Log loss", share=1.6, **along),
            bar_panel(
                "P(class 1 | x)", ["class 2", "class 1"], y=(-0.04, 1.04), yticks=CHANCE_TICKS,
                xlabel="training cases",
            ),
        )  # fmt: skip
        _weight_paths(self.left, gammas, path)
        _loss_paths(self.middle, gammas, path)

    def draw(self) -> str:
        fit = _fit(gamma := float(self.gamma), self.intercept_too)
        self.rule_handle(self.left, "gamma")
        self.rule_handle(self.middle, "gamma")
        dots(self.left, gamma, fit.weights[:4], size=8)
        dots(self.middle, gamma, fit.losses)
        _predictions(self.right, fit)
        low, high = fixed(fit.p.min(), 3), fixed(fit.p.max(), 3)
        return (
            f"At γ = {plain(self.gamma)}, training log loss is {fixed(fit.losses[0])} with "
            f"{percent(fit.errors[0])} errors, and held-out log loss is {fixed(fit.losses[1])} with "
            f"{percent(fit.errors[1])} errors. The training cases get probabilities from {low} to "
            f"{high}."
        )


def _likeliest_map(axes: Panel, grid: Floats, scores: Floats) -> None:
    decision_map(axes, grid, scores, LOOKS)
    for k, (name, row, y) in enumerate(zip(LOOKS, (-1, -1, 0), (1.75, 1.75, -1.75), strict=True)):
        won = grid[row, scores[row].argmax(axis=-1) == k, 0]  # along the nearest edge
        if len(won) > 3:
            write(axes, won.mean(), y, name if len(won) > 13 else str(k + 1), bold=True)


def _verdict(g: Floats) -> str:
    best = [name for name, score in zip(LOOKS, g, strict=True) if score == g.max()]
    return (
        f"The likeliest is {best[0]}"
        if len(best) == 1
        else f"There is a tie between {listed(best)}"
    )


class Softmax(Explorer):
    """From a case to three scores, and from the scores to three probabilities."""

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
        return np.asarray(logistic.with_ones(x) @ (float(self.scale) * WEIGHTS).T + added)

    def _case_scores(self) -> Floats:
        return self._scores(np.array([self.x1, self.x2], dtype=float)).round(9)

    def scene(self) -> tuple[float, float]:
        """The scores' axis holds still, unless a bar would leave it."""
        g = self._case_scores()
        return (-5, 10) if g.min() >= -3.5 and g.max() <= 8.5 else (-18, 22)

    def layout(self, picture: Picture) -> None:
        ticks, names = [-2, 0, 2], "123" if picture.narrow else list(LOOKS)
        self.map, self.middle, self.right = picture.row(
            Panel(
                x=(-2, 2), y=(-2, 2), xticks=ticks, yticks=ticks, title="The likeliest class",
                xlabel="x₁", ylabel="x₂", share=1.2, stacked=180,
            ),
            Row(bar_panel("Scores", names, y=self.scene()), bar_panel("Probabilities", names)),
        )  # fmt: skip
        self.grid = grid_of(self.map, 48, 48)
        level(self.middle, 0)

    def draw(self) -> str:
        _likeliest_map(self.map, self.grid, self._scores(self.grid))
        dots(self.map, self.x1, self.x2, size=13, zorder=6)
        self.handle(self.map, x="x1", y="x2")

        g, colours = self._case_scores(), [look.colour for look in LOOKS.values()]
        labelled_bars(self.middle, list(g), [decimal(score, 4) for score in g], colours)
        p = logistic.softmax(g)
        shown = [fixed(share, 3) for share in p]
        labelled_bars(self.right, list(p), shown, colours)
        return (
            f"The scores {listed(decimal(score, 4) for score in g)} give the probabilities "
            f"{listed(shown)}. {_verdict(g)}."
        )
