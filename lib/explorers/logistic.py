"""Notebook 11: logistic regression and gradient ascent."""

from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import islice
from typing import Any

import numpy as np

from lib import datasets
from lib.classifiers import logistic
from lib.classifiers.learners import logistic_weights
from lib.datasets.worked_step import ETA, FEATURES, LABEL, WEIGHTS
from lib.numerals import MINUS, counted, decimal, fixed, plain
from lib.pictures.drawing import CHANCE_TICKS, Options, dots, level, line, upright, write
from lib.pictures.maps import contours, decision_map, grid_of
from lib.pictures.panel import Panel, Span
from lib.pictures.picture import Picture
from lib.pictures.style import FAINT, FIRST, GREY, INK, NEUTRAL, PURPLE, SECOND
from lib.support.arrays import Floats
from lib.widgets.controls import Button, Menu, Slider, WholeSlider, steps
from lib.widgets.explorer import Explorer

NAMES = ("w₀", "w₁", "w₂")
LOOKS = {"benign": SECOND, "malignant": FIRST}  # in the order of their labels, 0 and 1
WEIGHT_STOPS = [*steps(-5, 5, 0.1), *steps(-0.2, 0.2, 0.01)]
MOST_STEPS, MOST_PASSES = 100, 30
FLOOR = -45  # of the axis of log-likelihoods
VIEWS: dict[str, tuple[Span, Span, list[float]]] = {  # w0, w1 and the contours' heights
    "standardised": ((-4.5, 2.5), (-0.6, 6.5), [-40, -30, -22, -17, -14, -12.7]),
    "raw": ((-24, 4), (-3.2, 3.2), [-900, -600, -300, -100, -30, -15]),
}


@cache
def _tumours(columns: int, every: int, standardised: bool) -> tuple[Floats, Floats]:
    """X, with x0 = 1 and then radius or radius and texture, and y, with 1 for malignant."""
    table = {name: column[::every] for name, column in datasets.columns("tumours").items()}
    x = np.column_stack([table["mean radius"], table["mean texture"]][:columns])
    x = (x - x.mean(axis=0)) / x.std(axis=0) if standardised else x
    return logistic.with_ones(x), np.where(table["diagnosis"] == "malignant", 1.0, 0.0)


def _sigmoid_panel(reach: int, title: str) -> Panel:
    ticks: Options = {"xticks": [-reach, 0, reach], "yticks": CHANCE_TICKS}
    return Panel(x=(-reach, reach), y=(-0.08, 1.08), title=title, xlabel="score g", **ticks)


def _sigmoid(axes: Panel) -> None:
    g = np.linspace(*axes.x, 120)
    upright(axes, 0, FAINT)
    line(axes, g, logistic.sigmoid(g))


def _tumour_dots(axes: Panel) -> None:
    X, y = _tumours(2, 1, True)
    for label, (name, look) in enumerate(LOOKS.items()):
        fill, (x1, x2) = look.colour if label else "none", X[y == label, 1:].T
        dots(axes, x1, x2, fill, 3.5, look.marker, rim=look.colour, rim_width=0.7, zorder=2)
        write(axes, (-2.9, 4.2)[label], 4.4, name, look.colour, bold=True, backed=True)


