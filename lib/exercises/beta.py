"""Notebook 17: the Beta coin."""

from fractions import Fraction
from random import Random

from lib.beta import Beta
from lib.exercises._draw import hundredths, tenths
from lib.marking import ANY, Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, divided, plain

UNIFORM = Beta(1, 1)


def _tosses(rng: Random) -> Numbers:
    return {"heads": rng.randint(2, 12), "tails": rng.randint(2, 9)}


def _prior_and_tosses(rng: Random) -> Numbers:
    return {"a": rng.randint(2, 20), "b": rng.randint(2, 20), **_tosses(rng)}


@define(
    "Height and area",
    lambda rng: {"width": hundredths(rng, 2, 4, 5, 10), "height": tenths(rng, 12, 48)},
    width=Fraction("0.05"),
    height=Fraction("2.4"),
)
def area(width: Fraction, height: Fraction) -> Problem:
    return Problem(
        f"A density for p has height {plain(height)} all across a range of width {plain(width)}. "
        "What is the probability that p lies in that range?",
        [Numeric("Probability", width * height, probability=True)],
        slips=[
            Slip(
                height,
                "That is the height. A density is not a probability, and may exceed 1.",
                name="Takes a density as a probability",
            ),
            Slip(
                height / width,
                "That divides by the width. The height was already divided by it.",
                name="Takes a density as a probability",
            ),
            Slip(
                width,
                "That is the width alone. It is the probability only if the height is 1.",
                name="Ignores the density's height",
            ),
        ],
        hints=["Under a density, probability is area.", "This area is a rectangle."],
        solution=[
            "Probability is area, and the area of a rectangle is its width times its height.",
            f"{plain(width)} × {plain(height)} = {plain(width * height)}.",
        ],
        praise="Probability is area: width times height.",
    )


@define("Update the prior", _prior_and_tosses, a=1, b=1, heads=7, tails=3)
def update(a: int, b: int, heads: int, tails: int) -> Problem:
    right = Beta(a, b).after(heads, tails)
    slips = [
        Slip(
            (heads, tails),
            "Those are the tosses alone. The prior counts too.",
            name="Ignores the prior",
        ),
        Slip(
            (right.b, right.a),
            "Those are swapped: a goes with heads, and b with tails.",
            name="Swaps heads and tails",
        ),
        Slip(
            (ANY, right.b + heads),
            "That adds all the tosses to b. Add only the tails.",
            name="Adds all the tosses to b",
        ),
    ]
    if (a, b) != (1, 1):
        message = "Those are the exponents in the density. The parameters are each 1 more."
        slips.append(Slip((right.a - 1, right.b - 1), message, name="Gives the exponents"))
    return Problem(
        f"Your prior is Beta({a}, {b}). You toss the coin {heads + tails} times, and see {heads} "
        "heads. The posterior is also a Beta distribution. What are its parameters?",
        [Numeric("Posterior a", right.a), Numeric("Posterior b", right.b)],
        slips=slips,
        hints=["How many tails were there?", "Add the heads to a, and the tails to b."],
        solution=[
            f"The number of tails is {heads + tails} − {heads} = {tails}.",
            f"Add the heads to a: {a} + {heads} = {right.a}.",
            f"Add the tails to b: {b} + {tails} = {right.b}.",
        ],
        praise="Heads are added to a, and tails to b.",
    )


@define("The next toss", _tosses, heads=6, tails=2)
def next_toss(heads: int, tails: int) -> Problem:
    belief, n = UNIFORM.after(heads, tails), heads + tails
    return Problem(
        f"You start from the uniform prior, and see {heads} heads and {tails} tails. What is the "
        f"probability that the next toss is heads?",
        [Numeric("P(heads next)", belief.mean, probability=True, decimals=3)],
        slips=[
            Slip(
                belief.mode,
                "That is the mode, which uses only one value of p. Let them all vote.",
                name="Gives the mode",
            ),
            Slip(
                Fraction(heads + 1, n + 1),
                "That adds the imagined head, but not the imagined tail.",
                name="Smooths one value only",
            ),
            Slip(
                1 - belief.mean,
                "That is the probability of tails.",
                name="Gives the opposite event",
            ),
        ],
        hints=[
            "The uniform prior is Beta(1, 1). Find the posterior first.",
            "The probability of heads is the posterior mean.",
        ],
        solution=[
            f"The posterior is Beta(1 + {heads}, 1 + {tails}), which is {belief}.",
            f"P(heads next) is its mean: {divided(heads + 1, n + 2)}.",
        ],
        praise="It is the posterior mean, and also the add-one estimate.",
    )


