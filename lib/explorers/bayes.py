"""Notebook 03: Bayes' rule in counts, in bars and in curves."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from lib.datasets import examples
from lib.datasets.examples import CANCER, HEALTHY, SCREENING, THREE_LIKELIHOODS, THREE_PRIORS
from lib.decision import Loss
from lib.gaussians import Gaussian, GaussianClasses
from lib.numerals import both, decimal, fixed, listed, percent, plain
from lib.pictures.drawing import (
    CHANCE_TICKS,
    Options,
    beside,
    boxes,
    dots,
    labelled_bars,
    level,
    line,
    lines,
    text_width,
    write,
)
from lib.pictures.motifs import bar_panel, bells, looks_of, over_strip, rule_in_words, strip
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture, Row
from lib.pictures.style import CLASSES, FAINT, FIRST, GREY, PAPER, SECOND
from lib.probability import ImpossibleObservation, evidence, joint, posterior
from lib.widgets.constraints import share_one
from lib.widgets.controls import Chance, Slider, exact, steps
from lib.widgets.explorer import Explorer, NoAnswer

LOG_SCALE = [0, 1, *(exact(m) / 10**e for e in range(1, 5) for m in (1, 1.5, 2, 3, 4, 5, 6, 8))]


class TenThousandPeople(Explorer):
    """A screening test, person by person."""

    PEOPLE = 10_000
    prevalence = Slider("Prevalence (log scale)", SCREENING["prevalence"], LOG_SCALE)
    sensitivity = Chance("Sensitivity", SCREENING["sensitivity"])
    specificity = Slider("Specificity", SCREENING["specificity"], steps(0.5, 1, 0.001))
    presets = {
        "Screening": {},
        "Patients with symptoms": {"prevalence": 0.2},
        "Misses nobody": {"sensitivity": 1},
        "Fewer false alarms": {"specificity": 0.997},
    }

    def layout(self, picture: Picture) -> None:
        square: Options = {"x": (0, 100), "y": (100, 0), "equal": True, "stacked": 200}
        self.crowd, self.tree = _, tree = picture.row(
            Panel(bare=True, title="One square, one person", **square),
            Panel(bare=True, share=1.7, stacked=220),
        )
        mesh = [[(0, i), (100, i)] for i in range(101)]
        lines(self.crowd, [*mesh, *np.flip(mesh, axis=2)], PAPER, 0.4)
        write(tree, 0.5, 0.94, "10,000 people", size=13, bold=True)
        forks = [(0.5, 0.89, 0.25, 0.1), (0.25, 0.64, 0.125, 0.09), (0.75, 0.64, 0.125, 0.09)]
        lines(tree, [[(x - w, y - h), (x, y), (x + w, y - h)] for x, y, w, h in forks], GREY, 1.5)
        for x, result in zip(
            (0.125, 0.375, 0.625, 0.875), ("positive", "negative") * 2, strict=True
        ):
            write(tree, x, 0.41, result, bold=result == "positive")
        write(tree, 0, 0.27, "Everyone who tests positive", ha="left", size=12.5, bold=True)

    def draw(self) -> str:
        prior, likelihood = examples.positive_test(
            self.prevalence, self.sensitivity, self.specificity
        )
        positive = {c: self.PEOPLE * share for c, share in joint(prior, likelihood).items()}
        people = {c: self.PEOPLE * share for c, share in prior.items()}
        self._crowd(positive[CANCER], people[CANCER], people[CANCER] + positive[HEALTHY])
        for c, x, look in ((CANCER, 0.25, FIRST), (HEALTHY, 0.75, SECOND)):
            write(
                self.tree, x, 0.72, f"{decimal(people[c], 4)} {c}", look.colour, size=13, bold=True
            )
            pale = FIRST.tint if c == CANCER else FAINT
            leaves = (
                (x - 0.125, positive[c], look.colour),
                (x + 0.125, people[c] - positive[c], pale),
            )
            for at, count, colour in leaves:
                text = decimal(count, 4)
                write(self.tree, at, 0.49, text, size=13, dx=7)
                dots(
                    self.tree,
                    at - text_width(self.tree, f"{text} ", 13) / 2,
                    0.495,
                    colour,
                    11,
                    "s",
                )
        try:
            p = posterior(prior, likelihood)[CANCER]
        except ImpossibleObservation:
            raise NoAnswer(
                "Nobody tests positive, so a positive result has no posterior."
            ) from None
        boxes(
            self.tree,
            [(0, 0.11, p, 0.21), (p, 0.11, 1, 0.21)],
            [FIRST.colour, SECOND.colour],
            PAPER,
        )
        write(self.tree, 0, 0.05, f"{percent(p)} cancer", FIRST.colour, ha="left", bold=True)
        write(self.tree, 1, 0.05, f"{percent(1 - p)} healthy", SECOND.colour, ha="right", bold=True)
        return (
            f"Of 10,000 people, on average {decimal(sum(positive.values()), 4)} test positive, and "
            f"{decimal(positive[CANCER], 4)} of those have cancer. So P(cancer | positive) = {both(p)}."
        )

    def _crowd(self, *ends: Any) -> None:
        """Fill the grid in order: cancer found, cancer missed, false alarms, everyone else."""
        # Bands ten squares deep, filled column by column, keep a small group in one block.
        colours = (FIRST.colour, FIRST.tint, SECOND.colour, FAINT)
        for end, colour in reversed(list(zip([*ends, self.PEOPLE], colours, strict=True))):
            band, rest = divmod(round(end), 1000)
            column, extra = divmod(rest, 10)
            y = 10 * band
            filled = [(0, 0, 100, y), (0, y, column, y + 10), (column, y, column + 1, y + extra)]
            boxes(self.crowd, filled, colour)


class PriorTimesLikelihood(Explorer):
    """Bayes' rule for three classes, one step to a panel."""

    NAMES = ("class 1", "class 2", "class 3")
    prior_1 = Chance("Prior of class 1", THREE_PRIORS[0])
    likelihood_1 = Chance("Likelihood, class 1", THREE_LIKELIHOODS[0])
    prior_2 = Chance("Prior of class 2", THREE_PRIORS[1])
    likelihood_2 = Chance("Likelihood, class 2", THREE_LIKELIHOODS[1])
    likelihood_3 = Chance("Likelihood, class 3", THREE_LIKELIHOODS[2])
    presets = {
        "A compromise wins": {},
        "Equal priors": {"prior_1": "1/3", "prior_2": "1/3"},
        "Halve every likelihood": {"likelihood_1": 0.05, "likelihood_2": 0.25, "likelihood_3": 0.3},
    }

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        return share_one(values, changed, "prior_1", "prior_2")

    def layout(self, picture: Picture) -> None:
        titles = ("Prior", "× Likelihood", "= Product", "Rescaled: posterior")
        bars = [bar_panel(title, "123", xlabel="class") for title in titles]
        self.panels = picture.row(Row(*bars[:2]), Row(*bars[2:]))

    def draw(self) -> str:
        priors = (self.prior_1, self.prior_2, 1 - self.prior_1 - self.prior_2)
        prior = dict(zip(self.NAMES, priors, strict=True))
        likelihoods = (self.likelihood_1, self.likelihood_2, self.likelihood_3)
        likelihood = dict(zip(self.NAMES, likelihoods, strict=True))
        self._bars(0, prior)
        self._bars(1, likelihood)
        self._bars(2, joint(prior, likelihood))
        try:
            after = posterior(prior, likelihood)
        except ImpossibleObservation:
            raise NoAnswer(
                "Every product is 0: no class could have given this observation."
            ) from None
        self._bars(3, after)
        best = Loss.zero_one(self.NAMES).best(after)
        verdict = f"{best[0]} is the most probable" if len(best) == 1 else f"{listed(best)} tie"
        return (
            f"The products add up to the evidence, {plain(evidence(prior, likelihood))}. "
            f"After dividing by it, {verdict}, at {both(after[best[0]])}."
        )

    def _bars(self, step: int, values: Mapping[str, Any]) -> None:
        heights = list(values.values())
        labels = [decimal(round(float(height), 3)) for height in heights]
        labelled_bars(self.panels[step], heights, labels, [look.colour for look in CLASSES])


