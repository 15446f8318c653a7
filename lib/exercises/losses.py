"""Notebook 05: losses and reject."""

import math
from fractions import Fraction
from random import Random
from typing import Any

from lib.datasets.examples import PRACTICE_COSTS
from lib.decision import REJECT, Loss, two_class_loss
from lib.exercises._draw import hundredths, shares, tenths
from lib.gaussians import Gaussian, GaussianClasses
from lib.marking import Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import divided, fixed, listed, plain, ratio
from lib.support.checks import Number

COSTS = {name: PRACTICE_COSTS[name] for name in ("false_alarm", "miss")}


def _costs(rng: Random) -> Numbers:
    return dict(zip(COSTS, rng.sample([2, 3, 4, 5, 6, 8, 10, 12, 15, 20], 2), strict=True))


def _story(false_alarm: int, miss: int) -> str:
    return (
        f"Wrongly saying class 1 costs {false_alarm}, wrongly saying class 2 costs {miss}, and a "
        "right answer costs nothing."
    )


@define("One risk", lambda rng: {**_costs(rng), "p": tenths(rng)}, **COSTS, p=Fraction("0.8"))
def risk(false_alarm: int, miss: int, p: Fraction) -> Problem:
    right = two_class_loss(false_alarm, miss).risks({"class 1": p, "class 2": 1 - p})["class 1"]
    return Problem(
        f"{_story(false_alarm, miss)} A case has P(C₁ | x) = {plain(p)}. What is the risk of saying "
        "class 1?",
        [Numeric("R(α₁ | x)", right)],
        slips=[
            Slip(
                false_alarm * p,
                "That multiplies the loss by the probability of class 1. When is this answer wrong?",
                name="Uses the wrong class's probability",
            ),
            Slip(
                false_alarm,
                "That is the loss if you are wrong. Multiply it by the probability of that.",
                name="Confuses loss and risk",
            ),
            Slip(miss * p, "That is the risk of saying class 2.", name="Takes the other action"),
        ],
        hints=[
            "Saying class 1 costs something only when the truth is class 2.",
            "P(C₂ | x) = 1 − P(C₁ | x). Multiply it by the loss.",
        ],
        solution=[
            f"P(C₂ | x) = 1 − {plain(p)} = {plain(1 - p)}.",
            f"R(α₁ | x) = 0 × {plain(p)} + {false_alarm} × {plain(1 - p)} = {plain(right)}.",
        ],
        praise="The loss is multiplied by the probability of being wrong.",
    )


def threshold_steps(false_alarm: int, miss: int, first: str, second: str) -> list[str]:
    """The worked solution for the threshold between two classes."""
    total = false_alarm + miss
    return [
        f"Saying {first} has risk {false_alarm}(1 − p). Saying {second} has risk {miss}p.",
        f"Say {first} when {false_alarm}(1 − p) < {miss}p.",
        f"Multiply out: {false_alarm} − {false_alarm}p < {miss}p.",
        f"Add {false_alarm}p to both sides: {false_alarm} < {total}p.",
        f"So p > {divided(false_alarm, total)}.",
    ]


@define("The threshold", _costs, **COSTS)
def threshold(false_alarm: int, miss: int) -> Problem:
    cut = two_class_loss(false_alarm, miss).regions("class 1")[0].high
    return Problem(
        f"{_story(false_alarm, miss)} Above which value of p = P(C₁ | x) should you say class 1?",
        [Numeric("Say class 1 above", cut, probability=True, signs=">")],
        slips=[
            Slip(
                1 - cut,
                "The two costs are swapped. The more an error costs, the surer you must be.",
                name="Swaps the costs",
            ),
            Slip(
                Fraction(1, 2),
                "That chooses the more probable class, and ignores the costs.",
                name="Ignores the costs",
            ),
        ],
        hints=[
            "Write the risk of each answer in terms of p.",
            "The best action changes where the two risks are equal. Solve for p.",
        ],
        solution=threshold_steps(false_alarm, miss, "class 1", "class 2"),
        praise="There the two risks are equal.",
    )


