"""Notebook 08: naive Bayes."""

import math
from fractions import Fraction
from functools import cache

import numpy as np

from lib.bells import Gaussian2D
from lib.datasets.emails import CONTAINING, EMAILS, SIZES, WORDS
from lib.discriminants import log_odds
from lib.numerals import both, counted, decimal, fixed, percent, plain
from lib.pictures.drawing import (
    CHANCE_TICKS,
    bars,
    boxes,
    dots,
    labelled_bars,
    level,
    line,
    lines,
    polygons,
    upright,
    write,
)
from lib.pictures.motifs import bar_panel, looks_of
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FAINT, FIRST, GREY, INK, PAPER, PURPLE, SECOND
from lib.probability import estimate, posterior
from lib.support.arrays import Floats
from lib.support.checks import Number
from lib.widgets.controls import Chance, Menu, Slider, Switch, WholeSlider, steps
from lib.widgets.explorer import Explorer

STATES = ("present", "absent", "unknown")


def _signed(score: float) -> str:
    return "+" * (score > 0) + ("∞" if score == math.inf else fixed(score))


def _verdict(p: Number, first: str, second: str) -> str:
    return "a tie" if 2 * p == 1 else first if 2 * p > 1 else second


class TenEmails(Explorer):
    """The counts behind each word's likelihoods, and what each adds to the log odds of spam."""

    LOOKS = looks_of(list(SIZES))
    PLACES = (0, 1, 2, 3, 8, 9, 10, 11, 12, 13)  # of the ten emails, from left to right
    SHARE_AT = {"spam": 5.5, "ham": 15.5}
    LEFT = -7.6  # where the rows' names start
    EDGE = 5.2  # a bar that goes further ends in an arrowhead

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

    def layout(self, picture: Picture) -> None:
        rows = (4.5, -0.5)
        names = dict(enumerate(["prior", *WORDS, "posterior"])) if picture.narrow else {}
        self.table, self.fall = picture.row(
            Panel(x=(self.LEFT, 17.3), y=rows, bare=True, share=1.4, above=18, below=37),
            Panel(
                x=(-5.5, 5.5), y=rows, yticks=names, xticks=range(-4, 5, 2),
                title="What each row adds", xlabel="log odds of spam",
            ),
        )  # fmt: skip
        upright(self.fall, 0, FAINT, 1.5, zorder=0)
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

    def draw(self) -> str:
        belief: dict[str, Number] = {c: Fraction(n, len(EMAILS)) for c, n in SIZES.items()}
        total = self._step(0, 0, log_odds(belief["spam"]))
        for row, word in enumerate(WORDS, 1):
            state = getattr(self, word)
            name = {"present": f"“{word}”", "absent": f"no “{word}”", "unknown": f"“{word}”?"}
            write(
                self.table,
                self.LEFT,
                row,
                name[state],
                GREY if state == "unknown" else INK,
                ha="left",
            )
            if state == "unknown":
                self._step(row, total, None)
                continue
            likelihood = self._count(row, word, state == "present")
            belief = posterior(belief, likelihood)
            share = log_odds(likelihood["spam"] / sum(likelihood.values()))
            total = self._step(row, total, share)
        self._step(4, 0, total)
        for c, p in belief.items():
            write(self.table, self.SHARE_AT[c], 4, fixed(p, 3), self.LOOKS[c].colour, bold=True)
        if belief["ham"] == 0:
            return (
                "No ham email has “winner”, so its likelihood under ham is 0. That makes "
                "P(spam | x) = 1, whatever the other words say."
            )
        return (
            f"The rows add up to log odds of {_signed(total)}, so P(spam | x) = "
            f"{both(belief['spam'])}. The verdict is {_verdict(belief['spam'], 'spam', 'ham')}."
        )

    def _count(self, row: int, word: str, present: bool) -> dict[str, Number]:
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

    def _step(self, row: int, start: float, share: float | None) -> float:
        """One bar of the waterfall. Returns the running total."""
        end = start + (share or 0)
        a, b = min(start, self.EDGE), min(end, self.EDGE)
        colour = GREY if share is None else (FIRST if share > 0 else SECOND).colour
        boxes(self.fall, [(a, row - 0.28, b, row + 0.28)], colour)
        if end > self.EDGE:
            polygons(self.fall, [[(b, row - 0.45), (b + 0.3, row), (b, row + 0.45)]], colour)
        if row < 4:
            lines(self.fall, [[(b, row - 0.28), (b, row + 1.28)]], INK, 1)
        label = "skipped" if share is None else _signed(share)
        write(self.fall, min(a, b), row, label, colour, ha="right", dx=-5, bold=row == 4)
        return end


