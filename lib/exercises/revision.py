"""The mock exam of notebook 19. Each part names the exercise that practises it."""

import math
from collections.abc import Mapping
from fractions import Fraction as F
from random import Random
from typing import Any

from lib.exercises._draw import hundredths, tenths
from lib.marking import Choice, Numbers, Numeric, Slip
from lib.marking.exam import Part, Written, part, question
from lib.numerals import both, decimal, divided, percent, plain
from lib.probability import binomial_pmf
from lib.support.checks import Number

PRIOR, NORMALISE = "Ignores the prior", "Does not normalise"
BAR, WEIGHT = "Swaps the sides of the bar", "Does not weight by probability"
GROUP, COSTS = "Divides by the wrong group", "Swaps the costs"
ACTIONS = ("accept", "block", "phone")
FIVE_DIGITS = 1e-4  # two roundings to five digits change a number by at most this share


def _number(label: str, right: Number, size: Number = 0, **options: Any) -> Numeric:
    """A box that allows for the five digits that the page says to keep while working.

    Each rounding may be off by a share of its own number, so where steps cancel, `size` is that
    of the numbers in them.
    """
    carried = 0 if isinstance(right, int) else FIVE_DIGITS * (math.fabs(right) + size)
    return Numeric(label, right, **options).on_paper().carrying(carried)


def _chance(label: str, right: Number, size: Number = 0) -> Numeric:
    return _number(label, right, size, probability=True)


def _best(scores: Mapping[str, F]) -> tuple[str, ...]:
    return tuple(name for name, score in scores.items() if score == max(scores.values()))


def _times(*factors: Number) -> str:
    """A product with its result: 0.2 × 0.5 = 0.1."""
    return f"{' × '.join(map(_term, factors))} = {plain(math.prod(factors))}"


def _term(x: Number) -> str:
    return f"({plain(x)})" if x < 0 else plain(x)


def _normalised(mine: F, other: F) -> str:
    top = f"({plain(mine)})" if "/" in plain(mine) else plain(mine)
    return f"Normalise: {top} / ({plain(mine)} + {plain(other)}) = {both(mine / (mine + other))}."


def _four(x: Number) -> str:
    return decimal(x, 4)


def _cups(rng: Random) -> Numbers:
    old = hundredths(rng, 10, 10, 15, 20, 20, 25, 30, 30, 35, 40, 40, 45, 50)
    n = rng.randint(2, 6 if old * 10 % 1 == 0 else 3)  # at most six decimal places
    return {"share": tenths(rng, 1, 4), "old": old, "new": hundredths(rng, 2, 4, 5, 8), "n": n}


@question(
    "Two machines",
    _cups,
    share=F(3, 10),
    old=F(1, 5),
    new=F(1, 20),
    n=4,
)
def machines(share: F, old: F, new: F, n: int) -> Written:
    from_old, from_new = share * old, (1 - share) * new
    faulty = from_old + from_new
    two_old, two_new = from_old * (1 - old), from_new * (1 - new)
    one_order = old * (1 - old) ** (n - 1)
    return Written(
        f"A factory makes cups on two machines. The old machine makes {percent(share, 0)} of the "
        f"cups, and the new one makes the rest. A cup from the old machine is faulty with "
        f"probability {plain(old)}, and a cup from the new one with probability {plain(new)}. "
        "Given the machine, the cups are independent.",
        [
            part(
                "rules.total",
                "You pick one of the factory's cups at random. How probable is it that it is faulty?",
                _chance("P(faulty)", faulty),
                [
                    f"Old and faulty: {_times(share, old)}. New and faulty: {_times(1 - share, new)}.",
                    f"Add the two ways: {plain(from_old)} + {plain(from_new)} = {plain(faulty)}.",
                ],
                Slip(old + new, "That adds rates of different groups.", name=WEIGHT),
                Slip((old + new) / 2, "The machines make different shares.", name=WEIGHT),
            ),
            part(
                "bayes.posterior",
                "The cup is faulty. How probable is it that the old machine made it?",
                _chance("P(old | faulty)", from_old / faulty),
                [
                    "By Bayes' rule, divide P(old and faulty) by P(faulty).",
                    f"{plain(from_old)} / {plain(faulty)} = {both(from_old / faulty)}.",
                ],
                Slip(old, "That is P(faulty | old).", name=BAR),
                Slip(from_old, "That must still be divided by the evidence.", name=NORMALISE),
                Slip(old / (old + new), "That leaves out the machines' shares.", name=PRIOR),
            ),
            part(
                "bayes.second_test",
                "You pick a second cup, made by the same machine as that faulty one. It is not "
                "faulty. How probable is it now that the machine is the old one?",
                _chance("P(old | both cups)", two_old / (two_old + two_new)),
                [
                    "Multiply each prior by the likelihoods of both cups.",
                    f"Old: {_times(share, old, 1 - old)}. New: {_times(1 - share, new, 1 - new)}.",
                    _normalised(two_old, two_new),
                ],
                Slip(two_old, "That must still be divided by the evidence.", name=NORMALISE),
                Slip(
                    share * (1 - old) / (1 - faulty),
                    "That uses only the second cup. The first has already changed the prior.",
                    name="Does not update the prior",
                ),
            ),
            part(
                "coin.binomial",
                f"A box holds {n} other cups, all from the old machine. How probable is it that "
                "exactly one of them is faulty?",
                _chance("P(exactly one)", binomial_pmf(1, n, old)),
                [
                    f"One order, such as the faulty cup first, has probability "
                    f"{_times(old, *[1 - old] * (n - 1))}.",
                    f"The faulty cup can be in any of {n} positions: {_times(n, one_order)}.",
                ],
                Slip(one_order, "That is for one order of the cups.", name="Counts only one order"),
                Slip(n * old, "The other cups must be good.", name="Leaves out a factor"),
            ),
        ],
    )