def _gaussians(rng: Random) -> Numbers:
    sd, mean2 = rng.randint(2, 4), rng.randint(2, 10)
    false_alarm, miss = rng.sample(range(1, 7), 2)
    return {
        "means": (mean2 + rng.choice([4, 6, 8]), mean2),
        "sd": sd,
        "prior": hundredths(rng, 20, 25, 40, 60, 75, 80),
        "false_alarm": false_alarm,
        "miss": miss,
    }


@define(
    "The threshold on x",
    _gaussians,
    means=(10, 4),
    sd=3,
    prior=Fraction("0.25"),
    false_alarm=2,
    miss=3,
)
def on_x(means: tuple[int, int], sd: int, prior: Fraction, false_alarm: int, miss: int) -> Problem:
    one, two = means
    model = GaussianClasses(
        {"class 1": prior, "class 2": 1 - prior},
        {"class 1": Gaussian(one, sd), "class 2": Gaussian(two, sd)},
    )
    right = model.regions(two_class_loss(false_alarm, miss))[0].high
    costs, priors = Fraction(false_alarm, miss), (1 - prior) / prior
    middle, step, ln_t = (
        Fraction(one + two, 2),
        Fraction(sd**2, one - two),
        math.log(costs * priors),
    )
    return Problem(
        f"In both classes x is Gaussian, with standard deviation {sd}. Class 1 has mean {one} and "
        f"prior {plain(prior)}, and class 2 has mean {two}. {_story(false_alarm, miss)} Above which "
        "x should you say class 1?",
        [Numeric("Say class 1 above", right, decimals=2, signs=">")],
        slips=[
            Slip(
                middle,
                "That is halfway between the means. The costs and priors move it.",
                name="Takes the midpoint",
            ),
            Slip(
                middle - step * ln_t,
                "The threshold moved the wrong way. Which cost and which prior go on top?",
                name="Moves the threshold the wrong way",
            ),
            Slip(
                middle + step * math.log(costs),
                "That uses the costs, but not the priors.",
                name="Ignores the prior",
            ),
            Slip(
                middle + step * math.log(priors),
                "That uses the priors, but not the costs.",
                name="Ignores the costs",
            ),
            Slip(
                middle + step / sd * ln_t,
                "That uses σ where the variance σ² is needed.",
                name="Confuses σ and σ²",
            ),
        ],
        hints=[
            "Say class 1 when the likelihood ratio is above t = λ₁₂ P(C₂) / (λ₂₁ P(C₁)). Here λ₁₂ is "
            "the cost of wrongly saying class 1.",
            "The threshold is the midpoint of the means, plus ln t times σ² / (μ₁ − μ₂).",
        ],
        solution=[
            f"The likelihood ratio must be above t = ({false_alarm} × {plain(1 - prior)}) / ({miss} × "
            f"{plain(prior)}) = {ratio(costs * priors)}.",
            f"So ln t is about {fixed(ln_t, 4)}.",
            f"The midpoint of the means is ({one} + {two}) / 2 = {plain(middle)}.",
            f"The variance over the gap between the means is {divided(sd**2, one - two)}.",
            f"Multiply that by ln t, and add the midpoint: x > {fixed(right)}.",
        ],
        praise="At that x the two risks are equal.",
    )


def band_boxes(low: Number, high: Number) -> list[Numeric]:
    return [
        Numeric("Reject from", low, probability=True, signs=">"),
        Numeric("to", high, probability=True, signs="<"),
    ]


@define(
    "The reject band", lambda rng: {"cost": hundredths(rng, *range(2, 46))}, cost=Fraction("0.2")
)
def band(cost: Fraction) -> Problem:
    _, low, high = two_class_loss(1, 1, cost).regions("class 1")[1]
    return Problem(
        f"There are two classes, any error costs 1, and rejecting costs {plain(cost)}. For which "
        "values of p = P(C₁ | x) should you reject?",
        band_boxes(low, high),
        slips=[
            Slip(
                (0, high),
                "When p is near 0 you are sure too: sure of class 2.",
                name="Forgets that class 2 can be sure",
            ),
            Slip(
                (high, low),
                "The right numbers, in the wrong order. The smaller comes first.",
                name="Reverses the ends",
            ),
        ],
        hints=[
            "Saying class 1 has risk 1 − p. What is the risk of saying class 2?",
            "Reject when both of those risks are above the cost of rejecting.",
        ],
        solution=[
            f"Rejecting is better than saying class 2 when p > {plain(cost)}.",
            f"It is better than saying class 1 when 1 − p > {plain(cost)}, so when p < {plain(high)}.",
            f"Both hold from {plain(low)} to {plain(high)}.",
        ],
        praise="Outside that band, one of the classes is probable enough.",
    )


