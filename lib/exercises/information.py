"""Notebook 18: the value of information."""

from fractions import Fraction
from math import isqrt, sqrt
from random import Random

from lib.datasets.diagnosis import SECOND_TEST, patient, results_by_class
from lib.datasets.examples import CANCER, ERROR_COSTS, HEALTHY, cancer_loss, positive_test
from lib.decision import Loss, value_of_information
from lib.exercises._draw import hundredths, tenths
from lib.marking import ANY, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, plain
from lib.probability import evidence, joint, posterior
from lib.support.checks import Number

FIRST_PATIENT = Fraction("0.2")


def _costs(rng: Random) -> Numbers:
    false_alarm = rng.choice([4, 5, 6, 8, 10, 12])
    return {"false_alarm": false_alarm, "miss": false_alarm * rng.choice([4, 5, 6, 8])}


def _accuracy(rng: Random) -> Numbers:
    return {"sensitivity": hundredths(rng, 80, 90, 95), "specificity": tenths(rng, 7, 9)}


def _costs_story(false_alarm: int, miss: int) -> str:
    return (
        f"A false positive costs {false_alarm}, a false negative costs {miss}, and a correct "
        "answer costs 0."
    )


def _test_story(sensitivity: Number, specificity: Number) -> str:
    return f"A test has sensitivity {plain(sensitivity)} and specificity {plain(specificity)}."


def _risks_now(false_alarm: int, miss: int, p: Fraction) -> str:
    return (
        f"Without a test, saying cancer has risk {false_alarm} × {plain(1 - p)} = "
        f"{plain(false_alarm * (1 - p))}, and saying healthy has risk {miss} × {plain(p)} = "
        f"{plain(miss * p)}."
    )


def _value_steps(
    false_alarm: int, miss: int, p: Fraction, sensitivity: Fraction, specificity: Fraction
) -> list[str]:
    loss, test = cancer_loss(false_alarm, miss), results_by_class(sensitivity, specificity)
    steps, least = [_risks_now(false_alarm, miss, p)], []
    for result in test[CANCER]:
        share = joint(patient(p), {c: test[c][result] for c in test})
        alarms, misses = false_alarm * share[HEALTHY], miss * share[CANCER]
        least.append(min(alarms, misses))
        steps += [
            f"Cancer and {result}: {plain(p)} × {plain(test[CANCER][result])} = "
            f"{plain(share[CANCER])}. Healthy and {result}: {plain(1 - p)} × "
            f"{plain(test[HEALTHY][result])} = {plain(share[HEALTHY])}.",
            f"After a {result} result, saying cancer adds {false_alarm} × {plain(share[HEALTHY])} = "
            f"{plain(alarms)} to the risk, and saying healthy adds {miss} × {plain(share[CANCER])} = "
            f"{plain(misses)}. Keep {plain(least[-1])}.",
        ]
    now, left = min(loss.risks(patient(p)).values()), sum(least)
    return [
        *steps,
        f"The risk with the test is {plain(least[0])} + {plain(least[1])} = {plain(left)}.",
        f"The value is {plain(now)} − {plain(left)} = {plain(now - left)}.",
    ]


