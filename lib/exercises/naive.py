"""Notebook 08: naive Bayes."""

import math
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import TypeAlias

from lib.datasets.emails import CONTAINING, SIZES
from lib.marking import Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, divided, plain
from lib.probability import bernoulli_pmf, estimate, joint, posterior
from lib.support.checks import Number

Pair: TypeAlias = tuple[int, ...]  # a count of spam, and a count of ham
ByClass: TypeAlias = dict[str, Number]

TEN = {
    "sizes": tuple(SIZES.values()),
    **{word: tuple(CONTAINING[word].values()) for word in ("free", "meeting")},
}


def _inbox(rng: Random) -> Numbers:
    sizes = rng.choice([(4, 6), (6, 4), (5, 10), (4, 8), (3, 6), (5, 15)])
    counts = {word: tuple(rng.randint(1, n - 1) for n in sizes) for word in ("free", "meeting")}
    return {"sizes": sizes, **counts}


def _story(sizes: Pair, free: Pair, meeting: Pair) -> str:
    return (
        f"There are {sizes[0]} spam and {sizes[1]} ham emails. “free” is in {free[0]} of the spam "
        f"and {free[1]} of the ham; “meeting” is in {meeting[0]} of the spam and {meeting[1]} of "
        "the ham. Use naive Bayes on these two words, with the plain shares as probabilities."
    )


def _model(sizes: Pair, *agreeing: Pair) -> tuple[ByClass, ByClass]:
    """The prior and the likelihood, from how many emails agree with the new one on each word."""
    return (
        {c: Fraction(sizes[i], sum(sizes)) for i, c in enumerate(SIZES)},
        {c: math.prod(estimate(k[i], sizes[i]) for k in agreeing) for i, c in enumerate(SIZES)},
    )


def _working(sizes: Pair, *agreeing: Pair) -> list[str]:
    model = _model(sizes, *agreeing)
    score = joint(*model)
    total = sum(score.values())
    products = [
        " × ".join([f"{n}/{sum(sizes)}", *(f"{k[i]}/{n}" for k in agreeing)])
        for i, n in enumerate(sizes)
    ]
    return [
        *(f"Score of {c}: {p} = {plain(score[c])}." for c, p in zip(SIZES, products, strict=True)),
        f"Their sum is {plain(score['spam'])} + {plain(score['ham'])} = {plain(total)}.",
        f"P(spam | x) = {plain(score['spam'])} ÷ {plain(total)} = {both(posterior(*model)['spam'])}.",
    ]


@define("Both words", _inbox, **TEN)
def both_words(sizes: Pair, free: Pair, meeting: Pair) -> Problem:
    prior, likelihood = _model(sizes, free, meeting)
    return Problem(
        f"{_story(sizes, free, meeting)} A new email has both words. How probable is spam?",
        [Numeric("P(spam | x)", posterior(prior, likelihood)["spam"], probability=True)],
        slips=[
            Slip(
                joint(prior, likelihood)["spam"],
                "That is the score of spam. It still has to be divided by the sum of both scores.",
            ),
            Slip(
                likelihood["spam"] / sum(likelihood.values()),
                "That leaves out the priors, and the two classes are not equally common.",
            ),
        ],
        hints=[
            "A class's score is its prior times one likelihood for each word.",
            "Find the score of spam and the score of ham. What share of their sum is spam's?",
        ],
        solution=_working(sizes, free, meeting),
        praise="Each word was counted on its own, and the likelihoods multiplied.",
    )


@define("A word that is not there", _inbox, **TEN)
def absent_word(sizes: Pair, free: Pair, meeting: Pair) -> Problem:
    without = tuple(n - k for n, k in zip(sizes, meeting, strict=True))
    model = _model(sizes, free, without)
    return Problem(
        f"{_story(sizes, free, meeting)} A new email has “free” and does not have “meeting”. How "
        "probable is spam?",
        [Numeric("P(spam | x)", posterior(*model)["spam"], probability=True)],
        slips=[
            Slip(
                posterior(*_model(sizes, free))["spam"],
                "That uses “free” alone. The absence of “meeting” is an observation too.",
            ),
            Slip(
                joint(*model)["spam"],
                "That is the score of spam. It still has to be divided by the sum of both scores.",
            ),
        ],
        hints=[
            "In each class, what share of the emails lack “meeting”?",
            "Multiply the prior, the share with “free” and the share without “meeting”. Then "
            "divide spam's score by the sum of the two.",
        ],
        solution=[
            f"“meeting” is absent from {sizes[0]} − {meeting[0]} = {without[0]} of the spam and "
            f"{sizes[1]} − {meeting[1]} = {without[1]} of the ham.",
            *_working(sizes, free, without),
        ],
        praise="An absent word has a likelihood of its own.",
    )


def _count(rng: Random) -> Numbers:
    n = rng.randint(3, 12)
    return {"k": rng.randint(1, n - 1), "n": n}


