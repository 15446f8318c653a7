"""Notebook 12: regularisation and softmax."""

import math
from fractions import Fraction
from random import Random

import numpy as np

from lib.datasets.worked_step import ETA, FEATURES, LABEL, WEIGHTS
from lib.exercises._draw import hundredths, shares, tenths
from lib.marking import Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, fixed, listed, plain
from lib.softmax import sigmoid, softmax


@define("Overfitting or underfitting?")
def diagnose() -> Problem:
    options = ("raise γ", "lower γ", "train for more epochs")
    return Problem(
        "A logistic regression has an L2 penalty of strength γ. Its error rate is 1% on the training "
        "set, and 30% on new cases. Which change is most likely to help on new cases?",
        [Choice("You should", options, options[0])],
        slips=[
            Slip(
                options[1],
                "That helps a model that is poor even on its training set. Is this one?",
                name="Misjudges overfitting",
            ),
            Slip(
                options[2],
                "More epochs improve the fit to the training set. Is that the problem?",
                name="Misjudges overfitting",
            ),
        ],
        hints=[
            "Compare the two error rates. Is the model overfitting or underfitting?",
            "A stronger penalty makes it harder to follow single training cases.",
        ],
        solution=[
            "The training error is low, and the error on new cases is much higher. That is overfitting.",
            "A larger γ keeps the weights smaller, so the model follows less of the noise.",
        ],
        praise="More training cases, or fewer features, could help too.",
    )


def _fitted(rng: Random) -> Numbers:
    w = (rng.randint(1, 5), rng.randint(2, 4), -rng.randint(1, 4))
    return {"w": w, "fit": -rng.randint(5, 30), "gamma": tenths(rng, 2, 8)}


@define("The penalised objective", _fitted, w=(2, 3, -1), fit=-12, gamma=Fraction("0.4"))
def objective(w: tuple[int, ...], fit: int, gamma: Fraction) -> Problem:
    squares = w[1] ** 2 + w[2] ** 2
    penalty = gamma / 2 * squares
    return Problem(
        f"A logistic regression has the weights (w₀, w₁, w₂) = ({', '.join(map(plain, w))}), and "
        f"the log-likelihood ℓ = {plain(fit)}. Its L2 penalty is γ/2 times a sum of squares, with "
        f"γ = {plain(gamma)}. The intercept is not penalised. What is the objective J that "
        "training maximises?",
        [Numeric("J", fit - penalty)],
        slips=[
            Slip(
                fit + penalty,
                "That rewards large weights. Subtract the penalty.",
                name="Gets the penalty's sign wrong",
            ),
            Slip(
                fit - penalty - gamma / 2 * w[0] ** 2,
                "Leave the intercept w₀ out of the sum.",
                name="Penalises the intercept",
            ),
            Slip(
                fit - 2 * penalty,
                "The sum of squares is multiplied by half of γ.",
                name="Misplaces the half",
            ),
            Slip(
                penalty,
                "That is the penalty alone. J also has the log-likelihood in it.",
                name="Leaves out a term",
            ),
        ],
        hints=[
            "Square w₁ and w₂, and add. A square is never negative.",
            "J is ℓ minus the penalty.",
        ],
        solution=[
            f"The sum of squares is {w[1] ** 2} + {w[2] ** 2} = {squares}.",
            f"The penalty is {plain(gamma / 2)} × {squares} = {plain(penalty)}.",
            f"So J = {plain(fit)} − {plain(penalty)} = {plain(fit - penalty)}.",
        ],
        praise="A negative weight is penalised as much as a positive one of the same size.",
    )


def _pushed(rng: Random) -> Numbers:
    return {"w": rng.randint(2, 6), "slope": rng.randint(1, 9), "gamma": rng.randint(2, 4)}


@define("A step with a penalty", _pushed, w=2, slope=5, gamma=4)
def penalised_step(w: int, slope: int, gamma: int) -> Problem:
    eta = Fraction("0.1")
    new = w + eta * (slope - gamma * w)
    return Problem(
        f"A logistic regression has w₁ = {w}. Over the training set, the sum of x₁ (y − p) is "
        f"{slope}. The L2 penalty is γ/2 times the sum of the squared weights, with γ = {gamma}. "
        f"Take one batch step of gradient ascent, with η = {plain(eta)}. What is the new w₁?",
        [Numeric("New w₁", new)],
        slips=[
            Slip(
                w + eta * slope, "That is the step with no penalty.", name="Leaves out the penalty"
            ),
            Slip(
                w + eta * (slope + gamma * w),
                "The penalty moves the weight towards 0.",
                name="Gets the penalty's sign wrong",
            ),
            Slip(
                w + eta * slope - gamma * w,
                "The learning rate multiplies the penalty's term too.",
                name="Leaves out the learning rate",
            ),
            Slip(
                w + eta * (slope - gamma),
                "The penalty's slope is γ times the weight.",
                name="Gets the penalty's size wrong",
            ),
        ],
        hints=[
            "The slope of the objective is the sum, minus γ w₁.",
            "Add η times that slope to w₁.",
        ],
        solution=[
            f"The slope of the objective is {slope} − {gamma} × {w} = {plain(slope - gamma * w)}.",
            f"The new w₁ is {w} + {plain(eta)} × ({plain(slope - gamma * w)}) = {plain(new)}.",
        ],
        praise="The weight rises only if the data's slope is larger than γ w₁.",
    )


