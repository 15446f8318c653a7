"""Notebook 11: logistic regression and gradient ascent."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import islice
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lib import datasets
from lib.classifiers import logistic
from lib.classifiers.learners import logistic_weights
from lib.datasets.worked_step import ETA, FEATURES, LABEL, WEIGHTS
from lib.numerals import MINUS, counted, decimal, fixed, plain
from lib.support.arrays import Floats
from lib.widgets.controls import Button, Menu, Slider, WholeSlider, steps
from lib.widgets.drawing import CHANCE_TICKS, Options, Span, dots, line, panel, write
from lib.widgets.explorer import Explorer
from lib.widgets.maps import decision_map, grid_of
from lib.widgets.style import FAINT, FIRST, GREY, INK, NEUTRAL, PURPLE, SECOND

NAMES = ("w₀", "w₁", "w₂")
LOOKS = {"benign": SECOND, "malignant": FIRST}  # in the order of their labels, 0 and 1
WEIGHT_STOPS = [*steps(-5, 5, 0.1), *steps(-0.2, 0.2, 0.01)]
MOST_STEPS, MOST_PASSES = 100, 30


@cache
def _tumours(columns: int, every: int, standardised: bool) -> tuple[Floats, Floats]:
    """X, with x0 = 1 and then radius or radius and texture, and y, with 1 for malignant."""
    table = {name: column[::every] for name, column in datasets.columns("tumours").items()}
    x = np.column_stack([table["mean radius"], table["mean texture"]][:columns])
    x = (x - x.mean(axis=0)) / x.std(axis=0) if standardised else x
    return logistic.with_ones(x), np.where(table["diagnosis"] == "malignant", 1.0, 0.0)


def _sigmoid_panel(figure: Figure, across: Span, reach: int, title: str) -> Axes:
    axes = panel(
        figure, across, x=(-reach, reach), y=(-0.08, 1.08), title=title, xlabel="score g",
        xticks=[-reach, 0, reach], yticks=CHANCE_TICKS,
    )  # fmt: skip
    g = np.linspace(-reach, reach, 120)
    line(axes, [0, 0], [-0.08, 1.08], FAINT, 1)
    line(axes, g, logistic.sigmoid(g))
    return axes


class WeightsByHand(Explorer):
    """Three weights, their boundary among the tumours, and the log-likelihood that they earn."""

    REACH = 12
    w0 = Slider("w₀, the intercept", WEIGHTS[0], WEIGHT_STOPS)
    w1 = Slider("w₁, for radius", WEIGHTS[1], WEIGHT_STOPS)
    w2 = Slider("w₂, for texture", WEIGHTS[2], WEIGHT_STOPS)
    scale = Slider("Multiply all by", 1, [0, 0.5, *range(1, 10), *range(10, 201, 5)])
    presets = {
        "Small weights": {},
        "Times 50": {"scale": 50},
        "Times 100": {"scale": 100},
        "Best fit": {"w0": -0.71, "w1": 3.72, "w2": 0.94},
    }

    def backdrop(self, figure: Figure) -> None:
        self.map = panel(
            figure, (0.07, 0.56), x=(-3, 4.3), y=(-2.7, 5), title="Solid: p = 0.5. Dotted: 0.1 and 0.9",
            xlabel="radius, standardised", ylabel="texture", yticks=[-2, 0, 2, 4],
        )  # fmt: skip
        self.corners = grid_of(self.map, 2, 2)  # enough, as the score is linear
        self.curve = _sigmoid_panel(figure, (0.64, 0.98), self.REACH, "p, and each tumour's label")
        write(self.curve, -self.REACH, 0.88, "malignant", FIRST.colour, ha="left", dx=5, bold=True)
        write(self.curve, self.REACH, 0.12, "benign", SECOND.colour, ha="right", bold=True)

    def draw(self) -> str:
        X, y = _tumours(2, 1, True)
        w = float(self.scale) * np.array([self.w0, self.w1, self.w2], dtype=float)
        g, at_corners = X @ w, logistic.with_ones(self.corners) @ w
        decision_map(self.map, self.corners, np.stack([0 * at_corners, at_corners], -1), LOOKS)
        for label, (name, look) in enumerate(LOOKS.items()):
            own = y == label
            face: Options = {
                "mfc": look.colour if label else "none",
                "mec": look.colour,
                "zorder": 2,
            }
            dots(self.map, X[own, 1], X[own, 2], size=3.5, marker=look.marker, mew=0.7, **face)
            scores = np.clip(g[own], -self.REACH, self.REACH)
            dots(self.curve, scores, y[own], look.colour, 6, look.marker, mew=0, alpha=0.3)
            x, side = (4.2, "right") if label else (-2.9, "left")
            write(self.map, x, 4.4, name, look.colour, ha=side, bold=True, backed=True)
        if w[1:].any():
            self._boundary(w)
        weights = ", ".join(map(decimal, w))
        return (
            f"With w = ({weights}), {np.sum((g > 0) != y)} of {len(y)} tumours are called wrongly, "
            f"and the log-likelihood is {fixed(logistic.log_likelihood(w, X, y), 1)}."
        )

    def _boundary(self, w: Floats) -> None:
        """The lines where the odds are 9 to 1, and a grip that slides the boundary."""
        length = np.hypot(w[1], w[2])
        uphill = w[1:] / length
        along = np.outer([-10, 10], [-uphill[1], uphill[0]])
        for g in (-np.log(9), np.log(9)):
            ends = uphill * (g - w[0]) / length + along
            line(self.map, ends[:, 0], ends[:, 1], INK, 1.6, dashes=NEUTRAL.dashes, zorder=4.5)
        x, y = uphill * -w[0] / length
        if -3 < x < 4.3 and -2.7 < y < 5:
            dots(self.map, x, y, size=12, zorder=5)
            w1, w2 = float(self.w1), float(self.w2)
            self.free_handle("boundary", self.map, x, y, lambda a, b: {"w0": -w1 * a - w2 * b})


class OneStep(Explorer):
    """Every term of a step on one case, to be repeated and undone."""

    REACH = 4
    COLUMNS = {"before": 0.16, "η": 0.305, "× xⱼ": 0.405, "× (y − p)": 0.55, "= change": 0.735,
               "after": 0.92}  # fmt: skip
    ROWS = (0.57, 0.44, 0.31)
    x1 = Slider("Feature x₁", FEATURES[0], steps(-5, 5, 0.5))
    x2 = Slider("Feature x₂", FEATURES[1], steps(-5, 5, 0.5))
    label = Menu("Label y", str(LABEL), ["1", "0"])
    eta = Slider("Step size η", ETA, [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1])
    taken = WholeSlider("Steps taken", 1, range(MOST_STEPS + 1))
    step = Button("Step")
    undo = Button("Undo")
    presets = {
        "The worked step": {},
        "The answer is no": {"label": "0"},
        "A negative feature": {"x2": -4},
        "100 steps": {"taken": MOST_STEPS},
    }

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        taken = values["taken"] + values["step"] - values["undo"]
        return {"taken": min(max(taken, 0), MOST_STEPS), "step": 0, "undo": 0}

    def backdrop(self, figure: Figure) -> None:
        self.table = panel(figure, (0.01, 0.68), (0, 1), bare=True)
        for heading, x in self.COLUMNS.items():
            write(self.table, x, 0.71, heading, bold=True)
        for name, y in zip(NAMES, self.ROWS, strict=True):
            write(self.table, 0, y, name, ha="left", bold=True, size=13)
        for y in (0.645, 0.235):
            line(self.table, [0, 1], [y, y], GREY, 1)
        self.curve = _sigmoid_panel(figure, (0.75, 0.98), self.REACH, "p, step by step")

    def draw(self) -> str:
        X, y = logistic.with_ones([[float(self.x1), float(self.x2)]]), float(self.label)
        start = np.array(WEIGHTS, dtype=float)
        ascent = logistic.online_ascent(start, X, np.array([y]), float(self.eta))
        path = np.array([start, *islice(ascent, self.taken)])
        g = path @ X[0]
        p = logistic.sigmoid(g)
        self._trail(np.clip(g, -self.REACH, self.REACH), p, y)
        last = max(self.taken - 1, 0)
        miss = fixed(y - p[last], 4)
        before = f"g = {fixed(g[last], 4)},  p = {fixed(p[last], 4)},  y − p = {miss}"
        write(self.table, 0, 0.9, f"Before:  {before}", ha="left", size=13)
        for j, row in enumerate(self.ROWS):
            terms = [fixed(path[last, j], 5), plain(self.eta), decimal(X[0, j]), miss]
            if self.taken:
                change = fixed(path[-1, j] - path[-2, j], 5)
                terms += ["+" * (change[0] != MINUS) + change, fixed(path[-1, j], 5)]
            for i, (x, term) in enumerate(zip(self.COLUMNS.values(), terms, strict=False)):
                write(self.table, x, row, term, PURPLE if i == 4 else INK, bold=i == 4)
        if not self.taken:
            return f"Before any step, p = {fixed(p[0], 4)} and the label is {self.label}."
        after = f"After step {self.taken}:  g = {fixed(g[-1], 4)},  p = {fixed(p[-1], 4)}"
        write(self.table, 0, 0.13, after, PURPLE, ha="left", size=13)
        return (
            f"Step {self.taken} takes p from {fixed(p[-2], 4)} to {fixed(p[-1], 4)}, for a label of "
            f"{self.label}. The weights are now ({', '.join(fixed(w, 5) for w in path[-1])})."
        )

    def _trail(self, g: Floats, p: Floats, y: float) -> None:
        line(self.curve, [-self.REACH, self.REACH], [y, y], GREY, 1.4, dashes=SECOND.dashes)
        x, side = (-3.8, "left") if y else (4, "right")
        write(self.curve, x, abs(y - 0.08), f"y = {self.label}", GREY, ha=side, bold=True)
        line(self.curve, [g[-1], g[-1]], [p[-1], y], PURPLE, 1.6)
        dots(self.curve, g[:-1], p[:-1], GREY, 7, mew=0)
        dots(self.curve, g[-1], p[-1], size=11)


def _sample(radius: str) -> tuple[Floats, Floats]:
    return _tumours(1, 14, radius == "standardised")


@cache
def _summit(radius: str) -> tuple[Floats, float]:
    X, y = _sample(radius)
    w = logistic_weights(X[:, 1:], y, l2=0)
    return w, logistic.log_likelihood(w, X, y)


@lru_cache(maxsize=128)
def _climb(radius: str, per_pass: int, eta: float) -> tuple[Floats, Floats]:
    """The weights after each step, and the log-likelihood after each pass, both from the start."""
    X, y = _sample(radius)
    ascent = logistic.batch_ascent if per_pass == 1 else logistic.online_ascent
    path = np.array([np.zeros(2), *islice(ascent(np.zeros(2), X, y, eta), MOST_PASSES * per_pass)])
    return path, np.array([logistic.log_likelihood(w, X, y) for w in path[::per_pass]])


class Climb(Explorer):
    """The path of gradient ascent over the contours of the log-likelihood of 41 tumours."""

    FLOOR = -45
    VIEWS: dict[str, tuple[Span, Span, list[float]]] = {  # w0, w1 and the contours' heights
        "standardised": ((-4.5, 2.5), (-0.6, 6.5), [-40, -30, -22, -17, -14, -12.7]),
        "raw": ((-24, 4), (-3.2, 3.2), [-900, -600, -300, -100, -30, -15]),
    }
    eta = Slider("Step size η", ETA, [0.0005, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 1])
    passes = WholeSlider("Passes over the data", MOST_PASSES, range(MOST_PASSES + 1))
    update = Menu("Update", "batch", ["batch", "per instance"])
    radius = Menu("Radius", "standardised", list(VIEWS))
    presets = {
        "Short steps": {},
        "Longer": {"eta": 0.1},
        "Too long": {"eta": 1},
        "Per instance": {"eta": 0.3, "update": "per instance"},
        "Raw radius": {"radius": "raw"},
    }

    def scene(self) -> str:
        return self.radius

    def backdrop(self, figure: Figure) -> None:
        across, up, levels = self.VIEWS[self.radius]
        self.map = panel(
            figure, (0.07, 0.56), x=across, y=up, title="Contours of ℓ, seen from above",
            xlabel="w₀, the intercept", ylabel="w₁, for radius",
        )  # fmt: skip
        grid, (X, y) = grid_of(self.map, 70, 70), _sample(self.radius)
        if self.radius == "raw":  # rows that follow the ridge, which is thinner than a level row
            grid[..., 1] = np.sinh(grid[..., 1]) / 2 - grid[..., 0] / X[:, 1].mean()
        heights = [[logistic.log_likelihood(w, X, y) for w in row] for row in grid]
        shades = [str(grey) for grey in np.linspace(0.99, 0.72, len(levels) + 1)]
        self.map.contourf(grid[..., 0], grid[..., 1], heights, [-1e9, *levels, 0], colors=shades)
        top, height = _summit(self.radius)
        dots(self.map, top[0], top[1], INK, 17, "*", mew=0.8)
        write(self.map, top[0], top[1], "top", dx=18, dy=19, bold=True)
        write(self.map, 0, 0, "start", ha="left", dx=12, dy=-6, bold=True)
        self.heights = panel(
            figure, (0.66, 0.98), x=(0, MOST_PASSES), y=(self.FLOOR, -8),
            title="ℓ after each pass", xlabel="passes", yticks=[-40, -30, -20, -10],
        )  # fmt: skip
        line(self.heights, [0, MOST_PASSES], [height, height], GREY, 1.4, dashes=SECOND.dashes)
        write(self.heights, MOST_PASSES, height, "top", ha="right", va="bottom", dy=5, bold=True)

    def draw(self) -> str:
        per_pass = 1 if self.update == "batch" else len(_sample(self.radius)[1])
        path, heights = _climb(self.radius, per_pass, float(self.eta))
        path, heights = path[: self.passes * per_pass + 1], heights[: self.passes + 1]
        line(self.map, path[:, 0], path[:, 1], PURPLE, 1.4 if per_pass == 1 else 0.7)
        dots(self.map, path[::per_pass, 0], path[::per_pass, 1], size=5, mew=0, clip_on=True)
        dots(self.map, path[-1, 0], path[-1, 1], clip_on=True, zorder=5)
        passes, shown = np.arange(len(heights)), np.maximum(heights, self.FLOOR)
        below = heights < self.FLOOR
        line(self.heights, passes, shown, PURPLE, 1.8)
        dots(self.heights, passes[below], shown[below], size=7, marker="v", mew=0)
        if below.any():
            write(
                self.heights, MOST_PASSES, -36, "▼ off the scale", PURPLE, ha="right", backed=True
            )
        else:
            dots(self.heights, passes[-1], shown[-1])
        self.handle(self.heights, x="passes")
        falls = int(np.sum(np.diff(heights) < -0.005))
        return (
            f"After {counted(self.passes, 'pass', 'passes')} ({counted(len(path) - 1, 'step')}) with "
            f"η = {plain(self.eta)}, ℓ is {fixed(heights[-1])}. The top is at "
            f"{fixed(_summit(self.radius)[1])}."
            + f" {counted(falls, 'pass', 'passes')} went downhill."
            * (falls > 0)
        )
