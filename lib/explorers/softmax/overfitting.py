"""A boundary that bends to fit its training cases, and the penalty that smooths it."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from lib.classifiers import logistic
from lib.classifiers.learners import logistic_weights
from lib.numerals import counted, decimal, percent, plain
from lib.pictures.drawing import dots, line, write
from lib.pictures.maps import decision_map, grid_of
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, GREY, INK, SECOND, THIRD
from lib.softmax import sigmoid
from lib.support.arrays import Floats
from lib.widgets.controls import Slider, WholeSlider, exact
from lib.widgets.explorer import Explorer

Cases = tuple[Floats, Floats]  # the features, and the labels
LOOKS = {"y = 0": SECOND, "y = 1": FIRST}
TRAINING, TEST, TOP_DEGREE = 60, 2000, 6
TINY = exact("1e-6")  # keeps the weights finite where the training cases are separable
GAMMAS = [exact(f"{m}e{e}") for e in range(-6, 3) for m in (1, 3)] + [exact(1000)]
GRID = grid_of(Panel(x=(-1.05, 1.05), y=(-1.05, 1.05)), 48, 48)


def _true_height(x1: Floats) -> Floats:
    return 1.2 * x1**2 - 0.4


def curved_cases(seed: int = 5) -> tuple[Cases, Cases]:
    """Simulated training and test cases. Above a parabola, the label is probably 1."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, (TRAINING + TEST, 2))
    p = sigmoid(7 * (x[:, 1] - _true_height(x[:, 0])))
    y = (rng.random(len(x)) < p).astype(float)
    return (x[:TRAINING], y[:TRAINING]), (x[TRAINING:], y[TRAINING:])


def _products(x: Floats, degree: int) -> Floats:
    powers = [(k - j, j) for k in range(1, degree + 1) for j in range(k + 1)]
    return np.stack([x[..., 0] ** a * x[..., 1] ** b for a, b in powers], -1)


@cache
def _features(degree: int) -> list[Floats]:
    """Of the training cases, the test cases and the grid, standardised by the first."""
    sets = [_products(x, degree) for x in (*(x for x, _ in _cases()), GRID)]
    return [logistic.with_ones((x - sets[0].mean(axis=0)) / sets[0].std(axis=0)) for x in sets]


class Fit(NamedTuple):
    weights: Floats
    errors: list[float]  # the rates in training, and then in the test


_cases = cache(curved_cases)


@lru_cache(maxsize=128)
def _fit(degree: int, gamma: float) -> Fit:
    sets = [(X, y) for X, (_, y) in zip(_features(degree), _cases(), strict=False)]
    w = logistic_weights(sets[0][0][:, 1:], sets[0][1], gamma)
    return Fit(w, [float(np.mean((X @ w > 0) != y)) for X, y in sets])


class _Boundary(Explorer):
    """The training cases with a fitted boundary, beside the error rates of a row of fits."""

    def _place(self, picture: Picture, **along: Any) -> None:
        ticks = [-1, 0, 1]
        self.map, self.errors = picture.row(
            Panel(
                x=(-1.05, 1.05), y=(-1.05, 1.05), xticks=ticks, yticks=ticks, xlabel="x₁",
                ylabel="x₂", title="Dashed: the true boundary", share=1.2, stacked=220,
            ),
            Panel(
                y=(-0.02, 0.42), yticks={0: "0", 0.2: "20%", 0.4: "40%"}, title="Error rate",
                stacked=150, **along,
            ),
            height=280,
        )  # fmt: skip
        x1, (x, y) = np.linspace(-1.05, 1.05, 30), _cases()[0]
        line(self.map, x1, _true_height(x1), GREY, 1.8, dashes=(3, 2))
        for label, look in enumerate(LOOKS.values()):
            dots(self.map, x[y == label, 0], x[y == label, 1], look.colour, 7, look.marker)
        for row, (name, colour) in enumerate([("test", INK), ("training", THIRD.colour)]):
            write(
                self.errors,
                along["x"][0],
                0.39 - 0.045 * row,
                name,
                colour,
                ha="left",
                dx=24,
                bold=True,
            )

    def _show(self, degree: int, gamma: float, at: float, row: dict[float, Fit]) -> str:
        fit = _fit(degree, gamma)
        g = _features(degree)[2] @ fit.weights
        decision_map(self.map, GRID, np.stack([0 * g, g], -1), LOOKS)
        training, test = np.array([other.errors for other in row.values()]).T
        line(self.errors, list(row), training, THIRD.colour, 1.6, dashes=THIRD.dashes)
        line(self.errors, list(row), test)
        dots(self.errors, at, fit.errors)
        return (
            f"The error rate is {percent(fit.errors[0])} on the training cases, and "
            f"{percent(fit.errors[1])} on the test cases. The largest weight has the size "
            f"{decimal(abs(fit.weights[1:]).max(), 2)}."
        )


class MoreFeatures(_Boundary):
    """What more and more products of two measurements do to the boundary.

    The error rates stop at the chosen degree, so that the higher degrees can be predicted.
    """

    degree = WholeSlider("Degree", 1, range(1, TOP_DEGREE + 1))
    presets = {"Degree 1": {}, "Degree 2": {"degree": 2}, "Degree 6": {"degree": TOP_DEGREE}}

    def layout(self, picture: Picture) -> None:
        self._place(picture, x=(0.7, 6.3), xticks=range(1, TOP_DEGREE + 1), xlabel="degree")

    def draw(self) -> str:
        row = {float(k): _fit(k, float(TINY)) for k in range(1, self.degree + 1)}
        self.rule_handle(self.errors, "degree")
        features = counted(_features(self.degree)[0].shape[1] - 1, "feature")
        result = self._show(self.degree, float(TINY), self.degree, row)
        return f"Degree {self.degree} has {features}. {result}"


class PenalisedBoundary(_Boundary):
    """The boundary of degree 6, at every strength of the penalty."""

    gamma = Slider("Penalty γ", 1, GAMMAS)
    presets = {"Moderate": {}, "Almost none": {"gamma": TINY}, "Too strong": {"gamma": 1000}}

    def layout(self, picture: Picture) -> None:
        ticks = {1e-6: "10⁻⁶", 1e-3: "0.001", 1: "1", 1000: "1,000"}
        self._place(picture, x=(4e-7, 2500), log_x=True, xticks=ticks, xlabel="penalty γ")
        self.row = {gamma: _fit(TOP_DEGREE, gamma) for gamma in map(float, GAMMAS)}

    def draw(self) -> str:
        self.rule_handle(self.errors, "gamma")
        result = self._show(TOP_DEGREE, float(self.gamma), float(self.gamma), self.row)
        return f"The penalty is γ = {plain(self.gamma)}. {result}"
