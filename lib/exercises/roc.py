"""Notebook 16: ROC curves and thresholds."""

import math
from fractions import Fraction
from random import Random
from typing import TypeAlias

from lib.datasets.examples import ERROR_COSTS
from lib.exercises._draw import hundredths, tenths
from lib.marking import Choice, CodeProblem, Numbers, Numeric, Problem, Slip, define
from lib.numerals import both, divided, fixed, listed, plain
from lib.probability import posterior
from lib.thresholds import auc

Points: TypeAlias = tuple[tuple[Fraction, Fraction], ...]  # each rule's FPR and TPR
RULES = ("rule A", "rule B", "rule C")
MATRIX = {"tp": 30, "fn": 10, "fp": 20, "tn": 140}


def _matrix(rng: Random) -> Numbers:
    positives, negatives = rng.choice([20, 40, 50, 60, 80]), rng.choice([100, 120, 150, 200])
    fn, fp = positives * rng.randint(1, 4) // 10, rng.randint(4, 40)
    return {"tp": positives - fn, "fn": fn, "fp": fp, "tn": negatives - fp}


def _counts(tp: int, fn: int, fp: int, tn: int) -> str:
    return (
        f"A rule gives {tp} true positives, {fn} false negatives, {fp} false positives and {tn} "
        "true negatives."
    )


def _costs(rng: Random) -> Numbers:
    false_alarm = rng.choice([2, 3, 4, 5, 6, 8, 10])
    return {"false_alarm": false_alarm, "miss": false_alarm * rng.choice([2, 3, 4, 5, 6, 7, 8, 10])}


def _problem(rng: Random) -> Numbers:
    return {**_costs(rng), "prior": hundredths(rng, 5, 10, 20, 25, 30, 40)}


def _story(false_alarm: int, miss: int) -> str:
    return (
        f"A false positive costs {false_alarm}, and a false negative costs {miss}. A correct "
        "decision costs 0."
    )


def _points(rng: Random) -> Points:
    """Three points of a curve that bends the usual way."""
    across = [rng.choice(some) for some in ((1, 2, 4), (10, 15, 20), (40, 50, 60))]
    up = [rng.choice(some) for some in ((40, 50, 60), (75, 80, 85), (90, 95))]
    return tuple((Fraction(x, 100), Fraction(y, 100)) for x, y in zip(across, up, strict=True))


def _rules(points: Points) -> str:
    return " ".join(
        f"{name[0].upper()}{name[1:]} has FPR {plain(x)} and TPR {plain(y)}."
        for name, (x, y) in zip(RULES, points, strict=True)
    )


def _exact(*points: tuple[str, str]) -> Points:
    return tuple((Fraction(x), Fraction(y)) for x, y in points)


@define("The false positive rate", _matrix, **MATRIX)
def false_positive_rate(tp: int, fn: int, fp: int, tn: int) -> Problem:
    right = Fraction(fp, fp + tn)
    return Problem(
        f"{_counts(tp, fn, fp, tn)} What is its false positive rate?",
        [Numeric("False positive rate", right, probability=True)],
        slips=[
            Slip(
                Fraction(fp, fp + tp),
                "That divides by the cases called positive. Divide by those that truly are negative.",
                name="Divides by the wrong group",
            ),
            Slip(
                Fraction(fp, tp + fn + fp + tn),
                "That divides by all the cases. Only a negative case can be a false positive.",
                name="Divides by the wrong group",
            ),
            Slip(
                1 - right,
                "That is the specificity: the share of negative cases that the rule gets right.",
                name="Confuses the rates of a test",
            ),
            Slip(
                Fraction(fp, tn),
                "The false positives are negative cases too. Count them in the total.",
                name="Divides by the wrong group",
            ),
        ],
        hints=[
            "Put the four counts in a confusion matrix. Which column holds the false positives?",
            "Divide the false positives by the total of their column.",
        ],
        solution=[
            f"The negative cases are FP + TN: {fp} + {tn} = {fp + tn}.",
            f"The share of them called positive is {divided(fp, fp + tn)}.",
        ],
        praise="It is a share of the cases that truly are negative.",
    )