@define(
    "Fold a tree back",
    lambda rng: {
        "new": rng.choice([40, 50, 60, 70]),
        "repair": rng.choice([10, 15, 20, 25]),
        "fails": tenths(rng, 1, 8),
    },
    new=50,
    repair=20,
    fails=Fraction("0.4"),
)
def tree(new: int, repair: int, fails: Fraction) -> Problem:
    risk = repair + fails * new
    least = min(risk, Fraction(new))
    return Problem(
        f"Your phone is broken. A new one costs {new}. A repair costs {repair}, but fails with "
        f"probability {plain(fails)}, and then you must buy the new one as well. Draw the tree, and "
        "fold it back. Which numbers go in its two nodes?",
        [Numeric("The chance node after “repair”", risk), Numeric("The root", least)],
        slips=[
            Slip(
                ((1 - fails) * repair + fails * new, ANY),
                "You pay for the repair even when it fails. What is the whole loss at that leaf?",
                name="Leaves out a term",
            ),
            Slip(
                (repair + (1 - fails) * new, ANY),
                "The two probabilities are swapped.",
                name="Uses the wrong class's probability",
            ),
            Slip(
                (risk, (risk + new) / 2),
                "The root is a decision node. You choose its branch, so do not take an average.",
                name="Averages at a decision node",
            ),
            Slip(
                (risk, max(risk, new)),
                "These are losses, so choose the smaller.",
                name="Takes the worse action",
            ),
        ],
        hints=[
            "The branch “buy” ends in a leaf. The branch “repair” leads to a chance node with two leaves.",
            "Take the expected value at the chance node, and the smaller number at the root.",
        ],
        solution=[
            f"If the repair works, the loss is {repair}. If it fails, it is {repair} + {new} = "
            f"{repair + new}.",
            f"The chance node: {plain(1 - fails)} × {repair} + {plain(fails)} × {repair + new} = "
            f"{plain(risk)}.",
            f"The root gets the smaller of {plain(risk)} and {new}, which is {plain(least)}.",
        ],
        praise="Average where chance chooses, and take the least where you choose.",
    )


@define(
    "Perfect information",
    lambda rng: {**_costs(rng), "p": hundredths(rng, 5, 10, 20, 30, 40)},
    **ERROR_COSTS,
    p=FIRST_PATIENT,
)
def perfect(false_alarm: int, miss: int, p: Fraction) -> Problem:
    loss = cancer_loss(false_alarm, miss)
    right, risks = value_of_information(loss, patient(p)), loss.risks(patient(p)).values()
    return Problem(
        f"{_costs_story(false_alarm, miss)} A patient has P(cancer) = {plain(p)}. What is the expected "
        "value of perfect information?",
        [Numeric("EVPI", right)],
        slips=[
            Slip(
                max(risks),
                "That starts from the worse action. Which would you take without help?",
                name="Takes the worse action",
            ),
            Slip(
                0,
                "That is the risk with perfect information. By how much has the risk fallen?",
                name="Gives a risk, not the value",
            ),
        ],
        hints=[
            "Find the risk of the better action, with no more information.",
            "If you know the truth, which action do you take, and what does it cost?",
        ],
        solution=[
            _risks_now(false_alarm, miss, p),
            "With perfect information you always answer correctly, so the risk is 0.",
            f"The value is {plain(right)} − 0 = {plain(right)}.",
        ],
        praise="No test of this patient can be worth more.",
    )


@define(
    "Before the result",
    lambda rng: {"p": hundredths(rng, 5, 10, 15, 20, 25, 30, 40), **_accuracy(rng)},
    p=FIRST_PATIENT,
    **SECOND_TEST,
)
def result(p: Fraction, sensitivity: Fraction, specificity: Fraction) -> Problem:
    prior, positive = positive_test(p, sensitivity, specificity)
    negative = {c: 1 - x for c, x in positive.items()}
    often, after = evidence(prior, positive), posterior(prior, negative)[CANCER]
    missed = joint(prior, negative)[CANCER]
    return Problem(
        f"A patient has P(cancer) = {plain(p)}. {_test_story(sensitivity, specificity)} How likely is a "
        "positive result? How likely is cancer after a negative result?",
        [
            Numeric("P(positive)", often, probability=True),
            Numeric("P(cancer | negative)", after, probability=True),
        ],
        slips=[
            Slip(
                (p * sensitivity, ANY),
                "Healthy patients can test positive too. Add them.",
                name="Leaves out a term",
            ),
            Slip(
                (p * sensitivity + (1 - p) * specificity, ANY),
                "Specificity is the probability that a healthy patient tests negative.",
                name="Confuses the rates of a test",
            ),
            Slip(
                (often, missed),
                "That is P(cancer and negative). Divide it by P(negative).",
                name="Does not normalise",
            ),
            Slip(
                (often, 1 - sensitivity),
                "That is P(negative | cancer). Use Bayes' rule.",
                name="Swaps the sides of the bar",
            ),
        ],
        hints=[
            "Add P(cancer and positive) and P(healthy and positive).",
            "P(cancer | negative) is P(cancer and negative), divided by P(negative).",
        ],
        solution=[
            f"P(positive) = {plain(p)} × {plain(sensitivity)} + {plain(1 - p)} × "
            f"{plain(1 - specificity)} = {plain(often)}.",
            f"P(negative) = 1 − {plain(often)} = {plain(1 - often)}.",
            f"P(cancer and negative) = {plain(p)} × {plain(1 - sensitivity)} = {plain(missed)}.",
            f"P(cancer | negative) = {plain(missed)}/{plain(1 - often)} = {both(after)}.",
        ],
        praise="You can find both before you buy the test.",
    )


