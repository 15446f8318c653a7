"""Notebook 13: generative and discriminative models."""

import math
from fractions import Fraction
from random import Random

import numpy as np

from lib.classifiers.naive import linear_weights
from lib.exercises._draw import hundredths, tenths
from lib.marking import ANY, Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import fixed, plain
from lib.support.arrays import Floats


def _weights(prior: float, mean1: Floats, mean2: Floats, variance: Floats) -> Floats:
    rows = linear_weights(np.array([prior, 1 - prior]), np.array([mean1, mean2]), variance)
    return np.asarray(rows[0] - rows[1])


def _gaussians(rng: Random, *spreads: int) -> Numbers:
    mean1, mean2 = rng.sample(range(6), 2)
    return {"mean1": mean1, "mean2": mean2, "sd": rng.choice(spreads)}


def _story(mean1: int, mean2: int, sd: int) -> str:
    return (
        f"One Gaussian feature has mean {mean1} in class 1 and mean {mean2} in class 2, with standard "
        f"deviation σ = {sd} in both."
    )


@define("Producing a new case")
def generate() -> Problem:
    return Problem(
        "Gaussian naive Bayes and logistic regression are trained on the same penguins. Then the "
        "data is deleted. Which model can produce the measurements x of a realistic new penguin?",
        [Choice("Model", ("naive Bayes", "logistic regression", "both", "neither"), "naive Bayes")],
        slips=[
            Slip(
                "logistic regression",
                "P(C | x) needs an x to be given. Does it say which x are common?",
                name="Confuses generative and discriminative",
            ),
            Slip(
                "both",
                "Both give a posterior, but a posterior does not say which x are common.",
                name="Confuses generative and discriminative",
            ),
            Slip(
                "neither",
                "No stored cases are needed. A distribution of x is enough to draw from.",
                name="Confuses generative and discriminative",
            ),
        ],
        hints=[
            "To pick an x at random, you need a distribution of x.",
            "List what each model keeps after training. Is there a density in the list?",
        ],
        solution=[
            "Naive Bayes keeps P(C) and f(x | C). Draw a class from the first, then x from the second.",
            "Logistic regression keeps only weights for P(C | x), which takes x as given.",
        ],
        praise="It has learnt which measurements are common in each class.",
    )


@define(
    "The weight from two Gaussians", lambda rng: _gaussians(rng, 2, 4, 5), mean1=2, mean2=0, sd=2
)
def slope(mean1: int, mean2: int, sd: int) -> Problem:
    gap = Fraction(mean1 - mean2)
    right = gap / sd**2
    return Problem(
        f"{_story(mean1, mean2, sd)} The log-odds of class 1 are w₀ + w₁x. What is w₁?",
        [Numeric("w₁", right)],
        slips=[
            Slip(
                gap / sd,
                "That divides by the standard deviation. What is in the Gaussian's exponent?",
                name="Confuses σ and σ²",
            ),
            Slip(
                gap / (2 * sd**2),
                "Multiplying out the squares gives a 2 on top. It cancels the 2 below.",
                name="Misplaces the half",
            ),
            Slip(
                -right,
                "The means are swapped. The log-odds rise towards class 1's mean.",
                name="Takes the other class",
            ),
        ],
        hints=[
            "Collect the terms of g(x) that contain x.",
            "Divide the difference between the means by the variance.",
        ],
        solution=[
            f"The difference is μ₁ − μ₂ = {mean1} − {mean2} = {plain(gap)}.",
            f"The variance is σ² = {sd}² = {sd**2}.",
            f"w₁ = {plain(gap)} / {sd**2} = {plain(right)}.",
        ],
        praise="A larger variance makes the weight nearer to 0.",
    )