@define("Add one", _count, k=CONTAINING["free"]["spam"], n=SIZES["spam"])
def add_one(k: int, n: int) -> Problem:
    return Problem(
        f"“free” is in {k} of {n} spam emails. What is the add-one estimate of P(free | spam)?",
        [Numeric("P(free | spam)", estimate(k, n, 1), probability=True)],
        slips=[
            Slip(
                Fraction(k + 1, n + 1),
                "That imagines an email with the word, and forgets the one without it.",
            ),
            Slip(Fraction(k + 1, n), "The imagined emails belong in the total as well."),
            Slip(estimate(k, n), "That is the plain share, with no smoothing."),
        ],
        hints=[
            "Imagine one more spam email for each outcome: with the word, and without it.",
            "How many spam emails have the word now, and how many are there in all?",
        ],
        solution=[
            f"With the word: {k} + 1 = {k + 1}. Without it: {n - k} + 1 = {n - k + 1}.",
            f"In all: {k + 1} + {n - k + 1} = {n + 2}.",
            f"P(free | spam) = {divided(k + 1, n + 2)}.",
        ],
        praise="With the word and without it, the two estimates still sum to 1.",
    )


@define("How many numbers?", lambda rng: {"d": rng.randint(3, 24)}, d=10)
def parameters(d: int) -> Problem:
    full = 2 ** (d + 1) - 1  # or one fewer, without the prior
    return Problem(
        f"There are two classes and {d} yes/no features. How many free parameters has naive Bayes, "
        "counting the prior?",
        [Numeric("Free parameters", 2 * d + 1)],
        slips=[
            Slip(d + 1, "That covers one class. A feature has a different chance in the other."),
            Slip(full, "That is the full table, with an entry for every pattern."),
            Slip(2 * d, "Those are the likelihoods. The prior must be learnt too."),
            Slip(2 * d + 2, "The two priors sum to 1. How many of them are free?"),
            Slip(4 * d + 2, "Of two probabilities that sum to 1, only one is free."),
        ],
        hints=[
            "Within one class, a yes/no feature is a coin. How many numbers describe a coin?",
            "Count the coins in both classes. Then count what the two priors need.",
        ],
        solution=[
            "Each feature needs one number in each class: the chance of a yes.",
            f"That makes 2 × {d} = {2 * d}.",
            f"The two priors sum to 1, so they need one more: {2 * d} + 1 = {2 * d + 1}.",
        ],
        praise="Each new feature adds two numbers, where it doubled the full table.",
    )


@define("Correlated features")
def correlation() -> Problem:
    strong = "only if the correlation is strong"
    return Problem(
        "Over all your cases, with the classes mixed together, two features are correlated. Does "
        "that show that the naive Bayes assumption is false?",
        [Choice("Is it refuted?", ("yes", "no", strong), "no")],
        slips=[
            Slip("yes", "The assumption is not plain independence. What stands after the bar?"),
            Slip(strong, "Strength is not the point. Among which cases was it measured?"),
        ],
        hints=[
            "The assumption is that the features are independent given the class.",
            "Suppose that both features tend to be high in one class, and low in the other.",
        ],
        solution=[
            "The assumption is about the cases of one class at a time.",
            "If both features are high in one class and low in the other, the mixture is "
            "correlated, even when they are independent within each class.",
            "To test the assumption, split the cases by class first.",
        ],
        praise="A difference between the classes is enough to correlate them.",
    )


def _score(prior: float, chances: Sequence[float], x: Sequence[int]) -> float:
    return float(prior * math.prod(map(bernoulli_pmf, x, chances)))


def _log_score(prior: float, chances: Sequence[float], x: Sequence[int]) -> float:
    return math.log(prior) + sum(map(math.log, map(bernoulli_pmf, x, chances)))


@define("The log score in code")
def code() -> CodeProblem:
    return CodeProblem(
        "Finish `log_score(prior, chances, x)` for one class. `chances[j]` is the probability that "
        "word `j` is present in that class, and `x[j]` is 1 if it is present in the email, and 0 if "
        "not. Return the natural logarithm of the class's score. One test has 200 words.",
        cases=[
            (0.4, [0.75, 0.25], [1, 1]),
            (0.4, [0.75, 0.25], [0, 1]),
            (0.6, [0.25, 0.5, 0.125], [0, 0, 0]),
            (0.5, [0.01] * 200, [1] * 200),
        ],
        right=_log_score,
        slips=[
            Slip(
                lambda prior, chances, x: (
                    math.log(prior) + sum(math.log(p) for p, v in zip(chances, x, strict=True) if v)
                ),
                "An absent word has a term too: the logarithm of its chance of being absent.",
            ),
            Slip(lambda _, chances, x: _log_score(1, chances, x), "The prior is left out."),
            Slip(_score, "That is the score itself, and not its logarithm."),
            Slip(
                lambda prior, chances, x: math.log(_score(prior, chances, x)),
                "The product reached 0 before you took its logarithm. Add logarithms instead.",
            ),
        ],
        hints=[
            "Start from `log(prior)`, and add one term for each word.",
            "A word with chance `p` adds `log(p)` if it is present, and `log(1 - p)` if not.",
        ],
        solution="""
            def log_score(prior, chances, x):
                terms = [log(p if present else 1 - p) for p, present in zip(chances, x)]
                return log(prior) + sum(terms)
        """,
    )