@define(
    "The value of the test",
    lambda rng: {**_costs(rng), "p": hundredths(rng, 10, 20, 25, 30), **_accuracy(rng)},
    **ERROR_COSTS,
    p=FIRST_PATIENT,
    **SECOND_TEST,
)
def value(
    false_alarm: int, miss: int, p: Fraction, sensitivity: Fraction, specificity: Fraction
) -> Problem:
    loss = cancer_loss(false_alarm, miss)
    right = value_of_information(loss, patient(p), results_by_class(sensitivity, specificity))
    now, worse = sorted(loss.risks(patient(p)).values())
    return Problem(
        f"{_costs_story(false_alarm, miss)} A patient has P(cancer) = {plain(p)}. "
        f"{_test_story(sensitivity, specificity)} What is the test worth, before its price is paid?",
        [Numeric("EVSI", right)],
        slips=[
            Slip(
                now - right,
                "That is the risk that remains with the test. How far has it fallen?",
                name="Gives a risk, not the value",
            ),
            Slip(
                now,
                "That is the value of a perfect test. This one is sometimes wrong.",
                name="Takes the test as perfect",
            ),
            Slip(
                worse - now + right,
                "That starts from the worse action without the test.",
                name="Takes the worse action",
            ),
        ],
        hints=[
            "Find the four joint probabilities, such as P(cancer and positive).",
            "For each result, choose the action that adds less to the risk. Add the two amounts.",
            "Subtract that total from the risk of the better action without the test.",
        ],
        solution=_value_steps(false_alarm, miss, p, sensitivity, specificity),
        praise="That is the most that you should pay for it.",
    )


def _worth(p: float, sensitivity: float, specificity: float) -> Number:
    return value_of_information(
        cancer_loss(), patient(p), results_by_class(sensitivity, specificity)
    )


@define("The value in code")
def code() -> CodeProblem:
    def now(p: float) -> float:
        return min(72 * p, 9 * (1 - p))

    return CodeProblem(
        "Finish `worth(p, sensitivity, specificity)`. Return the value of the test for a patient with "
        "P(cancer) = `p`. A false positive costs 9, and a false negative 72.",
        cases=[
            (0.2, 0.9, 0.8),
            (0.1, 0.8, 0.9),
            (0.2, 1, 1),
            (0.2, 0.5, 0.5),
            (0.9, 0.7, 0.7),
            (0, 1, 1),
        ],
        right=_worth,
        slips=[
            Slip(
                lambda p, a, b: now(p) - _worth(p, a, b),
                "That is the risk with the test. Subtract it from the risk without.",
                name="Gives a risk, not the value",
            ),
            Slip(
                lambda p, a, b: now(p) - 72 * p * (1 - a) - 9 * (1 - p) * (1 - b),
                "That always follows the test. After each result, take the better action.",
                name="Always follows the test",
            ),
            Slip(
                lambda p, a, b: now(p),
                "That is the value of a perfect test.",
                name="Takes the test as perfect",
            ),
        ],
        hints=[
            "`min(a, b)` is the smaller of two numbers. Without the test, the risk is "
            "`min(72 * p, 9 * (1 - p))`.",
            "A positive result adds `min(72 * p * sensitivity, 9 * (1 - p) * (1 - specificity))`.",
        ],
        solution="""
            def worth(p, sensitivity, specificity):
                without = min(72 * p, 9 * (1 - p))
                positive = min(72 * p * sensitivity, 9 * (1 - p) * (1 - specificity))
                negative = min(72 * p * (1 - sensitivity), 9 * (1 - p) * specificity)
                return without - (positive + negative)
        """,
    )


