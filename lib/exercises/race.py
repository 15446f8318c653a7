"""Notebook 13: generative and discriminative models."""

import math
from fractions import Fraction
from random import Random

import numpy as np

from lib.classifiers.naive import linear_weights
from lib.exercises._draw import hundredths
from lib.marking import Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import fixed, plain
from lib.support.arrays import Floats


def _weights(prior: float, mean1: Floats, mean2: Floats, variance: Floats) -> Floats:
    rows = linear_weights(np.array([prior, 1 - prior]), np.array([mean1, mean2]), variance)
    return np.asarray(rows[0] - rows[1])


def _bells(rng: Random, *spreads: int) -> Numbers:
    mean1, mean2 = rng.sample(range(6), 2)
    return {"mean1": mean1, "mean2": mean2, "sd": rng.choice(spreads)}


def _story(mean1: int, mean2: int, sd: int) -> str:
    return (
        f"One feature has mean {mean1} in class 1 and mean {mean2} in class 2, with standard "
        f"deviation σ = {sd} in both."
    )


@define("Making up a case")
def generate() -> Problem:
    return Problem(
        "Naive Bayes and logistic regression are trained on the same penguins, and the data is then "
        "thrown away. Which can make up the measurements x of a plausible new penguin?",
        [Choice("Model", ("naive Bayes", "logistic regression", "both", "neither"), "naive Bayes")],
        slips=[
            Slip(
                "logistic regression",
                "P(C | x) needs an x to be given. Does it say which x are common?",
            ),
            Slip("both", "Both give a posterior, but a posterior does not say which x are common."),
            Slip(
                "neither", "No stored cases are needed. A distribution of x is enough to draw from."
            ),
        ],
        hints=[
            "To draw an x at random, you need a distribution of x.",
            "List what each model keeps after training. Is there a density in the list?",
        ],
        solution=[
            "Naive Bayes keeps P(C) and f(x | C). Draw a class from the first, then x from the second.",
            "Logistic regression keeps only weights for P(C | x), which takes x as given.",
        ],
        praise="It has learnt what each class looks like.",
    )


@define("The slope from the bells", lambda rng: _bells(rng, 2, 4, 5), mean1=2, mean2=0, sd=2)
def slope(mean1: int, mean2: int, sd: int) -> Problem:
    gap = Fraction(mean1 - mean2)
    right = gap / sd**2
    return Problem(
        f"{_story(mean1, mean2, sd)} The log odds of class 1 are w₀ + w₁x. What is w₁?",
        [Numeric("w₁", right)],
        slips=[
            Slip(
                gap / sd,
                "That divides by the standard deviation. What divides the bell's exponent?",
            ),
            Slip(gap / (2 * sd**2), "Multiplying out the squares gives a 2 on top, which cancels."),
            Slip(-right, "The means are swapped. The log odds rise towards class 1's mean."),
        ],
        hints=[
            "Collect the terms of g(x) that hold x.",
            "Divide the gap in the means by the variance.",
        ],
        solution=[
            f"The gap is μ₁ − μ₂ = {mean1} − {mean2} = {plain(gap)}.",
            f"The variance is σ² = {sd}² = {sd**2}.",
            f"w₁ = {plain(gap)} / {sd**2} = {plain(right)}.",
        ],
        praise="A noisier feature gets a smaller weight.",
    )


@define(
    "The intercept from the bells",
    lambda rng: {**_bells(rng, 1, 2), "prior": hundredths(rng, 10, 20, 25, 40, 75, 80, 90)},
    mean1=2,
    mean2=0,
    sd=1,
    prior=Fraction("0.2"),
)
def intercept(mean1: int, mean2: int, sd: int, prior: Fraction) -> Problem:
    odds, means = prior / (1 - prior), Fraction(mean2**2 - mean1**2, 2 * sd**2)
    head = math.log(odds)
    return Problem(
        f"{_story(mean1, mean2, sd)} The prior is P(C₁) = {plain(prior)}. The log odds of class 1 "
        "are w₀ + w₁x. What is w₀, to three decimal places?",
        [Numeric("w₀", head + means)],
        slips=[
            Slip(
                means - head, "The prior odds are upside down. The rarer class should start behind."
            ),
            Slip(
                means, "That leaves out the prior, which drops out only for equally common classes."
            ),
            Slip(
                head - means, "The squared means are swapped. Class 1's bell brings a minus sign."
            ),
            Slip(head, "That is the prior's part alone. The means add a constant too."),
        ],
        hints=[
            "w₀ is g(0). It has one part from the priors and one from the means.",
            "Add ln(P(C₁) / P(C₂)) to (μ₂² − μ₁²) / (2σ²). The logarithm is the natural one.",
        ],
        solution=[
            f"The prior odds are {plain(prior)} / {plain(1 - prior)} = {plain(odds)}.",
            f"Their natural logarithm is {fixed(head, 3)}.",
            f"The means give ({mean2}² − {mean1}²) / (2 × {sd}²) = {plain(means)}.",
            f"w₀ = {fixed(head, 3)} {'+' if means > 0 else '−'} {plain(abs(means))} = "
            f"{fixed(head + means, 3)}.",
        ],
        praise="The prior moves the line up or down, and leaves its slope alone.",
    )


