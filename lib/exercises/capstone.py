"""Notebook 15: from a table of cases to a mean loss."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

from lib.datasets.examples import ERROR_COSTS, HOMEWORK_COSTS
from lib.decision import REJECT, two_class_loss
from lib.exercises._draw import hundredths
from lib.marking import ANY, Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import divided, percent, plain

CLASSES = MALIGNANT, BENIGN = "malignant", "benign"


def _costs(rng: Random) -> Numbers:
    return {"false_alarm": rng.choice([5, 6, 8, 9, 10]), "miss": rng.choice([30, 40, 50, 60, 80])}


def _total_loss(costs: tuple[int, int, int], alarms: int, misses: int, rejects: int = 0) -> int:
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


@define("The total loss", _outcomes, **HOMEWORK_COSTS, alarms=5, misses=2, rejects=10)
def total(
    false_alarm: int, miss: int, reject: int, alarms: int, misses: int, rejects: int
) -> Problem:
    costs = (false_alarm, miss, reject)
    right = _total_loss(costs, alarms, misses, rejects)
    return Problem(
        f"Of 100 tumours, a rule calls {alarms} benign ones malignant, calls {misses} of the "
        f"malignant ones benign, rejects {rejects}, and gets the rest right. A false alarm costs "
        f"{false_alarm}, a miss {miss} and a reject {reject}. What is the total loss?",
        [Numeric("Total loss", right)],
        slips=[
            Slip(
                alarms + misses,
                "That counts the errors. Each kind has its own cost.",
                name="Counts errors, not costs",
            ),
            Slip(
                _total_loss(costs, alarms, misses),
                "A reject is not an error, but it is not free.",
                name="Forgets reject",
            ),
            Slip(
                _total_loss(costs, misses, alarms, rejects),
                "The two costs are swapped. A miss is a malignant tumour that is called benign.",
                name="Swaps the costs",
            ),
            Slip(
                Fraction(right, 100),
                "That is the mean loss. The total loss is for all 100.",
                name="Confuses the total and the mean",
            ),
        ],
        hints=[
            "Three kinds of outcome cost something. How many are there of each?",
            "Multiply each count by its cost, and add.",
        ],
        solution=[
            f"False alarms: {alarms} × {false_alarm} = {alarms * false_alarm}.",
            f"Misses: {misses} × {miss} = {misses * miss}.",
            f"Rejects: {rejects} × {reject} = {rejects * reject}.",
            f"{alarms * false_alarm} + {misses * miss} + {rejects * reject} = {right}.",
        ],
        praise="Every outcome is counted at its own cost.",
    )


def _rivals(rng: Random) -> Numbers:
    """Either model may be the more accurate, and now and then that one is the cheaper too."""
    while True:
        costs = _costs(rng)
        pair = [(rng.randint(1, 4), rng.randint(3, 6)), (rng.randint(8, 16), rng.randint(1, 2))]
        rng.shuffle(pair)
        totals = {_total_loss((costs["false_alarm"], costs["miss"], 0), *errors) for errors in pair}
        if len(totals) == 2 and sum(pair[0]) != sum(pair[1]):
            return {**costs, "a": pair[0], "b": pair[1]}


@define("Which model?", _rivals, **ERROR_COSTS, a=(2, 4), b=(12, 1))
def cheaper(false_alarm: int, miss: int, a: tuple[int, int], b: tuple[int, int]) -> Problem:
    errors = {"model A": a, "model B": b}
    totals = {name: _total_loss((false_alarm, miss, 0), *x) for name, x in errors.items()}
    best, worst = sorted(totals, key=totals.__getitem__)
    lure = (
        "The model with fewer misses has more false alarms. Add the costs of both kinds of error."
    )
    if sum(errors[worst]) < sum(errors[best]):
        lure = "That model is the more accurate, but accuracy counts every error equally."
    return Problem(
        f"On the same 100 held-out tumours, model A is {100 - sum(a)}% accurate (false alarms "
        f"{a[0]}, misses {a[1]}) and model B is {100 - sum(b)}% accurate (false alarms {b[0]}, "
        f"misses {b[1]}). A false alarm costs {false_alarm} and a miss {miss}. Which should the "
        "clinic use, and what is its total loss?",
        [Choice("Use", tuple(errors), best), Numeric("Its total loss", totals[best])],
        slips=[
            Slip((worst, ANY), lure, name="Counts errors, not costs"),
            Slip(
                (best, sum(errors[best])),
                "That is its number of errors. What do they cost?",
                name="Counts errors, not costs",
            ),
        ],
        hints=[
            "Work out each model's total loss.",
            "Choose the smaller total loss, even if that model is less accurate.",
        ],
        solution=[
            *(
                f"The total loss of {name} is {x[0]} × {false_alarm} + {x[1]} × {miss} = {totals[name]}."
                for name, x in errors.items()
            ),
            f"The smaller is that of {best}.",
        ],
        praise="The loss decides, and the accuracy does not.",
    )


@define("A loss of zero")
def training() -> Problem:
    options = (
        "it will cost nothing",
        "it will cost more than the other model",
        "we cannot tell yet",
    )
    return Problem(
        "A colleague's model copies the diagnosis of the most similar tumour in its table. She "
        "stores all 569 tumours, tests it on those 569, and gets a total loss of 0. Another model "
        "has a total loss of 500 in cross-validation. What does this show about her model on new tumours?",
        [Choice("On new tumours", options, options[2])],
        slips=[
            Slip(
                options[0],
                "Which stored tumour is most similar to one that is itself stored?",
                name="Misjudges overfitting",
            ),
            Slip(
                options[1],
                "A perfect training score does not prove overfitting. Could a good model get one?",
                name="Misjudges overfitting",
            ),
        ],
        hints=[
            "Follow one of the 569 through her model. Whose diagnosis does it get?",
            "What would her total loss be if the diagnoses in the table were random?",
        ],
        solution=[
            "Each tumour is most similar to itself, so it gets its own diagnosis back.",
            "The total loss would be 0 for any diagnoses at all, even random ones.",
            "So it says nothing, good or bad. Test both models on the same held-out folds.",
        ],
        praise="That test is one that her model could not fail.",
    )


def _claims(rng: Random) -> Numbers:
    cases = rng.choice([100, 200, 300, 400])
    return {
        "cases": cases,
        "p": hundredths(rng, 1, 2, 3),
        "ill": rng.randint(4, 9) * cases // 100,
        "miss": rng.choice([25, 30, 40, 50, 60, 70, 80, 90]),
    }


@define(
    "Expected and actual loss",
    _claims,
    cases=200,
    p=Fraction("0.01"),
    ill=10,
    miss=ERROR_COSTS["miss"],
)
def promise(cases: int, p: Fraction, ill: int, miss: int) -> Problem:
    expected, paid = cases * p * miss, ill * miss
    return Problem(
        f"A model gives each of {cases} tumours P(malignant | x) = {plain(p)}, and all are called "
        f"benign. In truth {ill} are malignant. A miss costs {miss}. What total loss does the "
        "model expect, by its own probabilities? What is the actual total loss?",
        [Numeric("Expected", expected), Numeric("Actual", paid)],
        slips=[
            Slip(
                (0, ANY),
                "Calling a tumour benign is not claiming to be certain. What is the risk?",
                name="Takes a decision as certain",
            ),
            Slip(
                (p * miss, ANY),
                f"That is the risk for one tumour, and there are {cases}.",
                name="Confuses the total and the mean",
            ),
            Slip(
                (expected, expected),
                "The actual loss depends on the truth, and not on the model's probabilities.",
                name="Confuses loss and risk",
            ),
        ],
        hints=[
            "If the probabilities were right, how many of these tumours would be malignant?",
            "Find the cost of the misses that the model expects, and then of those that happened.",
        ],
        solution=[
            f"The model expects {cases} × {plain(p)} = {plain(cases * p)} to be malignant.",
            f"So it expects a total loss of {plain(cases * p)} × {miss} = {plain(expected)}.",
            f"The actual total loss is {ill} × {miss} = {paid}.",
            f"It claimed {percent(p, 0)}, and the observed share is {percent(Fraction(ill, cases), 0)}.",
        ],
        praise="If the probability is wrong, so is the risk.",
    )


def _cells(rng: Random) -> Numbers:
    return {
        "tp": rng.randrange(12, 49, 2),
        "fp": rng.randint(9, 30),
        "fn": rng.randint(2, 8),
        "tn": rng.randrange(50, 151, 5),
    }


@define("Three rates", _cells, tp=18, fp=12, fn=2, tn=68)
def rates(tp: int, fp: int, fn: int, tn: int) -> Problem:
    recall, specificity = Fraction(tp, tp + fn), Fraction(tn, tn + fp)
    precision = Fraction(tp, tp + fp)
    return Problem(
        f"A classifier has {tp} true positives, {fp} false positives, {fn} false negatives and "
        f"{tn} true negatives. Find its recall (sensitivity), its specificity and its precision.",
        [
            Numeric("Recall", recall, probability=True),
            Numeric("Specificity", specificity, probability=True),
            Numeric("Precision", precision, probability=True),
        ],
        slips=[
            Slip(
                (precision, ANY, ANY),
                "The first box has the precision. Recall divides by the cases that truly are positive.",
                name="Confuses precision and recall",
            ),
            Slip(
                (recall, 1 - specificity, ANY),
                "The second box counts the errors. Specificity is the share of negative cases that "
                "are classified correctly.",
                name="Confuses the rates of a test",
            ),
            Slip(
                (recall, specificity, recall),
                "The third box has the recall. Precision divides by the cases that were called positive.",
                name="Confuses precision and recall",
            ),
        ],
        hints=[
            "The truly positive cases are the true positives and the false negatives. The truly "
            "negative cases are the true negatives and the false positives.",
            "The cases that were called positive are the true positives and the false positives.",
        ],
        solution=[
            f"{tp} + {fn} = {tp + fn} cases are positive. Recall = {divided(tp, tp + fn)}.",
            f"{tn} + {fp} = {tn + fp} cases are negative. Specificity = {divided(tn, tn + fp)}.",
            f"{tp} + {fp} = {tp + fp} were called positive. Precision = {divided(tp, tp + fp)}.",
        ],
        praise="Recall and specificity divide by a true class. Precision divides by an action.",
    )


@define("Build the rule")
def code() -> CodeProblem:
    loss = two_class_loss(**HOMEWORK_COSTS, classes=CLASSES)

    def risks(p: float) -> dict[str, float]:
        return {a: float(x) for a, x in loss.risks({MALIGNANT: p, BENIGN: 1 - p}).items()}

    def actual(p: float, truth: str) -> float:
        return float(loss.table[min(risks(p), key=risks(p).__getitem__)][truth])

    def with_actions(choose: Callable[[float], str]) -> Callable[[float, str], float]:
        return lambda p, truth: float(loss.table[choose(p)][truth])

    return CodeProblem(
        "Finish `loss_of(p, truth)`. A tumour has P(malignant | x) = `p`, and `truth` is "
        '`"malignant"` or `"benign"`. A false alarm costs 9, a miss 72 and a reject 3. Take the '
        "action of least risk, and return its actual loss. No test case is a tie.",
        cases=[(p, truth) for p in (0.01, 0.08, 0.3, 0.6, 0.9) for truth in CLASSES],
        right=actual,
        slips=[
            Slip(
                lambda p, _: min(risks(p).values()),
                "That is the risk, which is an expected loss. The actual loss depends on the truth.",
                name="Confuses loss and risk",
            ),
            Slip(
                with_actions(lambda p: MALIGNANT if p > 1 / 9 else BENIGN),
                "That rule never rejects. Compare all three risks.",
                name="Forgets reject",
            ),
            Slip(
                with_actions(lambda p: MALIGNANT if p > 1 / 2 else BENIGN),
                "That names the more probable class. Use the costs to choose the action.",
                name="Ignores the costs",
            ),
        ],
        hints=[
            "The rule says benign below 1/24, says malignant above 2/3, and rejects between them.",
            'In each of the three cases, return a number. `72 if truth == "malignant" else 0` is one.',
        ],
        solution="""
            def loss_of(p, truth):
                if p < 1 / 24:  # say benign
                    return 72 if truth == "malignant" else 0
                if p > 2 / 3:  # say malignant
                    return 9 if truth == "benign" else 0
                return 3  # reject
        """,
    )
