"""Notebook 07: discriminants."""

import math
from fractions import Fraction
from random import Random
from typing import Any

from lib import discriminants
from lib.datasets.examples import CANCER, ERROR_COSTS, cancer_loss
from lib.decision import Loss
from lib.exercises._draw import hundredths
from lib.exercises.cancer import error_story
from lib.gaussians import Gaussian, GaussianClasses
from lib.marking import ANY, Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import decimal, fixed, plain, ratio


@define("Which changes are harmless?")
def transforms() -> Problem:
    options = ("all three", "the first two", "only the log", "only adding 5")
    return Problem(
        "Every class's score gᵢ is positive. You replace all of them by ln gᵢ, or all by gᵢ + 5, or all "
        "by −gᵢ, and still choose the largest. Which of these keep the decision regions?",
        [Choice("Regions are kept by", options, options[1])],
        slips=[
            Slip(options[0], "Try scores of 2 and 3. Which is the larger after a change of sign?"),
            Slip(
                options[2], "Adding the same number to every score cannot change which is largest."
            ),
            Slip(options[3], "The log bends the scores, but only their order matters."),
        ],
        hints=[
            "A region depends only on which score is largest.",
            "Try each change on the scores 2 and 3.",
        ],
        solution=[
            "Start from 2 < 3.",
            "ln 2 < ln 3, and 2 + 5 < 3 + 5: both changes are increasing, so they keep the order.",
            "−2 > −3: changing the sign reverses it.",
        ],
        praise="Any increasing function, applied to every score, keeps the winner.",
    )


@define(
    "Log odds",
    lambda rng: {"p": hundredths(rng, *range(10, 50, 5), *range(55, 100, 5))},
    p=Fraction("0.8"),
)
def log_odds(p: Fraction) -> Problem:
    odds, right = p / (1 - p), discriminants.log_odds(p)
    ln = f"ln {odds}" if odds.denominator == 1 else f"ln({ratio(odds)})"
    return Problem(
        f"P(C₁ | x) = {plain(p)}. What are the log odds of class 1, with the natural logarithm?",
        [Numeric("Log odds", right)],
        slips=[
            Slip(odds, "Those are the odds. Now take their logarithm."),
            Slip(math.log(p), "That is the log of the probability. Form the odds first."),
            Slip(math.log10(odds), "That logarithm is to base 10. Use ln."),
            Slip(-right, "Those are the log odds of class 2."),
        ],
        hints=[
            "The odds are P(C₁ | x) / P(C₂ | x).",
            "With two classes, P(C₂ | x) = 1 − P(C₁ | x).",
        ],
        solution=[
            f"The odds are {plain(p)} / {plain(1 - p)} = {ratio(odds)}.",
            f"{ln} = {fixed(right, 3)}.",
        ],
        praise="Positive log odds favour class 1, and negative ones class 2.",
    )


def _costs(rng: Random) -> Numbers:
    false_alarm = rng.randint(2, 12)
    return {"false_alarm": false_alarm, "miss": false_alarm * rng.choice([2, 3, 4, 5, 10, 20])}


@define("The homework in log odds", _costs, **ERROR_COSTS)
def cut(false_alarm: int, miss: int) -> Problem:
    p = cancer_loss(false_alarm, miss).regions(CANCER)[0].high
    right = discriminants.log_odds(p)
    return Problem(
        f"{error_story(false_alarm, miss)} Above which log-odds of cancer should you say cancer?",
        [Numeric("Say cancer above", right, signs=">")],
        slips=[
            Slip(0, "That is the cut for equal losses. These are not equal."),
            Slip(-right, "The costs are swapped. A dear miss should lower the bar."),
            Slip(math.log(p), "That is the log of the threshold on p. Turn it into odds first."),
            Slip(p, "That is the threshold on p. The question asks for its log odds."),
        ],
        hints=[
            f"The risks are equal where {false_alarm}(1 − p) = {miss}p.",
            "Rearrange that to p / (1 − p), and take the natural logarithm.",
        ],
        solution=[
            f"Say cancer when {miss}p > {false_alarm}(1 − p).",
            f"Divide: p / (1 − p) > {false_alarm}/{miss} = {ratio(p / (1 - p))}.",
            f"ln({ratio(p / (1 - p))}) = {fixed(right, 3)}.",
        ],
        praise="Losses shift the cut, and leave the score as it was.",
    )


