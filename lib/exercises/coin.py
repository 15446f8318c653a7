"""Notebook 02: the coin."""

from collections.abc import Iterable
from fractions import Fraction
from math import comb
from random import Random

from lib import probability
from lib.exercises._draw import hundredths, shares, tenths
from lib.marking import ANY, Between, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import counted, divided, listed, plain
from lib.probability import bernoulli_pmf, binomial_pmf
from lib.support.checks import Number

P = Fraction("0.7")
FAIR = Fraction(1, 2)


@define("One toss", lambda rng: {"p": hundredths(rng, *range(5, 96))}, p=P)
def bernoulli(p: Fraction) -> Problem:
    right = bernoulli_pmf(0, p)
    return Problem(
        f"A coin's chance of heads is p = {plain(p)}. Put x = 0 into pˣ (1 − p)¹⁻ˣ. What is P(X = 0)?",
        [Numeric("P(X = 0)", right, probability=True)],
        slips=[
            Slip(
                p,
                "That is P(X = 1), the chance of heads. X = 0 is tails.",
                name="Swaps heads and tails",
            ),
            Slip(
                0,
                "That takes p⁰ to be 0. Anything to the power 0 is 1.",
                name="Takes a power of 0 to be 0",
            ),
        ],
        hints=["With x = 0, the two exponents are 0 and 1.", "A factor with exponent 0 equals 1."],
        solution=[
            f"P(X = 0) = {plain(p)}⁰ × (1 − {plain(p)})¹.",
            f"That is 1 × {plain(right)} = {plain(right)}.",
        ],
        praise="The exponent 0 turns the factor p into 1, which leaves 1 − p.",
    )


@define(
    "Estimate the coin",
    lambda rng: {"heads": rng.randint(2, 15), "tails": rng.randint(2, 10)},
    heads=6,
    tails=3,
)
def estimate(heads: int, tails: int) -> Problem:
    n = heads + tails
    right = probability.estimate(heads, n)
    return Problem(
        f"You see {heads} heads and {tails} tails. What is the maximum likelihood estimate of p, "
        "the chance of heads?",
        [Numeric("Estimate of p", right, probability=True)],
        slips=[
            Slip(
                Fraction(heads, tails),
                "That divides the heads by the tails. Divide by all the tosses.",
                name="Confuses odds and probability",
            ),
            Slip(
                Fraction(1, 2),
                "That assumes a fair coin, and ignores what you saw.",
                name="Assumes a fair coin",
            ),
            Slip(
                1 - right,
                "That is the share of tails, and p is the chance of heads.",
                name="Swaps heads and tails",
            ),
        ],
        hints=["The likelihood peaks at the share of heads.", "How many tosses were there in all?"],
        solution=[
            f"There were n = {heads} + {tails} = {n} tosses, with k = {heads} heads.",
            f"The peak is at k/n = {divided(heads, n)}.",
        ],
        praise="The likelihood peaks at heads divided by tosses.",
    )


@define(
    "The best you can do",
    lambda rng: {"p": hundredths(rng, *range(5, 46), *range(55, 96))},
    p=P,
)
def accuracy(p: Fraction) -> Problem:
    right, matching = max(p, 1 - p), p**2 + (1 - p) ** 2
    side = "heads" if p > 1 - p else "tails"
    return Problem(
        f"You know that a coin's chance of heads is p = {plain(p)}, and must predict each toss. "
        "Over many tosses, what is the largest share that you can expect to predict correctly?",
        [Numeric("Best share correct", right, probability=True)],
        slips=[
            Slip(
                matching,
                "That comes from predicting heads as often as heads appears. You can do better.",
                name="Matches the probabilities",
            ),
            Slip(
                1 - right,
                "That is how often the best rule is wrong.",
                name="Confuses accuracy and error",
            ),
        ],
        hints=[
            "Look at one toss. How often is each of the two predictions right?",
            "Every toss is the same problem, so it has the same best prediction.",
        ],
        solution=[
            f"Predicting heads is right with probability {plain(p)}, and tails with {plain(1 - p)}.",
            f"So predict {side} every time, and be right {plain(right)} of the time.",
            f"Predicting heads at random with probability {plain(p)} is right only "
            f"{plain(p)}² + {plain(1 - p)}² = {plain(matching)} of the time.",
        ],
        praise=f"Predict {side} every time.",
    )


@define(
    "After many heads",
    lambda rng: {"run": rng.randint(3, 7), "p": hundredths(rng, *range(30, 46), *range(55, 76))},
    run=5,
)
def gambler(run: int, p: Fraction = FAIR) -> Problem:
    known = "to be fair" if p == FAIR else f"to have P(heads) = p = {plain(p)}"
    slips = [
        Slip(
            p ** (run + 1),
            f"That is the chance of {run + 1} heads before any is tossed.",
            name="Counts tosses that are over",
        ),
        Slip(
            p**run,
            f"That is the chance of the first {run} heads, which have already happened.",
            name="Counts tosses that are over",
        ),
        Slip(
            1 - p**run,
            f"That is the chance of a tail somewhere in {run} tosses.",
            name="Counts tosses that are over",
        ),
        Slip(
            Between(0, p),
            "That makes heads less probable because of the earlier heads, which is the gambler's "
            "fallacy. The coin has not changed.",
            name="Makes the gambler's fallacy",
        ),
        Slip(
            Between(p, 1),
            f"That learns p from the tosses, but you know this coin {known}.",
            name="Learns a p that is known",
        ),
    ]
    if p != FAIR:
        slips += [
            Slip(
                FAIR,
                "That is for a fair coin, and this one is not fair.",
                name="Assumes a fair coin",
            ),
            Slip(1 - p, "That is the chance of tails.", name="Swaps heads and tails"),
        ]
    return Problem(
        f"A coin that you know {known} lands heads {run} times in a row. What is the probability "
        "that the next toss is heads?",
        [Numeric("P(heads next)", p, probability=True)],
        slips=slips,
        hints=["Is p unknown here?", "Tosses are independent: the coin has no memory."],
        solution=[
            "The coin is known to be fair, so there is nothing to estimate: p = 1/2."
            if p == FAIR
            else f"You know that p = {plain(p)}, so there is nothing to estimate.",
            "Tosses are independent, so the earlier ones do not change the next.",
        ],
        praise="Past tosses can teach you about p, but they cannot change it.",
    )