def _packet(rng: Random) -> Numbers:
    """Each packet is as often the ML hypothesis as the other, and as often the MAP."""
    wanted = [(rng.choice(["fresh", "old"]),) for _ in range(2)]
    while True:
        prior, grew = tenths(rng), rng.randint(1, 2)
        p = {"fresh": tenths(rng, 6, 9), "old": tenths(rng, 2, 5)}
        like = {kind: x**grew * (1 - x) ** (3 - grew) for kind, x in p.items()}
        score = {"fresh": prior * like["fresh"], "old": (1 - prior) * like["old"]}
        if [_best(like), _best(score)] == wanted:
            return {"prior": prior, **p, "grew": grew}


@question(
    "A packet of seeds",
    _packet,
    prior=F(1, 5),
    fresh=F(4, 5),
    old=F(2, 5),
    grew=2,
)
def seeds(prior: F, fresh: F, old: F, grew: int) -> Written:
    factors = {
        kind: [*[p] * grew, *[1 - p] * (3 - grew)]
        for kind, p in {"fresh": fresh, "old": old}.items()
    }
    like = {kind: F(math.prod(factors[kind])) for kind in factors}
    score = {"fresh": prior * like["fresh"], "old": (1 - prior) * like["old"]}
    belief = score["fresh"] / sum(score.values())
    ml, best = _best(like), _best(score)
    predicted = belief * fresh + (1 - belief) * old
    mixed = "Confuses ML and MAP"
    return Written(
        f"A packet of seeds is either fresh or old. The prior probability that it is fresh is "
        f"{plain(prior)}. Each seed grows with probability {plain(fresh)} if the packet is fresh, "
        f"and {plain(old)} if it is old, independently of the others. You plant three seeds. "
        + (
            "The first grows, and the other two do not."
            if grew == 1
            else "The first two grow, and the third does not."
        ),
        [
            part(
                "hypotheses.ml_and_map",
                "Which is the maximum likelihood (ML) hypothesis? At a tie, choose either.",
                Choice("ML", ("fresh", "old"), ml),
                [
                    "ML compares the likelihoods, and takes the larger.",
                    f"Fresh: {_times(*factors['fresh'])}. Old: {_times(*factors['old'])}.",
                ],
                *(Slip(h, "ML does not use the prior.", name=mixed) for h in best if h not in ml),
            ),
            part(
                "hypotheses.ml_and_map",
                "Which is the MAP hypothesis? At a tie, choose either.",
                Choice("MAP", ("fresh", "old"), best),
                [
                    "MAP compares prior times likelihood, and takes the larger.",
                    f"Fresh: {_times(prior, like['fresh'])}. Old: {_times(1 - prior, like['old'])}.",
                ],
                *(Slip(h, "MAP uses the prior too.", name=mixed) for h in ml if h not in best),
            ),
            part(
                "hypotheses.posterior",
                "What is the posterior probability that the packet is fresh?",
                _chance("P(fresh | data)", belief),
                ["Take the two products from part (b).", _normalised(score["fresh"], score["old"])],
                Slip(score["fresh"], "That is only prior times likelihood.", name=NORMALISE),
                Slip(like["fresh"] / sum(like.values()), "That leaves out the prior.", name=PRIOR),
            ),
            part(
                "hypotheses.next_toss",
                "What is the posterior predictive probability that a fourth seed grows?",
                _chance("P(grows | data)", predicted),
                [
                    "Multiply each hypothesis's probability of growing by its posterior, and add.",
                    f"{plain(belief)} × {plain(fresh)} + {plain(1 - belief)} × {plain(old)} "
                    f"= {both(predicted)}.",
                ],
                *(
                    Slip(p, "Both hypotheses have a vote.", name="Uses one hypothesis alone")
                    for p in (fresh, old)
                ),
                Slip(
                    prior * fresh + (1 - prior) * old,
                    "That weights the hypotheses by their priors, and not their posteriors.",
                    name="Ignores the data",
                ),
            ),
        ],
    )


def _least_risky(block: int, fraud: int, phone: int, p: F) -> tuple[str, ...]:
    return _best({"accept": -fraud * p, "block": -block * (1 - p), "phone": F(-phone)})


def _bank(rng: Random) -> Numbers:
    """Phoning has a band, and each action is the best equally often."""
    action = rng.choice(ACTIONS)
    while True:
        block = rng.choice([12, 15, 16, 18, 20, 24, 25, 30, 35, 45])
        fraud, phone = rng.choice([50, 60, 75, 80, 100, 120, 150, 200]), rng.randint(2, 8)
        p = hundredths(rng, 1, 2, 3, 4, 5, 15, 20, 30, 40, 60, 80, 85, 90, 95)
        numbers = {"block": block, "fraud": fraud, "phone": phone, "p": p}
        if (
            phone * (block + fraud) < block * fraud
            and _least_risky(block, fraud, phone, p) == (action,)
            and all(x.is_clear() for x in payment.write(**numbers).parts)  # or a small p is rare
        ):
            return numbers


