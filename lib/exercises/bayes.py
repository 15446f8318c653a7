"""Notebook 03: Bayes' rule."""

import math
from fractions import Fraction
from random import Random

from lib import probability
from lib.datasets.examples import (
    CANCER,
    HEALTHY,
    SCREENING,
    THREE_LIKELIHOODS,
    THREE_PRIORS,
    positive_test,
)
from lib.exercises._draw import hundredths, shares, tenths
from lib.gaussians import Gaussian
from lib.marking import ANY, Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, fixed, listed, plain, ratio
from lib.probability import joint


def _test(rng: Random) -> Numbers:
    return {
        "prevalence": hundredths(rng, 1, 2, 4, 5, 10),
        "sensitivity": hundredths(rng, 75, 80, 90, 95),
        "specificity": hundredths(rng, 80, 85, 90, 95, 96),
    }


def _story(prevalence: Fraction, sensitivity: Fraction, specificity: Fraction) -> str:
    return (
        f"A cancer has prevalence {plain(prevalence)}. A test for it has sensitivity "
        f"{plain(sensitivity)} and specificity {plain(specificity)}."
    )


def _products(prevalence: Fraction, sensitivity: Fraction, specificity: Fraction) -> list[str]:
    prior, likelihood = positive_test(prevalence, sensitivity, specificity)
    product = joint(prior, likelihood)
    lines = [
        f"P({c} and positive) = {plain(prior[c])} × {plain(likelihood[c])} = {plain(product[c])}."
        for c in prior
    ]
    total = f"{' + '.join(map(plain, product.values()))} = {plain(sum(product.values()))}"
    first = f"P(positive | healthy) = 1 − {plain(specificity)} = {plain(1 - specificity)}."
    return [first, *lines, f"P(positive) = {total}."]


@define(
    "False positives",
    lambda rng: {**_test(rng), "specificity": hundredths(rng, *range(70, 100))},
    **SCREENING,
)
def false_alarm(prevalence: Fraction, sensitivity: Fraction, specificity: Fraction) -> Problem:
    right = 1 - specificity
    return Problem(
        f"{_story(prevalence, sensitivity, specificity)} How likely is a healthy person to test positive?",
        [Numeric("P(positive | healthy)", right, probability=True)],
        slips=[
            Slip(
                1 - sensitivity,
                "One minus the sensitivity is about ill people: the missed cancers.",
                name="Confuses the rates of a test",
            ),
            Slip(
                specificity,
                "That is how often a healthy person tests negative.",
                name="Confuses the rates of a test",
            ),
        ],
        hints=[
            "Only one of the three numbers says how the test treats healthy people.",
            "A healthy person tests either negative or positive.",
        ],
        solution=[
            f"The specificity is P(negative | healthy) = {plain(specificity)}.",
            f"So P(positive | healthy) = 1 − {plain(specificity)} = {plain(right)}.",
        ],
        praise="It is one minus the specificity.",
    )


@define("The evidence", _test, **SCREENING)
def evidence(**test: Fraction) -> Problem:
    prior, likelihood = positive_test(**test)
    return Problem(
        f"{_story(**test)} What share of all the people tested get a positive result?",
        [Numeric("P(positive)", probability.evidence(prior, likelihood), probability=True)],
        slips=[
            Slip(
                joint(prior, likelihood)[CANCER],
                "Those are the true positives. Add the false positives.",
                name="Leaves out a term",
            ),
            Slip(
                sum(likelihood.values()),
                "That adds the likelihoods. Multiply each by its prior first.",
                name="Ignores the prior",
            ),
            Slip(
                likelihood[CANCER],
                "That is the share among people with cancer, not among all.",
                name="Ignores the prior",
            ),
        ],
        hints=[
            "There are two ways to test positive: with cancer, and without.",
            "Multiply prior by likelihood for each class, then add.",
        ],
        solution=_products(**test),
        praise="It counts the true positives and the false positives together.",
    )


