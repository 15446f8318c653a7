"""Notebook 04: MAP and ML."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random

from lib.datasets.rooms import GLASSES_RATES, OUTFIT_SHARES
from lib.exercises._draw import shares, tenths
from lib.hypotheses import (
    likelihoods,
    log_likelihoods,
    map_hypotheses,
    ml_hypotheses,
    posterior_after,
    vote,
)
from lib.marking import ANY, Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, fixed, listed, plain, ratio
from lib.probability import evidence, joint
from lib.support.checks import Number

BAG = {"share": Fraction("0.1"), "bias": Fraction("0.9"), "tosses": "HHH"}
Table = dict[str, Number]


def _coins(p_heads: Mapping[str, Number]) -> dict[str, Table]:
    return {h: {"H": p, "T": 1 - p} for h, p in p_heads.items()}


def _bag(share: Fraction, bias: Fraction) -> tuple[Table, dict[str, Table]]:
    return {"fair": 1 - share, "trick": share}, _coins({"fair": Fraction(1, 2), "trick": bias})


def _another_bag(rng: Random) -> Numbers:
    while True:
        share, bias = tenths(rng), tenths(rng, 6, 9)
        tosses = rng.choice(["HH", "HT", "HHH", "HHT", "HTH", "HTT", "HHHH", "HHTH", "THHT"])
        if len(map_hypotheses(*_bag(share, bias), tosses)) == 1:
            return {"share": share, "bias": bias, "tosses": tosses}


def _story(share: Fraction, bias: Fraction, tosses: str) -> str:
    return (
        f"In a bag, {plain(100 * share)}% of the coins are trick coins, with P(heads) = "
        f"{plain(bias)}. The rest are fair. You take one at random and toss {tosses}."
    )


def _products(prior: Table, coins: dict[str, Table], tosses: str) -> list[str]:
    likelihood = likelihoods(coins, tosses)
    return [
        f"{h.capitalize()}: the likelihood is {' × '.join(plain(coins[h][x]) for x in tosses)} = "
        f"{plain(likelihood[h])}. Times the prior, {plain(prior[h])}, that is {plain(product)}."
        for h, product in joint(prior, likelihood).items()
    ]


def _posterior_steps(prior: Table, coins: dict[str, Table], tosses: str) -> list[str]:
    likelihood = likelihoods(coins, tosses)
    product, total = joint(prior, likelihood), plain(evidence(prior, likelihood))
    return [
        *_products(prior, coins, tosses),
        f"P(D) = {' + '.join(map(plain, product.values()))} = {total}.",
        f"P(trick | D) = {plain(product['trick'])} / {total} = "
        f"{both(posterior_after(prior, coins, tosses)['trick'])}.",
    ]


@define("Is it the trick coin?", _another_bag, **BAG)
def posterior(share: Fraction, bias: Fraction, tosses: str) -> Problem:
    prior, coins = _bag(share, bias)
    likelihood, belief = likelihoods(coins, tosses), posterior_after(prior, coins, tosses)
    return Problem(
        f"{_story(share, bias, tosses)} What is the probability that you hold a trick coin?",
        [Numeric("P(trick | D)", belief["trick"], probability=True)],
        slips=[
            Slip(
                likelihood["trick"],
                "That is the likelihood, P(D | trick). We want P(trick | D).",
                name="Swaps the sides of the bar",
            ),
            Slip(
                joint(prior, likelihood)["trick"],
                "That is prior times likelihood. Now normalise: divide by the evidence.",
                name="Does not normalise",
            ),
            Slip(
                likelihood["trick"] / sum(likelihood.values()),
                "That normalises the likelihoods alone, as if the two kinds were equally common.",
                name="Ignores the prior",
            ),
            Slip(
                belief["fair"],
                "That is the posterior of the other coin.",
                name="Takes the other class",
            ),
        ],
        hints=[
            "For each coin, multiply the chances of the tosses, and then multiply by its prior.",
            "Divide the trick coin's product by the sum of the two products.",
        ],
        solution=_posterior_steps(prior, coins, tosses),
        praise="It is the trick coin's share of the two products.",
    )


@define("Dropping P(D)")
def drop_evidence() -> Problem:
    same, one, small = "it is the same for every h", "it equals 1", "it is too small to matter"
    return Problem(
        "The MAP hypothesis is the h with the largest P(D | h) P(h) / P(D). Why may we drop P(D) "
        "when we look for it?",
        [Choice("Because", (one, same, small), same)],
        slips=[
            Slip(
                one,
                "P(D) is the probability of the data before it is seen, so it is usually below 1.",
                name="Misreads the evidence",
            ),
            Slip(
                small,
                "Dividing by a small number changes a value a lot. What does it not change?",
                name="Misreads the evidence",
            ),
        ],
        hints=[
            "We want to know which hypothesis wins, and not its score.",
            "Does P(D) change when we move from one hypothesis to another?",
        ],
        solution=[
            "P(D) is a sum over all the hypotheses, so it does not depend on which one we score.",
            "Dividing every score by the same positive number leaves their order as it was.",
            "We do need P(D) to say how probable the winner is.",
        ],
        praise="Dividing every score by one positive number cannot change the winner.",
    )


def _either_way(rng: Random) -> Numbers:
    """Each coin is as often the ML hypothesis as the other, and as often the MAP."""
    ml, best = (rng.choice(["fair", "trick"]) for _ in range(2))
    while True:
        bag = _another_bag(rng)
        prior, coins = _bag(bag["share"], bag["bias"])
        found = ml_hypotheses(coins, bag["tosses"]) + map_hypotheses(prior, coins, bag["tosses"])
        if found == (ml, best):
            return bag


@define("ML and MAP", _either_way, **BAG)
def ml_and_map(share: Fraction, bias: Fraction, tosses: str) -> Problem:
    prior, coins = _bag(share, bias)
    ml, best = ml_hypotheses(coins, tosses)[0], map_hypotheses(prior, coins, tosses)[0]
    other = {"fair": "trick", "trick": "fair"}
    wrong_map = "MAP uses the prior as well. Compare prior times likelihood for the two coins."
    if ml == best:
        wrong_map = "ML and MAP need not differ. Compare prior times likelihood for the two coins."
    return Problem(
        f"{_story(share, bias, tosses)} Which is the ML hypothesis, and which the MAP?",
        [Choice("ML", tuple(coins), ml), Choice("MAP", tuple(coins), best)],
        slips=[
            Slip((ml, other[best]), wrong_map, name="Confuses ML and MAP"),
            Slip(
                (other[ml], ANY),
                "ML ignores how common a coin is. It asks only which gives these tosses more often.",
                name="Confuses ML and MAP",
            ),
        ],
        hints=["For ML, compare P(D | h) for the two coins.", "For MAP, compare P(D | h) × P(h)."],
        solution=[
            *_products(prior, coins, tosses),
            f"The larger likelihood makes {ml} the ML hypothesis.",
            f"The larger product makes {best} the MAP hypothesis.",
        ],
        praise="ML compares the likelihoods, and MAP the products.",
    )


def _another_room(rng: Random) -> Numbers:
    while True:
        prior, rates = shares(rng, 4), tuple(Fraction(k, 10) for k in rng.sample(range(9), 4))
        products = [p * rate for p, rate in zip(prior, rates, strict=True)]
        if products.count(max(products)) == 1 and products.index(max(products)) != rates.index(
            max(rates)
        ):
            return {"outfits": prior, "rates": rates}


@define(
    "Which outfit?",
    _another_room,
    outfits=tuple(OUTFIT_SHARES.values()),
    rates=tuple(GLASSES_RATES[h] for h in OUTFIT_SHARES),
)
def clothing(outfits: tuple[Fraction, ...], rates: tuple[Fraction, ...]) -> Problem:
    names = tuple(OUTFIT_SHARES)
    prior, rate = (dict(zip(names, row, strict=True)) for row in (outfits, rates))
    model = {h: {"glasses": p, "none": 1 - p} for h, p in rate.items()}
    ml, best = ml_hypotheses(model, ["glasses"])[0], map_hypotheses(prior, model, ["glasses"])[0]
    return Problem(
        f"The outfits {listed(names)} have shares {listed(map(plain, outfits))} of a room. Their "
        f"rates of glasses are {listed(map(plain, rates))}. A person picked at random wears glasses. "
        "Which outfit is "
        "the ML hypothesis, and which the MAP?",
        [Choice("ML", names, ml), Choice("MAP", names, best)],
        slips=[
            Slip(
                (ml, ml),
                "A high rate in a small group is few people. MAP counts the shares too.",
                name="Confuses ML and MAP",
            ),
            Slip((best, best), "ML ignores how common an outfit is.", name="Confuses ML and MAP"),
            Slip(
                (best, ml),
                "The two are swapped. It is MAP that uses the prior.",
                name="Confuses ML and MAP",
            ),
        ],
        hints=[
            "The shares are the prior. The rates are the likelihoods, P(glasses | h).",
            "ML takes the largest rate. MAP takes the largest share × rate.",
        ],
        solution=[
            f"The largest rate is {plain(rate[ml])}, so ML says {ml}.",
            *(
                f"{h.capitalize()}: {plain(prior[h])} × {plain(rate[h])} = {plain(product)}."
                for h, product in joint(prior, rate).items()
            ),
            f"The largest product makes MAP say {best}.",
        ],
        praise="One outfit has the highest rate of glasses, and another has the most people in glasses.",
    )


def _split_bag(rng: Random) -> Numbers:
    """A bag on which ML and MAP disagree, so that each has its own forecast."""
    while True:
        bag = _another_bag(rng)
        prior, coins = _bag(bag["share"], bag["bias"])
        if ml_hypotheses(coins, bag["tosses"]) != map_hypotheses(prior, coins, bag["tosses"]):
            return bag


@define("The next toss", _split_bag, **BAG)
def next_toss(share: Fraction, bias: Fraction, tosses: str) -> Problem:
    prior, coins = _bag(share, bias)
    belief = posterior_after(prior, coins, tosses)
    ml, best = ml_hypotheses(coins, tosses)[0], map_hypotheses(prior, coins, tosses)[0]
    right = vote(belief, coins)["H"]
    terms = " + ".join(f"{plain(coins[h]['H'])} × {ratio(belief[h])}" for h in coins)
    return Problem(
        f"{_story(share, bias, tosses)} What is the probability that its next toss is heads?",
        [Numeric("P(heads | D)", right, probability=True, decimals=3)],
        slips=[
            Slip(
                coins[best]["H"],
                "That trusts the MAP hypothesis alone. The other has a vote too.",
                name="Uses one hypothesis alone",
            ),
            Slip(
                coins[ml]["H"],
                "That trusts the ML hypothesis alone. Let both coins vote.",
                name="Uses one hypothesis alone",
            ),
            Slip(
                vote(prior, coins)["H"],
                "That weights the coins by their priors, and so learns nothing from the tosses.",
                name="Ignores the data",
            ),
        ],
        hints=[
            "Start from the posterior of each coin after these tosses.",
            "Multiply each coin's chance of heads by its posterior, and add.",
        ],
        solution=[
            *_posterior_steps(prior, coins, tosses),
            f"P(fair | D) = 1 − {ratio(belief['trick'])} = {ratio(belief['fair'])}.",
            f"P(heads | D) = {terms} = {both(right)}.",
        ],
        praise="The posterior predictive probability lies between those of the two coins.",
    )


def _voters(rng: Random) -> Numbers:
    while True:
        weights, forecasts = shares(rng, 3), tuple(tenths(rng) for _ in range(3))
        if weights.count(max(weights)) == 1:
            return {"weights": weights, "forecasts": forecasts}


@define(
    "Three hypotheses vote",
    _voters,
    weights=(Fraction("0.5"), Fraction("0.3"), Fraction("0.2")),
    forecasts=(Fraction("0.6"), Fraction("0.1"), Fraction("0.4")),
)
def three_votes(weights: tuple[Fraction, ...], forecasts: tuple[Fraction, ...]) -> Problem:
    right = evidence(dict(enumerate(weights)), dict(enumerate(forecasts)))
    terms = " + ".join(f"{plain(p)} × {plain(w)}" for p, w in zip(forecasts, weights, strict=True))
    return Problem(
        f"Three hypotheses have posteriors {listed(map(plain, weights))}. For a new case, they give "
        f"class 1 the probabilities {listed(map(plain, forecasts))}. What is the posterior "
        "predictive probability of class 1?",
        [Numeric("P(class 1 | D)", right, probability=True, decimals=2)],
        slips=[
            Slip(
                forecasts[weights.index(max(weights))],
                "That uses the MAP hypothesis alone. The other two have a vote too.",
                name="Uses one hypothesis alone",
            ),
            Slip(
                Fraction(sum(forecasts), 3),
                "That gives equal votes. Multiply each probability by its hypothesis's posterior.",
                name="Does not weight by probability",
            ),
            Slip(
                1 - right,
                "That is the probability that the case is not in class 1.",
                name="Takes the other class",
            ),
        ],
        hints=[
            "Every hypothesis votes, and its posterior is the weight of its vote.",
            "Multiply each P(class 1 | h) by P(h | D), and add the three products.",
        ],
        solution=[
            "Multiply each P(class 1 | h) by P(h | D), and add.",
            f"P(class 1 | D) = {terms} = {plain(right)}.",
        ],
        praise="Each hypothesis counts in proportion to its posterior.",
    )


def _scores(rng: Random) -> Numbers:
    first = -rng.randint(200, 900)
    return {"first": first, "second": first + rng.choice([-1, 1]) * tenths(rng, 5, 40)}


@define("From logs to a posterior", _scores, first=-800, second=-802)
def from_logs(first: int, second: int | Fraction) -> Problem:
    largest = max(first, second)
    one, two = math.exp(first - largest), math.exp(second - largest)
    right = one / (one + two)
    return Problem(
        f"There are two hypotheses. The log score, ln P(h) + ln P(D | h), is {plain(first)} for h₁ "
        f"and {plain(second)} for h₂. What is the posterior of h₁?",
        [Numeric("P(h₁ | D)", right, probability=True, decimals=3)],
        slips=[
            Slip(
                Fraction(first, first + second),
                "That normalises the logs. First turn them back into ordinary numbers, with e.",
                name="Does not undo the log",
            ),
            Slip(
                1 - right,
                "That is the posterior of h₂. The score nearer to 0 is the larger.",
                name="Takes the other class",
            ),
            Slip(
                min(one, two),
                "That is the ratio of the two products. Now normalise.",
                name="Does not normalise",
            ),
        ],
        hints=[
            "Subtract the larger score from both scores. One of them becomes 0.",
            "Raise e to each result. Then divide the number for h₁ by the sum of the two.",
        ],
        solution=[
            f"Subtract the larger score, {plain(largest)}. That leaves {plain(first - largest)} for "
            f"h₁ and {plain(second - largest)} for h₂.",
            f"Raise e to each of these, to get {fixed(one, 4)} and {fixed(two, 4)}.",
            f"Normalise: {fixed(one, 4)} / ({fixed(one, 4)} + {fixed(two, 4)}) ≈ {fixed(right, 3)}.",
        ],
        praise="Only the difference between the two scores matters.",
    )


def _winners(prior: Table, p_heads: Table, heads: int, tails: int) -> tuple[str, ...]:
    return map_hypotheses(prior, _coins(p_heads), {"H": heads, "T": tails})


def _slip(score: Callable[[Number, float], float], message: str, name: str) -> Slip:
    """A function that maximises `score(prior, log-likelihood)`, in place of the right score."""

    def mistaken(prior: Table, p_heads: Table, heads: int, tails: int) -> str:
        logs = log_likelihoods(_coins(p_heads), {"H": heads, "T": tails})
        return max(prior, key=lambda h: score(prior[h], logs[h]))

    return Slip(mistaken, message, name=name)


@define("MAP in logs")
def code() -> CodeProblem:
    bag = ({"fair": 0.9, "trick": 0.1}, {"fair": 0.5, "trick": 0.9})
    three = ({"low": 0.2, "fair": 0.7, "high": 0.1}, {"low": 0.4, "fair": 0.5, "high": 0.6})
    return CodeProblem(
        "Finish `map_in_logs(prior, p_heads, heads, tails)`. The first two are dicts by hypothesis, "
        "with values strictly between 0 and 1. The last two are counts. Return the MAP hypothesis, "
        "even after thousands of tosses.",
        cases=[
            *((*bag, *tosses) for tosses in [(1, 0), (3, 0), (4, 0), (4, 1), (9000, 1000)]),
            *((*three, *tosses) for tosses in [(2, 8), (30, 70), (6000, 4000)]),
        ],
        right=lambda *case: _winners(*case)[0],
        slips=[
            _slip(
                lambda _, log: log,
                "That is the ML hypothesis. The prior is missing.",
                "Ignores the prior",
            ),
            _slip(lambda p, log: p + log, "The prior needs its logarithm too.", "Forgets the log"),
            _slip(
                lambda p, log: p * log,
                "In logs, the prior is added and not multiplied.",
                "Multiplies logs",
            ),
            _slip(
                lambda p, log: p * math.exp(log),
                "The products have underflowed to 0. Take the log of each factor, and add.",
                "Multiplies before taking logs",
            ),
        ],
        hints=[
            "The score of `h` has three terms: one each for the prior, the heads and the tails. "
            "The second is `heads * math.log(p_heads[h])`.",
            "Write a function `score(h)`. Then `max(prior, key=score)` is the winner.",
        ],
        solution="""
            def map_in_logs(prior, p_heads, heads, tails):
                def score(h):
                    p = p_heads[h]
                    return math.log(prior[h]) + heads * math.log(p) + tails * math.log(1 - p)

                return max(prior, key=score)
        """,
    )