@question(
    "A card payment",
    _bank,
    block=20,
    fraud=80,
    phone=4,
    p=F(3, 10),
)
def payment(block: int, fraud: int, phone: int, p: F) -> Written:
    best = _least_risky(block, fraud, phone, p)
    threshold, low, high = F(block, block + fraud), F(phone, fraud), 1 - F(phone, block)
    return Written(
        f"A bank must accept or block a card payment. Blocking an honest payment costs {block}, "
        f"and accepting a fraud costs {fraud}. A right decision costs nothing. Write p for the "
        "posterior probability of fraud.",
        [
            part(
                "losses.risk",
                f"What is the risk of blocking, when p = {plain(p)}?",
                _number("Risk", block * (1 - p)),
                [
                    "Blocking is wrong when the payment is honest, which has probability 1 − p.",
                    f"The risk is {_times(block, 1 - p)}.",
                ],
                Slip(
                    block * p,
                    "Blocking a fraud is free.",
                    name="Uses the wrong class's probability",
                ),
                Slip(block, "That is the loss if you are wrong.", name="Confuses loss and risk"),
            ),
            part(
                "cancer.threshold",
                "Above which value of p should the bank block?",
                _number("Threshold", threshold, probability=True, signs=">"),
                [
                    f"Block when its risk is the smaller: {block}(1 − p) < {fraud}p.",
                    f"So {block} < {block + fraud}p, and p > {divided(block, block + fraud)}.",
                ],
                Slip(1 - threshold, "The two costs are swapped.", name=COSTS),
                Slip(F(1, 2), "That is for equal costs.", name="Ignores the costs"),
                Slip(F(block, fraud), "That is the odds.", name="Confuses odds and probability"),
            ),
            part(
                "cancer.band",
                f"The bank can now also phone the customer. That always costs {phone}, and leads "
                "to no other loss. Phoning is best in a band of p. What is the band's lower end?",
                _number("Lower end", low, probability=True, signs=">"),
                [
                    f"Phoning is better than accepting when {phone} < {fraud}p.",
                    f"So p > {divided(phone, fraud)}.",
                ],
                Slip(F(phone, block), "Accepting can let a fraud pass.", name=COSTS),
            ),
            part(
                "cancer.band",
                "What is the band's upper end?",
                _number("Upper end", high, probability=True, signs="<"),
                [
                    f"Phoning is better than blocking when {phone} < {block}(1 − p).",
                    f"So 1 − p > {phone}/{block}, and p < {both(high)}.",
                ],
                Slip(1 - high, "That is the value of 1 − p.", name="Gives 1 − p for p"),
                Slip(1 - low, "Blocking can stop an honest payment.", name=COSTS),
            ),
            part(
                "losses.three_classes",
                f"Which of the three actions is best when p = {plain(p)}? At a tie, choose either.",
                Choice("Action", ACTIONS, best),
                [
                    f"Accept: {_times(fraud, p)}. Block: {_times(block, 1 - p)}. Phone: {phone}.",
                    "Take the action of least risk.",
                ],
                *(
                    Slip(
                        x, "Its risk is not the least of the three.", name="Compares too few risks"
                    )
                    for x in ACTIONS
                    if x not in best
                ),
            ),
        ],
    )


def _fish(rng: Random) -> Numbers:
    small, sd = rng.randint(4, 9), rng.choice([2, 4, 5])
    large = small + rng.randint(2, min(3 * sd, 12))
    return {
        "large": large,
        "small": small,
        "sd": sd,
        "prior": hundredths(rng, 20, 25, 40, 75, 80),
        "x": rng.randint(small + 1, large + 1),
    }


@question("Two kinds of fish", _fish, large=10, small=6, sd=2, prior=F(1, 5), x=11)
def fish(large: int, small: int, sd: int, prior: F, x: int) -> Written:
    w1, means = F(large - small, sd**2), F(small**2 - large**2, 2 * sd**2)
    odds = math.log(prior / (1 - prior))
    w0 = odds + float(means)
    g = w0 + float(w1) * x
    p = 1 / (1 + math.exp(-g))
    five, size = decimal(w0, 5), abs(odds) - float(means)
    return Written(
        f"A machine sorts fish by their length x, in centimetres. In class 1 the length is "
        f"Gaussian with mean {large}, and in class 2 it is Gaussian with mean {small}. Both have "
        f"the standard deviation {sd}. The prior of class 1 is {plain(prior)}. The log-odds of "
        "class 1 can be written as g(x) = w₀ + w₁x.",
        [
            part(
                "race.slope",
                "Find w₁.",
                _number("w₁", w1),
                [
                    "The log-odds are g(x) = ln(P(C₁)/P(C₂)) + ((x − μ₂)² − (x − μ₁)²)/(2σ²). "
                    "Multiply out the squares. The terms in x² cancel.",
                    f"The number that multiplies x is (μ₁ − μ₂)/σ² = "
                    f"({large} − {small})/{sd**2} = {both(w1)}.",
                ],
                Slip(w1 * sd, "That divides by σ, and not by σ².", name="Confuses σ and σ²"),
                Slip(-w1, "That is for the log-odds of class 2.", name="Takes the other class"),
                Slip(w1 / 2, "The 2 below cancels with a 2 on top.", name="Misplaces the half"),
            ),
            part(
                "race.intercept",
                "Find w₀.",
                _number("w₀", w0, size),
                [
                    "The terms without x are ln(P(C₁)/P(C₂)) + (μ₂² − μ₁²)/(2σ²).",
                    f"The first is ln({plain(prior)}/{plain(1 - prior)}) = {decimal(odds, 5)}. The "
                    f"second is ({small**2} − {large**2})/{2 * sd**2} = {plain(means)}. Their sum is {five}.",
                ],
                Slip(means, "That leaves out the priors.", name=PRIOR),
                Slip(
                    float(means) - odds, "P(C₁) belongs on top.", name="Turns the ratio upside down"
                ),
            ),
            part(
                "losses.on_x",
                "Both errors cost the same. Above which length should the machine say class 1?",
                _number("Threshold on x", -w0 / float(w1), size / w1, signs=">"),
                [
                    "With equal costs, the boundary is where g(x) = 0, so x = −w₀/w₁.",
                    f"That is {decimal(-w0, 5)} / {plain(w1)} = {_four(-w0 / float(w1))}.",
                ],
                Slip(
                    F(large + small, 2), "The priors move the boundary.", name="Takes the midpoint"
                ),
            ),
            part(
                "logistic.probability",
                f"A fish has the length {x}. What is the posterior probability of class 1?",
                _chance("P(C₁ | x)", p, size * p * (1 - p)),
                [
                    f"The log-odds are g = {five} + {plain(w1)} × {x} = {_four(g)}.",
                    f"The sigmoid turns them into a probability: 1/(1 + exp(−g)) = {_four(p)}.",
                ],
                Slip(1 - p, "That is the posterior of class 2.", name="Takes the other class"),
                Slip(g, "That is the log-odds.", name="Takes a score as a probability"),
            ),
        ],
    )


