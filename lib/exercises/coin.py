"""Notebook 02: the coin."""

from fractions import Fraction
from math import comb
from random import Random

from lib import probability
from lib.exercises._draw import hundredths, tenths
from lib.marking import Between, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import counted, divided, plain
from lib.probability import bernoulli_pmf, binomial_pmf

P = Fraction("0.7")
FAIR = Fraction(1, 2)


@define("One toss", lambda rng: {"p": hundredths(rng, *range(5, 100, 5))}, p=P)
def bernoulli(p: Fraction) -> Problem:
    right = bernoulli_pmf(0, p)
    return Problem(
        f"A coin has p = {plain(p)}. Put x = 0 into pˣ (1 − p)¹⁻ˣ. What is P(X = 0)?",
        [Numeric("P(X = 0)", right, probability=True)],
        slips=[
            Slip(p, "That is P(X = 1), the chance of heads. X = 0 is tails."),
            Slip(0, "That takes p⁰ to be 0. Anything to the power 0 is 1."),
        ],
        hints=["With x = 0, the two exponents are 0 and 1.", "A factor with exponent 0 drops out."],
        solution=[
            f"P(X = 0) = {plain(p)}⁰ × (1 − {plain(p)})¹.",
            f"That is 1 × {plain(right)} = {plain(right)}.",
        ],
        praise="The exponent 0 switches the factor p off, which leaves 1 − p.",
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
        f"You see {heads} heads and {tails} tails. Which value of p makes those tosses likeliest?",
        [Numeric("Estimate of p", right, probability=True)],
        slips=[
            Slip(
                Fraction(heads, tails),
                "That is the odds, heads against tails. Divide by all tosses.",
            ),
            Slip(Fraction(1, 2), "That assumes a fair coin, and ignores what you saw."),
            Slip(1 - right, "That is the share of tails, and p is the chance of heads."),
        ],
        hints=["The likelihood peaks at the share of heads.", "How many tosses were there in all?"],
        solution=[
            f"There were n = {heads} + {tails} = {n} tosses, with k = {heads} heads.",
            f"The peak is at k/n = {divided(heads, n)}.",
        ],
        praise="The likelihood peaks at heads over tosses.",
    )


@define(
    "The best you can do",
    lambda rng: {"p": hundredths(rng, *range(5, 50, 5), *range(55, 100, 5))},
    p=P,
)
def accuracy(p: Fraction) -> Problem:
    right, matching = max(p, 1 - p), p**2 + (1 - p) ** 2
    side = "heads" if p > 1 - p else "tails"
    return Problem(
        f"You know that a coin has p = {plain(p)}, and must call each toss in advance. In the long "
        "run, what is the largest share of tosses that you can call correctly?",
        [Numeric("Best share correct", right, probability=True)],
        slips=[
            Slip(
                matching,
                "That comes from calling heads as often as heads comes up. Mixing costs you.",
            ),
            Slip(1 - right, "That is how often the best caller is wrong."),
        ],
        hints=[
            "Look at one toss. How often is each of the two calls right?",
            "Every toss is the same problem, so it has the same best call.",
        ],
        solution=[
            f"Calling heads is right with probability {plain(p)}, and tails with {plain(1 - p)}.",
            f"So call {side} every time, and be right {plain(right)} of the time.",
            f"Calling heads at random with probability {plain(p)} is right only "
            f"{plain(p)}² + {plain(1 - p)}² = {plain(matching)} of the time.",
        ],
        praise=f"Call {side} every time.",
    )


@define(
    "Is tails due?",
    lambda rng: {"run": rng.randint(3, 7), "p": hundredths(rng, 30, 40, 45, 55, 60, 65, 70, 75)},
    run=5,
)
def gambler(run: int, p: Fraction = FAIR) -> Problem:
    known = "to be fair" if p == FAIR else f"to have p = {plain(p)}"
    slips = [
        Slip(p ** (run + 1), f"That is the chance of {run + 1} heads before any is tossed."),
        Slip(p**run, f"That is the chance of the first {run} heads, which have already happened."),
        Slip(1 - p**run, f"That is the chance of a tail somewhere in {run} tosses."),
        Slip(Between(0, p), "That is the gambler's fallacy: a coin owes you no tails."),
        Slip(Between(p, 1), f"That learns p from the tosses, but you know this coin {known}."),
    ]
    if p != FAIR:
        slips += [
            Slip(FAIR, "That is for a fair coin, and this one is not fair."),
            Slip(1 - p, "That is the chance of tails."),
        ]
    return Problem(
        f"A coin that you know {known} lands heads {run} times running. What is the probability "
        "that the next toss is heads?",
        [Numeric("P(heads next)", p, probability=True)],
        slips=slips,
        hints=["Is p unknown here?", "Tosses are independent: the coin keeps no record."],
        solution=[
            "The coin is known to be fair, so there is nothing to estimate: p = 1/2."
            if p == FAIR
            else f"You know that p = {plain(p)}, so there is nothing to estimate.",
            "Tosses are independent, so the earlier ones do not change the next.",
        ],
        praise="Past tosses can teach you about p, but they cannot change it.",
    )


def _tosses(rng: Random) -> Numbers:
    n = rng.randint(3, 4)
    return {"n": n, "k": rng.randint(1, n - 1), "p": tenths(rng)}


@define("Count the orders", _tosses, k=2, n=3, p=P)
def binomial(k: int, n: int, p: Fraction) -> Problem:
    one_order, right = p**k * (1 - p) ** (n - k), binomial_pmf(k, n, p)
    factors = " × ".join([plain(p)] * k + [plain(1 - p)] * (n - k))
    slips = [
        Slip(one_order, "That is one order of the tosses. How many orders are there?"),
        Slip(p**k, "That covers the heads alone. The other tosses must land tails."),
    ]
    if (swapped := binomial_pmf(n - k, n, p)) not in (right, one_order, p**k):
        slips.append(Slip(swapped, "Heads and tails are swapped. Each head has probability p."))
    return Problem(
        f"A coin with p = {plain(p)} is tossed {n} times. What is the probability of exactly "
        f"{counted(k, 'head')}?",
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


@define("The binomial in code")
def code() -> CodeProblem:
    return CodeProblem(
        "Finish `chance_of_heads(k, n, p)`: the probability of exactly `k` heads in `n` tosses.",
        cases=[(2, 3, 0.7), (5, 10, 0.5), (0, 4, 0.2), (4, 4, 1.0), (1, 6, 0.25)],
        right=binomial_pmf,
        slips=[
            Slip(lambda k, n, p: p**k * (1 - p) ** (n - k), "That counts only one order."),
            Slip(lambda k, n, p: comb(n, k) * p**k, "The factor for the tails is missing."),
            Slip(lambda k, n, p: binomial_pmf(n - k, n, p), "Heads and tails are swapped."),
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