def _likely_ill(rng: Random) -> Numbers:
    """One time in six, no result would change the action, so the test is worth 0."""
    worthless = rng.randrange(6) == 0
    while True:
        costs, p, test = _costs(rng), tenths(rng, 3, 8), _accuracy(rng)
        missed = costs["miss"] * p * (1 - test["sensitivity"])
        if (missed >= costs["false_alarm"] * (1 - p) * test["specificity"]) == worthless:
            return {**costs, "p": p, **test}


@define(
    "Another patient",
    _likely_ill,
    **ERROR_COSTS,
    p=Fraction("0.6"),
    **SECOND_TEST,
)
def another_patient(
    false_alarm: int, miss: int, p: Fraction, sensitivity: Fraction, specificity: Fraction
) -> Problem:
    loss, test = cancer_loss(false_alarm, miss), results_by_class(sensitivity, specificity)
    right, first = (value_of_information(loss, patient(x), test) for x in (p, FIRST_PATIENT))
    now = min(loss.risks(patient(p)).values())
    obeying = miss * p * (1 - sensitivity) + false_alarm * (1 - p) * (1 - specificity)
    if right:
        slip = Slip(
            0,
            "Look again at a negative result. Is the same action still the better one?",
            name="Overlooks a change of action",
        )
        praise = "A negative result would change the action, so the test has a value."
    else:
        slip = Slip(
            now - obeying,
            "That says healthy after a negative result. Is that the better action?",
            name="Always follows the test",
        )
        praise = "You say cancer after either result, so the test changes nothing."
    return Problem(
        f"{_costs_story(false_alarm, miss)} {_test_story(sensitivity, specificity)} What is it worth for "
        f"a patient with P(cancer) = {plain(p)}?",
        [Numeric("EVSI", right)],
        slips=[
            slip,
            Slip(
                now,
                "That is the risk without the test. How much of it does the test remove?",
                name="Gives a risk, not the value",
            ),
            Slip(
                first,
                "That is its value at P(cancer) = 0.2. The value depends on the patient.",
                name="Ignores the prior",
            ),
        ],
        hints=[
            "Which action is better without the test?",
            "Which is better after a positive result, and which after a negative result?",
        ],
        solution=_value_steps(false_alarm, miss, p, sensitivity, specificity),
        praise=praise,
    )