def _three(rng: Random) -> Numbers:
    """Each of the four actions is the best equally often."""
    action = rng.randrange(4)
    while True:
        posterior, cost = shares(rng, 3), tenths(rng, 1, 6)
        risks = [*(1 - p for p in posterior), cost]
        if posterior.count(max(posterior)) == 1 and sorted(risks)[1] > risks[action]:
            return {"posterior": posterior, "cost": cost}


@define(
    "Decide or reject?",
    _three,
    posterior=(Fraction("0.5"), Fraction("0.3"), Fraction("0.2")),
    cost=Fraction("0.4"),
)
def three_classes(posterior: tuple[Fraction, ...], cost: Fraction) -> Problem:
    names = ("class 1", "class 2", "class 3")
    case = dict(zip(names, posterior, strict=True))
    loss = Loss.zero_one(names).with_reject(cost)
    best, leader = loss.best(case), max(case, key=case.__getitem__)
    reasons = {
        **dict.fromkeys(
            names, "Under 0/1 loss, the most probable class has less risk than the others."
        ),
        leader: "Compare the largest posterior with 1 − λᵣ, not with λᵣ. What is the risk of saying it?",
        REJECT: "Doubt alone is no reason to reject. Compare its cost with the best class's risk.",
    }
    mistakes = {leader: "Answers when rejecting is cheaper", REJECT: "Rejects whenever in doubt"}
    return Problem(
        f"Classes 1, 2 and 3 have posteriors {listed(map(plain, posterior))}. Any error costs 1, and "
        f"rejecting costs λᵣ = {plain(cost)}. Which action has the least risk? If two tie, choose "
        "either.",
        [Choice("Action", loss.actions, best)],
        slips=[
            Slip(action, reason, name=mistakes.get(action, "Says a less probable class"))
            for action, reason in reasons.items()
            if action not in best
        ],
        hints=[
            "The risk of saying a class is the probability that it is not the true one.",
            "List all four risks, and take the least.",
        ],
        solution=[
            *(f"Saying {c} has risk 1 − {plain(p)} = {plain(1 - p)}." for c, p in case.items()),
            f"Rejecting has risk {plain(cost)}.",
            f"The least is {plain(loss.risks(case)[best[0]])}.",
        ],
        praise="No action has a smaller risk.",
    )


def _prices(rng: Random) -> Numbers:
    """Rejecting costs half an error, a little less or a little more."""
    error = rng.choice([2, 4, 5, 6, 8, 10, 12, 20, 30, 40])
    percents = rng.choice([range(25, 50, 5), [50], range(55, 80, 5)])
    return {"error": error, "cost": error * hundredths(rng, *percents)}