@define(
    "The intercept from two Gaussians",
    lambda rng: {**_gaussians(rng, 1, 2), "prior": hundredths(rng, 10, 20, 25, 40, 75, 80, 90)},
    mean1=2,
    mean2=0,
    sd=1,
    prior=Fraction("0.2"),
)
def intercept(mean1: int, mean2: int, sd: int, prior: Fraction) -> Problem:
    odds, means = prior / (1 - prior), Fraction(mean2**2 - mean1**2, 2 * sd**2)
    head = math.log(odds)
    return Problem(
        f"{_story(mean1, mean2, sd)} The prior is P(C₁) = {plain(prior)}. The log-odds of class 1 "
        "are w₀ + w₁x. What is w₀?",
        [Numeric("w₀", head + means)],
        slips=[
            Slip(
                means - head,
                "The prior odds are upside down. P(C₁) belongs on top.",
                name="Turns the ratio upside down",
            ),
            Slip(
                means,
                "That leaves out the priors. Their term is 0 only if they are equal.",
                name="Ignores the prior",
            ),
            Slip(
                head - means,
                "The squared means are swapped. μ₁² has the minus sign.",
                name="Gets a sign wrong",
            ),
            Slip(
                head,
                "That is the prior's part alone. The means add a constant too.",
                name="Leaves out a term",
            ),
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
        praise="The prior moves the line up or down, and does not change its slope.",
    )


@define("A variance for each class")
def unequal() -> Problem:
    return Problem(
        "Gaussian naive Bayes is trained on two classes, and their variances are different. The "
        "decision boundary is where the log-odds g(x) are 0. What kind of boundary is it?",
        [Choice("Boundary", ("linear", "quadratic", "sigmoid"), "quadratic")],
        slips=[
            Slip(
                "linear",
                "Independence alone does not make a line. Do the terms in x² cancel?",
                name="Mistakes the boundary's shape",
            ),
            Slip(
                "sigmoid",
                "The sigmoid turns g into a posterior. It is not the shape of g itself.",
                name="Mistakes the boundary's shape",
            ),
        ],
        hints=[
            "Subtract the exponents of two Gaussians, one with σ₁ and one with σ₂.",
            "Look at the two terms in x². Do they still cancel?",
        ],
        solution=[
            "Class 1's Gaussian puts −x² / (2σ₁²) into g(x), and class 2's puts in +x² / (2σ₂²).",
            "They cancel only if σ₁ = σ₂. Otherwise g(x) keeps an x², and is quadratic.",
        ],
        praise="The terms in x² no longer cancel.",
    )


def _trials(rng: Random) -> Numbers:
    root, error = rng.choice([3, 4, 5, 10]), tenths(rng, 2, 30)
    halves = rng.choice([[-8, -6, -5], [-3, -2, -1, 1, 2, 3], [5, 6, 8]])  # never exactly two
    times = Fraction(rng.choice(halves), 2)
    return {"trials": root**2, "mean": times * error, "sd": error * root}


@define("Is the difference clear?", _trials, trials=25, mean=Fraction("1.2"), sd=Fraction(4))
def compare(trials: int, mean: Fraction, sd: Fraction) -> Problem:
    options = first, second, unclear = ("A is better", "B is better", "no clear difference")
    error = sd / math.isqrt(trials)
    low, high = mean - 2 * error, mean + 2 * error
    right = first if low > 0 else second if high < 0 else unclear
    reasons = {
        first: ("The whole range is above 0, so B has the larger error.", "above 0"),
        second: ("The whole range is below 0, so B has the smaller error.", "below 0"),
        unclear: ("The range contains 0, so the difference may be chance.", "on both sides of 0"),
    }
    return Problem(
        f"In each of {trials} independent trials, you find model B's test error minus model A's, in "
        f"percentage points. These differences have mean {plain(mean)} and standard deviation "
        f"{plain(sd)}. What is the standard error of the mean? A difference is clear only if the "
        "mean is more than two standard errors from 0. What do you conclude?",
        [Numeric("Standard error", error), Choice("Conclusion", options, right)],
        slips=[
            Slip(
                (sd, ANY),
                "That describes single trials. An average of many trials varies less.",
                name="Confuses σ and the standard error",
            ),
            Slip(
                (sd / trials, ANY),
                "That divides by the number of trials, and not by its square root.",
                name="Forgets the square root",
            ),
            *(
                Slip(
                    (error, option),
                    f"For that, the range of two standard errors around the mean must be {where}.",
                    name="Misreads the range",
                )
                for option, (_, where) in reasons.items()
                if option != right
            ),
        ],
        hints=[
            "Divide the standard deviation by the square root of the number of trials.",
            "Subtract two standard errors from the mean, and add two. Is 0 in that range?",
        ],
        solution=[
            f"The square root of {trials} is {math.isqrt(trials)}.",
            f"The standard error is {plain(sd)}/{math.isqrt(trials)} = {plain(error)}.",
            f"Two standard errors on each side of the mean give {plain(low)} to {plain(high)}.",
            reasons[right][0],
        ],
        praise="A mean difference says little until you compare it with its standard error.",
    )


@define("What grows like log d?")
def log_d() -> Problem:
    options = ("running time", "examples needed", "final error")
    return Problem(
        "There are d features. A book says that, under some conditions, one quantity grows like "
        "log d for naive Bayes, and like d for logistic regression. Which is it: the running time, "
        "the number of training examples needed to come near the model's final error, or that final "
        "error?",
        [Choice("Quantity", options, "examples needed")],
        slips=[
            Slip(
                "running time",
                "Just reading one case takes d steps, for either model.",
                name="Misreads what grows with d",
            ),
            Slip(
                "final error",
                "Naive Bayes often has the higher final error. And an error rate cannot grow above 100%.",
                name="Misreads what grows with d",
            ),
        ],
        hints=[
            "The claim is about the shape of the learning curves.",
            "Naive Bayes's curve becomes flat earlier. What is on the horizontal axis?",
        ],
        solution=[
            "It counts the training examples that a model needs to come near its own final error.",
            "It says nothing of how good that error is, or of how long training takes.",
        ],
        praise="Each model is compared with its own final error.",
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
        "Finish `logistic_weights(prior, mean1, mean2, variance)`, for Gaussian naive Bayes with "
        "shared variances. `prior` is P(C₁), and the others are NumPy arrays with an entry for each "
        "feature. Return the weights of the log-odds of class 1, as the list `[w0, w1, ..., wd]`.",
        cases=[(prior, *(np.array(x, dtype=float) for x in rest)) for prior, *rest in cases],
        right=_weights,
        slips=[
            Slip(
                lambda p, a, b, v: _weights(1 - p, a, b, v),
                "The prior odds are upside down.",
                name="Turns the ratio upside down",
            ),
            Slip(
                lambda p, a, b, v: _weights(0.5, a, b, v),
                "The prior is missing from w0.",
                name="Ignores the prior",
            ),
            Slip(
                lambda p, a, b, v: _weights(p, a, b, v**2),
                "`variance` is already σ squared.",
                name="Confuses σ and σ²",
            ),
            Slip(
                lambda p, a, b, v: -_weights(p, a, b, v),
                "Those are the log-odds of class 2.",
                name="Takes the other class",
            ),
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
