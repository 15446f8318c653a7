"""Where the naive assumption holds and where it fails."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lib import datasets
from lib.classifiers import naive
from lib.gaussians.normal import Gaussian2D
from lib.numerals import chance, fixed
from lib.pictures.drawing import bars, dots, labelled_bars, level, line, write
from lib.pictures.motifs import bar_panel
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, GREY, INK, PURPLE, SECOND, THIRD
from lib.probability import joint
from lib.support.arrays import Floats
from lib.support.checks import Number
from lib.widgets.controls import Menu, Slider, Switch, steps
from lib.widgets.explorer import Explorer


@cache
def _round_cloud(seed: int) -> Floats:
    """Random points, adjusted to have means of 0, variances of 1 and a correlation of 0."""
    z = np.random.default_rng(seed).standard_normal((80, 2))
    z -= z.mean(axis=0)
    return np.asarray(z @ np.linalg.inv(np.linalg.cholesky(np.cov(z.T, bias=True))).T)


def _trend(axes: Panel, gaussian: Gaussian2D) -> None:
    """The mean reading score at each shoe size."""
    x, y = gaussian.from_standard(np.array([(-2.2, 0), (2.2, 0)])).T
    line(axes, x, y, INK, 2.4, zorder=5)


def _signed_bar(axes: Panel, at: int, height: Number, colour: str) -> None:
    bars(axes, at, height, colour)
    write(axes, at, height, fixed(height), dy=10 if height > -0.005 else -10)


class SplitByClass(Explorer):
    """Simulated pupils: the correlation of two features over everyone, and within each class."""

    CLASSES = (("age 10", FIRST, 1), ("age 6", SECOND, -1))
    split = Switch("Split by class", False)
    gap = Slider("Distance between classes", 3, steps(0, 4, 0.1))
    within = Slider("Correlation in a class", 0, steps(-0.95, 0.95, 0.01))
    presets = {
        "Everyone": {},
        "Split": {"split": True},
        "Really dependent": {"split": True, "within": 0.8},
        "Hidden dependence": {"split": True, "gap": 1.6, "within": -0.64},
    }

    def layout(self, picture: Picture) -> None:
        names = ["everyone", *(name for name, _, _ in self.CLASSES)]
        self.left, self.right = picture.row(
            Panel(
                x=(-5.5, 5.5), y=(-5.5, 5.5), xticks=[], yticks=[], share=1.15, stacked=180,
                title="160 simulated pupils", xlabel="shoe size", ylabel="reading score",
            ),
            bar_panel("Correlation", names, y=(-1.3, 1.3), yticks=[-1, 0, 1]),
        )  # fmt: skip
        level(self.right, 0)

    def givens(self) -> None:
        self.gaussians = [
            Gaussian2D([side * self.gap / 2] * 2, (1, 1), self.within) for *_, side in self.CLASSES
        ]
        self.clouds = [x.from_standard(_round_cloud(i)) for i, x in enumerate(self.gaussians, 1)]
        pupils = np.vstack(self.clouds)
        self.everyone = Gaussian2D.fit(pupils)
        _signed_bar(self.right, 0, self.everyone.correlation, GREY)
        dots(self.left, pupils[:, 0], pupils[:, 1], GREY, 4, rim="none", zorder=3)

    def draw(self) -> str:
        overall = f"Overall, the correlation is {fixed(self.everyone.correlation)}."
        if not self.split:
            _trend(self.left, self.everyone)
            for i in (1, 2):
                write(self.right, i, 0, "?", GREY, va="bottom", dy=2)
            return f"{overall} The classes are hidden."
        for i, (name, look, side) in enumerate(self.CLASSES):
            x, y = self.clouds[i].T
            dots(self.left, x, y, look.colour, 6, look.marker)
            write(self.left, 4.5 * side, 4.8 * side, name, look.colour, bold=True, backed=True)
            _trend(self.left, self.gaussians[i])
            _signed_bar(self.right, i + 1, self.within, look.colour)
        return (
            f"{overall} Within each class it is {fixed(self.within)}, so the naive assumption "
            f"{'fails' if self.within else 'holds'}."
        )


@cache
def _ship() -> tuple[dict[str, NDArray[np.object_]], naive.Model]:
    """Everyone aboard, and naive Bayes fitted to them without smoothing."""
    people = datasets.columns("titanic")
    features = ("class", "sex", "age")
    rows = zip(*(people[j] for j in features), strict=True)
    cases = [dict(zip(features, row, strict=True)) for row in rows]
    return people, naive.learn(cases, people["survived"].tolist())


class Titanic(Explorer):
    """The adults of one ticket and sex: what naive Bayes expects of them, and what happened."""

    OUTCOMES = {"yes": ("survived", THIRD.colour), "no": ("died", GREY)}
    ticket = Menu("Ticket", "3rd", ["1st", "2nd", "3rd", "crew"])
    sex = Menu("Sex", "female", ["female", "male"])
    presets = {
        "Women, 3rd class": {},
        "Women, 1st class": {"ticket": "1st"},
        "Men, 1st class": {"ticket": "1st", "sex": "male"},
    }

    def scene(self) -> int:
        return 160 if self.sex == "female" else 800

    def layout(self, picture: Picture) -> None:
        names, top = [name for name, _ in self.OUTCOMES.values()], 1.15 * self.scene()
        self.expected, self.found, self.shares = picture.row(
            bar_panel("Naive Bayes expects", names, top, stacked=80),
            bar_panel("The data has", names, top, stacked=81, share=1.1),
            bar_panel("Share who survived", ["naive Bayes", "data"], 1.15, stacked=80),
        )

    def givens(self) -> None:
        people, model = _ship()
        self.case = {"class": self.ticket, "sex": self.sex, "age": "adult"}
        likelihood = {
            c: math.prod(model.chance[c, j, x] for j, x in self.case.items()) for c in model.prior
        }
        score = joint(model.prior, likelihood)
        self._count(self.expected, [len(people["age"]) * score[c] for c in self.OUTCOMES])
        self.claim = naive.posterior(model, self.case)["yes"]
        self._share(0, self.claim, PURPLE)

    def draw(self) -> str:
        people, _ = _ship()
        group = np.all([people[j] == x for j, x in self.case.items()], axis=0)
        lived, died = (int((people["survived"][group] == c).sum()) for c in self.OUTCOMES)
        self._count(self.found, [lived, died])
        self._share(1, share := lived / (lived + died), INK)
        who = "women" if self.sex == "female" else "men"
        where = "the crew" if self.ticket == "crew" else f"{self.ticket} class"
        return (
            f"For adult {who} in {where}, naive Bayes gives P(survived | x) = {chance(self.claim)}. "
            f"In the data, {lived} of {lived + died} survived, which is {chance(share)}."
        )

    def _count(self, axes: Panel, counts: list[Number]) -> None:
        colours = [colour for _, colour in self.OUTCOMES.values()]
        labelled_bars(axes, counts, [fixed(n, 0) for n in counts], colours)

    def _share(self, at: int, p: Number, colour: str) -> None:
        bars(self.shares, at, p, colour)
        write(self.shares, at, p, chance(p), va="bottom", dy=2, bold=True)
