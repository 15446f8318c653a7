"""Notebook 08: naive Bayes."""

import math
from fractions import Fraction
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from lib import datasets
from lib.bells import Gaussian, Gaussian2D
from lib.classifiers import naive
from lib.classifiers.learners import gaussian_naive_bayes
from lib.datasets.emails import CONTAINING, EMAILS, SIZES, WORDS
from lib.discriminants import log_odds
from lib.numerals import both, counted, decimal, fixed, percent, plain
from lib.pictures.drawing import (
    CHANCE_TICKS,
    bars,
    boxes,
    curve,
    dots,
    labelled_bars,
    level,
    line,
    lines,
    polygons,
    rule,
    upright,
    write,
)
from lib.pictures.motifs import bar_panel, looks_of
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FAINT, FIRST, GREY, INK, PALE, PAPER, PURPLE, SECOND, THIRD, YOURS
from lib.probability import estimate, joint, posterior
from lib.support.arrays import Floats
from lib.support.checks import Number
from lib.widgets.controls import Button, Chance, Menu, Slider, Switch, WholeSlider, steps
from lib.widgets.explorer import Explorer

ByClass: TypeAlias = dict[str, Number]

STATES = ("present", "absent", "unknown")


def _signed(score: float) -> str:
    return "+" * (score > 0) + ("∞" if score == math.inf else fixed(score))


def _decision(p: Number, first: str, second: str) -> str:
    return "a tie" if 2 * p == 1 else first if 2 * p > 1 else second


class _Emails(Explorer):
    """The counts behind each word's likelihoods. A subclass combines them, in a second panel."""

    LOOKS = looks_of(list(SIZES))
    PLACES = (0, 1, 2, 3, 8, 9, 10, 11, 12, 13)  # of the ten emails, from left to right
    SHARE_AT = {"spam": 5.5, "ham": 15.5}
    LEFT = -7.6  # where the rows' names start
    ROWS = (4.5, -0.5)

    free = Menu("“free” is", "absent", STATES)
    meeting = Menu("“meeting” is", "present", STATES)
    winner = Menu("“winner” is", "unknown", STATES)
    smoothing = Slider("Smoothing s", 0, [*steps(0, 2, 0.1), *range(3, 11), 20, 50])
    presets = {
        "By hand": {},
        "A zero count": {"winner": "present"},
        "Add-one": {"winner": "present", "smoothing": 1},
        "Nothing known": dict.fromkeys(WORDS, "unknown"),
    }

    def second_panel(self, narrow: bool) -> Panel:
        raise NotImplementedError

    def combine(self, prior: ByClass, likelihood: ByClass) -> str:
        """Draw on the second panel, and return the start of the summary."""
        raise NotImplementedError

    def layout(self, picture: Picture) -> None:
        self.table, self.right = picture.row(
            Panel(x=(self.LEFT, 17.3), y=self.ROWS, bare=True, share=0.97, above=18, below=37),
            self.second_panel(picture.narrow),
        )
        write(self.table, self.LEFT, 0, "prior", ha="left")
        write(self.table, self.LEFT, 4, "posterior", ha="left", bold=True)
        level(self.table, 3.5)
        for c, middle in (("spam", 3), ("ham", 12)):
            colour = self.LOOKS[c].colour
            write(self.table, middle, -0.5, c, colour, va="bottom", dy=4, size=12.5, bold=True)
            write(self.table, self.SHARE_AT[c], 0, f"{SIZES[c]}/{len(EMAILS)}", colour)
        for at, (text, c) in zip(self.PLACES, EMAILS.items(), strict=True):
            colour, _, marker = self.LOOKS[c]
            dots(self.table, at, 0, colour, 9, marker)
            for row, word in enumerate(WORDS, 1):
                fill = colour if word in text.split() else PAPER
                dots(self.table, at, row, fill, 8, marker, rim=colour, rim_width=1.3)
        key = "A filled mark has the word.\nA boxed one agrees with the new email."
        write(self.table, self.LEFT, 4.5, key, GREY, ha="left", va="top", dy=-5)

    def givens(self) -> None:
        self.factors: dict[int, ByClass] = {}  # by row, for the words that are known
        for row, word in enumerate(WORDS, 1):
            state = getattr(self, word)
            name = {"present": f"“{word}”", "absent": f"no “{word}”", "unknown": f"“{word}”?"}
            colour = GREY if state == "unknown" else INK
            write(self.table, self.LEFT, row, name[state], colour, ha="left")
            if state != "unknown":
                self.factors[row] = self._count(row, word, state == "present")

    def draw(self) -> str:
        prior: ByClass = {c: Fraction(n, len(EMAILS)) for c, n in SIZES.items()}
        likelihood = {c: math.prod(x[c] for x in self.factors.values()) for c in SIZES}
        belief = posterior(prior, likelihood)
        for c, p in belief.items():
            write(self.table, self.SHARE_AT[c], 4, fixed(p, 3), self.LOOKS[c].colour, bold=True)
        working = self.combine(prior, likelihood)
        if belief["ham"] == 0:
            return (
                "No ham email has “winner”, so its likelihood in ham is 0. That makes "
                "P(spam | x) = 1, whatever the other words are."
            )
        return (
            f"{working}, so P(spam | x) = {both(belief['spam'])}. "
            f"The decision is {_decision(belief['spam'], 'spam', 'ham')}."
        )

    def _count(self, row: int, word: str, present: bool) -> ByClass:
        """Box the emails that agree with the new one on this word, and return the likelihoods."""
        agreeing = [
            (at - 0.5, row - 0.24, at + 0.5, row + 0.24)
            for at, text in zip(self.PLACES, EMAILS, strict=True)
            if (word in text.split()) == present
        ]
        boxes(self.table, agreeing, "none", INK)
        likelihood, s = {}, self.smoothing
        for c, n in SIZES.items():
            k = CONTAINING[word][c] if present else n - CONTAINING[word][c]
            likelihood[c] = estimate(k, n, s)
            share = f"{decimal(k + s)}/{decimal(n + 2 * s)}"
            write(self.table, self.SHARE_AT[c], row, share, self.LOOKS[c].colour)
        return likelihood


