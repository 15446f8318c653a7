"""Notebook 11: logistic regression."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

import numpy as np

from lib.classifiers.logistic import gradient, sigmoid
from lib.datasets.worked_step import ETA, FEATURES, LABEL, WEIGHTS
from lib.exercises._draw import hundredths
from lib.marking import Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import fixed, plain
from lib.support.arrays import Floats
from lib.support.checks import Number

Weights = tuple[Fraction, ...]
Features = tuple[int, ...]
CASE = {"w": WEIGHTS, "x": FEATURES}
DESCENDS = "That step goes downhill. We are climbing the log-likelihood, so add the slope."


def _case(rng: Random) -> Numbers:
    """The score is positive, so the model predicts 1, as it does in the worked step."""
    w = tuple(hundredths(rng, *range(2, 10)) for _ in WEIGHTS)
    return {"w": w, "x": (rng.randint(2, 5), rng.randint(0, 3))}


def _score(w: Weights, x: Features) -> Fraction:
    return w[0] + sum(wj * xj for wj, xj in zip(w[1:], x, strict=True))


def _p(g: Number) -> float:
    return float(sigmoid(float(g)))


def _story(w: Weights, x: Features) -> str:
    return (
        f"The weights are (w₀, w₁, w₂) = ({', '.join(map(plain, w))}), and a case has "
        f"(x₁, x₂) = ({x[0]}, {x[1]})."
    )


def _step_story(w: Weights, x: Features, y: int) -> str:
    return (
        f"{_story(w, x)} The model gives p = {fixed(_p(_score(w, x)), 4)}, and the label is "
        f"y = {y}. Take one step on this case, with η = {plain(ETA)}."
    )


def _working(w: Weights, x: Features, y: int) -> list[str]:
    p = _p(_score(w, x))
    change = ETA * x[0] * (y - p)
    residual = fixed(y - p, 4) if y else f"({fixed(y - p, 4)})"
    return [
        f"The residual is y − p = {y} − {fixed(p, 4)} = {fixed(y - p, 4)}.",
        f"The change is η x₁ (y − p) = {plain(ETA)} × {x[0]} × {residual} ≈ {fixed(change, 5)}.",
        f"The new w₁ is {plain(w[1])} {'+' if y else '−'} {fixed(abs(change), 5)} = "
        f"{fixed(w[1] + change, 5)}.",
    ]


@define("From weights to a probability", _case, **CASE)
def probability(w: Weights, x: Features) -> Problem:
    g = _score(w, x)
    bottom = fixed(1 / _p(g), 5)
    return Problem(
        f"{_story(w, x)} What is p = P(y = 1 | x)?",
        [Numeric("p", _p(g), probability=True, decimals=4)],
        slips=[
            Slip(g, "That is the score g. It has still to go through the logistic function."),
            Slip(_p(-g), "That is P(y = 0 | x). Check the sign in the exponent."),
            Slip(_p(g - w[0]), "The intercept is missing from your score."),
        ],
        hints=["First find the score, g = w₀ + w₁x₁ + w₂x₂.", "Then p = 1 / (1 + exp(−g))."],
        solution=[
            f"g = {plain(w[0])} + {plain(w[1])} × {x[0]} + {plain(w[2])} × {x[1]} = {plain(g)}.",
            f"1 + exp(−{plain(g)}) ≈ {bottom}.",
            f"p = 1 / {bottom} ≈ {fixed(_p(g), 4)}.",
        ],
        praise="A positive score gives a probability above 1/2.",
    )


@define("The shape of the boundary")
def boundary() -> Problem:
    return Problem(
        "A logistic regression has two features, with weights that are not 0. In the plane of x₁ "
        "and x₂, what shape is the boundary where p = 1/2?",
        [Choice("The boundary is", ("S-shaped", "straight", "a closed curve"), "straight")],
        slips=[
            Slip(
                "S-shaped", "The S is the graph of p against g. Which points share one value of g?"
            ),
            Slip("a closed curve", "That needs squared terms, as with bells of unequal spread."),
        ],
        hints=[
            "Which score g gives p = 1/2?",
            "Set w₀ + w₁x₁ + w₂x₂ to that score, and solve for x₂.",
        ],
        solution=[
            "p = 1/2 exactly when g = 0, that is, when w₀ + w₁x₁ + w₂x₂ = 0.",
            "So x₂ = −w₀/w₂ − (w₁/w₂) x₁, which is the equation of a line.",
        ],
        praise="The S says how fast p changes as you walk across that line.",
    )


@define("One weight, one step", _case, **CASE)
def new_weight(w: Weights, x: Features) -> Problem:
    pull = ETA * (LABEL - _p(_score(w, x)))
    return Problem(
        f"{_step_story(w, x, LABEL)} What is the new w₁?",
        [Numeric("New w₁", w[1] + x[0] * pull, decimals=4)],
        slips=[
            Slip(w[1] - x[0] * pull, DESCENDS),
            Slip(w[1] + pull, "Each weight's change is also multiplied by its own feature."),
            Slip(w[1], "The residual uses the probability, and not the predicted label."),
            Slip(x[0] * pull, "That is the change. Add it to the old weight."),
        ],
        hints=["Start with the residual, y − p.", "The new w₁ is w₁ + η x₁ (y − p)."],
        solution=_working(w, x, LABEL),
        praise="The model was on the right side, and still had something to learn.",
    )


@define("Does the intercept move?", _case, **CASE)
def intercept(w: Weights, x: Features) -> Problem:
    p = _p(_score(w, x))
    change = ETA * (LABEL - p)
    return Problem(
        f"{_step_story(w, x, LABEL)} By how much does w₀ change?",
        [Numeric("Change in w₀", change, decimals=5)],
        slips=[
            Slip(0, "The intercept has a feature too. What is x₀?"),
            Slip(-change, DESCENDS),
            Slip(w[0] + change, "That is the new w₀. The question asks for the change."),
        ],
        hints=["The same rule holds for j = 0.", "The change is η x₀ (y − p), and x₀ is always 1."],
        solution=[
            f"The residual is y − p = {LABEL} − {fixed(p, 4)} = {fixed(LABEL - p, 4)}.",
            f"With x₀ = 1, the change is {plain(ETA)} × 1 × {fixed(LABEL - p, 4)} = {fixed(change, 6)}.",
        ],
        praise="Every case moves the intercept, because every case has x₀ = 1.",
    )


@define("If the answer were no", _case, **CASE)
def other_label(w: Weights, x: Features) -> Problem:
    p, reach = _p(_score(w, x)), ETA * x[0]
    return Problem(
        f"{_step_story(w, x, 0)} What is the new w₁?",
        [Numeric("New w₁", w[1] - reach * p, decimals=4)],
        slips=[
            Slip(
                w[1] - reach * (1 - p),
                "That only flips the sign of the residual for y = 1. Its size changes too.",
            ),
            Slip(w[1] + reach * (1 - p), "That is the step for y = 1. Work out y − p afresh."),
        ],
        hints=["p is still the probability of a 1. Only y has changed.", "The residual is 0 − p."],
        solution=_working(w, x, 0),
        praise="The model leaned the wrong way, so this step is longer than the one for y = 1.",
    )


def _stepper(change: Callable[[Floats, Floats, int], Floats]) -> Callable[..., Floats]:
    """A `step` that adds eta times change(w, x, y)."""

    def step(w: Sequence[float], x: Sequence[float], y: int, eta: float) -> Floats:
        return np.asarray(np.array(w) + eta * change(np.array(w), np.array(x), y))

    return step


def _slope(w: Floats, x: Floats, y: int) -> Floats:
    return gradient(w, x[None], np.array([y]))


def _one_at_a_time(w: Sequence[float], x: Sequence[float], y: int, eta: float) -> Floats:
    new = np.array(w)
    for j in range(len(new)):
        new[j] += eta * _slope(new, np.array(x), y)[j]
    return new


@define("A step in code")
def code() -> CodeProblem:
    worked = ([float(w) for w in WEIGHTS], [1, *FEATURES])
    return CodeProblem(
        "Finish `step(w, x, y, eta)`. `w` and `x` are lists of the same length, and `x[0]` is "
        "already 1. Return the list of weights after one step of gradient ascent on this case.",
        cases=[
            (*worked, LABEL, float(ETA)),
            (*worked, 0, float(ETA)),
            ([0.0, 0.0], [1, -2], 1, 0.5),
            ([-1.0, 0.5, 2.0, -0.3], [1, 2, -1, 4], 0, 0.1),
        ],
        right=_stepper(_slope),
        slips=[
            Slip(_stepper(lambda w, x, y: -_slope(w, x, y)), DESCENDS),
            Slip(
                _stepper(lambda w, x, y: y - sigmoid(w @ x)),
                "Each weight's change is also multiplied by its own feature.",
            ),
            Slip(
                _stepper(lambda w, x, y: x * (y - w @ x)),
                "The residual needs the probability p, and not the score g.",
            ),
            Slip(_one_at_a_time, "Find p once, from the old weights, before you change any."),
        ],
        hints=[
            "The score is `sum(wj * xj for wj, xj in zip(w, x))`. Turn it into p with `np.exp`.",
            "Each new weight is `wj + eta * xj * (y - p)`.",
        ],
        solution="""
            def step(w, x, y, eta):
                p = 1 / (1 + np.exp(-sum(wj * xj for wj, xj in zip(w, x))))
                return [wj + eta * xj * (y - p) for wj, xj in zip(w, x)]
        """,
    )