def _odds_lines(axes: Panel, w: Floats) -> Floats:
    """Draw the lines where the odds are 9 to 1, and return the boundary's point nearest the origin."""
    length = np.hypot(w[1], w[2])
    uphill = w[1:] / length
    along = np.outer([-10, 10], [-uphill[1], uphill[0]])
    for g in (-np.log(9), np.log(9)):
        ends = uphill * (g - w[0]) / length + along
        line(axes, ends[:, 0], ends[:, 1], INK, 1.6, dashes=NEUTRAL.dashes, zorder=4.5)
    return np.asarray(uphill * -w[0] / length)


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

    def layout(self, picture: Picture) -> None:
        self.map, self.curve = picture.row(
            Panel(
                x=(-3, 4.3), y=(-2.7, 5), title="Solid: p = 0.5. Dotted: 0.1 and 0.9", share=1.45,
                xlabel="radius, standardised", ylabel="texture", stacked=180,
            ),
            _sigmoid_panel(self.REACH, "p, and each tumour's label"),
        )  # fmt: skip
        self.corners = grid_of(self.map, 2, 2)  # enough, as the score is linear
        _tumour_dots(self.map)
        _sigmoid(self.curve)
        write(self.curve, -self.REACH, 0.88, "malignant", FIRST.colour, ha="left", dx=5, bold=True)
        write(self.curve, self.REACH, 0.12, "benign", SECOND.colour, ha="right", bold=True)

    def draw(self) -> str:
        X, y = _tumours(2, 1, True)
        w = float(self.scale) * np.array([self.w0, self.w1, self.w2], dtype=float)
        g, at_corners = X @ w, logistic.with_ones(self.corners) @ w
        decision_map(self.map, self.corners, np.stack([0 * at_corners, at_corners], -1), LOOKS)
        for label, look in enumerate(LOOKS.values()):
            scores = np.clip(g[y == label], -self.REACH, self.REACH)
            dots(self.curve, scores, label, look.colour, 6, look.marker, rim="none", alpha=0.3)
        x1, x2 = _odds_lines(self.map, w) if w[1:].any() else (np.inf, np.inf)
        if -3 < x1 < 4.3 and -2.7 < x2 < 5:  # a grip that slides the boundary
            w1, w2 = float(self.w1), float(self.w2)
            dots(self.map, x1, x2, size=12, zorder=5)
            self.free_handle("boundary", self.map, x1, x2, lambda a, b: {"w0": -w1 * a - w2 * b})
        weights = ", ".join(map(decimal, w))
        return (
            f"With w = ({weights}), {np.sum((g > 0) != y)} of {len(y)} tumours are called wrongly, "
            f"and the log-likelihood is {fixed(logistic.log_likelihood(w, X, y), 1)}."
        )


class OneStep(Explorer):
    """Every term of a step on one case, to be repeated and undone."""

    REACH = 4
    TERMS = {"before": 0.16, "η": 0.305, "× xⱼ": 0.405, "× (y − p)": 0.55, "= change": 0.735,
             "after": 0.92}  # fmt: skip
    x1 = Slider("Feature x₁", FEATURES[0], steps(-5, 5, 0.5))
    x2 = Slider("Feature x₂", FEATURES[1], steps(-5, 5, 0.5))
    label = Menu("Label y", str(LABEL), ["1", "0"])
    eta = Slider("Step size η", ETA, [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1])
    taken = WholeSlider("Steps taken", 1, range(MOST_STEPS + 1), time=True)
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

    def layout(self, picture: Picture) -> None:
        self.table, self.curve = picture.row(
            Panel(bare=True, share=2.9, stacked=240), _sigmoid_panel(self.REACH, "p, step by step")
        )
        _sigmoid(self.curve)
        # A weight to a row, or to a column if narrow. Each list starts with the headings' place.
        self.turned, self.gap = picture.narrow, "\n" if picture.narrow else "  "
        self.terms = np.linspace(0.77, 0.24, 7) if self.turned else [0, *self.TERMS.values()]
        self.weights = [0, 0.38, 0.63, 0.88] if self.turned else [0.71, 0.57, 0.44, 0.31]
        for i, heading in enumerate(self.TERMS, 1):
            self._cell(0, i, heading, bold=True)
        for j, name in enumerate(NAMES, 1):
            self._cell(j, 0, name, bold=True, size=13)
        for y in (0.725, 0.19) if self.turned else (0.645, 0.235):
            level(self.table, y)

    def _cell(self, weight: int, term: int, text: str, colour: str = INK, **style: Any) -> None:
        place = (self.weights[weight], self.terms[term])
        x, y = place if self.turned else place[::-1]
        write(self.table, x, y, text, colour, **style)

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
        write(self.table, 0, 0.92, f"Before:{self.gap}{before}", ha="left", size=12)
        for j in range(len(NAMES)):
            terms = [fixed(path[last, j], 5), plain(self.eta), decimal(X[0, j]), miss]
            if self.taken:
                change = fixed(path[-1, j] - path[-2, j], 5)
                terms += ["+" * (change[0] != MINUS) + change, fixed(path[-1, j], 5)]
            for i, term in enumerate(terms, 1):
                self._cell(j + 1, i, term, PURPLE if i == 5 else INK, bold=i == 5)
        if not self.taken:
            return f"Before any step, p = {fixed(p[0], 4)} and the label is {self.label}."
        after = f"After step {self.taken}:{self.gap}g = {fixed(g[-1], 4)},  p = {fixed(p[-1], 4)}"
        write(self.table, 0, 0.1, after, PURPLE, ha="left", size=12)
        return (
            f"Step {self.taken} takes p from {fixed(p[-2], 4)} to {fixed(p[-1], 4)}, for a label of "
            f"{self.label}. The weights are now ({', '.join(fixed(w, 5) for w in path[-1])})."
        )

    def _trail(self, g: Floats, p: Floats, y: float) -> None:
        level(self.curve, y, GREY, 1.4, dashes=SECOND.dashes)
        x, side = (-3.8, "left") if y else (4, "right")
        write(self.curve, x, abs(y - 0.08), f"y = {self.label}", GREY, ha=side, bold=True)
        line(self.curve, [g[-1], g[-1]], [p[-1], y], PURPLE, 1.6)
        dots(self.curve, g[:-1], p[:-1], GREY, 7, rim="none")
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