class EmailScores(_Emails):
    """The ten emails, and each class's score for a new one."""

    def second_panel(self, narrow: bool) -> Panel:
        return bar_panel("Score: the product of a column", list(SIZES), 0.7, stacked=135)

    def combine(self, prior: ByClass, likelihood: ByClass) -> str:
        scores = list(joint(prior, likelihood).values())
        spam, ham = map(decimal, scores)
        labelled_bars(self.right, scores, [spam, ham], [self.LOOKS[c].colour for c in prior])
        return f"The scores are {spam} for spam and {ham} for ham"


class TenEmails(_Emails):
    """The ten emails, and what each word of a new one adds to the log-odds of spam."""

    EDGE = 5.2  # a bar that goes further ends in an arrowhead

    def second_panel(self, narrow: bool) -> Panel:
        names = dict(enumerate(["prior", *WORDS, "posterior"])) if narrow else {}
        return Panel(
            x=(-5.5, 5.5), y=self.ROWS, yticks=names, xticks=range(-4, 5, 2), stacked=175,
            title="What each row adds", xlabel="log-odds of spam",
        )  # fmt: skip

    def layout(self, picture: Picture) -> None:
        super().layout(picture)
        upright(self.right, 0, FAINT, 1.5, zorder=0)

    def combine(self, prior: ByClass, likelihood: ByClass) -> str:
        total = self._step(0, 0, log_odds(prior["spam"]))
        for row in range(1, len(WORDS) + 1):
            x = self.factors.get(row)
            total = self._step(row, total, log_odds(x["spam"] / sum(x.values())) if x else None)
        self._step(4, 0, total)
        return f"The rows add up to log-odds of {_signed(total)}"

    def _step(self, row: int, start: float, share: float | None) -> float:
        """One bar of the waterfall. Returns the running total."""
        end = start + (share or 0)
        a, b = min(start, self.EDGE), min(end, self.EDGE)
        colour = GREY if share is None else (FIRST if share > 0 else SECOND).colour
        boxes(self.right, [(a, row - 0.28, b, row + 0.28)], colour)
        if end > self.EDGE:
            polygons(self.right, [[(b, row - 0.45), (b + 0.3, row), (b, row + 0.45)]], colour)
        if row < 4:
            lines(self.right, [[(b, row - 0.28), (b, row + 1.28)]], INK, 1)
        label = "skipped" if share is None else _signed(share)
        write(self.right, min(a, b), row, label, colour, ha="right", dx=-5, bold=row == 4)
        return end


