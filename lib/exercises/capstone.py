"""Notebook 15: from a table to a bill."""

from fractions import Fraction
from random import Random

from lib.datasets.examples import ERROR_COSTS, HOMEWORK_COSTS
from lib.decision import REJECT, two_class_loss
from lib.exercises._draw import hundredths
from lib.marking import ANY, Choice, Numbers, Numeric, Problem, Slip, define
from lib.numerals import percent, plain

CLASSES = MALIGNANT, BENIGN = "malignant", "benign"


def _costs(rng: Random) -> Numbers:
    return {"false_alarm": rng.choice([5, 6, 8, 9, 10]), "miss": rng.choice([30, 40, 50, 60, 80])}


def _bill(costs: tuple[int, int, int], alarms: int, misses: int, rejects: int = 0) -> int:
    outcomes = {
        MALIGNANT: {MALIGNANT: 0, BENIGN: alarms},
        BENIGN: {MALIGNANT: misses, BENIGN: 0},
        REJECT: {MALIGNANT: 0, BENIGN: rejects},
    }
    return int(two_class_loss(*costs, classes=CLASSES).total(outcomes))


def _outcomes(rng: Random) -> Numbers:
    counts = {
        "alarms": rng.randint(3, 9),
        "misses": rng.randint(1, 4),
        "rejects": rng.randint(6, 20),
    }
    return {**_costs(rng), "reject": rng.randint(2, 4), **counts}


@define("Add up the bill", _outcomes, **HOMEWORK_COSTS, alarms=5, misses=2, rejects=10)
def total(
    false_alarm: int, miss: int, reject: int, alarms: int, misses: int, rejects: int
) -> Problem:
    costs = (false_alarm, miss, reject)
    right = _bill(costs, alarms, misses, rejects)
    return Problem(
        f"Of 100 tumours, a rule calls {alarms} benign ones malignant, calls {misses} of the "
        f"malignant ones benign, rejects {rejects}, and gets the rest right. A false alarm costs "
        f"{false_alarm}, a miss {miss} and a reject {reject}. What is the total bill?",
        [Numeric("The bill", right)],
        slips=[
            Slip(alarms + misses, "That counts the errors. Each kind has its own price."),
            Slip(_bill(costs, alarms, misses), "A reject is not an error, but it is not free."),
            Slip(
                _bill(costs, misses, alarms, rejects),
                "The two prices are swapped. A miss is a malignant tumour that is called benign.",
            ),
            Slip(Fraction(right, 100), "That is the mean loss. The bill is for all 100."),
        ],
        hints=[
            "Three kinds of outcome cost something. How many are there of each?",
            "Multiply each count by its price, and add.",
        ],
        solution=[
            f"False alarms: {alarms} × {false_alarm} = {alarms * false_alarm}.",
            f"Misses: {misses} × {miss} = {misses * miss}.",
            f"Rejects: {rejects} × {reject} = {rejects * reject}.",
            f"{alarms * false_alarm} + {misses * miss} + {rejects * reject} = {right}.",
        ],
        praise="Every outcome is counted at its own price.",
    )


def _rivals(rng: Random) -> Numbers:
    """Either model may be the more accurate, and now and then that one is the cheaper too."""
    while True:
        costs = _costs(rng)
        pair = [(rng.randint(1, 4), rng.randint(3, 6)), (rng.randint(8, 16), rng.randint(1, 2))]
        rng.shuffle(pair)
        bills = {_bill((costs["false_alarm"], costs["miss"], 0), *errors) for errors in pair}
        if len(bills) == 2 and sum(pair[0]) != sum(pair[1]):
            return {**costs, "a": pair[0], "b": pair[1]}