@define("A variance for each class")
def unequal() -> Problem:
    return Problem(
        "Gaussian naive Bayes gives each class its own variances, and they come out different. The "
        "boundary is where g(x) = 0. What kind of boundary is it?",
        [Choice("Boundary", ("linear", "quadratic", "sigmoid"), "quadratic")],
        slips=[
            Slip(
                "linear",
                "Independence alone does not make a line. Which step needed one σ for both?",
            ),
            Slip(
                "sigmoid", "The sigmoid turns g into a posterior. It is not the shape of g itself."
            ),
        ],
        hints=[
            "Go through the derivation again, with σ₁ in one bell and σ₂ in the other.",
            "Look at the two terms in x². Do they still cancel?",
        ],
        solution=[
            "Class 1's bell puts −x² / (2σ₁²) into g(x), and class 2's puts in +x² / (2σ₂²).",
            "They cancel only if σ₁ = σ₂. Otherwise g(x) keeps an x², and is quadratic.",
        ],
        praise="The terms in x² no longer cancel.",
    )


@define("What grows like log d?")
def log_d() -> Problem:
    options = ("running time", "examples needed", "final error")
    return Problem(
        "A colleague sums up: “With d features, naive Bayes goes like log d, and logistic regression "
        "like d.” Which quantity is that true of?",
        [Choice("Quantity", options, "examples needed")],
        slips=[
            Slip("running time", "Merely reading one case takes d steps, for either model."),
            Slip(
                "final error",
                "Naive Bayes often ends with the higher error. The claim is about the way there.",
            ),
        ],
        hints=[
            "The claim is about the shape of the learning curves.",
            "It says how far along the horizontal axis each curve levels off.",
        ],
        solution=[
            "It counts the training examples that a model needs to come near its own limit.",
            "It says nothing of how good that limit is, or of how long training takes.",
        ],
        praise="And each model is measured against its own limit.",
    )


@define("Logistic weights in code")
def code() -> CodeProblem:
    cases = [
        (0.5, [2], [0], [1]),
        (0.25, [3], [1], [4]),
        (0.5, [1, 0], [0, 2], [1, 0.25]),
        (0.9, [1, -2, 5], [3, 1, 5], [2, 9, 4]),
    ]
    return CodeProblem(
        "Finish `logistic_weights(prior, mean1, mean2, variance)`. `prior` is P(C₁), and the others "
        "are NumPy arrays with an entry for each feature. Return the list `[w0, w1, ..., wd]`.",
        cases=[(prior, *(np.array(x, dtype=float) for x in rest)) for prior, *rest in cases],
        right=_weights,
        slips=[
            Slip(lambda p, a, b, v: _weights(1 - p, a, b, v), "The prior odds are upside down."),
            Slip(lambda p, a, b, v: _weights(0.5, a, b, v), "The prior is missing from w0."),
            Slip(lambda p, a, b, v: _weights(p, a, b, v**2), "`variance` is already σ squared."),
            Slip(lambda p, a, b, v: -_weights(p, a, b, v), "Those are the log odds of class 2."),
        ],
        hints=[
            "Arrays work entry by entry, so `(mean1 - mean2) / variance` is all of w1 to wd.",
            "For w0, add `np.log` of the prior odds to a `sum` over the features. Return `[w0, *w]`.",
        ],
        solution="""
            import numpy as np

            def logistic_weights(prior, mean1, mean2, variance):
                w0 = np.log(prior / (1 - prior)) + sum((mean2**2 - mean1**2) / (2 * variance))
                return [w0, *((mean1 - mean2) / variance)]
        """,
    )