class Echo(Explorer):
    """One clue, entered several times as if each copy were news."""

    copies = WholeSlider("Copies of the clue", 5, range(1, 11))
    ratio = Slider(
        "Likelihood ratio", 3, [*steps(0.2, 2, 0.1), *steps(2, 5, 0.5)], limits=(0.001, 1000)
    )
    prior = Chance("Prior of spam", 0.5)
    presets = {"Five copies": {}, "One copy": {"copies": 1}, "Spam is rare": {"prior": 0.1}}

    def layout(self, picture: Picture) -> None:
        self.left, self.right = picture.row(
            Panel(
                x=(-0.3, 10.4), y=(-0.2, 1.2), xticks=range(11), yticks=CHANCE_TICKS,
                title="P(spam | x)", xlabel="copies of the clue", share=1.8, stacked=160,
            ),
            bar_panel("Its chance of an error", ["as claimed", "in truth"]),
        )  # fmt: skip
        level(self.left, 0.5, FAINT, 1.5, zorder=0)

    def draw(self) -> str:
        prior = {"spam": self.prior, "ham": 1 - self.prior}
        path = [posterior(prior, {"spam": self.ratio**m, "ham": 1})["spam"] for m in range(11)]
        truth, claim, m = path[1], path[self.copies], self.copies
        line(self.left, [1, 10.4], [truth, truth], INK, 2, dashes=(4, 2))
        line(self.left, range(11), path, FAINT)
        line(self.left, range(m + 1), path[: m + 1], PURPLE)
        dots(self.left, range(m), path[:m], size=7)
        dots(self.left, m, claim, size=14)
        side = 1 if path[-1] >= truth else -1  # each label keeps away from the other's line
        name = f"the truth: {fixed(truth, 3)}"
        write(self.left, 10.4, truth, name, ha="right", dy=-13 * side, bold=True)
        name = f"naive Bayes: {fixed(claim, 3)}"
        write(self.left, m, claim, name, PURPLE, dy=16 * side, bold=True, backed=True)
        self.handle(self.left, x="copies")

        wrong = [1 - p if 2 * claim >= 1 else p for p in (claim, truth)]
        labelled_bars(self.right, wrong, [percent(p) for p in wrong], [PURPLE, INK])
        naive, right = (_verdict(p, "spam", "ham") for p in (claim, truth))
        ending = f"The verdict is the same: {right}."
        if naive != right:
            ending = f"The echo changes the verdict from {right} to {naive}."
        return (
            f"With {counted(m, 'copy', 'copies')} of a clue whose likelihood ratio is "
            f"{plain(self.ratio)}, naive Bayes gives P(spam | x) = {fixed(claim, 3)}. The true "
            f"posterior is {fixed(truth, 3)}. {ending}"
        )


@cache
def _round_cloud(seed: int) -> Floats:
    """Random points, adjusted to have means of 0, spreads of 1 and a correlation of exactly 0."""
    z = np.random.default_rng(seed).standard_normal((80, 2))
    z -= z.mean(axis=0)
    return np.asarray(z @ np.linalg.inv(np.linalg.cholesky(np.cov(z.T, bias=True))).T)


def _trend(axes: Panel, hill: Gaussian2D) -> None:
    """The mean reading score at each shoe size."""
    x, y = hill.from_standard(np.array([(-2.2, 0), (2.2, 0)])).T
    line(axes, x, y, INK, 2.4, zorder=5)


def _signed_bar(axes: Panel, at: int, height: Number, colour: str) -> None:
    bars(axes, at, height, colour)
    write(axes, at, height, fixed(height), dy=10 if height > -0.005 else -10)


class SplitByClass(Explorer):
    """Simulated pupils: the correlation of two features over everyone, and within each class."""

    CLASSES = (("age 10", FIRST, 1), ("age 6", SECOND, -1))
    split = Switch("Split by class", False)
    gap = Slider("Gap between classes", 3, steps(0, 4, 0.1))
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

    def draw(self) -> str:
        clouds = []
        for i, (name, look, side) in enumerate(self.CLASSES, 1):
            hill = Gaussian2D([side * self.gap / 2] * 2, (1, 1), self.within)
            clouds.append(cloud := hill.from_standard(_round_cloud(i)))
            if self.split:
                dots(self.left, cloud[:, 0], cloud[:, 1], look.colour, 5.5, look.marker)
                write(self.left, 4.5 * side, 4.8 * side, name, look.colour, bold=True, backed=True)
                _trend(self.left, hill)
                _signed_bar(self.right, i, self.within, look.colour)
            else:
                dots(self.left, cloud[:, 0], cloud[:, 1], GREY, 5.5)
                write(self.right, i, 0, "?", GREY, va="bottom", dy=2)
        everyone = Gaussian2D.fit(np.vstack(clouds))
        _signed_bar(self.right, 0, everyone.correlation, GREY)
        overall = f"Overall, the correlation is {fixed(everyone.correlation)}."
        if not self.split:
            _trend(self.left, everyone)
            return f"{overall} The classes are hidden."
        return (
            f"{overall} Within each class it is {fixed(self.within)}, so the naive assumption "
            f"{'fails' if self.within else 'holds'}."
        )