@define("Is there a reject band?", _prices, cost=Fraction("0.6"))
def dear_reject(cost: Fraction, error: int = 1) -> Problem:
    share, guess = cost / error, plain(Fraction(error, 2))
    low, high = sorted([share, 1 - share]) if 2 * share != 1 else (share / 2, 1 - share / 2)
    between, tie, never = f"from {plain(low)} to {plain(high)}", "only at 0.5", "never"
    risks = "p or 1 − p" if error == 1 else f"{error}p or {error}(1 − p)"
    steps = [
        f"The better answer has risk {risks}, whichever is smaller. That is never above {guess}."
    ]
    in_doubt = two_class_loss(error, error, cost).best({"class 1": 0.5, "class 2": 0.5})
    if in_doubt == (REJECT,):
        right, praise = between, f"At p = 0.5 an answer has risk {guess}. Rejecting costs less."
        slips = [
            Slip(
                never,
                "Compare the cost of rejecting with the risk of answering at p = 0.5.",
                name="Overlooks the band",
            ),
            Slip(
                tie,
                "Rejecting is best there. Is it still best a little to each side?",
                name="Rejects only at a tie",
            ),
        ]
        steps += [
            f"Rejecting costs {plain(cost)}, which is less than {guess}, so there is a band.",
            f"Both risks are above {plain(cost)} when p and 1 − p are above {plain(cost)}/{error} = "
            f"{plain(low)}, that is, {between}.",
        ]
    elif REJECT in in_doubt:
        right, praise = tie, "The band has shrunk to one point."
        slips = [
            Slip(
                between,
                "Try a p in that range that is not 0.5. What is the risk of answering?",
                name="Misplaces the reject band",
            ),
            Slip(
                never,
                "Compare the cost of rejecting with the risk of answering at p = 0.5.",
                name="Overlooks the band",
            ),
        ]
        steps += [f"Rejecting costs {guess} too. It ties at p = 0.5, and is worse at any other p."]
    else:
        right, praise = never, f"Even at p = 0.5, an answer has a risk of only {guess}."
        end = "λᵣ" if error == 1 else f"λᵣ/{error}"
        crossed = (
            f"The band runs from {end} up to 1 − {end}. At {plain(cost)} its ends have crossed."
        )
        slips = [
            Slip(between, crossed, name="Uses a band whose ends have crossed"),
            Slip(
                tie,
                "A tie between the classes is no reason to reject. What is the risk of answering?",
                name="Rejects at any tie",
            ),
        ]
        steps += [f"Rejecting costs {plain(cost)}, which is more than {guess} at every p."]
    return Problem(
        f"There are two classes, any error costs {error}, and rejecting costs {plain(cost)}. For "
        "which values of p = P(C₁ | x) should you reject? If rejecting ties for the least risk, "
        "reject.",
        [Choice("Reject", (between, tie, never), right)],
        slips=slips,
        hints=[
            "At which p does the better answer have its largest risk?",
            "Compare that risk with the cost of rejecting.",
        ],
        solution=steps,
        praise=praise,
    )


def _tied(action: Any, table: dict[str, dict[str, float]], posterior: dict[str, float]) -> bool:
    return action in Loss(table).best(posterior)


@define("Least risk in code")
def code() -> CodeProblem:
    errand = {"go": {"sun": 0, "rain": 6}, "stay": {"sun": 2, "rain": 0}}
    three = {
        "x": {"a": 0, "b": 2, "c": 20},
        "y": {"a": 3, "b": 0, "c": 6},
        "z": {"a": 4, "b": 4, "c": 0},
    }
    return CodeProblem(
        "Finish `least_risk(table, posterior)`. `table[action][c]` is the loss of the action when "
        "class `c` is true. Return the action of least risk; at a tie, any of the tied ones.",
        cases=[
            (errand, {"sun": 0.9, "rain": 0.1}),
            (errand, {"sun": 0.6, "rain": 0.4}),
            (errand, {"sun": 0.75, "rain": 0.25}),
            (three, {"a": 0.6, "b": 0.3, "c": 0.1}),
            ({**three, REJECT: dict.fromkeys("abc", 1.5)}, {"a": 0.6, "b": 0.3, "c": 0.1}),
        ],
        right=lambda table, posterior: Loss(table).best(posterior)[0],
        also_right=_tied,
        slips=[
            Slip(
                lambda table, p: min(Loss(table).risks(p).values()),
                "Return the action, not its risk.",
                name="Returns the risk",
            ),
            Slip(
                lambda _, p: max(p, key=p.get),
                "That is the most probable class, and not an action.",
                name="Ignores the costs",
            ),
        ],
        hints=[
            "The risk of one action is `sum(table[action][c] * posterior[c] for c in posterior)`.",
            "Put the risks in a dict. Then `min(risk, key=risk.get)` is the key with the least value.",
        ],
        solution="""
            def least_risk(table, posterior):
                risk = {a: sum(table[a][c] * posterior[c] for c in posterior) for a in table}
                return min(risk, key=risk.get)
        """,
    )