class Echo(Explorer):
    """One feature, entered several times as if each copy were a new observation."""

    copies = WholeSlider("Copies of the feature", 5, range(1, 11))
    ratio = Slider(
        "Likelihood ratio", 3, [*steps(0.2, 2, 0.1), *steps(2, 5, 0.5)], limits=(0.001, 1000)
    )
    prior = Chance("Prior of spam", 0.5)
    presets = {"Five copies": {}, "One copy": {"copies": 1}, "Spam is rare": {"prior": 0.1}}

    def layout(self, picture: Picture) -> None:
        self.left, self.right = picture.row(
            Panel(
                x=(-0.3, 10.4), y=(-0.2, 1.2), xticks=range(11), yticks=CHANCE_TICKS,
                title="P(spam | x)", xlabel="copies of the feature", share=1.8, stacked=160,
            ),
            bar_panel("P(decision is wrong)", ["naive Bayes\nsays", "true"]),
        )  # fmt: skip
        level(self.left, 0.5, FAINT, 1.5, zorder=0)

    def givens(self) -> None:
        prior = {"spam": self.prior, "ham": 1 - self.prior}
        self.path = [posterior(prior, {"spam": self.ratio**m, "ham": 1})["spam"] for m in range(11)]
        truth = self.path[1]
        self.side = 1 if self.path[-1] >= truth else -1  # each label avoids the other's line
        line(self.left, [1, 10.4], [truth, truth], INK, 2, dashes=(4, 2))
        name = f"true posterior: {fixed(truth, 3)}"
        write(self.left, 10.4, truth, name, ha="right", dy=-13 * self.side, bold=True)

    def draw(self) -> str:
        path, side, m = self.path, self.side, self.copies
        truth, claim = path[1], path[m]
        line(self.left, range(11), path, FAINT)
        line(self.left, range(m + 1), path[: m + 1], PURPLE)
        dots(self.left, range(m), path[:m], size=7)
        dots(self.left, m, claim, size=14)
        name = f"naive Bayes: {fixed(claim, 3)}"
        write(self.left, m, claim, name, PURPLE, dy=16 * side, bold=True, backed=True)
        self.handle(self.left, x="copies")

        wrong = [1 - p if 2 * claim >= 1 else p for p in (claim, truth)]
        labelled_bars(self.right, wrong, [percent(p) for p in wrong], [PURPLE, INK])
        made, right = (_decision(p, "spam", "ham") for p in (claim, truth))
        ending = f"The decision is the same: {right}."
        if made != right:
            ending = f"The copies change the decision from {right} to {made}."
        return (
            f"With {counted(m, 'copy', 'copies')} of a feature whose likelihood ratio is "
            f"{plain(self.ratio)}, naive Bayes gives P(spam | x) = {fixed(claim, 3)}. The true "
            f"posterior is {fixed(truth, 3)}. {ending}"
        )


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


# Invented penguins: for each species and feature, five lengths in millimetres.
TEN_PENGUINS = {
    "Adelie": {"beak": (36, 38, 39, 40, 42), "flipper": (192, 184, 196, 190, 188)},
    "Chinstrap": {"beak": (42, 46, 48, 50, 54), "flipper": (198, 190, 202, 196, 194)},
}


