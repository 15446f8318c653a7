"""Second solutions for notebook 16, in the form that `solutions.py` describes."""

from fractions import Fraction as F

from scipy import optimize, stats

SOLUTIONS = {}


def solves(id):
    return lambda solution: SOLUTIONS.setdefault(id, solution)


def cases(q, tp, fn, fp, tn):
    """Each case as (truly positive, called positive)."""
    q.says("# true positives, # false negatives, # false positives and # true", tp, fn, fp, tn)
    return [(1, 1)] * tp + [(1, 0)] * fn + [(0, 1)] * fp + [(0, 0)] * tn


def mean(values):
    return F(sum(values), len(values))


def costs(q, false_alarm, miss):
    q.says("false positive costs #, and a false negative costs #", false_alarm, miss)


def rules(q, points):
    named = dict(zip(("rule A", "rule B", "rule C"), points, strict=True))
    for name, point in named.items():
        q.says(f"{name} has FPR # and TPR #", *point)
    return named


@solves("roc.false_positive_rate")
def _(q, **counts):
    return mean([called for truth, called in cases(q, **counts) if not truth])


@solves("roc.precision")
def _(q, **counts):
    return mean([truth for truth, called in cases(q, **counts) if called])


@solves("roc.area")
def _(q, order):
    q.find(f"highest score to the lowest, with no ties: {' '.join(order)}.")
    places = list(enumerate(order))
    return mean([i < j for i, a in places for j, b in places if (a, b) == ("+", "−")])


@solves("roc.likelihood_ratio")
def _(q, false_alarm, miss, prior):
    costs(q, false_alarm, miss)
    q.says("prior of cancer is #", prior)
    p = F(false_alarm, false_alarm + miss)  # the threshold on the posterior
    return (p / (1 - p)) / (prior / (1 - prior))


@solves("roc.on_the_score")
def _(q, gap, k):
    q.says("0 for healthy and # for cancer", gap)
    q.says("ratio is above #", k)
    return optimize.brentq(lambda x: stats.norm.pdf(x, gap) / stats.norm.pdf(x) - k, -5, 9)


@solves("roc.mean_loss")
def _(q, false_alarm, miss, prior, fpr, tpr):
    costs(q, false_alarm, miss)
    q.says("FPR # and TPR #. The prior of the positive class is #", fpr, tpr, prior)
    positives = 1000 * prior
    return ((positives - positives * tpr) * miss + (1000 - positives) * fpr * false_alarm) / 1000


@solves("roc.neyman_pearson")
def _(q, points, limit):
    q.says("at most #", limit)
    allowed = {name: tpr for name, (fpr, tpr) in rules(q, points).items() if fpr <= limit}
    return {max(allowed, key=allowed.get)}


@solves("roc.minimax")
def _(q, points, false_alarm, miss):
    costs(q, false_alarm, miss)
    priors = [F(k, 20) for k in range(21)]
    return min(
        max(p * (1 - tpr) * miss + (1 - p) * fpr * false_alarm for p in priors)
        for fpr, tpr in rules(q, points).values()
    )
