"""Notebook 12: regularisation and softmax."""

import math
from fractions import Fraction
from random import Random

import numpy as np

from lib.classifiers.logistic import sigmoid, softmax
from lib.datasets.worked_step import ETA, FEATURES, LABEL, WEIGHTS
from lib.exercises._draw import hundredths, shares, tenths
from lib.marking import Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import fixed, listed, plain


@define(
    "The penalty's pull",
    lambda rng: {"w2": hundredths(rng, 2, 3, 4, 5, 8), "gamma": rng.choice([2, 3, 4, 5, 10])},
    w2=WEIGHTS[2],
    gamma=1,
)
def shrink(w2: Fraction, gamma: int) -> Problem:
    change = -ETA * gamma * w2
    return Problem(
        f"The weights are w₀ = {plain(WEIGHTS[0])}, w₁ = {plain(WEIGHTS[1])} and w₂ = {plain(w2)}. The "
        f"only case has x₁ = {FEATURES[0]}, x₂ = {FEATURES[1]} and y = {LABEL}. Take one step with "
        f"η = {plain(ETA)} and γ = {gamma}. By how much does w₂ change? Include the sign.",
        [Numeric("Change in w₂", change)],
        slips=[
            Slip(0, "x₂ = 0 silences the data's term. Does the penalty's term contain x?"),
            Slip(-gamma * w2, "That is the penalty's slope. The step size η multiplies it too."),
            Slip(-change, "That pushes the weight away from 0. The penalty pulls it in."),
            Slip(change / 2, "The half cancels when you take the slope of w²."),
            Slip(w2 + change, "That is the new weight. The question asks for the change."),
        ],
        hints=[
            "The change has two terms: η x₂ (y − p) from the data, and −η γ w₂ from the penalty.",
            "You do not need p. Look at what multiplies it.",
        ],
        solution=[
            f"The data's term is {plain(ETA)} × 0 × (1 − p) = 0.",
            f"The penalty's term is −{plain(ETA)} × {gamma} × {plain(w2)} = {plain(change)}.",
            f"So w₂ changes by {plain(change)}, from {plain(w2)} to {plain(w2 + change)}.",
        ],
        praise="A weight that the data does not hold up fades away.",
    )


def _strength(rng: Random) -> Numbers:
    return {"gamma": rng.choice([1, 2, 4, 5, 8, 25]) * Fraction(10) ** rng.randint(-2, 1)}


@define("From γ to C", _strength, gamma=Fraction(10))
def inverse_strength(gamma: Fraction) -> Problem:
    return Problem(
        f"You want a penalty of γ = {plain(gamma)}. Which C do you give scikit-learn?",
        [Numeric("C", 1 / gamma)],
        slips=[
            Slip(gamma, "C multiplies the fit, not the penalty. A larger C is a weaker penalty."),
            Slip(2 / gamma, "Both objectives have the half in them, so it does not enter C."),
        ],
        hints=[
            "Dividing an objective by a positive number does not move its top.",
            "Divide ℓ − (γ/2) Σ w² by γ. What now multiplies ℓ?",
        ],
        solution=[
            "Dividing ℓ − (γ/2) Σ w² by γ gives (1/γ) ℓ − (1/2) Σ w², with the same best weights.",
            f"So C = 1/γ = 1/{plain(gamma)} = {plain(1 / gamma)}.",
        ],
        praise="A strong penalty is a small C.",
    )


@define("Softmax by hand", lambda rng: {"scores": tuple(rng.sample(range(5), 3))}, scores=(3, 1, 0))
def by_hand(scores: tuple[int, ...]) -> Problem:
    right, powers = float(softmax(scores)[0]), [math.exp(g) for g in scores]
    shown, total = [fixed(power, 4) for power in powers], fixed(sum(powers), 4)
    return Problem(
        f"Classes 1, 2 and 3 have scores {listed(scores)}. What probability does softmax give class 1?",
        [Numeric("P(C₁ | x)", right, probability=True)],
        slips=[
            Slip(
                float(sigmoid(scores[0])),
                "That is the logistic function of one score. The other classes must have their say.",
            ),
            Slip(
                Fraction(scores[0], sum(scores)),
                "That shares out the raw scores. Raise e to each of them first.",
            ),
        ],
        hints=[
            "Raise e to each score. Remember that e⁰ = 1.",
            "Divide class 1's result by the total of all three.",
        ],
        solution=[
            f"Raising e to each score gives {listed(shown)}.",
            f"Their total is {total}.",
            f"P(C₁ | x) = {shown[0]} / {total} ≈ {fixed(right, 4)}.",
        ],
        praise="Each class gets its share of the exponentials.",
    )