def _spreads(rng: Random) -> Numbers:
    narrow = rng.randint(1, 5)
    return {"narrow": narrow, "wide": narrow * rng.randint(2, 5)}


@define("Two bells, one centre", _spreads, narrow=1, wide=2)
def boundaries(narrow: int, wide: int) -> Problem:
    model = GaussianClasses({1: 0.5, 2: 0.5}, {1: Gaussian(0, narrow), 2: Gaussian(0, wide)})
    right = model.regions(Loss.zero_one([1, 2]))[-1].low
    bend = (Fraction(1, narrow**2) - Fraction(1, wide**2)) / 2
    return Problem(
        f"Two classes have equal priors and mean 0, with σ₁ = {narrow} and σ₂ = {wide}. Under 0/1 loss, how "
        "many boundaries are there on the x axis, and how far from 0? (If there are none, type 0.)",
        [
            Choice("Boundaries", ("none", "one", "two"), "two"),
            Numeric("Distance from 0", right, signs="<>±"),
        ],
        slips=[
            Slip(
                ("none", ANY),
                "The means agree, but the curves differ. Which is higher at 0? And far out?",
            ),
            Slip(
                ("one", ANY),
                "Both bells are symmetric about 0, so whatever happens on one side happens on the other.",
            ),
            Slip(("two", right**2), "That is x². Take its square root."),
        ],
        hints=[
            "With equal priors, compare −ln σ − x² / (2σ²) for the two classes.",
            "Set the two equal, and solve for x².",
        ],
        solution=[
            f"The scores tie where −ln {narrow} − x²/{2 * narrow**2} = −ln {wide} − x²/{2 * wide**2}.",
            f"Collect terms: ({ratio(bend)}) x² = ln {wide // narrow} = {fixed(math.log(wide / narrow), 4)}.",
            f"So x² = {decimal(right**2, 5)}, and x = ±{fixed(right, 3)}.",
            "The narrow class wins between the two, and the wide one on both sides.",
        ],
        praise="The wide class's region comes in two pieces.",
    )


def _winners(scores: list[list[float]]) -> list[int]:
    return [row.index(max(row)) + 1 for row in scores]


def _any_winners(result: Any, scores: list[list[float]]) -> bool:
    return all(k >= 1 and row[k - 1] == max(row) for k, row in zip(result, scores, strict=True))


@define("Regions in code")
def code() -> CodeProblem:
    return CodeProblem(
        "Finish `regions(scores)`. Each row of `scores` holds one point's K discriminants. Return a list "
        "with the number of each point's class, counting from 1.",
        cases=[
            ([[0.7, 0.3], [0.2, 0.8]],),
            ([[1, 5, 2], [9, 0, 3], [0, 1, 4]],),
            ([[-7.2, -14.4, -3.0], [-0.9, -64.8, -3.0]],),
            ([[2, 2, 1]],),
        ],
        right=_winners,
        also_right=_any_winners,
        slips=[
            Slip(
                lambda scores: [max(row) for row in scores],
                "That is the max. A region needs the argmax.",
            ),
            Slip(
                lambda scores: [k - 1 for k in _winners(scores)],
                "Python counts from 0, and classes from 1.",
            ),
        ],
        hints=[
            "`row.index(max(row))` is the place of a list's largest entry.",
            "Add 1, and do so for each row.",
        ],
        solution="""
            def regions(scores):
                return [row.index(max(row)) + 1 for row in scores]
        """,
    )