@define(
    "Who should be tested?",
    lambda rng: {**_costs(rng), **_accuracy(rng), "price": hundredths(rng, 50, 100)},
    false_alarm=10,
    miss=40,
    sensitivity=Fraction("0.8"),
    specificity=Fraction("0.9"),
    price=Fraction(1),
)
def band(
    false_alarm: int, miss: int, sensitivity: Fraction, specificity: Fraction, price: Fraction
) -> Problem:
    misses, alarms = miss * (1 - sensitivity), false_alarm * (1 - specificity)

    def ends(misses: Number, alarms: Number, price: Number) -> tuple[Number, ...]:
        testing = {CANCER: misses + price, HEALTHY: alarms + price}
        regions = Loss({**cancer_loss(false_alarm, miss).table, "test": testing}).regions(CANCER)
        return regions[0].high, regions[-1].low

    low, high = ends(misses, alarms, price)
    line = f"{plain(misses)}p + {plain(alarms)}(1 − p) + {plain(price)}"
    start = alarms + price
    return Problem(
        f"{_costs_story(false_alarm, miss)} {_test_story(sensitivity, specificity)} Its price is "
        f"{plain(price)}. For which values of p = P(cancer) should you buy it?",
        [
            Numeric("Buy it from", low, probability=True, signs=">"),
            Numeric("to", high, probability=True, signs="<"),
        ],
        slips=[
            Slip(
                ends(misses, alarms, 0),
                "There the test is worth more than 0. Add its price.",
                name="Ignores the price",
            ),
            Slip(
                ends(0, 0, price),
                "That is for a perfect test. Add the cost of its errors.",
                name="Takes the test as perfect",
            ),
            Slip(
                (high, low),
                "The right numbers, in the wrong order. The smaller comes first.",
                name="Reverses the ends",
            ),
        ],
        hints=[
            "Write the risk of buying the test and saying what it says. Include the price.",
            f"That risk is {line}. Set it equal to {miss}p, and then to {false_alarm}(1 − p).",
        ],
        solution=[
            f"A patient with cancer adds {miss} × {plain(1 - sensitivity)} = {plain(misses)} on average, "
            f"and a healthy one {false_alarm} × {plain(1 - specificity)} = {plain(alarms)}.",
            f"So testing has risk {line}. Multiplied out, that is {plain(start)} "
            f"{'−' if misses < alarms else '+'} {plain(abs(misses - alarms))}p.",
            f"It equals {miss}p when {plain(start)} = {plain(miss - misses + alarms)}p, so p is "
            f"{both(low)}.",
            f"It equals {false_alarm}(1 − p) when {plain(false_alarm + misses - alarms)}p = "
            f"{plain(false_alarm - start)}, so p is {both(high)}.",
        ],
        praise="Outside that range, act without the test.",
    )


@define(
    "News of a strike",
    lambda rng: {
        "strike": hundredths(rng, *range(5, 50, 5)),
        "missed": (tenths(rng, 6, 9), tenths(rng, 1, 2)),
        "postpone": rng.choice([3, 4, 5]),
    },
    strike=Fraction("0.3"),
    missed=(Fraction("0.8"), Fraction("0.2")),
    postpone=3,
)
def news(strike: Fraction, missed: tuple[Fraction, Fraction], postpone: int) -> Problem:
    bad, good = (10 * x for x in missed)
    loss = Loss({"go": {"yes": bad, "no": good}, "postpone": {"yes": postpone, "no": postpone}})
    belief = {"yes": strike, "no": 1 - strike}
    right, risks = value_of_information(loss, belief), loss.risks(belief)
    now, worse = sorted(risks.values())
    return Problem(
        f"There is a bus strike with probability {plain(strike)}. Your colleague is absent from a meeting "
        f"with probability {plain(missed[0])} in a strike, and {plain(missed[1])} otherwise. Going "
        f"ahead costs 10 if she is absent, and 0 if she comes. Postponing costs {postpone}. What is it "
        "worth to learn whether there is a strike?",
        [Numeric("The value", right)],
        slips=[
            Slip(
                now - right,
                "That is the risk with the news. How far has the risk fallen?",
                name="Gives a risk, not the value",
            ),
            Slip(
                worse - now + right,
                "That starts from the worse action without the news.",
                name="Takes the worse action",
            ),
            Slip(
                bad - postpone if risks["go"] < postpone else postpone - good,
                "That is what you save when the news changes your action. How often does it?",
                name="Does not weight by probability",
            ),
        ],
        hints=[
            "Find P(absent) with no news, and the risk of the better action.",
            "Find the least risk in a strike, and with no strike. Take their expected value.",
        ],
        solution=[
            f"P(absent) = {plain(strike)} × {plain(missed[0])} + {plain(1 - strike)} × "
            f"{plain(missed[1])} = {plain(risks['go'] / 10)}.",
            f"With no news, the risk is the smaller of {plain(risks['go'])} and {postpone}.",
            f"In a strike, going ahead has risk {plain(bad)}, so postpone. Otherwise it has risk "
            f"{plain(good)}, so go ahead.",
            f"The risk with the news is {plain(strike)} × {postpone} + {plain(1 - strike)} × "
            f"{plain(good)} = {plain(now - right)}.",
            f"The value is {plain(now)} − {plain(now - right)} = {plain(right)}.",
        ],
        praise="The news is worth what it saves, times how often it saves it.",
    )