@define("A stronger prior", _prior_and_tosses, a=10, b=10, heads=7, tails=3)
def strong_prior(a: int, b: int, heads: int, tails: int) -> Problem:
    prior, n = Beta(a, b), heads + tails
    belief, share = prior.after(heads, tails), Fraction(heads, n)
    return Problem(
        f"Your prior is Beta({a}, {b}), and you see {heads} heads and {tails} tails. What is the "
        f"posterior mean?",
        [Numeric("Posterior mean", belief.mean, probability=True, decimals=3)],
        slips=[
            Slip(
                (prior.mean + share) / 2,
                "That gives the prior mean and the data equal weight. Count the tosses in each.",
                name="Gives prior and data equal weight",
            ),
            Slip(
                belief.mode,
                "That is the posterior mode. For the mean, subtract nothing.",
                name="Gives the mode",
            ),
            Slip(
                share,
                "That is the share of heads, which ignores the prior.",
                name="Ignores the prior",
            ),
            Slip(
                prior.mean,
                "That is the prior mean, which ignores the tosses.",
                name="Ignores the data",
            ),
        ],
        hints=[
            "Find the posterior's two parameters first.",
            "The mean of Beta(a, b) is a/(a + b).",
        ],
        solution=[
            f"The posterior is Beta({a} + {heads}, {b} + {tails}), which is {belief}.",
            f"Its mean is {divided(a + heads, a + b + n)}.",
        ],
        praise=f"The prior counts as {a + b} tosses, and the data as {n}.",
    )


@define(
    "The m-estimate",
    lambda rng: {
        "usual": tenths(rng, 1, 4),
        "m": rng.choice([10, 20, 30]),
        "k": rng.randint(2, 4),
        "n": rng.randint(5, 9),
    },
    usual=Fraction("0.1"),
    m=20,
    k=2,
    n=5,
)
def m_estimate(usual: Fraction, m: int, k: int, n: int) -> Problem:
    prior = Beta(m * usual, m * (1 - usual))
    right = prior.after(k, n - k).mean
    return Problem(
        f"In a shop, a share p₀ = {plain(usual)} of all items sold are returned. A new item has been "
        f"sold {n} times, and returned {k} times. With m = {m}, what is the m-estimate of its chance "
        f"of being returned?",
        [Numeric("m-estimate", right, probability=True, decimals=3)],
        slips=[
            Slip(
                Fraction(k, n),
                "That is the maximum likelihood estimate, which ignores the prior.",
                name="Ignores the prior",
            ),
            Slip(
                (k + usual) / (n + m),
                "That adds p₀ to the returns. Add m times p₀.",
                name="Miscounts the imagined cases",
            ),
            Slip(
                (k + m * usual) / n,
                "The imagined sales must be added to the denominator too.",
                name="Smooths only the numerator",
            ),
            Slip(
                Fraction(k + 1, n + 2),
                "That is add-one smoothing, which has m = 2 and p₀ = 1/2.",
                name="Assumes a uniform prior",
            ),
        ],
        hints=[
            f"Imagine {m} earlier sales. How many of those were returned?",
            "Divide all the returns, real and imagined, by all the sales.",
        ],
        solution=[
            f"The number of imagined returns is {m} × {plain(usual)} = {plain(prior.a)}.",
            f"The m-estimate is ({k} + {plain(prior.a)})/({n} + {m}) = {both(right)}.",
        ],
        praise=f"It is the posterior mean from the prior {prior}.",
    )


@define("The next toss in code")
def code() -> CodeProblem:
    return CodeProblem(
        "Finish `next_heads(a, b, heads, tails)`: the probability that the next toss is heads, from "
        "the prior Beta(`a`, `b`) and the tosses seen.",
        cases=[(2, 2, 3, 1), (1, 1, 3, 0), (2, 8, 0, 0), (0.5, 0.5, 1, 4), (30, 10, 5, 15)],
        right=lambda a, b, heads, tails: Beta(a, b).after(heads, tails).mean,
        slips=[
            Slip(
                lambda a, b, h, t: (a + h - 1) / (a + b + h + t - 2),
                "That is the mode, not the mean.",
                name="Gives the mode",
            ),
            Slip(
                lambda a, b, h, t: (h + 1) / (h + t + 2),
                "That always uses the uniform prior.",
                name="Assumes a uniform prior",
            ),
            Slip(
                lambda a, b, h, t: a / (a + b),
                "That is the prior mean. Add the tosses first.",
                name="Ignores the data",
            ),
            Slip(
                lambda a, b, h, t: (a + h) / (b + t),
                "That is the odds. Divide by all the tosses.",
                name="Confuses odds and probability",
            ),
        ],
        hints=[
            "The posterior's parameters are `a + heads` and `b + tails`.",
            "Divide the first by the sum of both. Put brackets around the top and around the bottom.",
        ],
        solution="""
            def next_heads(a, b, heads, tails):
                return (a + heads) / (a + b + heads + tails)
        """,
    )