@define("Precision", _matrix, **MATRIX)
def precision(tp: int, fn: int, fp: int, tn: int) -> Problem:
    right = Fraction(tp, tp + fp)
    return Problem(
        f"{_counts(tp, fn, fp, tn)} What is its precision?",
        [Numeric("Precision", right, probability=True)],
        slips=[
            Slip(
                Fraction(tp, tp + fn),
                "That is the recall. Precision is a share of the cases called positive.",
                name="Confuses precision and recall",
            ),
            Slip(
                Fraction(tp + tn, tp + fn + fp + tn),
                "That is the accuracy: the share of all cases that the rule gets right.",
                name="Gives the accuracy for the precision",
            ),
            Slip(
                1 - right,
                "That is the share of positive calls that are wrong. Count those that are right.",
                name="Gives the opposite event",
            ),
        ],
        hints=[
            "For how many cases does the rule say positive, rightly or wrongly?",
            "Divide the true positives by the total of their row.",
        ],
        solution=[
            f"The cases called positive are TP + FP: {tp} + {fp} = {tp + fp}.",
            f"The share of them that truly are positive is {divided(tp, tp + fp)}.",
        ],
        praise="It is a share of the cases that are called positive.",
    )


def _order(rng: Random) -> Numbers:
    places = rng.sample(range(8), rng.randint(3, 5))
    return {"order": "".join("+" if i in places else "−" for i in range(10))}


@define("The area under the curve", _order, order="++−+−−+−−−")
def area(order: str) -> Problem:
    right = auc(range(len(order), 0, -1), [sign == "+" for sign in order])
    wins = [order[i:].count("−") for i, sign in enumerate(order) if sign == "+"]
    positives, negatives = order.count("+"), order.count("−")
    one_line = "\N{NO-BREAK SPACE}".join(order)
    return Problem(
        "A positive case is +, and a negative case is −. Ten cases are listed from the highest score "
        f"to the lowest, with no ties: {one_line}. What is the AUC?",
        [Numeric("AUC", right, probability=True)],
        slips=[
            Slip(
                1 - right,
                "That counts the pairs in the wrong order. The highest score is on the left.",
                name="Ranks the wrong way",
            ),
            Slip(
                Fraction(sum(wins), math.comb(len(order), 2)),
                "That divides by all pairs of cases. Count only pairs of one + and one −.",
                name="Divides by the wrong group",
            ),
            Slip(
                sum(wins),
                "That is the number of pairs in the right order. What share of the pairs is it?",
                name="Gives a count, not a share",
            ),
        ],
        hints=[
            "For each +, count the − signs to its right. Add up those counts.",
            "Divide by the number of pairs: the number of + signs times the number of − signs.",
        ],
        solution=[
            f"The positive cases score higher than {listed(wins)} negative cases.",
            f"The pairs in the right order: {' + '.join(map(str, wins))} = {sum(wins)}.",
            f"All the pairs: {positives} × {negatives} = {positives * negatives}.",
            f"The AUC is {divided(sum(wins), positives * negatives)}.",
        ],
        praise="In that share of the pairs, the positive case has the higher score.",
    )


@define("A rarer class")
def rarer() -> Problem:
    one, other = "only the ROC curve", "only the precision–recall curve"
    return Problem(
        "A test for fraud moves to a shop where fraud is ten times rarer. Within each class, the "
        "scores have the same distribution as before. Which changes: its ROC curve, or its "
        "precision–recall curve?",
        [Choice("What changes", (one, other, "both", "neither"), other)],
        slips=[
            Slip(
                one,
                "Each of its two rates is a share of one class. Does the size of that class matter?",
                name="Misjudges what a rare class changes",
            ),
            Slip(
                "both",
                "One of the curves uses only shares taken within a class. Which one?",
                name="Misjudges what a rare class changes",
            ),
            Slip(
                "neither",
                "There are now more honest cases for each fraud. Who is among those called fraud?",
                name="Misjudges what a rare class changes",
            ),
        ],
        hints=[
            "Take a confusion matrix, and divide both counts in the positive column by 10.",
            "Work out TPR, FPR and precision, before and after.",
        ],
        solution=[
            "TPR and FPR are each a share of one column, so they stay the same. So does the ROC curve.",
            "Precision is a share of a row, which mixes the two classes. With fewer frauds, it falls.",
        ],
        praise="Precision mixes the two classes, so it depends on the prior. The two rates do not.",
    )