@define("After a positive test", _test, **SCREENING)
def posterior(**test: Fraction) -> Problem:
    prior, likelihood = positive_test(**test)
    product = joint(prior, likelihood)
    right = probability.posterior(prior, likelihood)[CANCER]
    return Problem(
        f"{_story(**test)} A person tests positive. How likely is it that they have cancer?",
        [Numeric("P(cancer | positive)", right, probability=True)],
        slips=[
            Slip(
                likelihood[CANCER],
                "That is P(positive | cancer). It ignores how rare cancer is.",
                name="Swaps the sides of the bar",
            ),
            Slip(
                product[CANCER],
                "That is prior times likelihood. Divide it by the evidence.",
                name="Does not normalise",
            ),
            Slip(
                product[CANCER] / product[HEALTHY],
                "That divides the true positives by the false ones. Divide by all the positives.",
                name="Confuses odds and probability",
            ),
        ],
        hints=[
            "Work out prior × likelihood for each class.",
            "Of the sum of those two products, what share is cancer's?",
        ],
        solution=[
            *_products(**test),
            f"P(cancer | positive) = {plain(product[CANCER])} / {plain(sum(product.values()))} "
            f"= {both(right)}.",
        ],
        praise="It is the true positives' share of all the positives.",
    )


@define("A second test", _test, **SCREENING)
def second_test(**test: Fraction) -> Problem:
    prior, likelihood = positive_test(**test)
    once = probability.posterior(prior, likelihood)
    right = probability.posterior(once, likelihood)[CANCER]
    lines = [f"{c}: {ratio(once[c])} × {plain(likelihood[c])}" for c in once]
    ill, well = (Fraction(once[CANCER]).denominator * x for x in joint(once, likelihood).values())
    return Problem(
        f"{_story(**test)} A person tests positive twice. Given their true state, the two results "
        "are independent. How likely is cancer now?",
        [Numeric("P(cancer | two positives)", right, probability=True)],
        slips=[
            Slip(
                once[CANCER],
                "That starts from the prevalence again. The first result moved the prior.",
                name="Does not update the prior",
            ),
            Slip(
                once[CANCER] ** 2,
                "That squares the posterior. A second positive cannot lower it.",
                name="Squares the posterior",
            ),
        ],
        hints=[
            "The posterior after the first test is the prior for the second.",
            "The test has not changed, so neither have the two likelihoods.",
        ],
        solution=[
            *_products(**test),
            f"Dividing, the first test leaves cancer at {ratio(once[CANCER])} and healthy at "
            f"{ratio(once[HEALTHY])}. These are the new priors.",
            f"The new products are {listed(lines)}.",
            f"Their common denominator cancels, which leaves {plain(ill)} and {plain(well)}.",
            f"{plain(ill)} / ({plain(ill)} + {plain(well)}) = {both(right)}.",
        ],
        praise="The first posterior served as the second prior.",
    )


def _three(rng: Random) -> Numbers:
    """Numbers for which the prior, the likelihood and the posterior each favour another class."""
    while True:
        priors, likelihoods = shares(rng, 3), tuple(tenths(rng) for _ in range(3))
        rows = [priors, likelihoods, [p * q for p, q in zip(priors, likelihoods, strict=True)]]
        if {row.index(max(row)) for row in rows if row.count(max(row)) == 1} == {0, 1, 2}:
            return {"priors": priors, "likelihoods": likelihoods}


@define("Three classes", _three, priors=THREE_PRIORS, likelihoods=THREE_LIKELIHOODS)
def three_classes(priors: tuple[Fraction, ...], likelihoods: tuple[Fraction, ...]) -> Problem:
    names = ("class 1", "class 2", "class 3")
    prior, likelihood = (dict(zip(names, row, strict=True)) for row in (priors, likelihoods))
    product, after = joint(prior, likelihood), probability.posterior(prior, likelihood)
    best, by_prior, by_likelihood = (max(x, key=x.__getitem__) for x in (after, prior, likelihood))
    total = sum(product.values())
    return Problem(
        f"Classes 1, 2 and 3 have priors {listed(map(plain, priors))}. An observation has likelihoods "
        f"{listed(map(plain, likelihoods))}. Which class is the most probable, and what is its "
        "posterior?",
        [Choice("Choose", names, best), Numeric("Its posterior", after[best], probability=True)],
        slips=[
            Slip(
                (by_likelihood, ANY),
                "That class wins on likelihood alone. Use the priors too.",
                name="Ignores the prior",
            ),
            Slip(
                (by_prior, ANY),
                "That class wins on its prior alone. Use the likelihoods too.",
                name="Ignores the data",
            ),
            Slip(
                (best, product[best]),
                "The class is right, but the product is not yet a posterior.",
                name="Does not normalise",
            ),
        ],
        hints=[
            "Multiply prior by likelihood, class by class.",
            "The largest product wins. Divide it by the sum of all three.",
        ],
        solution=[
            *(
                f"For {c}: {plain(prior[c])} × {plain(likelihood[c])} = {plain(product[c])}."
                for c in names
            ),
            f"The evidence is {' + '.join(map(plain, product.values()))} = {plain(total)}.",
            f"The largest is {best}, at {plain(product[best])} / {plain(total)} = {both(after[best])}.",
        ],
        praise="The winner has neither the largest prior nor the largest likelihood.",
    )