def _messages(rng: Random) -> Numbers:
    urgent, routine = sorted(rng.sample([8, 9, 10, 12, 13, 14, 16, 18, 23, 28], 2))
    return {
        "urgent": urgent,
        "routine": routine,
        "broken": (rng.randint(urgent // 2 + 1, urgent - 1), rng.randint(1, 3)),
        "thanks": (rng.randint(0, urgent // 2 - 1), rng.randint(routine // 2, routine - 2)),
        "words": rng.randint(6, 32),
    }


@question("A help desk", _messages, urgent=8, routine=18, broken=(6, 3), thanks=(0, 13), words=40)
def messages(
    urgent: int, routine: int, broken: tuple[int, int], thanks: tuple[int, int], words: int
) -> Written:
    sizes, total = (urgent, routine), urgent + routine
    has, thanked = (
        [F(k + 1, n + 2) for k, n in zip(x, sizes, strict=True)] for x in (broken, thanks)
    )
    one = [F(n, total) * p for n, p in zip(sizes, has, strict=True)]
    two = [score * (1 - p) for score, p in zip(one, thanked, strict=True)]
    alone = [p * (1 - q) for p, q in zip(has, thanked, strict=True)]
    return Written(
        "A help desk sorts messages with naive Bayes. Each word is a feature, either present or "
        "absent. The table counts the training messages. Use add-one smoothing for the words, and "
        "no smoothing for the priors.\n\n"
        "| Class | Messages | With “broken” | With “thanks” |\n|---|---|---|---|\n"
        f"| urgent | {urgent} | {broken[0]} | {thanks[0]} |\n"
        f"| routine | {routine} | {broken[1]} | {thanks[1]} |",
        [
            part(
                "naive.add_one",
                "Estimate the probability that an urgent message has “thanks”.",
                _chance("P(thanks | urgent)", thanked[0]),
                [
                    "Add one imagined message with the word, and one without it.",
                    f"({thanks[0]} + 1)/({urgent} + 2) = {both(thanked[0])}.",
                ],
                Slip(F(thanks[0], urgent), "That has no smoothing.", name="Does not smooth"),
                Slip(
                    F(thanks[0] + 1, urgent),
                    "The total grows too.",
                    name="Smooths only the numerator",
                ),
                Slip(
                    F(thanks[0] + 1, urgent + 1),
                    "The total grows by 2.",
                    name="Smooths one value only",
                ),
            ),
            part(
                "naive.both_words",
                "A message has “broken”. The rest of it was lost, so you do not know if it had "
                "“thanks”. How probable is it that it is urgent?",
                _chance("P(urgent | broken)", one[0] / sum(one)),
                [
                    "A missing value gives no factor. Multiply each prior by the smoothed "
                    "probability of “broken”.",
                    f"Urgent: {urgent}/{total} × {broken[0] + 1}/{urgent + 2} = {plain(one[0])}. "
                    f"Routine: {routine}/{total} × {broken[1] + 1}/{routine + 2} = {plain(one[1])}.",
                    _normalised(*one),
                ],
                Slip(one[0], "That is only the score.", name=NORMALISE),
                Slip(has[0] / sum(has), "That leaves out the priors.", name=PRIOR),
                Slip(two[0] / sum(two), "Unknown is not absent.", name="Takes unknown to mean no"),
            ),
            part(
                "naive.absent_word",
                "Another message has “broken”, and does not have “thanks”. How probable is it "
                "that it is urgent?",
                _chance("P(urgent | broken, no thanks)", two[0] / sum(two)),
                [
                    "Multiply each score from part (b) by the smoothed probability that “thanks” is absent.",
                    f"It is absent from {urgent - thanks[0]} of the {urgent} urgent messages, and from "
                    f"{routine - thanks[1]} of the {routine} routine ones. Add 1 to each count, and 2 "
                    "to each total.",
                    f"Urgent: {plain(one[0])} × {urgent - thanks[0] + 1}/{urgent + 2} = {plain(two[0])}. "
                    f"Routine: {plain(one[1])} × {routine - thanks[1] + 1}/{routine + 2} = {plain(two[1])}.",
                    _normalised(*two),
                ],
                Slip(two[0], "That is only the score.", name=NORMALISE),
                Slip(alone[0] / sum(alone), "That leaves out the priors.", name=PRIOR),
                Slip(
                    one[0] / sum(one),
                    "An absent word is evidence.",
                    name="Treats absent as missing",
                ),
            ),
            part(
                "naive.parameters",
                f"The desk moves to three classes and {words} words. How many free parameters "
                "does the model have, with the priors?",
                _number("Parameters", 3 * words + 2),
                [
                    f"Each class has one probability for each word: {_times(3, words)}.",
                    f"The three priors sum to 1, so two are free: {3 * words} + 2 = {3 * words + 2}.",
                ],
                Slip(3 * words, "The priors count too.", name="Counts the wrong parameters"),
                Slip(3 * words + 3, "The priors sum to 1.", name="Counts the wrong parameters"),
            ),
        ],
    )


def _separation(added: str) -> Part:
    """The room's last part, on its network with the arrows that are `added`."""
    options = ("always", "only if Dark is not observed", "only if Dark is observed", "never")
    always, unless, if_seen, never = options
    collider, fork = "Overlooks the collider", "Overlooks the fork"
    pair, right, steps, slips = {
        "": (
            "Bulb and Wire",
            unless,
            [
                "The only path between them goes through Dark, which is a collider.",
                "A collider with no descendants blocks a path unless it is observed.",
            ],
            [
                Slip(always, "Observing a collider opens it.", name=collider),
                Slip(if_seen, "That is for a chain or a fork.", name=collider),
            ],
        ),
        "Dark → Fall": (
            "Bulb and Fall",
            if_seen,
            [
                "The only path between them is the chain Bulb → Dark → Fall.",
                "A chain is blocked only if its middle node is observed.",
            ],
            [Slip(unless, "Dark is no collider on this path.", name=collider)],
        ),
        "Bulb → Bill ← Heater": (
            "Wire and Heater",
            always,
            [
                "The only path between them is Wire → Dark ← Bulb → Bill ← Heater.",
                "Bill is a collider, and is not observed. So it blocks the path, whatever Dark does.",
            ],
            [Slip(unless, "The path has a second collider.", name=collider)],
        ),
        "Buzz ← Wire → Spark": (
            "Buzz and Spark",
            never,
            [
                "The only path between them is the fork at Wire.",
                "Only observing Wire would block it. Observing its child Dark does not.",
            ],
            [Slip(if_seen, "Dark is not on the path.", name=fork)],
        ),
    }[added]
    more = f"The network grows by {added}. No node is observed, except perhaps Dark. "
    question = f"{more if added else ''}When are {pair} d-separated?"
    return part("sprinkler.paths", question, Choice("They are", options, right), steps, *slips)


@question(
    "A dark room",
    lambda rng: {
        "bulb": tenths(rng, 1, 4),
        "wire": hundredths(rng, 5, 10, 15, 20, 25, 30),
        "dark": (tenths(rng, 9, 10), tenths(rng, 7, 9), tenths(rng, 3, 7), hundredths(rng, 5, 10)),
        "added": rng.choice(["", "Dark → Fall", "Bulb → Bill ← Heater", "Buzz ← Wire → Spark"]),
    },
    bulb=F(1, 5),
    wire=F(1, 10),
    dark=(F(1), F(9, 10), F(3, 5), F(1, 20)),
)
def room(bulb: F, wire: F, dark: tuple[F, F, F, F], added: str = "") -> Written:
    causes = [(b, w) for b in (bulb, 1 - bulb) for w in (wire, 1 - wire)]
    worlds = [b * w * d for (b, w), d in zip(causes, dark, strict=True)]
    products = [_times(b, w, d) for (b, w), d in zip(causes, dark, strict=True)]
    total, with_bulb = sum(worlds), worlds[0] + worlds[1]
    rows = zip(["yes | yes", "yes | no", "no | yes", "no | no"], dark, strict=True)
    return Written(
        "A room can be dark (Dark) because of an old bulb (Bulb) or a loose wire (Wire). The network is "
        f"Bulb → Dark ← Wire, with P(Bulb) = {plain(bulb)} and P(Wire) = {plain(wire)}. The table "
        "gives P(Dark | Bulb, Wire).\n\n"
        "| Bulb | Wire | Probability of Dark |\n|---|---|---|\n"
        + "\n".join(f"| {states} | {plain(p)} |" for states, p in rows),
        [
            part(
                "sprinkler.joint",
                "How probable is it that the bulb is old, the wire is not loose, and the room is dark?",
                _chance("P(Bulb, no Wire, Dark)", worlds[1]),
                [f"Multiply one entry from each node's table: {products[1]}."],
                Slip(bulb * dark[1], "The wire has a factor too.", name="Leaves out a factor"),
                Slip(
                    bulb * (1 - wire) * dark[2], "That is another row.", name="Reads the wrong row"
                ),
            ),
            part(
                "sprinkler.wet",
                "How probable is it that the room is dark?",
                _chance("P(Dark)", total),
                [
                    f"There are four dark worlds, one for each row: {'; '.join(products)}.",
                    f"Their sum is {plain(total)}.",
                ],
                Slip(sum(dark) / 4, "The four rows are not equally likely.", name=WEIGHT),
                Slip(total - worlds[3], "The last row counts too.", name="Leaves out a term"),
            ),
            part(
                "sprinkler.rain_given_wet",
                "The room is dark. How probable is it that the bulb is old?",
                _chance("P(Bulb | Dark)", with_bulb / total),
                [
                    f"Add the dark worlds with an old bulb: {plain(worlds[0])} + {plain(worlds[1])} "
                    f"= {plain(with_bulb)}.",
                    f"Divide by P(Dark): {plain(with_bulb)} / {plain(total)} = {both(with_bulb / total)}.",
                ],
                Slip(with_bulb, "That is P(Bulb, Dark).", name=NORMALISE),
                Slip(with_bulb / bulb, "That is P(Dark | Bulb).", name=BAR),
            ),
            part(
                "sprinkler.sprinkler_on",
                "The room is dark, and you find that the wire is loose. How probable is it now "
                "that the bulb is old?",
                _chance("P(Bulb | Dark, Wire)", worlds[0] / (worlds[0] + worlds[2])),
                [
                    f"Two worlds agree with the evidence. Old bulb: {products[0]}. "
                    f"Good bulb: {products[2]}.",
                    _normalised(worlds[0], worlds[2]),
                    "This is lower than in part (c). The wire explains the darkness away.",
                ],
                Slip(bulb, "The darkness is evidence too.", name="Ignores some evidence"),
                Slip(with_bulb / total, "The wire is evidence too.", name="Ignores some evidence"),
                Slip(worlds[0], "That is one world's probability.", name=NORMALISE),
            ),
            _separation(added),
        ],
    )


@question(
    "A customer who stays",
    lambda rng: {
        "w": (tenths(rng, -15, -5), tenths(rng, 4, 9), tenths(rng, -6, -2)),
        "x": (rng.randint(2, 4), rng.randint(1, 3)),
        "eta": tenths(rng, 1, 2),
        "gamma": rng.randint(2, 3),
    },
    w=(F(-1), F(4, 5), F(-1, 2)),
    x=(3, 1),
    eta=F(1, 10),
    gamma=2,
)
def customer(w: tuple[F, F, F], x: tuple[int, int], eta: F, gamma: int) -> Written:
    g = w[0] + w[1] * x[0] + w[2] * x[1]
    p = 1 / (1 + math.exp(-g))
    change, decay = -float(eta * x[0]) * p, float(eta * gamma * w[1])
    new = float(w[1]) + change
    return Written(
        "A logistic regression gives the probability p that a customer leaves (y = 1). Its weights "
        f"are w₀ = {plain(w[0])}, w₁ = {plain(w[1])} and w₂ = {plain(w[2])}. One customer has "
        f"x₁ = {x[0]} (complaints) and x₂ = {x[1]} (recent orders), and does not leave (y = 0).",
        [
            part(
                "logistic.probability",
                "What probability of leaving does the model give this customer?",
                _chance("p", p),
                [
                    f"The score is g = {plain(w[0])} + {plain(w[1])} × {x[0]} + {_term(w[2])} × {x[1]} "
                    f"= {plain(g)}.",
                    f"So p = 1/(1 + exp(−g)) = {_four(p)}.",
                ],
                Slip(1 - p, "That is P(y = 0 | x).", name="Takes the other class"),
                Slip(g, "That is the score g.", name="Takes a score as a probability"),
            ),
            part(
                "logistic.cross_entropy",
                "What is the cross-entropy of this one case? Use the natural logarithm.",
                _number("Cross-entropy", -math.log(1 - p), p / (1 - p)),
                [
                    f"The label is 0, and the model gave it the probability 1 − p = {_four(1 - p)}.",
                    f"The cross-entropy is −ln {_four(1 - p)} = {_four(-math.log(1 - p))}.",
                ],
                Slip(-math.log(p), "The label is 0.", name="Uses the wrong class's probability"),
                Slip(math.log(1 - p), "That is the log-likelihood.", name="Gets a sign wrong"),
                Slip(-math.log10(1 - p), "That is to base 10.", name="Uses base 10"),
            ),
            part(
                "logistic.new_weight",
                "Take one step of gradient ascent on this case's log-likelihood, with the "
                f"learning rate η = {plain(eta)}. What is the new w₁?",
                _number("New w₁", new, -change),
                [
                    f"The change is η x₁ (y − p) = "
                    f"{plain(eta)} × {x[0]} × (0 − {_four(p)}) = {_four(change)}.",
                    f"Add it to the old weight: {plain(w[1])} − {_four(-change)} = {_four(new)}.",
                ],
                Slip(
                    new - 2 * change, "That lowers the log-likelihood.", name="Steps the wrong way"
                ),
                Slip(change, "That is the change.", name="Confuses the change and the new value"),
                Slip(
                    float(w[1]) + change / x[0],
                    "Multiply by x₁ too.",
                    name="Leaves out the feature",
                ),
            ),
            part(
                "softmax.penalised_step",
                "Start again from the first weights. This time, subtract the penalty "
                f"(γ/2)(w₁² + w₂²) from the log-likelihood, with γ = {gamma}. What is w₁ after one step?",
                _number("New w₁", new - decay, decay - change),
                [
                    f"The step also subtracts η γ w₁ = {_times(eta, gamma, w[1])}.",
                    f"From part (c), {_four(new)} − {_four(decay)} = {_four(new - decay)}.",
                ],
                Slip(new, "That has no penalty.", name="Leaves out the penalty"),
                Slip(
                    new + decay,
                    "That rewards a large weight.",
                    name="Gets the penalty's sign wrong",
                ),
                Slip(new - decay / 2, "The slope of w² is 2w.", name="Misplaces the half"),
            ),
        ],
    )


def _orders(rng: Random) -> Numbers:
    """There is room in the counts for the rarest pair always to come with the third item."""
    while True:
        soup, bread = rng.choice([40, 50, 60, 75, 80]), rng.choice([80, 100, 120])
        pairs = (rng.randrange(16, 39, 2), rng.randint(5, 35), rng.randint(10, 40))
        if pairs[0] + pairs[1] - min(pairs) <= soup:
            orders = rng.choice([200, 250, 400])
            return {"orders": orders, "soup": soup, "bread": bread, "pairs": pairs}


@question("A café", _orders, orders=200, soup=50, bread=80, pairs=(30, 12, 20))
def cafe(orders: int, soup: int, bread: int, pairs: tuple[int, int, int]) -> Written:
    together = pairs[0]
    support, confidence = F(together, orders), F(together, soup)
    lift = confidence / F(bread, orders)
    mixed = "Confuses support, confidence and lift"
    return Written(
        f"A café has {orders} orders. Of these, {soup} include soup, {bread} include bread, and "
        f"{together} include both.",
        [
            part(
                "baskets.support",
                "What is the support of the rule soup → bread, as a share of the orders?",
                _chance("Support", support),
                [f"Divide the orders with both by all the orders: {divided(together, orders)}."],
                Slip(confidence, "That is the confidence.", name=mixed),
                Slip(F(soup, orders), "That is soup alone.", name="Counts one side of the rule"),
            ),
            part(
                "baskets.confidence",
                "What is its confidence?",
                _chance("Confidence", confidence),
                [f"Divide the orders with both by those with soup: {divided(together, soup)}."],
                Slip(F(together, bread), "That is for bread → soup.", name=BAR),
                Slip(support, "That is the support.", name=mixed),
            ),
            part(
                "baskets.lift",
                "What is its lift?",
                _number("Lift", lift),
                [
                    f"P(bread) is {divided(bread, orders)}.",
                    f"Divide the confidence by it: ({together}/{soup}) / ({bread}/{orders}) = {both(lift)}.",
                ],
                Slip(
                    1 / lift, "The confidence belongs on top.", name="Turns the ratio upside down"
                ),
                Slip(confidence / F(soup, orders), "That divides by P(soup).", name=GROUP),
            ),
            part(
                "baskets.triple",
                f"Also, {pairs[1]} orders include soup and tea, and {pairs[2]} include bread and "
                "tea. At most how many orders include all three?",
                _number("Orders", min(pairs)),
                [
                    "An order with all three items is counted in each of the three pairs.",
                    f"So the smallest count of a pair is the limit, and that is {min(pairs)}.",
                ],
                Slip(
                    max(pairs), "The rarest pair sets the limit.", name="Misuses the Apriori rule"
                ),
            ),
        ],
    )


def _parts(rng: Random) -> Numbers:
    cracked, good = rng.choice([(40, 160), (50, 200), (50, 450), (20, 180), (100, 400)])
    return {
        "counts": (
            (found := cracked * rng.choice([7, 8, 9]) // 10),
            cracked - found,
            (alarms := 2 * rng.randint(good // 40, good * 3 // 20)),
            good - alarms,
        ),
        "costs": (rng.randint(2, 5), rng.choice([20, 30, 50])),
        "rare": hundredths(rng, 1, 2, 5),
    }


@question(
    "A camera that finds cracks", _parts, counts=(32, 8, 16, 144), costs=(3, 30), rare=F(1, 50)
)
def camera(counts: tuple[int, int, int, int], costs: tuple[int, int], rare: F) -> Written:
    (tp, fn, fp, tn), (alarm, miss), n = counts, costs, sum(counts)
    recall, rate, precision = F(tp, tp + fn), F(fp, fp + tn), F(tp, tp + fp)
    loss = alarm * fp + miss * fn
    true, false = rare * recall, (1 - rare) * rate
    return Written(
        "A camera checks plates for cracks. A cracked plate is a positive case. These are its "
        "results on a test set.\n\n"
        "| | Truly cracked | Truly good |\n|---|---|---|\n"
        f"| Camera says cracked | {tp} | {fp} |\n| Camera says good | {fn} | {tn} |",
        [
            part(
                "roc.false_positive_rate",
                "What is the false positive rate?",
                _chance("False positive rate", rate),
                [f"Of the {fp + tn} good plates, {fp} are called cracked: {divided(fp, fp + tn)}."],
                Slip(1 - precision, "That divides by the plates called cracked.", name=GROUP),
                Slip(F(fp, n), "That divides by all the plates.", name=GROUP),
            ),
            part(
                "roc.precision",
                "What is the precision?",
                _chance("Precision", precision),
                [f"Of the {tp + fp} plates called cracked, {tp} are: {divided(tp, tp + fp)}."],
                Slip(recall, "That is the recall.", name="Confuses precision and recall"),
            ),
            part(
                "cancer.confusion",
                f"A false positive costs {alarm}, and a false negative costs {miss}. A right "
                "answer costs nothing. What is the mean loss for a plate?",
                _number("Mean loss", F(loss, n)),
                [
                    f"The total loss is {fp} × {alarm} + {fn} × {miss} = {loss}.",
                    f"Divide by all the plates: {divided(loss, n)}.",
                ],
                Slip(loss, "That is the total loss.", name="Confuses the total and the mean"),
                Slip(F(miss * fp + alarm * fn, n), "The two costs are swapped.", name=COSTS),
            ),
            part(
                "roc.rarer",
                f"In another factory, only {percent(rare, 0)} of the plates are cracked. The camera "
                "keeps its true positive rate and its false positive rate. What is its precision there?",
                _chance("Precision", true / (true + false)),
                [
                    f"The true positive rate is {divided(tp, tp + fn)}.",
                    f"As shares of all the plates, the true positives are {_times(rare, recall)}, "
                    f"and the false positives are {_times(1 - rare, rate)}.",
                    _normalised(true, false),
                ],
                Slip(
                    precision,
                    "Precision depends on the prior.",
                    name="Misjudges what a rare class changes",
                ),
                Slip(recall / (recall + rate), "That is for equally common classes.", name=PRIOR),
            ),
        ],
    )


def _deliveries(rng: Random) -> Numbers:
    a, b = rng.choice([(2, 3), (2, 6), (3, 5), (2, 8)])
    total, fine = rng.choice([20, 25, 40, 50]), rng.choice([80, 100, 120])
    late = rng.randint(2, (total - a - b) * 2 // 3)
    courier = fine * (a + late) // total + rng.randint(-6, 12)  # near enough for news to matter
    return {
        "prior": (a, b),
        "late": late,
        "n": total - a - b,
        "costs": (max(courier, 5), fine),
        "test": (tenths(rng, 8, 9), tenths(rng, 7, 9)),
    }


@question(
    "A late parcel",
    _deliveries,
    prior=(2, 6),
    late=5,
    n=12,
    costs=(40, 100),
    test=(F(4, 5), F(9, 10)),
)
def parcel(
    prior: tuple[int, int], late: int, n: int, costs: tuple[int, int], test: tuple[F, F]
) -> Written:
    (a, b), (courier, fine), (sensitivity, specificity) = prior, costs, test
    p = F(a + late, a + b + n)
    now, perfect = min(F(courier), fine * p), courier * p
    results = {
        "a warning": (sensitivity, 1 - specificity),
        "no warning": (1 - sensitivity, specificity),
    }
    least, working = [], []
    for result, (if_late, if_not) in results.items():
        x, y = p * if_late, (1 - p) * if_not
        least.append(min(courier * (x + y), fine * x))
        working.append(
            f"Late and {result}: {_times(p, if_late)}. On time and {result}: "
            f"{_times(1 - p, if_not)}. The sum is {plain(x + y)}. So the post adds "
            f"{_times(fine, x)}, and the courier adds {_times(courier, x + y)}."
        )
    remains = "Gives a risk, not the value"
    return Written(
        f"Your prior for the probability that the post delivers a parcel late is Beta({a}, {b}). "
        f"You then send {n} parcels, and {late} of them are late. For the next parcel you can use "
        f"the post, which is free, but costs you {fine} if it is late. Or you can pay {courier} for "
        "a courier, who is never late.",
        [
            part(
                "beta.next_toss",
                "How probable is it that the post would deliver the next parcel late?",
                _chance("P(late)", p),
                [
                    f"The posterior is Beta({a} + {late}, {b} + {n - late}) "
                    f"= Beta({a + late}, {b + n - late}).",
                    f"The prediction is its mean: {divided(a + late, a + b + n)}.",
                ],
                Slip(F(a + late - 1, a + b + n - 2), "That is the mode.", name="Gives the mode"),
                Slip(F(late, n), "That uses only the parcels.", name=PRIOR),
            ),
            part(
                "information.tree",
                "What is the risk of the better action?",
                _number("Risk", now),
                [f"Post: {_times(fine, p)}. Courier: {courier}. Take the smaller."],
                Slip(
                    max(F(courier), fine * p),
                    "That is the larger risk.",
                    name="Takes the worse action",
                ),
            ),
            part(
                "information.perfect",
                "What is the expected value of perfect information about whether the post would "
                "be late with this parcel?",
                _number("Value", now - perfect),
                [
                    "You would pay the courier only when the post would be late. That has the "
                    f"risk {_times(courier, p)}.",
                    f"The value is the fall in risk: {plain(now)} − {plain(perfect)} "
                    f"= {plain(now - perfect)}.",
                ],
                Slip(perfect, "That is the risk that remains.", name=remains),
            ),
            part(
                "information.value",
                f"Before you choose, a website can give a warning. It warns with probability "
                f"{plain(sensitivity)} if the post would be late, and with probability "
                f"{plain(1 - specificity)} if it would not. What is the value of this information?",
                _number("Value", now - sum(least)),
                [
                    "For each result, find what each action would add to the risk, and take the smaller.",
                    *working,
                    f"The risk with the website is {plain(least[0])} + {plain(least[1])} = "
                    f"{plain(sum(least))}. Subtract it from {plain(now)}, the risk without.",
                ],
                Slip(sum(least), "That is the risk that remains.", name=remains),
                Slip(
                    now - perfect,
                    "The website is sometimes wrong.",
                    name="Takes the test as perfect",
                ),
            ),
        ],
    )


QUESTIONS = (machines, seeds, payment, fish, messages, room, customer, cafe, camera, parcel)