def _precision(tpr: float, fpr: float, prior: float) -> Fraction | float:
    return posterior({"+": prior, "−": 1 - prior}, {"+": tpr, "−": fpr})["+"]


@define("Precision in code")
def code() -> CodeProblem:
    return CodeProblem(
        "Finish `precision(tpr, fpr, prior)`. It returns the precision of a rule with these true and "
        "false positive rates, where `prior` is the probability of the positive class.",
        cases=[
            (0.8, 0.1, 0.2),
            (0.75, 0.125, 0.5),
            (0.98, 0.03, 0.008),
            (0.5, 0, 0.1),
            (1, 1, 0.3),
        ],
        right=_precision,
        slips=[
            Slip(
                lambda t, f, p: t / (t + f),
                "That leaves out the prior. Multiply each rate by the share of its class.",
                name="Ignores the prior",
            ),
            Slip(
                lambda t, f, p: t * p,
                "That is a share of all the cases. Divide it by the share called positive.",
                name="Does not normalise",
            ),
            Slip(
                lambda t, f, p: t * p / (t * p + f),
                "False positives come only from negative cases. Multiply `fpr` by their share.",
                name="Ignores the prior",
            ),
        ],
        hints=[
            "As a share of all cases, the true positives are `tpr * prior`. What are the false positives?",
            "Divide the true positives by the sum of the two. Put brackets around the sum.",
        ],
        solution="""
            def precision(tpr, fpr, prior):
                true_positives = tpr * prior
                false_positives = fpr * (1 - prior)
                return true_positives / (true_positives + false_positives)
        """,
    )


@define("The likelihood-ratio test", _problem, **ERROR_COSTS, prior=Fraction("0.1"))
def likelihood_ratio(false_alarm: int, miss: int, prior: Fraction) -> Problem:
    top, bottom = false_alarm * (1 - prior), miss * prior
    return Problem(
        f"The prior of cancer is {plain(prior)}. {_story(false_alarm, miss)} Above which likelihood "
        "ratio should you say cancer?",
        [Numeric("Say cancer above", top / bottom, signs=">")],
        slips=[
            Slip(
                Fraction(false_alarm, miss),
                "That leaves out the prior. A rare class needs more evidence.",
                name="Ignores the prior",
            ),
            Slip(
                (1 - prior) / prior,
                "That leaves out the costs. A costly false negative lowers the threshold.",
                name="Ignores the costs",
            ),
            Slip(
                bottom / top,
                "The fraction is upside down. Should a rarer cancer raise the threshold, or lower it?",
                name="Turns the ratio upside down",
            ),
            Slip(
                Fraction(false_alarm, false_alarm + miss),
                "That is the threshold on the posterior, and not on the likelihood ratio.",
                name="Confuses posterior and likelihood ratio",
            ),
        ],
        hints=[
            "Multiply the cost of each error by the prior of the class in which it can happen.",
            "The product for the false positive goes on top.",
        ],
        solution=[
            f"For false positives, cost × P(healthy): {false_alarm} × {plain(1 - prior)} = {plain(top)}.",
            f"For false negatives, cost × P(cancer): {miss} × {plain(prior)} = {plain(bottom)}.",
            f"The threshold is {plain(top)} ÷ {plain(bottom)} = {both(top / bottom, 4)}.",
        ],
        praise="That one number holds both the prior and the costs.",
    )


