"""Notebook 07: discriminants."""

import math
from collections.abc import Iterable
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from lib import discriminants
from lib.datasets.examples import CANCER, ERROR_COSTS, cancer_loss
from lib.decision import Loss
from lib.exercises._draw import hundredths, tenths
from lib.exercises.cancer import error_story
from lib.gaussians import Gaussian, GaussianClasses
from lib.marking import ANY, Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, decimal, fixed, listed, plain, ratio
from lib.support.checks import Number

Pair = tuple[int, int]
HALF = Fraction(1, 2)
COUNTS = ("none", "one", "two")


@define("Which changes keep the regions?")
def transforms() -> Problem:
    options = ("all three", "the first two", "only the log", "only adding 5")
    return Problem(
        "Every class's score gᵢ is positive. You replace all of them by ln gᵢ, or all by gᵢ + 5, or all "
        "by −gᵢ, and still choose the largest. Which of these keep the decision regions?",
        [Choice("Regions are kept by", options, options[1])],
        slips=[
            Slip(
                options[0],
                "Try scores of 2 and 3. Which is the larger after a change of sign?",
                name="Thinks a change of sign is harmless",
            ),
            Slip(
                options[2],
                "Adding the same number to every score cannot change which is largest.",
                name="Thinks adding changes the order",
            ),
            Slip(
                options[3],
                "The log changes the gaps between the scores, but only their order matters.",
                name="Thinks the log changes the order",
            ),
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
        praise="Any increasing function, applied to every score, keeps their order.",
    )


@define(
    "Log-odds",
    lambda rng: {"p": hundredths(rng, *(n for n in range(4, 97) if n % 4 == 0 or n % 5 == 0))},
    p=Fraction("0.8"),
)
def log_odds(p: Fraction) -> Problem:
    odds, right = p / (1 - p), discriminants.log_odds(p)
    ln = f"ln {odds}" if odds.denominator == 1 else f"ln({ratio(odds)})"
    return Problem(
        f"P(C₁ | x) = {plain(p)}. What are the log-odds of class 1, with the natural logarithm?",
        [Numeric("Log-odds", right)],
        slips=[
            Slip(odds, "Those are the odds. Now take their logarithm.", name="Forgets the log"),
            Slip(
                math.log(p),
                "That is the log of the probability. Find the odds first.",
                name="Takes the log of p",
            ),
            Slip(math.log10(odds), "That logarithm is to base 10. Use ln.", name="Uses base 10"),
            Slip(-right, "Those are the log-odds of class 2.", name="Takes the other class"),
        ],
        hints=[
            "The odds are P(C₁ | x) / P(C₂ | x).",
            "With two classes, P(C₂ | x) = 1 − P(C₁ | x).",
        ],
        solution=[
            f"The odds are {plain(p)} / {plain(1 - p)} = {ratio(odds)}.",
            f"{ln} = {fixed(right, 3)}.",
        ],
        praise="Positive log-odds favour class 1, and negative ones class 2.",
    )


def _costs(rng: Random) -> Numbers:
    return {"false_alarm": rng.randint(2, 12), "miss": 10 * rng.randint(2, 10)}


@define("The threshold in log-odds", _costs, **ERROR_COSTS)
def cut(false_alarm: int, miss: int) -> Problem:
    p = cancer_loss(false_alarm, miss).regions(CANCER)[0].high
    right = discriminants.log_odds(p)
    return Problem(
        f"{error_story(false_alarm, miss)} Above which log-odds of cancer should you say cancer?",
        [Numeric("Say cancer above", right, signs=">")],
        slips=[
            Slip(
                0,
                "That is the threshold for equal costs. These are not equal.",
                name="Ignores the costs",
            ),
            Slip(
                -right,
                "The costs are swapped. An expensive false negative should lower the threshold.",
                name="Swaps the costs",
            ),
            Slip(
                math.log(p),
                "That is the log of the threshold on p. Turn it into odds first.",
                name="Takes the log of p",
            ),
            Slip(
                p,
                "That is the threshold on p. The question asks for its log-odds.",
                name="Gives p, not its log-odds",
            ),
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
        praise="The costs move the threshold, and do not change the score.",
    )


def _with_whole_mean(rng: Random, n: int, largest: int) -> tuple[int, ...]:
    while sum(values := rng.sample(range(1, largest + 1), n)) % n:
        pass
    return tuple(values)


def _deviations(values: tuple[int, ...]) -> tuple[Fraction, list[Fraction]]:
    mean = Fraction(sum(values), len(values))
    return mean, [x - mean for x in values]


def _added(terms: Iterable[Number]) -> str:
    return " + ".join(map(plain, terms)).replace("+ −", "− ")


def _five_values(rng: Random) -> Numbers:
    start = rng.choice([0, 5, 10, 20, 30])
    return {"values": tuple(start + x for x in sorted(_with_whole_mean(rng, 5, 15)))}


@define("Estimating a Gaussian", _five_values, values=(2, 3, 6, 7, 12))
def estimate(values: tuple[int, ...]) -> Problem:
    n, (mean, deviations), sd = len(values), _deviations(values), Gaussian.fit(values).sd
    squares = sum(x**2 for x in deviations)
    return Problem(
        f"The cases of one class have the values {listed(values)}. What are the maximum likelihood "
        "estimates of the mean and the standard deviation of its Gaussian?",
        [Numeric("Mean", mean), Numeric("Standard deviation", sd, decimals=2)],
        slips=[
            Slip(
                (ANY, Fraction(squares, n)),
                "That is the variance. Take its square root.",
                name="Confuses σ and σ²",
            ),
            Slip(
                (ANY, math.sqrt(squares / (n - 1))),
                "That divides by n − 1. Maximum likelihood divides by n.",
                name="Divides by n − 1",
            ),
            Slip(
                (ANY, math.sqrt(squares)),
                "Average the squares before you take the square root.",
                name="Does not divide by n",
            ),
            Slip(
                (ANY, Fraction(sum(map(abs, deviations)), n)),
                "That is the average distance from the mean. Square the deviations first.",
                name="Does not square the deviations",
            ),
        ],
        hints=[
            "The mean is the average. Subtract it from each value to get the deviations.",
            "Square the deviations, average the squares, and take the square root.",
        ],
        solution=[
            f"The mean is ({_added(values)}) / {n} = {plain(mean)}.",
            f"The deviations are {listed(map(plain, deviations))}.",
            f"The variance is ({_added(x**2 for x in deviations)}) / {n} = {plain(Fraction(squares, n))}.",
            f"The standard deviation is its square root, {fixed(sd)}.",
        ],
        praise="No other Gaussian makes these values more likely.",
    )


class _Crossings(NamedTuple):
    number: str
    distance: Number
    slips: list[Slip]
    steps: list[str]
    praise: str


def _widths(rng: Random) -> Numbers:
    """The two classes share a mean or a σ. “None” is the rarest, as its distance is always 0."""
    count, narrow = rng.choices(COUNTS, [3, 5, 5])[0], rng.randint(1, 5)
    if count == "one":
        return {"narrow": narrow, "wide": narrow, "mean": rng.randint(3, 15), "prior": HALF}
    while True:
        times, prior = rng.randint(2, 5), hundredths(rng, 10, 20, 25, 40, 50, 60)
        if (peaks := times * prior / (1 - prior)) != 1 and (peaks > 1) == (count == "two"):
            return {"narrow": narrow, "wide": narrow * times, "mean": 0, "prior": prior}


def _one_boundary(mean: int) -> _Crossings:
    middle = Fraction(mean, 2)
    return _Crossings(
        "one",
        middle,
        [
            Slip(
                ("none", ANY),
                f"Which curve is higher at 0? And at {mean}?",
                name="Mistakes the boundary's shape",
            ),
            Slip(
                ("two", ANY),
                "The two σs are equal. What happens to the terms in x²?",
                name="Mistakes the boundary's shape",
            ),
        ],
        [
            f"The priors and the σs are equal, so the scores tie where x² = (x − {mean})².",
            f"The terms in x² cancel, which leaves {2 * mean}x = {mean**2}.",
            f"So there is one boundary, halfway between the means, at x = {plain(middle)}.",
        ],
        "With equal σs, the difference of the scores is a straight line.",
    )


def _around_one_mean(narrow: int, wide: int, prior: Fraction) -> _Crossings:
    peaks = prior / narrow / ((1 - prior) / wide)
    bend = (Fraction(1, narrow**2) - Fraction(1, wide**2)) / 2
    steps = [
        f"The scores tie where ln({plain(prior)}/{narrow}) − x²/{2 * narrow**2} = "
        f"ln({plain(1 - prior)}/{wide}) − x²/{2 * wide**2}.",
        f"Collect terms: ({ratio(bend)}) x² = ln({ratio(peaks)}) = {fixed(math.log(peaks), 4)}.",
    ]
    one_root = Slip(
        ("one", ANY),
        "Both curves are symmetric about 0. What happens on one side also happens on the other.",
        name="Finds only one root",
    )
    if peaks < 1:
        priors = "Multiply each curve by its prior. Which is higher at 0? And far out?"
        return _Crossings(
            "none",
            0,
            [one_root, Slip(("two", ANY), priors, name="Ignores the prior")],
            [*steps, "No square is negative, so the scores never tie. Always say class 2."],
            "The narrow class is so rare that it loses even at its own peak.",
        )
    model = GaussianClasses(
        {1: prior, 2: 1 - prior}, {1: Gaussian(0, narrow), 2: Gaussian(0, wide)}
    )
    right = model.regions(Loss.zero_one([1, 2]))[-1].low
    return _Crossings(
        "two",
        right,
        [
            Slip(
                ("none", ANY),
                "The means agree, but the curves differ. Which is higher at 0? And far out?",
                name="Compares only the means",
            ),
            one_root,
            Slip(
                ("two", right**2),
                "That is x². Take its square root.",
                name="Forgets the square root",
            ),
        ],
        [
            *steps,
            f"So x² = {decimal(right**2, 5)}, and x = ±{fixed(right, 3)}.",
            "Say the narrow class between the two boundaries, and the wide class on both sides.",
        ],
        "The wide class's region comes in two pieces.",
    )


@define("Count the boundaries", _widths, narrow=1, wide=2)
def boundaries(narrow: int, wide: int, mean: int = 0, prior: Fraction = HALF) -> Problem:
    found = _one_boundary(mean) if mean else _around_one_mean(narrow, wide, prior)
    means = f"the means 0 and {mean}" if mean else "the same mean, 0"
    return Problem(
        f"Two Gaussian classes have {means}, with σ₁ = {narrow} and σ₂ = {wide}. "
        f"Class 1 has prior {plain(prior)}. Under 0/1 loss, how many decision boundaries are there "
        "on the x axis, and how far from 0? (If there are none, type 0.)",
        [
            Choice("Boundaries", COUNTS, found.number),
            Numeric("Distance from 0", found.distance, signs="<>" if mean else "<>±"),
        ],
        slips=found.slips,
        hints=[
            "Compare ln P(C) − ln σ − (x − μ)² / (2σ²) for the two classes.",
            "Set the two equal, and solve for x.",
        ],
        solution=found.steps,
        praise=found.praise,
    )


def _four_cases(rng: Random) -> Numbers:
    return {
        "first": tuple(sorted(_with_whole_mean(rng, 4, 9))),
        "second": _with_whole_mean(rng, 4, 9),
    }


@define("A covariance", _four_cases, first=(1, 3, 5, 7), second=(9, 5, 6, 4))
def covariance(first: tuple[int, ...], second: tuple[int, ...]) -> Problem:
    n, cases = len(first), list(zip(first, second, strict=True))
    (mean1, across), (mean2, up) = _deviations(first), _deviations(second)
    products = [a * b for a, b in zip(across, up, strict=True)]
    right = Fraction(sum(products), n)
    return Problem(
        f"The cases of one class have the features (x₁, x₂) = {listed(cases)}. What is the maximum "
        "likelihood estimate of the covariance?",
        [Numeric("Covariance", right)],
        slips=[
            Slip(
                n * right,
                "That is the sum of the products. Take their average.",
                name="Does not divide by n",
            ),
            Slip(
                n * right / (n - 1),
                "That divides by n − 1. Maximum likelihood divides by n.",
                name="Divides by n − 1",
            ),
            Slip(
                right + mean1 * mean2,
                "Subtract each feature's mean before you multiply.",
                name="Does not subtract the mean",
            ),
            Slip(
                Fraction(sum(map(abs, products)), n),
                "Keep the signs. A product of deviations can be negative.",
                name="Drops the signs",
            ),
        ],
        hints=[
            "Find the mean of each feature, and then each case's two deviations.",
            "Multiply each case's two deviations, and average the products.",
        ],
        solution=[
            f"The means are {plain(mean1)} and {plain(mean2)}.",
            f"The deviations of x₁ are {listed(map(plain, across))}.",
            f"The deviations of x₂ are {listed(map(plain, up))}.",
            f"The average of their products is ({_added(products)}) / {n} = {plain(right)}.",
        ],
        praise="Its sign says whether the features tend to rise together.",
    )


def _a_point(rng: Random) -> Numbers:
    mean, sd = (rng.randint(16, 25), rng.randint(16, 25)), tuple(rng.sample(range(2, 6), 2))
    point = tuple(m + s * rng.choice([-3, -2, -1, 1, 2, 3]) for m, s in zip(mean, sd, strict=True))
    return {
        "mean": mean,
        "sd": sd,
        "correlation": rng.choice([-1, 1]) * tenths(rng, 5, 8),
        "point": point,
    }


@define(
    "A Mahalanobis distance",
    _a_point,
    mean=(10, 20),
    sd=(2, 4),
    correlation=Fraction("0.5"),
    point=(14, 24),
)
def distance(mean: Pair, sd: Pair, correlation: Fraction, point: Pair) -> Problem:
    z1, z2 = (Fraction(x - m, s) for x, m, s in zip(point, mean, sd, strict=True))
    squares, middle, bottom = z1**2 + z2**2, 2 * correlation * z1 * z2, 1 - correlation**2
    right = (squares - middle) / bottom
    return Problem(
        f"A Gaussian on two features has mean {mean}, standard deviations {listed(sd)}, and correlation "
        f"{plain(correlation)}. What is d², the squared Mahalanobis distance of the point {point}?",
        [Numeric("d²", right)],
        slips=[
            Slip(
                squares, "That would be right with no correlation.", name="Ignores the correlation"
            ),
            Slip(
                (squares + middle) / bottom,
                "Check the sign of the middle term, −2ρz₁z₂.",
                name="Gets a sign wrong",
            ),
            Slip(
                squares - middle,
                "That is the top of the fraction. Divide it by 1 − ρ².",
                name="Leaves out the denominator",
            ),
        ],
        hints=[
            "For each feature, subtract its mean and divide by its standard deviation. These are z₁ and z₂.",
            "d² is z₁² − 2ρz₁z₂ + z₂², divided by 1 − ρ².",
        ],
        solution=[
            *(
                f"The z-score of {name} is ({x} − {m}) / {s} = {plain(z)}."
                for name, x, m, s, z in zip(("x₁", "x₂"), point, mean, sd, (z1, z2), strict=True)
            ),
            f"The top, z₁² − 2ρz₁z₂ + z₂², is {_added([z1**2, -middle, z2**2])} = {plain(squares - middle)}.",
            f"The bottom, 1 − ρ², is {plain(bottom)}.",
            f"So d² is {plain(squares - middle)} / {plain(bottom)} = {both(right)}.",
        ],
        praise="Every point on the same contour has this distance.",
    )


def _two_means(rng: Random) -> Numbers:
    one, two = zip(rng.sample(range(1, 8), 2), rng.sample(range(1, 8), 2), strict=True)
    return {"one": one, "two": two, "sd": rng.choice([2, 2, 5])}


@define("A scorecard", _two_means, one=(4, 1), two=(2, 5), sd=2)
def scorecard(one: Pair, two: Pair, sd: int) -> Problem:
    pairs = list(zip(one, two, strict=True))
    starts, slopes = [b**2 - a**2 for a, b in pairs], [2 * (a - b) for a, b in pairs]
    right = tuple(Fraction(x, 2 * sd**2) for x in (sum(starts), *slopes))
    return Problem(
        f"Two Gaussian classes have equal priors. Class 1 has mean {one}, and class 2 has mean {two}. "
        f"In both, each feature has standard deviation {sd}, and the correlation is 0. Write the "
        "log-odds of class 1 as a + b x₁ + c x₂. What are a, b and c?",
        [Numeric(label, x) for label, x in zip("abc", right, strict=True)],
        slips=[
            Slip(
                tuple(-x for x in right),
                "Those are the log-odds of class 2. A class loses points for its own distance.",
                name="Takes the other class",
            ),
            Slip(
                tuple(2 * x for x in right),
                "Each score has half of d². Remember the half.",
                name="Misplaces the half",
            ),
        ],
        hints=[
            "The priors and the covariance matrices are equal, so the log-odds are (d₂² − d₁²) / 2.",
            "For each feature, multiply out (x − class 2's mean)² − (x − class 1's mean)². Add the two "
            "results, and divide by 2σ².",
        ],
        solution=[
            f"The log-odds are (d₂² − d₁²) / 2, and each d² is a sum of two squares divided by {sd**2}.",
            *(
                f"({x} − {b})² − ({x} − {a})² multiplies out to {_added([start, slope])}{x}."
                for x, (a, b), start, slope in zip(("x₁", "x₂"), pairs, starts, slopes, strict=True)
            ),
            f"Add those, and divide by {2 * sd**2}. Then a, b and c are {listed(map(plain, right))}.",
        ],
        praise="The squares cancel, so the boundary is a straight line.",
    )


@define("The shape of a boundary")
def shape() -> Problem:
    options = (
        "a straight line through the midpoint of the means",
        "a straight line, moved toward class 1",
        "a straight line, moved toward class 2",
        "a curve",
    )
    return Problem(
        "Two Gaussian classes on two features have different means and the same covariance matrix, with "
        "correlation 0.7. Class 1 has prior 0.9. Under 0/1 loss, what is the decision boundary?",
        [Choice("The boundary is", options, options[2])],
        slips=[
            Slip(options[0], "That would be right with equal priors.", name="Ignores the prior"),
            Slip(
                options[1],
                "That makes the region of class 1 smaller. Should a common class get less?",
                name="Moves the threshold the wrong way",
            ),
            Slip(
                options[3],
                "The ellipses are tilted, but both in the same way. Which terms cancel?",
                name="Mistakes the boundary's shape",
            ),
        ],
        hints=[
            "Do the squared terms cancel in g₁ − g₂?",
            "The midpoint is at the same distance d from both means, so the two densities are equal "
            "there. Which class has the larger score?",
        ],
        solution=[
            "The covariance matrices are the same, so the squared terms cancel. The boundary is straight.",
            "At the midpoint the densities are equal, so the larger prior gives class 1 the larger score.",
            "The midpoint is inside the region of class 1, so the boundary has moved toward class 2.",
        ],
        praise="One covariance matrix makes it straight, and the common class gets the larger region.",
    )


def _winners(scores: list[list[float]]) -> list[int]:
    return [row.index(max(row)) + 1 for row in scores]


def _any_winners(result: Any, scores: list[list[float]]) -> bool:
    return all(k >= 1 and row[k - 1] == max(row) for k, row in zip(result, scores, strict=True))


@define("Regions in code")
def code() -> CodeProblem:
    return CodeProblem(
        "Finish `regions(scores)`. Each row of `scores` holds one point's K discriminants. Return a list "
        "with the number of each point's class, counting from 1. At a tie, give any of the tied classes.",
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
                "That is the largest score. Return the number of its class.",
                name="Returns the score",
            ),
            Slip(
                lambda scores: [k - 1 for k in _winners(scores)],
                "Python counts from 0, and classes from 1.",
                name="Counts from 0",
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