class TenPenguins(Explorer):
    """Gaussian naive Bayes: a density for each class and feature, read at a new penguin's lengths."""

    LOOKS = looks_of(list(TEN_PENGUINS))
    FITTED = {
        j: {c: Gaussian.fit(lengths[j]) for c, lengths in TEN_PENGUINS.items()}
        for j in ("beak", "flipper")
    }
    SPANS = {"beak": (30, 60), "flipper": (178, 208)}
    TICKS = {"beak": (30, 40, 50, 60), "flipper": (180, 190, 200)}

    beak = WholeSlider("Beak length", 42, range(32, 59))
    flipper = WholeSlider("Flipper length", 198, range(180, 207))
    presets = {
        "The new penguin": {},
        "A shorter flipper": {"flipper": 193},
        "The features agree": {"beak": 39, "flipper": 188},
    }

    def layout(self, picture: Picture) -> None:
        self.panels = {
            j: Panel(
                x=span, y=(-0.035, 0.25), yticks=[0, 0.1, 0.2], share=0.9, stacked=125,
                xticks=self.TICKS[j], title=f"Density: {j}", xlabel=f"{j} length (mm)",
            )
            for j, span in self.SPANS.items()
        }  # fmt: skip
        self.bars = bar_panel("Posterior", list(TEN_PENGUINS), stacked=125)
        picture.row(*self.panels.values(), self.bars)
        for j, axes in self.panels.items():
            x = np.linspace(*self.SPANS[j], 121)
            for row, (c, lengths) in enumerate(TEN_PENGUINS.items()):
                look = self.LOOKS[c]
                curve(axes, x, self.FITTED[j][c].density(x), look)
                dots(axes, lengths[j], -0.01 - 0.015 * row, look.colour, 7, look.marker)

    def givens(self) -> None:
        self.densities = {
            j: {c: float(x.density(getattr(self, j))) for c, x in fitted.items()}
            for j, fitted in self.FITTED.items()
        }
        for j, axes in self.panels.items():
            rule(axes, getattr(self, j), top=0.16)
            for row, (c, height) in enumerate(self.densities[j].items()):
                colour, _, marker = self.LOOKS[c]
                dots(axes, getattr(self, j), height, colour, 9, marker)
                words = f"{c}: {fixed(height, 4)}"
                write(axes, axes.x[1], 0.25, words, colour, ha="right", dy=-7 - 14 * row, bold=True)

    def draw(self) -> str:
        for j, axes in self.panels.items():
            self.handle(axes, x=j)
        prior = dict.fromkeys(TEN_PENGUINS, 0.5)
        likelihood = {c: math.prod(x[c] for x in self.densities.values()) for c in prior}
        belief = posterior(prior, likelihood)
        heights, colours = list(belief.values()), [self.LOOKS[c].colour for c in belief]
        labelled_bars(self.bars, heights, [fixed(p) for p in heights], colours)
        adelie, chinstrap = map(decimal, joint(prior, likelihood).values())
        return (
            f"The scores are {adelie} for Adelie and {chinstrap} for Chinstrap, so "
            f"P(Chinstrap | x) = {fixed(belief['Chinstrap'])}."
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
            f"For adult {who} in {where}, naive Bayes gives P(survived | x) = {fixed(self.claim)}. "
            f"In the data, {lived} of {lived + died} survived, which is {fixed(share)}."
        )

    def _count(self, axes: Panel, counts: list[Number]) -> None:
        colours = [colour for _, colour in self.OUTCOMES.values()]
        labelled_bars(axes, counts, [fixed(n, 0) for n in counts], colours)

    def _share(self, at: int, p: Number, colour: str) -> None:
        bars(self.shares, at, p, colour)
        write(self.shares, at, p, fixed(p), va="bottom", dy=2, bold=True)


@cache
def twenty_penguins() -> tuple[Floats, NDArray[np.int64]]:
    """The beak depths and body masses of ten real females and ten males, taken in turn."""
    birds = datasets.complete(datasets.columns("penguins"))
    rows = [np.flatnonzero(birds["sex"] == sex)[:10] for sex in ("female", "male")]
    X = np.column_stack([birds["bill_depth"], birds["body_mass"]])
    return X[np.column_stack(rows).ravel()], np.arange(20) % 2