def _reading(rng: Random) -> Numbers:
    mean, sd = rng.randint(20, 40), rng.choice([2, 4, 5, 10])
    return {"mean": mean, "sd": sd, "x": mean + rng.choice([-1, 1]) * rng.randint(1, 2 * sd)}


@define("The height of a Gaussian", _reading, mean=10, sd=2, x=13)
def density(mean: int, sd: int, x: int) -> Problem:
    z, bottom = Fraction(x - mean, sd), sd * math.sqrt(2 * math.pi)
    right, top = float(Gaussian(mean, sd).density(x)), math.exp(-(z**2) / 2)
    return Problem(
        f"A measurement is Gaussian, with mean {mean} and standard deviation {sd}. What is its "
        f"density at x = {x}?",
        [Numeric("f(x)", right, decimals=3)],
        slips=[
            Slip(
                top,
                "That is the power of e alone. Divide it by σ√(2π).",
                name="Omits the Gaussian's constant",
            ),
            Slip(
                math.exp(-(z**2)) / bottom,
                "The exponent is −z²/2. You have not divided it by 2.",
                name="Misplaces the half",
            ),
            Slip(
                right * sd,
                "That divides by √(2π) only. Divide by σ as well.",
                name="Omits the Gaussian's constant",
            ),
        ],
        hints=[
            "First find z = (x − μ)/σ, the distance from the mean in standard deviations.",
            "Raise e to the power −z²/2. Then divide by σ√(2π), which is about 2.5066 σ.",
        ],
        solution=[
            f"z = ({x} − {mean})/{sd} = {plain(z)}.",
            f"The exponent is −z²/2, or {plain(-(z**2) / 2)}. Raising e to it gives {fixed(top, 4)}.",
            f"The constant σ√(2π) is about {fixed(bottom, 4)}.",
            f"f(x) = {fixed(top, 4)} / {fixed(bottom, 4)} ≈ {fixed(right, 3)}.",
        ],
        praise="It is the height of the curve, and not a probability.",
    )


@define("Bayes' rule in code")
def code() -> CodeProblem:
    return CodeProblem(
        "Finish `bayes(prior, likelihood)`. Both arguments are dicts from class to number. Return a "
        "dict from class to posterior, for any number of classes.",
        cases=[
            ({"a": 0.2, "b": 0.8}, {"a": 0.9, "b": 0.3}),
            ({"a": 0.5, "b": 0.3, "c": 0.2}, {"a": 0.1, "b": 0.4, "c": 0.8}),
            ({"a": 0.25, "b": 0.75}, {"b": 0.5, "a": 2.0}),
            ({"a": 0.0, "b": 1.0}, {"a": 0.9, "b": 0.1}),
        ],
        right=probability.posterior,
        slips=[
            Slip(
                joint,
                "Those are the products. Divide each by their sum.",
                name="Does not normalise",
            ),
            Slip(
                lambda _, like: {c: like[c] / sum(like.values()) for c in like},
                "The prior is unused.",
                name="Ignores the prior",
            ),
        ],
        hints=[
            "`{c: prior[c] * likelihood[c] for c in prior}` makes a dict of the products.",
            "`sum(product.values())` is the evidence. Make a second dict that divides by it.",
        ],
        solution="""
            def bayes(prior, likelihood):
                product = {c: prior[c] * likelihood[c] for c in prior}
                evidence = sum(product.values())
                return {c: product[c] / evidence for c in product}
        """,
    )