@define(
    "From the ratio to the score",
    lambda rng: {"gap": rng.randint(2, 5), "k": rng.choice([*range(2, 11), 12, 15, 20])},
    gap=3,
    k=4,
)
def on_the_score(gap: int, k: int) -> Problem:
    middle, shift = Fraction(gap, 2), math.log(k) / gap
    return Problem(
        f"Scores are normal with standard deviation 1. The mean is 0 for healthy and {gap} for cancer. "
        f"You say cancer when the likelihood ratio is above {k}. Above which score x is that?",
        [Numeric("Say cancer above", middle + shift, decimals=2, signs=">")],
        slips=[
            Slip(
                middle,
                "Halfway between the means, the likelihood ratio is only 1.",
                name="Takes the midpoint",
            ),
            Slip(
                middle - shift,
                "Check the sign. A ratio above 1 needs a score above the halfway point.",
                name="Moves the threshold the wrong way",
            ),
            Slip(
                middle + Fraction(k, gap),
                "Take the logarithm of both sides, and not only of the left.",
                name="Forgets the log",
            ),
            Slip(
                middle + math.log10(k) / gap,
                "That uses the logarithm to base 10. Use the natural logarithm, ln.",
                name="Uses base 10",
            ),
        ],
        hints=[
            f"The logarithm of the likelihood ratio is x²/2 − (x − {gap})²/2. Multiply out.",
            f"Solve {gap}x − {plain(gap * middle)} > ln {k}.",
        ],
        solution=[
            f"ln LR is x²/2 − (x − {gap})²/2, which is {gap}x − {plain(gap * middle)}.",
            f"It must be above ln {k}, which is about {fixed(math.log(k), 4)}.",
            f"Add {plain(gap * middle)} and divide by {gap}: x > {fixed(middle + shift)}.",
        ],
        praise="The threshold is the halfway point, moved by ln t divided by d′.",
    )


@define(
    "The loss at a point",
    lambda rng: {**_problem(rng), "fpr": tenths(rng, 1, 3), "tpr": tenths(rng, 6, 9)},
    false_alarm=5,
    miss=40,
    prior=Fraction("0.2"),
    fpr=Fraction("0.1"),
    tpr=Fraction("0.7"),
)
def mean_loss(
    false_alarm: int, miss: int, prior: Fraction, fpr: Fraction, tpr: Fraction
) -> Problem:
    alarms, misses = false_alarm * (1 - prior) * fpr, miss * prior * (1 - tpr)
    return Problem(
        f"A rule has FPR {plain(fpr)} and TPR {plain(tpr)}. The prior of the positive class is "
        f"{plain(prior)}. {_story(false_alarm, miss)} What is the rule's mean loss?",
        [Numeric("Mean loss", alarms + misses)],
        slips=[
            Slip(
                alarms + miss * prior * tpr,
                "True positives cost nothing. The false negatives have the rate 1 − TPR.",
                name="Confuses the rates of a test",
            ),
            Slip(
                false_alarm * fpr + miss * (1 - tpr),
                "That leaves out the prior. Each rate is a share of one class only.",
                name="Ignores the prior",
            ),
            Slip(
                false_alarm * prior * fpr + miss * (1 - prior) * (1 - tpr),
                "The priors are swapped. A false positive happens to a negative case.",
                name="Uses the wrong class's probability",
            ),
        ],
        hints=[
            "What share of all cases are false positives? What share are false negatives?",
            "For each kind of error, multiply its cost, the prior of its class, and its rate.",
        ],
        solution=[
            f"False positives: {false_alarm} × {plain(1 - prior)} × {plain(fpr)} = {plain(alarms)}.",
            f"False negatives: {miss} × {plain(prior)} × (1 − {plain(tpr)}) = {plain(misses)}.",
            f"Together: {plain(alarms)} + {plain(misses)} = {plain(alarms + misses)}.",
        ],
        praise="Each error counts by its cost, its class's prior and its rate.",
    )