class TwoBells(Explorer):
    """From two densities and a prior to the posterior at every income."""

    prior = Chance("Prior of high risk", 0.3)
    income = Slider("This applicant's income", 35, steps(0, 100, 1))
    mean_high = Slider("High risk: mean", 30, steps(10, 90, 1))
    mean_low = Slider("Low risk: mean", 55, steps(10, 90, 1))
    sd_high = Slider("High risk: spread", 12, steps(8, 25, 1))
    sd_low = Slider("Low risk: spread", 12, steps(8, 25, 1))
    presets = {
        "Three in ten": {},
        "Equal priors": {"prior": 0.5},
        "High risk is rare": {"prior": 0.05},
        "Income says nothing": {"mean_high": 55, "income": 60},
    }

    def layout(self, picture: Picture) -> None:
        frame = partial(over_strip, (0, 100), "income, in thousands (simulated)", stacked=110)
        self.left, left_strip, self.right, right_strip = picture.row(
            frame(y=(0, 0.042), title="Prior × density", yticks=[0, 0.02, 0.04]),
            frame(y=(0, 1.04), title="P(high risk | income)", yticks=CHANCE_TICKS),
        )
        level(self.right, 0.5)
        self.strips = [left_strip, right_strip]

    def draw(self) -> str:
        model = GaussianClasses(
            {"high risk": self.prior, "low risk": 1 - self.prior},
            {
                "high risk": Gaussian(self.mean_high, self.sd_high),
                "low risk": Gaussian(self.mean_low, self.sd_low),
            },
        )
        regions = [
            r for r in model.regions(Loss.zero_one(model.classes)) if r.high > 0 and r.low < 100
        ]
        p = model.posterior(self.income)["high risk"]
        x = np.linspace(0, 100, 201)
        bells(self.left, model)
        line(self.right, x, model.posteriors(x)[:, 0], FIRST.colour, 3)
        dots(self.right, self.income, p)
        beside(self.right, self.income, min(max(p + 0.06, 0.1), 0.92), fixed(p, 2))
        for axes, under in zip((self.left, self.right), self.strips, strict=True):
            self.rule_handle(axes, "income")
            strip(under, regions, looks_of(model.classes))
        return (
            f"At an income of {plain(self.income)}, P(high risk | income) = {fixed(p, 3)}. Choosing the "
            f"larger posterior means: {rule_in_words(regions, 'income', lambda x: fixed(x, 1))}."
        )