@define(
    "An area by hand",
    lambda rng: {"threshold": hundredths(rng, *range(10, 96, 5), *range(12, 96, 4))},
    threshold=Fraction("0.8"),
)
def above(threshold: Fraction) -> Problem:
    belief, at = UNIFORM.after(heads=1), plain(threshold)
    left, height = belief.below(threshold), belief.density(threshold)
    return Problem(
        f"Your posterior is Beta(2, 1), with density f(p) = 2p. What is the probability that p is "
        f"above {at}?",
        [Numeric(f"P(p > {at})", belief.above(threshold), probability=True)],
        slips=[
            Slip(
                left,
                "That is the area to the left. You need the area to the right.",
                name="Gives the opposite event",
            ),
            Slip(
                height,
                "That is the height of the density. Probability is area.",
                name="Takes a density as a probability",
            ),
            Slip(
                1 - threshold,
                "That is the answer under the uniform prior, before the toss.",
                name="Ignores the data",
            ),
        ],
        hints=[
            f"Draw the line 2p. The area to the left of {at} is a triangle.",
            "The whole area is 1, so subtract the triangle from 1.",
        ],
        solution=[
            f"The triangle on the left has width {at}, and its height is 2 × {at} = {plain(height)}.",
            f"Its area is {at} × {plain(height)}/2 = {plain(left)}.",
            f"The area on the right is 1 − {plain(left)} = {plain(1 - left)}.",
        ],
        praise="It is 1 minus the triangle on the left.",
    )


@define("What the interval says")
def interval() -> Problem:
    right = "p is in this range with probability 0.95"
    shares = "95% of runs of ten tosses have a share of heads in this range"
    outside = "p cannot be outside this range"
    even = "all values of p in this range are equally probable"
    return Problem(
        "After ten tosses, your 95% credible interval is 0.39 to 0.89. Given your prior and these "
        "tosses, what does that say?",
        [Choice("It says that", (shares, outside, right, even), right)],
        slips=[
            Slip(
                shares,
                "That is about future tosses. They vary by chance, even if p is known.",
                name="Misreads a credible interval",
            ),
            Slip(
                outside,
                "Some of the posterior's area lies outside the interval.",
                name="Misreads a credible interval",
            ),
            Slip(
                even,
                "The density is not flat inside the interval. Some values are nearer to its peak.",
                name="Misreads a credible interval",
            ),
        ],
        hints=[
            "What is on the horizontal axis of the posterior?",
            "What does an area under it mean?",
        ],
        solution=[
            "The posterior is a density for p, and 0.95 of its area lies over the interval.",
            "Area is probability, so p is in the interval with probability 0.95.",
        ],
        praise="It is a statement about p, and it depends on the prior and the data.",
    )


@define(
    "Which quantile?",
    lambda rng: {"too_low": rng.randint(1, 9), "too_high": rng.randint(2, 12)},
    too_low=2,
    too_high=8,
)
def quantile(too_low: int, too_high: int) -> Problem:
    right = Fraction(too_low, too_low + too_high)
    return Problem(
        f"An estimate that is too low costs {too_low} times its distance from p. One that is too "
        f"high costs {too_high} times its distance. What share of the posterior's area lies to the "
        "left of the best estimate?",
        [Numeric("Area to the left", right, probability=True)],
        slips=[
            Slip(
                1 - right,
                "The costs are swapped. Move away from the more expensive error.",
                name="Swaps the costs",
            ),
            Slip(
                Fraction(too_low, too_high),
                "That is the ratio of the costs. Divide by their sum.",
                name="Confuses odds and probability",
            ),
            Slip(
                Fraction(1, 2),
                "That is the median, which is best only if the costs are equal.",
                name="Ignores the costs",
            ),
        ],
        hints=[
            "Call the area F. Your estimate is too high with probability F, and too low with 1 − F.",
            f"At the best estimate, a small move gains as much as it loses: {too_high}F = {too_low}(1 − F).",
        ],
        solution=[
            f"With area F to the left, the two sides balance when {too_high}F = {too_low}(1 − F).",
            f"Add {too_low}F to both sides: {too_low + too_high}F = {too_low}.",
            f"So F = {divided(too_low, too_low + too_high)}.",
        ],
        praise="The best estimate makes the more expensive error less probable.",
    )