@define("Whose weights move?")
def who_moves() -> Problem:
    options = ("only the true class's", "only the predicted class's", "nobody's", "every class's")
    return Problem(
        "A softmax model with three classes and no penalty takes a step on one case, which it already "
        "classifies correctly. Whose weights move?",
        [Choice("Weights that move", options, options[-1])],
        slips=[
            Slip(options[0], "For the other classes δ is 0. Is δ − p then 0 as well?"),
            Slip(options[1], "The update never asks which class won. It uses the probabilities."),
            Slip(options[2], "Being right is not being certain. Can softmax give exactly 1?"),
        ],
        hints=[
            "A class's weights stay still only if its δ − p is 0.",
            "Every probability from softmax lies strictly between 0 and 1.",
        ],
        solution=[
            "The true class has δ − p = 1 − p, which is above 0, so its score for this case rises.",
            "Each other class has δ − p = −p, which is below 0, so its score falls.",
        ],
        praise="The true class is pulled up, and each rival is pushed down by its own probability.",
    )


def _rival(rng: Random) -> Numbers:
    return {"p": shares(rng, 3), "x": rng.randint(2, 5), "eta": tenths(rng, 1, 2)}


@define(
    "A rival's step",
    _rival,
    p=(Fraction("0.5"), Fraction("0.3"), Fraction("0.2")),
    x=2,
    eta=Fraction("0.1"),
)
def rival_step(p: tuple[Fraction, ...], x: int, eta: Fraction) -> Problem:
    change = -eta * x * p[1]
    return Problem(
        f"A case of class 1 has x₁ = {x}. The model gives classes 1, 2 and 3 the probabilities "
        f"{listed(map(plain, p))}. With η = {plain(eta)} and no penalty, by how much does class 2's "
        "weight on x₁ change? Include the sign.",
        [Numeric("Change in w₂₁", change)],
        slips=[
            Slip(eta * x * (1 - p[1]), "That takes δ = 1, but class 2 is not the true class."),
            Slip(-change, "That is p − δ, which would raise the score of a wrong class."),
            Slip(change / x, "That is the change in the intercept. This weight multiplies x₁."),
            Slip(0, "δ is 0 for class 2, but δ − p is not."),
        ],
        hints=["The change is η x₁ (δ − p).", "Use class 2's own δ and its own probability."],
        solution=[
            f"The case is not of class 2, so δ − p = 0 − {plain(p[1])} = {plain(-p[1])}.",
            f"The change is {plain(eta)} × {x} × ({plain(-p[1])}) = {plain(change)}.",
        ],
        praise="A rival loses in proportion to the probability that it took.",
    )


@define("A softmax that cannot overflow")
def code() -> CodeProblem:
    too_large = "The exponentials left the range of a float. Shift the scores first."
    return CodeProblem(
        "Finish `safe_softmax(scores)`. It takes a list of scores and returns their probabilities, as a "
        "list or an array. It must work for scores such as 1000 and −1000.",
        cases=[([3, 1, 0],), ([2, 2, 2, 2],), ([1000, 999],), ([-1000, -1001],), ([900, 1, -900],)],
        right=softmax,
        slips=[
            Slip(lambda g: np.exp(g) / np.exp(g).sum(), too_large),
            Slip(lambda g: [math.exp(x) / sum(map(math.exp, g)) for x in g], too_large),
            Slip(lambda g: np.divide(g, sum(g)), "Raise e to each score before sharing out."),
            Slip(lambda g: np.exp(np.subtract(g, max(g))), "Now divide by the total."),
        ],
        hints=[
            "Subtracting one number from every score changes no probability.",
            "Subtract the largest score. Then no exponential is above 1, and one of them is exactly 1.",
        ],
        solution="""
            def safe_softmax(scores):
                powers = np.exp(np.array(scores) - max(scores))
                return powers / powers.sum()
        """,
    )