@define(
    "A weight that only decays",
    lambda rng: {"w2": hundredths(rng, *range(2, 16)), "gamma": rng.choice([2, 3, 4, 5, 10])},
    w2=WEIGHTS[2],
    gamma=1,
)
def shrink(w2: Fraction, gamma: int) -> Problem:
    change = -ETA * gamma * w2
    return Problem(
        f"A logistic regression has w₀ = {plain(WEIGHTS[0])}, w₁ = {plain(WEIGHTS[1])} and "
        f"w₂ = {plain(w2)}. The only training case has x₁ = {FEATURES[0]}, x₂ = {FEATURES[1]} and "
        f"y = {LABEL}. Take one step of "
        f"gradient ascent with η = {plain(ETA)}. The L2 penalty is γ/2 times the sum of the squared "
        f"weights, with γ = {gamma}. By how much does w₂ change? Include the sign.",
        [Numeric("Change in w₂", change)],
        slips=[
            Slip(
                0,
                "x₂ = 0 makes the data's term 0. Does the penalty's term contain x?",
                name="Leaves out the penalty",
            ),
            Slip(
                -gamma * w2,
                "That is the penalty's slope. The learning rate η multiplies it too.",
                name="Leaves out the learning rate",
            ),
            Slip(
                -change,
                "That moves the weight away from 0. The penalty moves it towards 0.",
                name="Gets the penalty's sign wrong",
            ),
            Slip(
                change / 2,
                "The half cancels when you take the slope of w².",
                name="Misplaces the half",
            ),
            Slip(
                w2 + change,
                "That is the new weight. The question asks for the change.",
                name="Confuses the change and the new value",
            ),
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
        praise="With no slope from the data, a weight decays towards 0.",
    )


def _spread(rng: Random) -> Numbers:
    digits = rng.choice([*range(1, 10), 15, 25])
    return {"sigma": digits * Fraction(10) ** rng.randint(-2, 0)}


@define("From a prior to a penalty", _spread, sigma=Fraction("0.2"))
def prior_strength(sigma: Fraction) -> Problem:
    return Problem(
        "Each penalised weight has an independent Gaussian prior, with mean 0 and standard deviation "
        f"σ = {plain(sigma)}. The MAP weights maximise ℓ − (γ/2) Σ w². What is γ?",
        [Numeric("γ", 1 / sigma**2)],
        slips=[
            Slip(
                1 / sigma,
                "The log of the prior has the variance in it. Square σ.",
                name="Confuses σ and σ²",
            ),
            Slip(
                sigma**2,
                "That is the variance. A narrow prior should give a strong penalty.",
                name="Turns the ratio upside down",
            ),
            Slip(
                1 / (2 * sigma**2),
                "That is γ/2, the number that multiplies the sum.",
                name="Misplaces the half",
            ),
        ],
        hints=[
            "The log of the prior is a constant minus w² / (2σ²).",
            "Make γ/2 equal to 1 / (2σ²).",
        ],
        solution=[
            f"The variance is {plain(sigma)} × {plain(sigma)} = {plain(sigma**2)}.",
            f"So γ = 1 / {plain(sigma**2)} = {both(1 / sigma**2)}.",
        ],
        praise="The more sure you are that the weights are small, the stronger the penalty.",
    )


def _strength(rng: Random) -> Numbers:
    return {"gamma": rng.choice([1, 2, 4, 5, 8, 16, 25]) * Fraction(10) ** rng.randint(-2, 1)}


@define("From γ to C", _strength, gamma=Fraction(10))
def inverse_strength(gamma: Fraction) -> Problem:
    return Problem(
        f"You want to maximise ℓ − (γ/2) Σ w², with γ = {plain(gamma)}. The scikit-learn library "
        "maximises C ℓ − (1/2) Σ w². Which C gives the same weights?",
        [Numeric("C", 1 / gamma)],
        slips=[
            Slip(
                gamma,
                "C multiplies the fit, not the penalty. A larger C is a weaker penalty.",
                name="Turns the ratio upside down",
            ),
            Slip(
                2 / gamma,
                "Both objectives have the half in them, so it does not enter C.",
                name="Misplaces the half",
            ),
        ],
        hints=[
            "Dividing an objective by a positive number does not change its best weights.",
            "Divide ℓ − (γ/2) Σ w² by γ. What now multiplies ℓ?",
        ],
        solution=[
            "Dividing ℓ − (γ/2) Σ w² by γ gives (1/γ) ℓ − (1/2) Σ w², with the same best weights.",
            f"So C = 1/γ = 1/{plain(gamma)} = {plain(1 / gamma)}.",
        ],
        praise="A strong penalty is a small C.",
    )


@define("Softmax by hand", lambda rng: {"scores": tuple(rng.sample(range(7), 3))}, scores=(3, 1, 0))
def by_hand(scores: tuple[int, ...]) -> Problem:
    right, powers = float(softmax(scores)[0]), [math.exp(g) for g in scores]
    shown, total = [fixed(power, 4) for power in powers], fixed(sum(powers), 4)
    return Problem(
        f"Classes 1, 2 and 3 have scores {listed(scores)}. What probability does softmax give class 1?",
        [Numeric("P(C₁ | x)", right, probability=True)],
        slips=[
            Slip(
                float(sigmoid(scores[0])),
                "That is the sigmoid of one score. Softmax uses the scores of all the classes.",
                name="Uses the sigmoid for many classes",
            ),
            Slip(
                Fraction(scores[0], sum(scores)),
                "That divides the scores themselves by their total. Raise e to each of them first.",
                name="Does not undo the log",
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
        "A softmax model with three classes and no penalty takes a step of gradient ascent on one "
        "case, which it already classifies correctly. Whose weights move?",
        [Choice("Weights that move", options, options[-1])],
        slips=[
            Slip(
                options[0],
                "For the other classes the one-hot label δ is 0. Is δ − p then 0 as well?",
                name="Thinks only some classes learn",
            ),
            Slip(
                options[1],
                "The update never asks which class won. It uses the probabilities.",
                name="Thinks only some classes learn",
            ),
            Slip(
                options[2],
                "Being right is not being certain. Can softmax give exactly 1?",
                name="Thinks only some classes learn",
            ),
        ],
        hints=[
            "A class's weights stay still only if its δ − p is 0.",
            "Every probability from softmax lies strictly between 0 and 1.",
        ],
        solution=[
            "The true class has δ − p = 1 − p, which is above 0, so its score for this case rises.",
            "Each other class has δ − p = −p, which is below 0, so its score falls.",
        ],
        praise="The true class's score rises, and every other score falls.",
    )


def _wrong_class(rng: Random) -> Numbers:
    return {"p": shares(rng, 3), "x": rng.randint(2, 5), "eta": tenths(rng, 1, 2)}


@define(
    "A step for a wrong class",
    _wrong_class,
    p=(Fraction("0.5"), Fraction("0.3"), Fraction("0.2")),
    x=2,
    eta=Fraction("0.1"),
)
def rival_step(p: tuple[Fraction, ...], x: int, eta: Fraction) -> Problem:
    change = -eta * x * p[1]
    return Problem(
        f"A case of class 1 has x₁ = {x}. A softmax model gives classes 1, 2 and 3 the probabilities "
        f"{listed(map(plain, p))}. Take one step of gradient ascent on this case, with "
        f"η = {plain(eta)} and no penalty. By how much does class 2's "
        "weight on x₁ change? Include the sign.",
        [Numeric("Change in w₂₁", change)],
        slips=[
            Slip(
                eta * x * (1 - p[1]),
                "That takes δ = 1, but class 2 is not the true class.",
                name="Uses the wrong residual",
            ),
            Slip(
                -change,
                "That is p − δ, which would raise the score of a wrong class.",
                name="Steps the wrong way",
            ),
            Slip(
                change / x,
                "That is the change in the intercept. This weight multiplies x₁.",
                name="Leaves out the feature",
            ),
            Slip(0, "δ is 0 for class 2, but δ − p is not.", name="Uses the wrong residual"),
        ],
        hints=["The change is η x₁ (δ − p).", "Use class 2's own δ and its own probability."],
        solution=[
            f"The case is not of class 2, so δ − p = 0 − {plain(p[1])} = {plain(-p[1])}.",
            f"The change is {plain(eta)} × {x} × ({plain(-p[1])}) = {plain(change)}.",
        ],
        praise="The more probability a wrong class was given, the more its score falls.",
    )


@define("A softmax that cannot overflow")
def code() -> CodeProblem:
    too_large = (
        "The exponentials are too large or too small for a computer. Shift the scores first."
    )
    return CodeProblem(
        "Finish `safe_softmax(scores)`. It takes a list of scores and returns their probabilities, as a "
        "list or an array. It must work for scores such as 1000 and −1000.",
        cases=[([3, 1, 0],), ([2, 2, 2, 2],), ([1000, 999],), ([-1000, -1001],), ([900, 1, -900],)],
        right=softmax,
        slips=[
            Slip(lambda g: np.exp(g) / np.exp(g).sum(), too_large, name="Lets the powers overflow"),
            Slip(
                lambda g: [math.exp(x) / sum(map(math.exp, g)) for x in g],
                too_large,
                name="Lets the powers overflow",
            ),
            Slip(
                lambda g: np.divide(g, sum(g)),
                "Raise e to each score before you divide.",
                name="Does not undo the log",
            ),
            Slip(
                lambda g: np.exp(np.subtract(g, max(g))),
                "Now divide by the total.",
                name="Does not normalise",
            ),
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
