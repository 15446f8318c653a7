"""Softmax: from any number of scores to probabilities."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice, pairwise

import numpy as np

from lib import datasets
from lib.classifiers import logistic
from lib.numerals import brief_chance, counted, decimal, fixed, listed
from lib.pictures.drawing import cloud, dots, labelled_bars, level, line, lines, polygons, write
from lib.pictures.motifs import bar_panel
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture, Row
from lib.pictures.style import CLASSES, INK
from lib.softmax import softmax
from lib.support.arrays import Floats
from lib.support.checks import Number
from lib.widgets.controls import Slider, WholeSlider, steps
from lib.widgets.explorer import Explorer

Polygon = list[tuple[float, float]]
WEIGHTS = np.array([(1, 1, 1), (1, -1, 1), (1, 0, -1)])  # a row per class, the intercept first
NAMES = ("class 1", "class 2", "class 3")
SPECIES = ("Adelie", "Chinstrap", "Gentoo")
COLOURS = [look.colour for look in CLASSES]


def _not_negative(shape: Polygon, w: Sequence[float]) -> Polygon:
    """The part of a convex polygon where w0 + w1 x + w2 y is 0 or more."""
    corners = [(x, y, w[0] + w[1] * x + w[2] * y) for x, y in shape + shape[:1]]
    kept = []
    for (x, y, g), (next_x, next_y, next_g) in pairwise(corners):
        if g >= 0:
            kept.append((x, y))
        if g * next_g < 0:
            share = g / (g - next_g)
            kept.append((x + share * (next_x - x), y + share * (next_y - y)))
    return kept


def _regions(axes: Panel, weights: Floats) -> list[Polygon]:
    """Colour the region where each linear score is the largest."""
    (left, right), (bottom, top) = axes.x, axes.y
    regions = []
    for k, look in enumerate(CLASSES):
        shape = [(left, bottom), (right, bottom), (right, top), (left, top)]
        for lead in (weights[k] - weights).tolist():
            shape = _not_negative(shape, lead)
        if shape:
            polygons(axes, [shape], look.tint, zorder=0)
        regions.append(shape)
    inner = [
        (a, b)
        for shape in regions
        for a, b in pairwise(shape + shape[:1])
        if not (a[0] == b[0] in axes.x or a[1] == b[1] in axes.y)
    ]
    lines(axes, inner, INK, 1.6, zorder=3)
    return regions


def _probabilities(axes: Panel, g: Floats) -> str:
    p = softmax(g)
    shown = [brief_chance(share, 3, sure=False) for share in p]
    labelled_bars(axes, list(p), shown, COLOURS)
    return f"The scores {listed(_written(g))} give the probabilities {listed(shown)}."


def _written(scores: Iterable[float]) -> list[str]:
    return [decimal(score, 4) for score in scores]


class SoftmaxSteps(Explorer):
    """Three scores, e to the power of each, and each one's share of the total."""

    g1 = Slider("Score g₁", 1, steps(-2, 2, 0.1))
    g2 = Slider("Score g₂", 0, steps(-2, 2, 0.1))
    g3 = Slider("Score g₃", -1, steps(-2, 2, 0.1))
    presets = {
        "Scores 1, 0, −1": {},
        "Raise g₃": {"g3": 2},
        "Equal scores": {"g2": 1, "g3": 1},
    }

    def layout(self, picture: Picture) -> None:
        self.scores, self.powers, self.shares = picture.row(
            bar_panel("Scores", NAMES, y=(-2.2, 2.8)),
            bar_panel("e to each score", NAMES, 8.8),
            bar_panel("Divided by the total", NAMES),
        )
        level(self.scores, 0)

    def draw(self) -> str:
        g = np.array([self.g1, self.g2, self.g3], dtype=float)
        labelled_bars(self.scores, list(g), _written(g), COLOURS)
        labelled_bars(self.powers, list(np.exp(g)), [fixed(x, 3) for x in np.exp(g)], COLOURS)
        return _probabilities(self.shares, g)


def _name_regions(axes: Panel, regions: list[Polygon]) -> None:
    """Each along the edge of the panel that it is nearest to."""
    for name, shape, edge in zip(NAMES, regions, (2, 2, -2), strict=True):
        along = [x for x, y in shape if y == edge] or [0]
        if (width := max(along) - min(along)) > 0.3:
            middle = min(along) + width / 2
            write(axes, middle, 0.875 * edge, name if width > 1.15 else name[-1], bold=True)