def _tosses(rng: Random) -> Numbers:
    n = rng.randint(3, 5)
    return {"n": n, "k": rng.randint(1, n - 1), "p": tenths(rng)}


@define("Count the orders", _tosses, k=2, n=3, p=P)
def binomial(k: int, n: int, p: Fraction) -> Problem:
    one_order, right = p**k * (1 - p) ** (n - k), binomial_pmf(k, n, p)
    factors = " × ".join([plain(p)] * k + [plain(1 - p)] * (n - k))
    slips = [
        Slip(
            one_order,
            "That is one order of the tosses. How many orders are there?",
            name="Counts only one order",
        ),
        Slip(
            p**k,
            "That covers the heads alone. The other tosses must land tails.",
            name="Leaves out a factor",
        ),
    ]
    if (swapped := binomial_pmf(n - k, n, p)) not in (right, one_order, p**k):
        slips.append(
            Slip(
                swapped,
                "Heads and tails are swapped. Each head has probability p.",
                name="Swaps heads and tails",
            )
        )
    return Problem(
        f"A coin with P(heads) = p = {plain(p)} is tossed {n} times. What is the probability of "
        f"exactly {counted(k, 'head')}?",
        [Numeric(f"P({counted(k, 'head')})", right, probability=True)],
        slips=slips,
        hints=[
            f"Start with one order, such as {'H' * k}{'T' * (n - k)}.",
            "List the other orders. Each is just as likely, so multiply by their number.",
        ],
        solution=[
            f"One order has probability {factors} = {plain(one_order)}.",
            f"There are {n} choose {k} = {comb(n, k)} orders.",
            f"{comb(n, k)} × {plain(one_order)} = {plain(right)}.",
        ],
        praise=f"There are {comb(n, k)} orders, and all are equally likely.",
    )


def _prizes(rng: Random) -> Numbers:
    return {"values": tuple(sorted(rng.sample(range(11), 3))), "chances": shares(rng, 3)}


@define(
    "Expected value and variance",
    _prizes,
    values=(0, 2, 10),
    chances=(Fraction("0.4"), Fraction("0.5"), Fraction("0.1")),
)
def moments(values: tuple[int, ...], chances: tuple[Fraction, ...]) -> Problem:
    pairs = list(zip(values, chances, strict=True))
    mean = sum(x * p for x, p in pairs)
    squares = [((x - mean) ** 2, p) for x, p in pairs]
    variance = sum(square * p for square, p in squares)

    def terms(rows: Iterable[tuple[Number, Number]]) -> str:
        return " + ".join(f"{plain(x)} × {plain(p)}" for x, p in rows)

    return Problem(
        f"A game pays you X. The values of X are {listed(values)}, with probabilities "
        f"{listed(map(plain, chances))}. What are the expected value and the variance of X?",
        [Numeric("Expected value", mean), Numeric("Variance", variance)],
        slips=[
            Slip(
                (Fraction(sum(values), len(values)), ANY),
                "That is the simple average of the values. Multiply each by its probability.",
                name="Does not weight by probability",
            ),
            Slip(
                (mean, variance + mean**2),
                "That squares the values. Square their distances from the expected value.",
                name="Does not subtract the mean",
            ),
            Slip(
                (mean, float(variance) ** 0.5),
                "That is the standard deviation. The variance is its square.",
                name="Confuses σ and σ²",
            ),
        ],
        hints=[
            "For the expected value, multiply each value by its probability, and add.",
            "For the variance, subtract the expected value from each value, and square. Then "
            "multiply by the probabilities, and add.",
        ],
        solution=[
            f"The expected value is {terms(pairs)} = {plain(mean)}.",
            f"The squared distances from it are {listed(plain(x) for x, _ in squares)}.",
            f"The variance is {terms(squares)} = {plain(variance)}.",
        ],
        praise="Both are averages in which each value counts by its probability.",
    )


@define("The binomial in code")
def code() -> CodeProblem:
    return CodeProblem(
        "Finish `chance_of_heads(k, n, p)`: the probability of exactly `k` heads in `n` tosses.",
        cases=[(2, 3, 0.7), (5, 10, 0.5), (0, 4, 0.2), (4, 4, 1.0), (1, 6, 0.25)],
        right=binomial_pmf,
        slips=[
            Slip(
                lambda k, n, p: p**k * (1 - p) ** (n - k),
                "That counts only one order.",
                name="Counts only one order",
            ),
            Slip(
                lambda k, n, p: comb(n, k) * p**k,
                "The factor for the tails is missing.",
                name="Leaves out a factor",
            ),
            Slip(
                lambda k, n, p: binomial_pmf(n - k, n, p),
                "Heads and tails are swapped.",
                name="Swaps heads and tails",
            ),
        ],
        hints=[
            "`comb(n, k)` is the number of orders.",
            "A power is written `p**k`. In Python, `^` means something else.",
        ],
        solution="""
            def chance_of_heads(k, n, p):
                return comb(n, k) * p**k * (1 - p) ** (n - k)
        """,
    )