@define("Which model?", _rivals, **ERROR_COSTS, a=(2, 4), b=(12, 1))
def cheaper(false_alarm: int, miss: int, a: tuple[int, int], b: tuple[int, int]) -> Problem:
    errors = {"model A": a, "model B": b}
    bills = {name: _bill((false_alarm, miss, 0), *x) for name, x in errors.items()}
    best, worst = sorted(bills, key=bills.__getitem__)
    lure = "The model with fewer misses has more false alarms. Price both kinds of error."
    if sum(errors[worst]) < sum(errors[best]):
        lure = "That model is the more accurate, but accuracy prices every error alike."
    return Problem(
        f"On the same 100 held-out tumours, model A is {100 - sum(a)}% accurate (false alarms "
        f"{a[0]}, misses {a[1]}) and model B is {100 - sum(b)}% accurate (false alarms {b[0]}, "
        f"misses {b[1]}). A false alarm costs {false_alarm} and a miss {miss}. Which should the "
        "clinic use, and what is its bill?",
        [Choice("Use", tuple(errors), best), Numeric("Its bill", bills[best])],
        slips=[
            Slip((worst, ANY), lure),
            Slip((best, sum(errors[best])), "That is its number of errors. What do they cost?"),
        ],
        hints=["Work out each model's bill.", "The clinic pays the bill, whatever the accuracy."],
        solution=[
            *(
                f"The bill for {name} is {x[0]} × {false_alarm} + {x[1]} × {miss} = {bills[name]}."
                for name, x in errors.items()
            ),
            f"The smaller is that of {best}.",
        ],
        praise="The bill decides, whatever the accuracy.",
    )


@define("A bill of nothing")
def training() -> Problem:
    options = ("it will cost nothing", "it will be dearer than its rival", "we cannot tell yet")
    return Problem(
        "A colleague's model copies the diagnosis of the most similar tumour in its table. She "
        "stores all 569 tumours, scores it on those 569, and gets a bill of 0. A rival model has a "
        "held-out bill of 500. What does this show about her model on new tumours?",
        [Choice("On new tumours", options, options[2])],
        slips=[
            Slip(options[0], "Which stored tumour is most similar to one that is itself stored?"),
            Slip(
                options[1],
                "A perfect training score does not prove overfitting. Could a good model get one?",
            ),
        ],
        hints=[
            "Follow one of the 569 through her model. Whose diagnosis does it get?",
            "What would her bill be if the diagnoses had been dealt out at random?",
        ],
        solution=[
            "Each tumour is most similar to itself, so it gets its own diagnosis back.",
            "The bill would be 0 for any diagnoses at all, even random ones.",
            "So it says nothing, good or bad. Score her model on the same held-out folds as its rival.",
        ],
        praise="That test is one that her model could not fail.",
    )


def _claims(rng: Random) -> Numbers:
    cases = rng.choice([100, 200, 300, 400])
    return {
        "cases": cases,
        "p": hundredths(rng, 1, 2),
        "ill": rng.randint(3, 8) * cases // 100,
        "miss": _costs(rng)["miss"],
    }


@define(
    "Promised and paid", _claims, cases=200, p=Fraction("0.01"), ill=10, miss=ERROR_COSTS["miss"]
)
def promise(cases: int, p: Fraction, ill: int, miss: int) -> Problem:
    expected, paid = cases * p * miss, ill * miss
    return Problem(
        f"A model gives each of {cases} tumours P(malignant | x) = {plain(p)}, and all are called "
        f"benign. In truth {ill} are malignant. A miss costs {miss}. What bill did the model's "
        "probabilities promise, and what bill is paid?",
        [Numeric("Promised", expected), Numeric("Paid", paid)],
        slips=[
            Slip(
                (0, ANY), "Calling a tumour benign is not claiming to be certain. What is the risk?"
            ),
            Slip((p * miss, ANY), f"That is the risk for one tumour, and there are {cases}."),
            Slip((expected, expected), "What is paid depends on the truth, and not on the claim."),
        ],
        hints=[
            "If the probabilities were right, how many of these tumours would be malignant?",
            "Price the misses that the model expects, and then those that happened.",
        ],
        solution=[
            f"The model expects {cases} × {plain(p)} = {plain(cases * p)} to be malignant.",
            f"That promises {plain(cases * p)} × {miss} = {plain(expected)}.",
            f"The bill paid is {ill} × {miss} = {paid}.",
            f"It claimed {percent(p, 0)}, and the observed share is {percent(Fraction(ill, cases), 0)}.",
        ],
        praise="A risk is only as good as the probability in it.",
    )