def _verdict(g: Floats) -> str:
    best = [name for name, score in zip(NAMES, g, strict=True) if score == g.max()]
    return (
        f"The most probable is {best[0]}"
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
        "Favour class 2": {"lift": 2.4},
        "Weights doubled": {"scale": 2},
    }

    def _weights(self) -> Floats:
        weights: Floats = float(self.scale) * WEIGHTS
        weights[:, 0] += np.array([self.shift, self.shift + self.lift, self.shift], dtype=float)
        return weights

    def _case_scores(self) -> Floats:
        return np.asarray(self._weights() @ [1, float(self.x1), float(self.x2)]).round(9)

    def scene(self) -> tuple[float, float]:
        """The scores' axis holds still, unless a bar would leave it."""
        g = self._case_scores()
        return (-5, 10) if g.min() >= -3.5 and g.max() <= 8.5 else (-18, 22)

    def layout(self, picture: Picture) -> None:
        ticks, names = [-2, 0, 2], "123" if picture.narrow else NAMES
        self.map, self.middle, self.right = picture.row(
            Panel(
                x=(-2, 2), y=(-2, 2), xticks=ticks, yticks=ticks, title="The most probable class",
                xlabel="x₁", ylabel="x₂", share=1.2, stacked=180,
            ),
            Row(bar_panel("Scores", names, y=self.scene()), bar_panel("Probabilities", names)),
        )  # fmt: skip
        level(self.middle, 0)

    def givens(self) -> None:
        g = self._case_scores()
        dots(self.map, self.x1, self.x2, size=13, zorder=6)
        labelled_bars(self.middle, list(g), _written(g), COLOURS)

    def draw(self) -> str:
        _name_regions(self.map, _regions(self.map, self._weights()))
        self.free_handle("case", self.map, self.x1, self.x2, self._case_at)
        g = self._case_scores()
        return f"{_probabilities(self.right, g)} {_verdict(g)}."

    def _case_at(self, x: float, y: float) -> dict[str, Number]:
        """The point where the three regions meet draws the case in, as it may lie between stops."""
        x1 = self.lift / (2 * self.scale)  # from g₁ = g₂, and then g₁ = g₃ gives x₂
        if abs(x1) <= 2 and math.dist((x, y), (x1, -x1 / 2)) < 0.12:
            return {"x1": x1, "x2": -x1 / 2}
        return {"x1": x, "x2": y}


@cache
def _penguins() -> tuple[Floats, Floats]:
    """X, with x0 = 1 and the two standardised lengths, and the one-hot labels."""
    birds = datasets.complete(datasets.columns("penguins"), "bill_length", "flipper_length")
    x = np.column_stack([birds["bill_length"], birds["flipper_length"]])
    delta = (birds["species"][:, None] == np.array(SPECIES)).astype(float)
    return logistic.with_ones((x - x.mean(axis=0)) / x.std(axis=0)), delta


@cache
def _training(epochs: int) -> tuple[list[Floats], list[float]]:
    """The weights and the mean cross-entropy, at the start and after each epoch."""
    (X, delta), start = _penguins(), np.zeros((3, 3))
    path = [start, *islice(logistic.batch_ascent(start, X, delta, 0.001, l2=2), epochs)]
    return path, [-logistic.log_likelihood(w, X, delta) / len(X) for w in path]


class PenguinTraining(Explorer):
    """The regions of three species, as gradient ascent learns a softmax model."""

    MOST = 200
    epochs = WholeSlider("Epochs", MOST, [*range(20), *range(20, MOST + 1, 5)], time=True)
    presets = {"200 epochs": {}, "The start": {"epochs": 0}, "One epoch": {"epochs": 1}}

    def layout(self, picture: Picture) -> None:
        self.map, self.loss = picture.row(
            Panel(
                x=(-2.5, 3.1), y=(-2.6, 2.7), title="The most probable species", share=1.5,
                xlabel="beak length, standardised", ylabel="flipper length, standardised", stacked=200,
            ),
            Panel(x=(0, self.MOST), y=(0, 1.2), title="Mean cross-entropy", xlabel="epochs"),
        )  # fmt: skip
        X, delta = _penguins()
        places = [(-1.7, -2.3), (2.1, -2.3), (0.4, 2.4)]
        for name, look, own, place in zip(SPECIES, CLASSES, delta.T, places, strict=True):
            cloud(self.map, X[own == 1, 1], X[own == 1, 2], look, 4)
            write(self.map, *place, name, look.colour, bold=True, backed=True)
        line(self.loss, range(self.MOST + 1), _training(self.MOST)[1])

    def draw(self) -> str:
        (X, delta), (path, losses) = _penguins(), _training(self.MOST)
        weights, loss = path[self.epochs], losses[self.epochs]
        dots(self.loss, self.epochs, loss)
        self.handle(self.loss, x="epochs")
        if not self.epochs:
            return f"At the start every probability is 1/3, and the mean cross-entropy is {fixed(loss)}."
        _regions(self.map, weights)
        right = np.sum((X @ weights.T).argmax(axis=1) == delta.argmax(axis=1))
        return (
            f"After {counted(self.epochs, 'epoch')}, the mean cross-entropy is {fixed(loss)}, and "
            f"{right} of the {len(X)} penguins are classified correctly."
        )