@define(
    "A certain amount",
    lambda rng: {
        "high": rng.choice([400, 900, 1600]),
        "low": rng.choice([16, 25, 36, 100]),
        "p": tenths(rng, 2, 8),
    },
    high=400,
    low=100,
    p=Fraction("0.3"),
)
def bet(high: int, low: int, p: Fraction) -> Problem:
    utility, mean = p * isqrt(high) + (1 - p) * isqrt(low), p * high + (1 - p) * low
    return Problem(
        f"Your utility is the square root of your money. A bet leaves you with {high} with probability "
        f"{plain(p)}, and otherwise with {low}. Find its expected utility and its certainty equivalent.",
        [Numeric("Expected utility", utility), Numeric("Certainty equivalent", utility**2)],
        slips=[
            Slip(
                (mean, ANY),
                "That is the expected money. Turn each amount into a utility first.",
                name="Confuses money and utility",
            ),
            Slip(
                (sqrt(mean), ANY),
                "That is the utility of the expected money. Take square roots first, then the average.",
                name="Averages before taking utilities",
            ),
            Slip(
                (utility, mean),
                "That is the expected money. Which amount has the bet's utility?",
                name="Confuses money and utility",
            ),
            Slip(
                (utility, sqrt(utility)),
                "To undo a square root, take the square.",
                name="Confuses money and utility",
            ),
        ],
        hints=[
            "Take the square root of each amount, and then the expected value.",
            "The certainty equivalent is the amount whose square root is that expected utility.",
        ],
        solution=[
            f"The utilities are √{high} = {isqrt(high)} and √{low} = {isqrt(low)}.",
            f"The expected utility is {plain(p)} × {isqrt(high)} + {plain(1 - p)} × {isqrt(low)} = "
            f"{plain(utility)}.",
            f"The certainty equivalent is {plain(utility)}² = {plain(utility**2)}.",
        ],
        praise=f"That is less than the expected money, {plain(mean)}.",
    )


@define(
    "Insurance",
    lambda rng: {
        "wealth": rng.choice([400, 900, 1600, 2500]),
        "left": rng.choice([25, 36, 64, 100]),
        "p": hundredths(rng, 10, 20, 30),
    },
    wealth=2500,
    left=100,
    p=Fraction("0.1"),
)
def insurance(wealth: int, left: int, p: Fraction) -> Problem:
    utility = p * isqrt(left) + (1 - p) * isqrt(wealth)
    right = wealth - utility**2
    return Problem(
        f"Your utility is the square root of your money. You have {wealth}. With probability {plain(p)}, "
        f"a fire leaves you with only {left}. Insurance would pay back all that the fire destroys. What "
        "is the most that you should pay for it?",
        [Numeric("The most to pay", right, signs="<")],
        slips=[
            Slip(
                p * (wealth - left),
                "That is the expected loss of money. Work with utilities.",
                name="Confuses money and utility",
            ),
            Slip(
                utility**2,
                "That is the certainty equivalent. Which price leaves you with that?",
                name="Gives the certainty equivalent",
            ),
            Slip(
                isqrt(wealth) - utility,
                "That is a difference of utilities. A price is money.",
                name="Confuses money and utility",
            ),
        ],
        hints=[
            "Having no insurance is a bet. Find its certainty equivalent.",
            f"With insurance you are certain to have {wealth} minus its price.",
        ],
        solution=[
            f"With no insurance, the expected utility is {plain(p)} × {isqrt(left)} + {plain(1 - p)} × "
            f"{isqrt(wealth)} = {plain(utility)}.",
            f"The certainty equivalent is {plain(utility)}² = {plain(utility**2)}.",
            f"Insurance leaves you that much if its price is {wealth} − {plain(utility**2)} = "
            f"{plain(right)}.",
        ],
        praise=f"The insurer pays only {plain(p * (wealth - left))} on average, so both of you can gain.",
    )
