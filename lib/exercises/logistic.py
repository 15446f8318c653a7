"""Notebook 11: logistic regression."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

import numpy as np

from lib.classifiers.logistic import gradient
from lib.datasets.worked_step import ETA, FEATURES, LABEL, WEIGHTS
from lib.exercises._draw import hundredths, tenths
from lib.marking import Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import fixed, listed, plain
from lib.softmax import sigmoid
from lib.support.arrays import Floats
from lib.support.checks import Number

Weights = tuple[Fraction, ...]
Features = tuple[int, ...]
CASE = {"w": WEIGHTS, "x": FEATURES}
P_ROUNDED_BY = Fraction(1, 20_000)  # a step's question gives p to four places
DESCENDS = "That step lowers the log-likelihood. Gradient ascent adds the slope."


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
        f"A logistic regression has the weights (w₀, w₁, w₂) = ({', '.join(map(plain, w))}). "
        f"A case has (x₁, x₂) = ({x[0]}, {x[1]})."
    )


def _step_story(w: Weights, x: Features, y: int) -> str:
    return (
        f"{_story(w, x)} The model gives p = {fixed(_p(_score(w, x)), 4)}, and the label is "
        f"y = {y}. Take one step of gradient ascent on this case, with the learning rate "
        f"η = {plain(ETA)}."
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


def _one_feature(rng: Random) -> Numbers:
    w1 = hundredths(rng, 10, 20, 25, 40, 50, 80)
    return {"w0": -w1 * rng.randint(3, 40), "w1": w1}


def _model(w0: Fraction, w1: Fraction) -> str:
    return f"A logistic regression has one feature, x, with w₀ = {plain(w0)} and w₁ = {plain(w1)}."


@define("Where the decision changes", _one_feature, w0=Fraction(-6), w1=Fraction(2))
def crossing(w0: Fraction, w1: Fraction) -> Problem:
    return Problem(
        f"{_model(w0, w1)} At which x is P(y = 1 | x) exactly 1/2?",
        [Numeric("x", -w0 / w1)],
        slips=[
            Slip(
                w0 / w1,
                "Check the sign. Put your x into w₀ + w₁x, and see if you get 0.",
                name="Gets a sign wrong",
            ),
            Slip(
                (Fraction(1, 2) - w0) / w1,
                "That makes the score 1/2. It is p that must be 1/2.",
                name="Takes a score as a probability",
            ),
            Slip(
                -w0,
                "That is the value of w₁x. Divide it by w₁.",
                name="Does not divide by the weight",
            ),
        ],
        hints=["Which score g gives p = 1/2?", "Solve w₀ + w₁x = 0 for x."],
        solution=[
            "p = 1/2 when the odds are 1, so the log-odds w₀ + w₁x are 0.",
            f"So x = {plain(-w0)} / {plain(w1)} = {plain(-w0 / w1)}.",
        ],
        praise="With equal losses, this x is the decision boundary.",
    )


@define(
    "What a weight means",
    lambda rng: {"w1": tenths(rng, 1, 12), "rise": rng.randint(2, 5)},
    w1=Fraction("0.4"),
    rise=3,
)
def odds_factor(w1: Fraction, rise: int) -> Problem:
    added = w1 * rise
    return Problem(
        f"In a logistic regression, the feature x has the weight {plain(w1)}. If x rises by {rise}, "
        "by what number are the odds of y = 1 multiplied?",
        [Numeric("The odds are multiplied by", math.exp(added))],
        slips=[
            Slip(
                added,
                "That is what is added to the log-odds. Now undo the log.",
                name="Does not undo the log",
            ),
            Slip(
                math.exp(w1),
                "That is the factor for a rise of 1.",
                name="Misapplies the odds factor",
            ),
            Slip(
                rise * math.exp(w1),
                "Each unit multiplies the odds again. Factors do not add.",
                name="Misapplies the odds factor",
            ),
        ],
        hints=[
            "The score is the log-odds. By how much does it rise?",
            "Adding a to the log-odds multiplies the odds by exp(a), which is e to the power a.",
        ],
        solution=[
            f"The rise in the log-odds is {plain(w1)} × {rise} = {plain(added)}.",
            f"So the factor is exp({plain(added)}) ≈ {fixed(math.exp(added), 3)}.",
        ],
        praise="The factor is the same wherever x starts. The change in p is not.",
    )


@define("From weights to a probability", _case, **CASE)
def probability(w: Weights, x: Features) -> Problem:
    g = _score(w, x)
    bottom = fixed(1 / _p(g), 5)
    return Problem(
        f"{_story(w, x)} What is p = P(y = 1 | x)?",
        [Numeric("p", _p(g), probability=True, decimals=4)],
        slips=[
            Slip(
                g,
                "That is the score g. Now put it into the sigmoid.",
                name="Takes a score as a probability",
            ),
            Slip(
                _p(-g),
                "That is P(y = 0 | x). Check the sign in the exponent.",
                name="Takes the other class",
            ),
            Slip(
                _p(g - w[0]),
                "The intercept is missing from your score.",
                name="Leaves out the intercept",
            ),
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
                "S-shaped",
                "The S is the graph of p against g. Which points share one value of g?",
                name="Mistakes the boundary's shape",
            ),
            Slip(
                "a closed curve",
                "That needs squared terms, and this score has none.",
                name="Mistakes the boundary's shape",
            ),
        ],
        hints=[
            "Which score g gives p = 1/2?",
            "Set w₀ + w₁x₁ + w₂x₂ to that score, and solve for x₂.",
        ],
        solution=[
            "p = 1/2 exactly when g = 0, that is, when w₀ + w₁x₁ + w₂x₂ = 0.",
            "So x₂ = −w₀/w₂ − (w₁/w₂) x₁, which is the equation of a line.",
        ],
        praise="The S says how fast p changes as you cross that line.",
    )


@define(
    "Cross-entropy by hand",
    lambda rng: {"p": (tenths(rng, 6, 9), tenths(rng, 1, 4), tenths(rng, 2, 9))},
    p=(Fraction("0.9"), Fraction("0.2"), Fraction("0.4")),
)
def cross_entropy(p: tuple[Fraction, ...]) -> Problem:
    given = (p[0], 1 - p[1], p[2])
    losses = [-math.log(x) for x in given]
    mean = sum(losses) / 3
    return Problem(
        f"For three cases, a model gives P(y = 1 | x) = {listed(map(plain, p))}. Their labels are "
        "1, 0 and 1. What is the mean cross-entropy? Use natural logs.",
        [Numeric("Mean cross-entropy", mean)],
        slips=[
            Slip(
                -sum(map(math.log, p)) / 3,
                "The second label is 0, so that case needs 1 − p.",
                name="Uses the wrong class's probability",
            ),
            Slip(
                3 * mean,
                "That is the total. Divide it by the number of cases.",
                name="Confuses the total and the mean",
            ),
            Slip(
                -mean,
                "That is the mean log-likelihood. A loss has the opposite sign.",
                name="Gets a sign wrong",
            ),
            Slip(mean / math.log(10), "That uses logs to base 10. Use ln.", name="Uses base 10"),
        ],
        hints=[
            "For each case, find the probability that the model gave to the true label.",
            "Take −ln of each of those three probabilities, and then their mean.",
        ],
        solution=[
            f"The true labels were given the probabilities {listed(map(plain, given))}.",
            f"Taking −ln of each gives the losses {listed(fixed(x, 4) for x in losses)}.",
            f"Their total is {fixed(3 * mean, 4)}, so their mean is {fixed(mean, 4)}.",
        ],
        praise="The case whose true label had the least probability adds the most.",
    )


@define(
    "The chain rule",
    lambda rng: {"start": rng.randint(1, 9), "times": rng.randint(2, 9)},
    start=4,
    times=3,
)
def chain_rule(start: int, times: int) -> Problem:
    """At w = 0, where exp(w) is 1."""
    u = start + times
    return Problem(
        f"Let u = {start} + {times} exp(w), where exp(w) is e to the power w. What is the slope of "
        "ln u against w, at w = 0?",
        [Numeric("Slope", Fraction(times, u))],
        slips=[
            Slip(
                Fraction(1, u),
                "That is the slope against u. Multiply by the slope of u against w.",
                name="Misuses the chain rule",
            ),
            Slip(
                times,
                "That is the slope of u. Multiply by the slope of ln u against u.",
                name="Misuses the chain rule",
            ),
            Slip(
                times + Fraction(1, u),
                "The chain rule multiplies the two slopes.",
                name="Misuses the chain rule",
            ),
            Slip(
                1,
                f"The constant {start} has the slope 0, so it is no part of the slope of u.",
                name="Misuses the chain rule",
            ),
        ],
        hints=[
            "There are two links: from w to u, and from u to ln u. Find the slope of each.",
            "The slope of exp(w) is exp(w), and exp(0) is 1. The slope of ln u against u is 1/u.",
        ],
        solution=[
            f"At w = 0, exp(w) is 1, so u is {start} + {times} = {u}.",
            f"The slope of u against w is {times} exp(w), which is {times}.",
            f"The slope of ln u against u is 1/u, which is 1/{u}.",
            f"Their product is {times} × 1/{u} = {plain(Fraction(times, u))}.",
        ],
        praise="The slope of ln u is always the slope of u, divided by u.",
    )


@define("One weight, one step", _case, **CASE)
def new_weight(w: Weights, x: Features) -> Problem:
    pull = ETA * (LABEL - _p(_score(w, x)))
    return Problem(
        f"{_step_story(w, x, LABEL)} What is the new w₁?",
        [Numeric("New w₁", w[1] + x[0] * pull, decimals=4).carrying(ETA * x[0] * P_ROUNDED_BY)],
        slips=[
            Slip(w[1] - x[0] * pull, DESCENDS, name="Steps the wrong way"),
            Slip(
                w[1] + pull,
                "Each weight's change is also multiplied by its own feature.",
                name="Leaves out the feature",
            ),
            Slip(
                w[1],
                "The residual uses the probability, and not the predicted label.",
                name="Uses the wrong residual",
            ),
            Slip(
                x[0] * pull,
                "That is the change. Add it to the old weight.",
                name="Confuses the change and the new value",
            ),
        ],
        hints=["Start with the residual, y − p.", "The new w₁ is w₁ + η x₁ (y − p)."],
        solution=_working(w, x, LABEL),
        praise="The model was on the right side, but p was below 1, so the weight still moved.",
    )


@define("Does the intercept move?", _case, **CASE)
def intercept(w: Weights, x: Features) -> Problem:
    p = _p(_score(w, x))
    change = ETA * (LABEL - p)
    return Problem(
        f"{_step_story(w, x, LABEL)} By how much does w₀ change?",
        [Numeric("Change in w₀", change, decimals=5).carrying(ETA * P_ROUNDED_BY)],
        slips=[
            Slip(
                0, "The intercept has a feature too. What is x₀?", name="Leaves out the intercept"
            ),
            Slip(-change, DESCENDS, name="Steps the wrong way"),
            Slip(
                w[0] + change,
                "That is the new w₀. The question asks for the change.",
                name="Confuses the change and the new value",
            ),
        ],
        hints=["The same rule holds for j = 0.", "The change is η x₀ (y − p), and x₀ is always 1."],
        solution=[
            f"The residual is y − p = {LABEL} − {fixed(p, 4)} = {fixed(LABEL - p, 4)}.",
            f"With x₀ = 1, the change is {plain(ETA)} × 1 × {fixed(LABEL - p, 4)} = {fixed(change, 6)}.",
        ],
        praise="Every case moves the intercept, because every case has x₀ = 1.",
    )


@define("A step for the label 0", _case, **CASE)
def other_label(w: Weights, x: Features) -> Problem:
    p, reach = _p(_score(w, x)), ETA * x[0]
    return Problem(
        f"{_step_story(w, x, 0)} What is the new w₁?",
        [Numeric("New w₁", w[1] - reach * p, decimals=4).carrying(reach * P_ROUNDED_BY)],
        slips=[
            Slip(
                w[1] - reach * (1 - p),
                "That only changes the sign of the residual for y = 1. Its size changes too.",
                name="Uses the wrong residual",
            ),
            Slip(
                w[1] + reach * (1 - p),
                "That is the step for y = 1. Work out y − p again.",
                name="Uses the wrong residual",
            ),
        ],
        hints=["p is the probability of y = 1, whatever the label is.", "The residual is 0 − p."],
        solution=_working(w, x, 0),
        praise="The model favoured the wrong class, so this step is longer than one for y = 1.",
    )


def _batch(rng: Random) -> Numbers:
    return {"x": tuple(rng.sample(range(1, 10), 3)), "eta": tenths(rng, 1, 4)}


@define("A batch step", _batch, x=(4, 1, 3), eta=Fraction("0.2"))
def batch_step(x: tuple[int, ...], eta: Fraction) -> Problem:
    slope = Fraction(x[0] - x[1] + x[2], 2)
    return Problem(
        "A logistic regression has one feature, and starts with w₀ = 0 and w₁ = 0. The three "
        f"training cases have x = {listed(x)}, and their labels are 1, 0 and 1. Take one batch step "
        f"of gradient ascent on the log-likelihood, with η = {plain(eta)}. What is the new w₁?",
        [Numeric("New w₁", eta * slope)],
        slips=[
            Slip(
                eta * sum(x) / 2,
                "The case with label 0 has a negative residual.",
                name="Uses the wrong residual",
            ),
            Slip(
                eta * (x[0] + x[2]),
                "A score of 0 gives p = 1/2, and not p = 0.",
                name="Takes a score as a probability",
            ),
            Slip(
                eta * slope / 3,
                "That is the mean over the cases. The log-likelihood is their sum.",
                name="Confuses the total and the mean",
            ),
            Slip(
                slope,
                "That is the slope. Multiply it by the learning rate.",
                name="Leaves out the learning rate",
            ),
            Slip(-eta * slope, DESCENDS, name="Steps the wrong way"),
        ],
        hints=[
            "With both weights at 0, every score is 0. What is p?",
            "Add x (y − p) over the three cases. Then multiply by η.",
        ],
        solution=[
            "Every score is 0, so every p is 0.5. The residuals are 0.5, −0.5 and 0.5.",
            f"The slope is {x[0]} × 0.5 − {x[1]} × 0.5 + {x[2]} × 0.5 = {plain(slope)}.",
            f"The new w₁ is 0 + {plain(eta)} × ({plain(slope)}) = {plain(eta * slope)}.",
        ],
        praise="All three residuals come from the same old weights.",
    )


@define(
    "Steps and epochs",
    lambda rng: {"cases": 50 * rng.randint(2, 12), "passes": rng.randint(3, 30)},
    cases=200,
    passes=5,
)
def epochs(cases: int, passes: int) -> Problem:
    updates = cases * passes
    return Problem(
        f"A training set has {cases} cases. You train for {passes} epochs. How many steps does batch "
        "gradient ascent take? How many does stochastic gradient ascent take?",
        [Numeric("Batch steps", passes), Numeric("Stochastic steps", updates)],
        slips=[
            Slip(
                (updates, passes),
                "It is the batch method that uses all the cases in one step.",
                name="Confuses steps and epochs",
            ),
            Slip((1, cases), "Those are the steps in one epoch.", name="Confuses steps and epochs"),
            Slip(
                (passes, cases),
                "The stochastic method visits every case again in each epoch.",
                name="Confuses steps and epochs",
            ),
        ],
        hints=[
            "An epoch uses every training case once.",
            "A batch step uses all the cases. A stochastic step uses one.",
        ],
        solution=[
            f"The batch method takes one step in each epoch, which makes {passes}.",
            f"The stochastic method takes one for each case: {cases} × {passes} = {updates}.",
        ],
        praise="Both methods read each case equally often.",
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
            Slip(_stepper(lambda w, x, y: -_slope(w, x, y)), DESCENDS, name="Steps the wrong way"),
            Slip(
                _stepper(lambda w, x, y: y - sigmoid(w @ x)),
                "Each weight's change is also multiplied by its own feature.",
                name="Leaves out the feature",
            ),
            Slip(
                _stepper(lambda w, x, y: x * (y - w @ x)),
                "The residual needs the probability p, and not the score g.",
                name="Takes a score as a probability",
            ),
            Slip(
                _one_at_a_time,
                "Find p once, from the old weights, before you change any.",
                name="Updates the weights one by one",
            ),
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
