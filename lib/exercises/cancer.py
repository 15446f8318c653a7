"""Notebook 06: the cancer homework."""

from fractions import Fraction
from random import Random

from lib.datasets.examples import (
    CANCER,
    ERROR_COSTS,
    HEALTHY,
    HOMEWORK_COSTS,
    SCREENING,
    cancer_loss,
    positive_test,
)
from lib.decision import REJECT, Loss
from lib.exercises._draw import hundredths, tenths
from lib.exercises.losses import band_boxes, threshold_steps
from lib.marking import ANY, Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, decimal, divided, listed, plain, ratio
from lib.probability import posterior


def _error_costs(rng: Random) -> Numbers:
    false_alarm = rng.choice([4, 5, 6, 8, 9, 10, 12, 15, 20])
    return {"false_alarm": false_alarm, "miss": false_alarm * rng.choice([3, 4, 5, 6, 7, 9])}


def _costs(rng: Random) -> Numbers:
    """Always with a reject band: it closes at 3/4 of a false alarm or more."""
    costs = _error_costs(rng)
    return {**costs, "reject": rng.randint(1, 2 * costs["false_alarm"] // 3)}


def _story(false_alarm: int, miss: int, reject: int | None = None) -> str:
    story = f"A false alarm costs {false_alarm}, a miss costs {miss}, and a right call is free."
    return story if reject is None else f"{story} Rejecting costs {reject}."


def _cut(false_alarm: int, miss: int) -> Fraction:
    return Fraction(cancer_loss(false_alarm, miss).regions(CANCER)[0].high)


def _band(false_alarm: float, miss: float, reject: float) -> tuple[Fraction | float, ...]:
    regions = cancer_loss(false_alarm, miss, reject).regions(CANCER)
    return regions[0].high, regions[-1].low


@define(
    "Both risks",
    lambda rng: {**_error_costs(rng), "p": tenths(rng, 1, 4)},
    **ERROR_COSTS,
    p=Fraction("0.2"),
)
def risks(false_alarm: int, miss: int, p: Fraction) -> Problem:
    risk = cancer_loss(false_alarm, miss).risks({CANCER: p, HEALTHY: 1 - p})
    return Problem(
        f"{_story(false_alarm, miss)} A patient has P(cancer | x) = {plain(p)}. What is the risk of "
        "each call?",
        [Numeric("Say cancer", risk[CANCER]), Numeric("Say healthy", risk[HEALTHY])],
        slips=[
            Slip(
                (miss * (1 - p), false_alarm * p),
                "The table is transposed. Which call can be a miss?",
            ),
            Slip(
                (false_alarm * p, miss * (1 - p)),
                "Each cost is weighted by the chance of being right.",
            ),
            Slip((risk[HEALTHY], risk[CANCER]), "The right numbers, in each other's boxes."),
            Slip((false_alarm, miss), "Those are the losses. How likely are you to pay each?"),
        ],
        hints=[
            "Saying cancer is wrong when the patient is healthy: that is a false alarm.",
            "For each call, multiply the cost of being wrong by the chance of being wrong.",
        ],
        solution=[
            f"P(healthy | x) = 1 − {plain(p)} = {plain(1 - p)}.",
            f"Saying cancer risks a false alarm: {false_alarm} × {plain(1 - p)} = {plain(risk[CANCER])}.",
            f"Saying healthy risks a miss: {miss} × {plain(p)} = {plain(risk[HEALTHY])}.",
        ],
        praise="Each cost is weighted by the chance of paying it.",
    )


@define("Part (a)", _error_costs, **ERROR_COSTS)
def threshold(false_alarm: int, miss: int) -> Problem:
    cut = _cut(false_alarm, miss)
    return Problem(
        f"{_story(false_alarm, miss)} Above which value of p = P(cancer | x) should you say cancer?",
        [Numeric("Say cancer above", cut, probability=True, signs=">")],
        slips=[
            Slip(
                1 - cut,
                "The two costs are swapped. If a miss is dear, should you need much certainty?",
            ),
            Slip(
                cut / (1 - cut), "That is the odds at the threshold, p / (1 − p), and not p itself."
            ),
            Slip(Fraction(1, 2), "That picks the likelier class, and ignores the costs."),
        ],
        hints=[
            "Write the risk of each call in terms of p.",
            f"The rule switches where {false_alarm}(1 − p) = {miss}p.",
        ],
        solution=threshold_steps(false_alarm, miss, CANCER, HEALTHY),
        praise="There the two risks are equal.",
    )


@define("Part (b)", _costs, **HOMEWORK_COSTS)
def band(false_alarm: int, miss: int, reject: int) -> Problem:
    low, high = _band(false_alarm, miss, reject)
    return Problem(
        f"{_story(false_alarm, miss, reject)} For which values of p = P(cancer | x) should you reject?",
        band_boxes(low, high),
        slips=[
            Slip(
                (1 - high, 1 - low),
                "The two error costs are swapped. Saying healthy risks the miss.",
            ),
            Slip((high, low), "The right numbers, in the wrong order. The smaller comes first."),
            Slip((ANY, 1 - high), "Your upper end is a value of 1 − p. Turn it back into p."),
        ],
        hints=[
            f"Rejecting has risk {reject} at every p. Compare it with each call in turn.",
            f"Solve {miss}p = {reject} for one end, and {false_alarm}(1 − p) = {reject} for the other.",
        ],
        solution=[
            f"Reject beats saying healthy when {miss}p > {reject}.",
            f"That is p > {divided(reject, miss)}.",
            f"Reject beats saying cancer when {false_alarm}(1 − p) > {reject}.",
            f"That is 1 − p > {reject}/{false_alarm}, or p < 1 − {ratio(1 - high)} = {both(high)}.",
        ],
        praise="Say healthy below that band, and cancer above it.",
    )


def _any_reject(rng: Random) -> Numbers:
    """As often as not, rejecting costs more than a call at the threshold risks."""
    costs = _costs(rng)
    dear = costs["false_alarm"] + rng.randint(0, 5)
    return {**costs, "reject": rng.choice([costs["reject"], dear])}


@define("At the old threshold", _any_reject, **HOMEWORK_COSTS)
def at_the_cut(false_alarm: int, miss: int, reject: int) -> Problem:
    cut = _cut(false_alarm, miss)
    case = {CANCER: cut, HEALTHY: 1 - cut}
    loss = cancer_loss(false_alarm, miss, reject)
    risk, best, either = loss.risks(case), loss.best(case), "either class"
    if REJECT in best:
        slips = [
            Slip(either, "That carries part (a) over. The two calls tie, but at what risk?"),
            Slip(CANCER, "Here that is no better than saying healthy. Work out all three risks."),
            Slip(
                HEALTHY, "That is the likelier class, but its risk is not the least of the three."
            ),
        ]
        verdict, praise = (
            "which is the least",
            "Where the two calls tie, deciding is at its riskiest.",
        )
    else:
        best = (*best, either)
        slips = [Slip(REJECT, "A tie is no reason to reject. Compare its cost with the two risks.")]
        verdict = "which is more. The two calls tie for the least risk"
        praise = "The two calls tie, and even here rejecting costs more than they risk."
    return Problem(
        f"{_story(false_alarm, miss, reject)} A patient has P(cancer | x) = {ratio(cut)} exactly. "
        "What do you do?",
        [Choice("Action", (CANCER, HEALTHY, either, REJECT), best)],
        slips=slips,
        hints=["There are now three actions.", "Work out the risk of each at this p."],
        solution=[
            f"Saying cancer: {false_alarm} × {ratio(1 - cut)} = {both(risk[CANCER])}.",
            f"Saying healthy: {miss} × {ratio(cut)} = {both(risk[HEALTHY])}.",
            f"Rejecting: {reject}, {verdict}.",
        ],
        praise=praise,
    )


@define("Too dear to ask", _error_costs, **ERROR_COSTS)
def closing_cost(false_alarm: int, miss: int) -> Problem:
    cut = _cut(false_alarm, miss)
    right = cancer_loss(false_alarm, miss).risks({CANCER: cut, HEALTHY: 1 - cut})[HEALTHY]
    return Problem(
        f"{_story(false_alarm, miss)} As rejecting gets dearer, the reject band narrows. At what cost "
        "does it close?",
        [Numeric("The band closes at", right, signs=">")],
        slips=[
            Slip(
                false_alarm,
                "That is the smaller loss. But even the riskiest call is sometimes right.",
            ),
            Slip(
                Fraction(false_alarm + miss, 2), "That is the mean of the losses. Think in risks."
            ),
            Slip(cut, "That is the value of p where the band closes. What is the risk there?"),
        ],
        hints=[
            "Rejecting is of use only if it is cheaper than the better call, for some p.",
            "The better call is riskiest at the threshold of part (a). What is its risk there?",
        ],
        solution=[
            f"The two calls tie at p = {false_alarm}/{false_alarm + miss} = {ratio(cut)}.",
            f"Their risk there is {miss} × {ratio(cut)} = {both(right)}, and at any other p the "
            "better call risks less.",
            f"So from a cost of {plain(right)} upward, rejecting is never better.",
        ],
        praise="That is the most that the better call ever risks.",
    )


def _screened(rng: Random) -> Numbers:
    return {**_costs(rng), "p": hundredths(rng, 1, 2, 5, 10, 20, 25, 30, 40, 60, 80, 90)}


@define(
    "One patient, three rules",
    _screened,
    **HOMEWORK_COSTS,
    p=posterior(*positive_test(**SCREENING))[CANCER],
)
def three_rules(false_alarm: int, miss: int, reject: int, p: Fraction) -> Problem:
    case = {CANCER: p, HEALTHY: 1 - p}
    tables = {
        "0/1 loss": Loss.zero_one(case),
        "Part (a)": cancer_loss(false_alarm, miss),
        "Part (b)": cancer_loss(false_alarm, miss, reject),
    }
    reasons = (
        "Under 0/1 loss the costs play no part. Which class is likelier?",
        "In part (a) the threshold is not 1/2. Compare p with the one that the costs give.",
        "In part (b) there are two thresholds. Where does p fall among them?",
    )
    slips = [
        Slip(tuple(action if j == i else ANY for j in range(3)), reason)
        for i, (loss, reason) in enumerate(zip(tables.values(), reasons, strict=True))
        for action in loss.actions
        if action not in loss.best(case)
    ]
    return Problem(
        f"After a positive test, P(cancer | x) = {both(p)}. {_story(false_alarm, miss, reject)} What "
        "do you do under 0/1 loss, in part (a) with no reject, and in part (b)?",
        [Choice(name, loss.actions, loss.best(case)) for name, loss in tables.items()],
        slips=slips,
        hints=[
            "The posterior is the same all three times. Only the losses change.",
            "Compare p with each rule's thresholds, or work out the risks.",
        ],
        solution=[
            f"{name}: the risks are "
            + listed(f"{decimal(risk)} for {action}" for action, risk in loss.risks(case).items())
            + f", so {listed(loss.best(case), 'or')}."
            for name, loss in tables.items()
        ],
        praise="The belief stayed the same throughout. Only the costs changed.",
    )


@define("Both thresholds in code")
def code() -> CodeProblem:
    return CodeProblem(
        "Finish `thresholds(false_alarm, miss, reject)`. Return `(low, high)`: say healthy up to "
        "`low`, and cancer from `high`. If rejecting never pays, both are the threshold of part (a).",
        cases=[(9, 72, 3), (10, 5, 1), (9, 72, 7), (9, 72, 8), (9, 72, 8.5), (1, 1, 0.6)],
        right=_band,
        slips=[
            Slip(
                lambda a, m, r: (r / m, 1 - r / a), "When rejecting is dear, those two ends cross."
            ),
            Slip(
                lambda a, m, r: (r / m, r / a), "The upper end is a value of 1 − p. Turn it into p."
            ),
            Slip(lambda a, m, r: _band(m, a, r), "The two error costs are swapped."),
        ],
        hints=[
            "Start with `reject / miss` and `1 - reject / false_alarm`.",
            "`low` is never above the threshold of part (a), and `high` never below: use `min` and `max`.",
        ],
        solution="""
            def thresholds(false_alarm, miss, reject):
                cut = false_alarm / (false_alarm + miss)
                return min(reject / miss, cut), max(1 - reject / false_alarm, cut)
        """,
    )