def _hillside(axes: Panel, radius: str) -> float:
    """Draw the contours of the log-likelihood, and return its height at the top."""
    grid, (X, y) = grid_of(axes, 70, 70), _sample(radius)
    if radius == "raw":  # rows that follow the ridge, which is thinner than a level row
        grid[..., 1] = np.sinh(grid[..., 1]) / 2 - grid[..., 0] / X[:, 1].mean()
    heights = [[logistic.log_likelihood(w, X, y) for w in row] for row in grid]
    contours(axes, grid, heights, VIEWS[radius][2])
    top, height = _summit(radius)
    dots(axes, top[0], top[1], INK, 17, "*", rim_width=0.8)
    write(axes, top[0], top[1], "top", dx=18, dy=19, bold=True)
    write(axes, 0, 0, "start", ha="left", dx=12, dy=-6, bold=True)
    return height


def _path(axes: Panel, path: Floats, per_pass: int) -> None:
    line(axes, path[:, 0], path[:, 1], PURPLE, 1.4 if per_pass == 1 else 0.7)
    dots(axes, path[::per_pass, 0], path[::per_pass, 1], size=5, rim="none", clip=True)
    dots(axes, path[-1, 0], path[-1, 1], clip=True, zorder=5)


def _heights(axes: Panel, heights: Floats) -> None:
    passes, shown = np.arange(len(heights)), np.maximum(heights, FLOOR)
    below = heights < FLOOR
    line(axes, passes, shown, PURPLE, 1.8)
    dots(axes, passes[below], shown[below], size=7, marker="v", rim="none")
    if below.any():
        write(axes, MOST_PASSES, -36, "▼ off the scale", PURPLE, ha="right", backed=True)
    else:
        dots(axes, passes[-1], shown[-1])


class Climb(Explorer):
    """The path of gradient ascent over the contours of the log-likelihood of 41 tumours."""

    eta = Slider("Step size η", ETA, [0.0005, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 1])
    passes = WholeSlider("Passes over the data", MOST_PASSES, range(MOST_PASSES + 1), time=True)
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

    def layout(self, picture: Picture) -> None:
        across, up, _ = VIEWS[self.radius]
        self.map, self.heights = picture.row(
            Panel(
                x=across, y=up, title="Contours of ℓ, seen from above", share=1.5, stacked=180,
                xlabel="w₀, the intercept", ylabel="w₁, for radius",
            ),
            Panel(x=(0, MOST_PASSES), y=(FLOOR, -6), title="ℓ after each pass", xlabel="passes"),
        )  # fmt: skip
        height = _hillside(self.map, self.radius)
        level(self.heights, height, GREY, 1.4, dashes=SECOND.dashes)
        write(self.heights, MOST_PASSES, height, "top", ha="right", va="bottom", dy=5, bold=True)

    def draw(self) -> str:
        per_pass = 1 if self.update == "batch" else len(_sample(self.radius)[1])
        path, heights = _climb(self.radius, per_pass, float(self.eta))
        path, heights = path[: self.passes * per_pass + 1], heights[: self.passes + 1]
        _path(self.map, path, per_pass)
        _heights(self.heights, heights)
        self.handle(self.heights, x="passes")
        falls = int(np.sum(np.diff(heights) < -0.005))
        downhill = f" {counted(falls, 'pass', 'passes')} went downhill." if falls else ""
        return (
            f"After {counted(self.passes, 'pass', 'passes')} ({counted(len(path) - 1, 'step')}) with "
            f"η = {plain(self.eta)}, ℓ is {fixed(heights[-1])}. The top is at "
            f"{fixed(_summit(self.radius)[1])}.{downhill}"
        )
