"""Notebook 07."""

from fractions import Fraction as F
from math import log

import numpy as np
from scipy import stats

from lib import datasets
from lib.discriminants import discriminants
from lib.explorers.discriminants import CreditMap, PenguinMap, RealCredit, SwitchTheScore
from tests.claims import Prose, pressed, shows

prose = Prose("07")


def scipy_scores(x, labels):
    groups = [x[labels == c] for c in np.unique(labels)]
    return np.array(
        [len(g) * stats.multivariate_normal(g.mean(0), np.cov(g.T, ddof=0)).pdf(x) for g in groups]
    )


def test_the_three_scores():
    high, low = stats.norm.pdf(float(prose.number("an income of #")), [30, 55], 12)
    p = 0.3 * high / (0.3 * high + 0.7 * low)
    ours = discriminants({1: 0.3, 2: 0.7}, {1: high, 2: low})["posterior"]
    prose.says("densities are about # and #", high, low)
    prose.says("0.3 × # ≈ # | 0.7 × # ≈ #", high, 0.3 * high, low, 0.7 * low)
    prose.says("| posterior | # | #", (p, ours[1]), (1 - p, ours[2]))
    prose.says("saying it | # | #", p - 1, -p)
    prose.says("All are #", log(p / (1 - p)))
    cut = log(1 / prose.number("bad loan, costs #"))
    prose.says("ln(1/5) = #", cut)
    prose.says("still above #", cut)


def test_only_minus_risk_knows_the_costs():
    def boundary(miss):
        return (30 + 55) / 2 + 12**2 / (55 - 30) * log(miss * 0.3 / 0.7)

    scores = SwitchTheScore().controls["score"].options
    prose.says("all # entries", len(scores))
    for score in scores:
        moved = boundary(5 if score == "minus risk" else 1)
        shows(SwitchTheScore(score=score), "up to income = #", boundary(1))
        shows(SwitchTheScore(score=score, miss=5), "up to income = #", moved)


def test_the_scorecard_and_the_map():
    def log_odds(x):
        high, low = (stats.norm.logpdf(x, mean, 10).sum(axis=-1) for mean in ([30, 20], [65, 40]))
        return log(3 / 7) + high - low

    prose.says("hills at (#, #) and (#, #)", 30, 20, 65, 40)
    start, income, savings = log_odds([[0, 0], [1, 0], [0, 1]])
    card = (start, start - income, start - savings)
    prose.says("g(x) = # - # x_1 - # x_2", *card)
    prose.says("at # points, take off # for each unit of income and #", *card)
    grid = np.dstack(np.meshgrid(np.linspace(0, 100, 500), np.linspace(0, 60, 500)))
    shows(CreditMap(), "high risk on #", (log_odds(grid) > 0).mean())


def test_the_penguins():
    birds = datasets.penguins().dropna(subset="bill_length")
    lengths = birds[["bill_length", "flipper_length"]].to_numpy()
    scores = scipy_scores(lengths, birds.species.to_numpy())
    wrong = np.unique(birds.species)[scores.argmax(axis=0)] != birds.species
    left = (wrong & (scores.max(axis=0) > 0.9 * scores.sum(axis=0))).sum()
    prose.says("# penguins of # species", len(birds), len(scores))
    prose.says("get # of the # right", (~wrong).sum(), len(birds))
    prose.says("swallows # thirds", 3 * (1 - F(int(left), int(wrong.sum()))))
    shows(PenguinMap(), "# are given the wrong", wrong.sum())
    shows(pressed(PenguinMap, "Reject at 0.1"), "# are given the wrong", left)


def test_the_loans():
    loans = datasets.credit()
    bad, unknown = loans.status == "bad", loans.income.isna()
    prose.says("# real loans", len(loans))
    prose.says("# of those loans", bad[unknown].mean())
    prose.says("bad loan from # to #", bad.mean(), bad[~unknown].mean())
    loans = loans.dropna()
    bad = (loans.status == "bad").to_numpy()
    x = np.log10(1 + loans[["income", "assets"]].to_numpy())
    scores = scipy_scores(x, loans.status.to_numpy())
    p = scores[0] / scores.sum(axis=0)
    prose.says("Only # of the time", (p[bad, None] > p[~bad]).mean())
    prose.says("#, the threshold for losses of 1 and 5", F(1, 1 + 5))
    losses, errors = [], []
    for cut in ("1/2", "1/6"):
        refused = p > float(F(cut))
        losses.append(np.mean(5 * (bad & ~refused) + (~bad & refused)))
        errors.append(np.mean(bad != refused))
        shows(RealCredit(cut=cut), "# errors and a mean loss of #", errors[-1], losses[-1])
    prose.says("falls from # to #, while the errors double", *losses)
    assert round(errors[1] / errors[0]) == 2
    prose.says("refusing everyone, at #", 1 - bad.mean())
    prose.says("over a third of these")
    assert (loans.assets == 0).mean() > 1 / 3