def _limited(rng: Random) -> Numbers:
    """The limit allows one rule, two or all three."""
    across = [hundredths(rng, *some) for some in ((1, 2, 4), (6, 8, 9), (12, 15, 18))]
    up = [hundredths(rng, *some) for some in ((40, 45, 50), (75, 80), (85, 90))]
    return {"points": tuple(zip(across, up, strict=True)), "limit": hundredths(rng, 5, 10, 20)}


@define(
    "A limit on false positives",
    _limited,
    points=_exact(("0.02", "0.5"), ("0.15", "0.8"), ("0.4", "0.95")),
    limit=Fraction("0.1"),
)
def neyman_pearson(points: Points, limit: Fraction) -> Problem:
    allowed = [name for name, (fpr, _) in zip(RULES, points, strict=True) if fpr <= limit]
    over = "Its false positive rate is above the limit."
    return Problem(
        f"{_rules(points)} The false positive rate must be at most {plain(limit)}. Which of these "
        "three does the Neyman–Pearson criterion choose?",
        [Choice("Choose", RULES, allowed[-1])],
        slips=[
            *(
                Slip(
                    name,
                    "It is allowed, but another allowed rule finds more positive cases.",
                    name="Stops short of the best allowed rule",
                )
                for name in allowed[:-1]
            ),
            *(
                Slip(
                    name,
                    f"{over} Being near the limit is not enough.",
                    name="Breaks the limit on false positives",
                )
                for name in RULES[len(allowed) : -1]
            ),
            *(
                Slip(
                    name,
                    f"It has the highest TPR, but it is not allowed. {over}",
                    name="Breaks the limit on false positives",
                )
                for name in RULES[-1:]
                if name not in allowed
            ),
        ],
        hints=[
            "First remove each rule that breaks the limit.",
            "Of the rest, take the highest TPR.",
        ],
        solution=[
            f"The limit of {plain(limit)} allows {listed(allowed)}.",
            f"The highest TPR that is allowed belongs to {allowed[-1]}.",
        ],
        praise="It has the highest TPR among the rules that are allowed.",
    )


@define(
    "The best worst case",
    lambda rng: {**_costs(rng), "points": _points(rng)},
    points=_exact(("0.05", "0.6"), ("0.2", "0.85"), ("0.6", "0.95")),
    false_alarm=10,
    miss=20,
)
def minimax(points: Points, false_alarm: int, miss: int) -> Problem:
    ends = {
        name: (false_alarm * x, miss * (1 - y)) for name, (x, y) in zip(RULES, points, strict=True)
    }
    least = min(map(max, ends.values()))
    best = [name for name in RULES if max(ends[name]) == least]
    return Problem(
        f"{_rules(points)} {_story(false_alarm, miss)} The prior could be anything from 0 to 1. Take "
        "the minimax rule among these three. What is its mean loss in the worst case?",
        [Numeric("Worst mean loss", least)],
        slips=[
            Slip(
                max(map(max, ends.values())),
                "That is the largest of the three worst cases. Minimax takes the smallest.",
                name="Misreads minimax",
            ),
            Slip(
                min(map(min, ends.values())),
                "That is a best case. For each rule, take the larger of its two ends.",
                name="Misreads minimax",
            ),
            Slip(
                sum(ends[best[0]]),
                "That adds the two ends of the line. The worst case is the larger end alone.",
                name="Misreads minimax",
            ),
        ],
        hints=[
            "A rule's mean loss is a straight line against the prior, so its worst case is at 0 or at 1.",
            f"At prior 0 it is {false_alarm} × FPR. At prior 1 it is {miss} × (1 − TPR).",
        ],
        solution=[
            *(
                f"For {name}, the mean loss is {plain(low)} at prior 0 and {plain(high)} at prior 1. "
                f"Its worst case is {plain(max(low, high))}."
                for name, (low, high) in ends.items()
            ),
            f"The smallest worst case is {plain(least)}, for {listed(best, 'or')}.",
        ],
        praise="No prior can make that rule cost more.",
    )