def shuffled(seed: int) -> NDArray[np.int64]:
    """An order for those twenty in which the sexes still alternate, so that folds are stratified."""
    rng = np.random.default_rng(seed)
    return np.column_stack([2 * rng.permutation(10) + sex for sex in (0, 1)]).ravel()


@lru_cache(maxsize=32)
def _tested(folds: int, seed: int) -> NDArray[np.bool_]:
    """For each fold and each case in it, whether a model trained on the other folds is right."""
    X, y = (column[shuffled(seed)] for column in twenty_penguins())
    tests = np.arange(len(y)) // (len(y) // folds) == np.arange(folds)[:, None]
    return np.array([gaussian_naive_bayes(X[~t], y[~t])(X[t]).argmax(1) == y[t] for t in tests])


class CrossValidation(Explorer):
    """Twenty penguins in k folds. Each round trains on all the folds but one, and tests on that."""

    CASES = 20
    folds = WholeSlider("Folds k", 5, [2, 4, 5, 10])
    shuffle = Button("Shuffle the cases")
    presets = {"Five folds": {}, "Two folds": {"folds": 2}, "Ten folds": {"folds": 10}}

    def layout(self, picture: Picture) -> None:
        self.narrow = picture.narrow
        x = (-2.2, 24.6) if picture.narrow else (-3, 23)
        (self.axes,) = picture.row(Panel(x=x, y=(12.6, -2.4), bare=True, stacked=280))
        write(self.axes, self.CASES / 2, -0.6, "the same 20 cases in every round", GREY)
        write(self.axes, x[1], -0.6, "correct", GREY, ha="right")
        boxes(self.axes, [(0, -2.25, 1, -1.45)], PALE, GREY, width=0.6)
        write(self.axes, 1, -1.85, "training case", ha="left", dx=5)
        boxes(self.axes, [(11, -2.25, 12, -1.45)], YOURS.tint, PURPLE, width=1.2)
        write(self.axes, 12, -1.85, "test case", ha="left", dx=5)
        for at, marker, colour, name in (
            (0.5, "o", INK, "correct"),
            (11.5, "X", FIRST.colour, "wrong"),
        ):
            dots(self.axes, at, 12, colour, 8, marker, rim="none")
            write(self.axes, at + 0.5, 12, name, ha="left", dx=5)

    def draw(self) -> str:
        right = _tested(self.folds, self.shuffle)
        k, size = right.shape
        tall = 10 / k
        half = min(0.42 * tall, 0.8)
        middles = (np.arange(k) + 0.5) * tall
        cells = [
            (i // size == row, (i, y - half, i + 1, y + half))
            for row, y in enumerate(middles)
            for i in range(self.CASES)
        ]
        boxes(self.axes, [box for test, box in cells if not test], PALE, GREY, width=0.6)
        boxes(self.axes, [box for test, box in cells if test], YOURS.tint, PURPLE, width=1.2)
        for outcome, marker, colour, across in (
            (True, "o", INK, 6),
            (False, "X", FIRST.colour, 11),
        ):
            at = np.flatnonzero(right.ravel() == outcome)
            dots(self.axes, at + 0.5, middles[at // size], colour, across, marker, rim="none")
        left, end = self.axes.x
        for row, y in enumerate(middles):
            write(self.axes, left, y, f"{'' if self.narrow else 'round '}{row + 1}", ha="left")
            write(self.axes, end, y, f"{right[row].sum()}/{size}", ha="right")
        total, accuracy = f"{right.sum()}/{self.CASES}", percent(right.mean(), 0)
        write(self.axes, end, 10.8, f"all rounds: {total} = {accuracy}", ha="right", bold=True)
        return (
            f"Each of the {k} rounds trains on {self.CASES - size} cases and tests on the other "
            f"{size}. The cross-validation accuracy is {accuracy}."
        )
