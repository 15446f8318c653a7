"""Notebook 07."""

from fractions import Fraction as F
from math import log

import numpy as np
import pytest
from scipy import optimize, stats
from scipy.spatial.distance import mahalanobis
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from lib import datasets
from lib.explorers.discriminants import (
    Covariance,
    CreditMap,
    Ellipses,
    FitAGaussian,
    PenguinMap,
    RealCredit,
    SwitchTheScore,
    TwoWidths,
)
from tests import seen
from tests.claims import Prose, pressed, shows

prose = Prose("07")


def scipy_scores(x, labels):
    groups = [x[labels == c] for c in np.unique(labels)]
    return np.array(
        [len(g) * stats.multivariate_normal(g.mean(0), np.cov(g.T, ddof=0)).pdf(x) for g in groups]
    )


def test_the_scores_of_one_applicant():
    exact = stats.norm.pdf(float(prose.number("has an income of #")), [30, 55], 12)
    prose.says("densities are about # and #", *exact)
    one, two = exact.round(4) * [0.3, 0.7]
    p = one / (one + two)
    prose.says("0.3 × 0.0235 = # | 0.7 × 0.0152 = #", one, two)
    prose.says("| posterior | # | #", p, 1 - p)
    prose.says("saying it | # | #", p - 1, -p)
    prose.says("ln 0.00705 = # and ln 0.01064 = #", log(one), log(two))
    prose.says("(-4.54) = #", log(one / two))
    prose.says("has log-odds of #", log(one / two))
    prose.says("The scores are # and #", p - 1, -5 * p)
    prose.says("ln(1/5) = #", log(1 / 5))
    prose.says("total is above #", log(1 / 5))


def test_the_table_of_log_odds():
    for p in ("0.1", "0.4", "0.5", "0.6", "0.9"):
        odds = F(p) / (1 - F(p))
        prose.says(f"| | {p} | # | # |", odds, log(odds))


def test_only_minus_risk_knows_the_costs():
    def boundary(miss):
        return (30 + 55) / 2 + 12**2 / (55 - 30) * log(miss * 0.3 / 0.7)

    scores = SwitchTheScore().controls["score"].options
    prose.says("the # entries", len(scores))
    prose.says("boundary stays at #", boundary(1))
    prose.says("It is above, at #", boundary(5))
    for score in scores:
        moved = boundary(5 if score == "minus risk" else 1)
        shows(SwitchTheScore(score=score), "up to income = #", boundary(1))
        shows(SwitchTheScore(score=score, miss=5), "up to income = #", moved)


def test_the_five_incomes():
    incomes = [12, 24, 30, 36, 48]
    mean, sd = stats.norm.fit(incomes)
    prose.says("defaulted: #, #, #, # and #", *incomes)
    prose.says("the average: #", mean)
    prose.says("720/5 = #", sd**2)
    prose.says("variance, which is #", sd)
    for x in incomes:
        prose.says(f"| | {x} | # | # |", x - mean, (x - mean) ** 2)
    prose.says("sum: # | 0 | #", sum(incomes), 5 * sd**2)
    best = pressed(FitAGaussian, "The best fit")
    shows(best, "μ = # and σ = #", mean, sd)
    shows(best, "incomes is #", stats.norm.logpdf(incomes, mean, sd).sum())


def test_the_linear_discriminant():
    at_0, at_1 = log(3 / 7) + stats.norm.logpdf([0, 1], 30, 12) - stats.norm.logpdf([0, 1], 55, 12)
    prose.says("ln 0.7 = #", log(3 / 7))
    prose.says("remains is # - #x", 55**2 - 30**2, 2 * (55 - 30))
    prose.says("g(x) = # - # x.", at_0, at_0 - at_1)
    prose.says("0.1736 = #", at_0 / (at_0 - at_1))


def test_the_quadratic_discriminant():
    def g(x):
        return log(1 / 2) + stats.norm.logpdf(x, 3, 1) - stats.norm.logpdf(x, 0, 2)

    roots = optimize.brentq(g, 0, 3), optimize.brentq(g, 3, 9)
    prose.says("are at x = # and x = #", *roots)
    prose.says("At x = 3, g = #", g(3))
    prose.says("is # standard deviations from the mean of class 1, but only #", 8 - 3, F(8, 2))
    assert g(8) < 0
    shows(TwoWidths(), "class 2 up to x = #, say class 1 from there to #, and say class 2", *roots)
    shows(pressed(TwoWidths, "Equal widths"), "a straight line")


def test_the_covariance_and_the_ellipses():
    points = np.array(Covariance().points, dtype=float)
    mean, matrix = points.mean(axis=0), np.cov(points.T, ddof=0)
    prose.says("two means, # and #", *mean)
    for point, deviations in zip(points, points - mean, strict=True):
        prose.says("| | {:g} | {:g} | # | # | # |".format(*point), *deviations, deviations.prod())
    prose.says("120/4 = #", matrix[0, 1])
    prose.says("beginpmatrix # # # # endpmatrix", *matrix.flat)
    prose.says("10 × 5 = #", np.corrcoef(points.T)[0, 1])
    prose.says("- 900 = #", np.linalg.det(matrix))
    shows(Covariance(), "which is #", matrix[0, 1])
    a, b = (mahalanobis(x, mean, np.linalg.inv(matrix)) ** 2 for x in ([40, 25], [40, 15]))
    prose.says("(1 - 1.2 + 1)/0.64 = #", a)
    prose.says("(1 + 1.2 + 1)/0.64 = #", b)
    shows(Ellipses(correlation=0.6), "higher at A. The squared distance d² is # for A, and #", a, b)
    shows(Ellipses(), "is # for A, and #", *[prose.number("gives # for both points")] * 2)


@pytest.mark.parametrize("corner", [(0, 0), (0, 40), (60, 0), (60, 40)])
def test_an_applicant_in_a_corner_keeps_its_product_in_sight(corner):
    prose.says("Drag an applicant to each corner")
    explorer = Covariance(points=[*Covariance().points[:3], corner])
    assert seen.faults(explorer, False) == seen.faults(explorer, True) == []


def test_the_scorecard_and_the_map():
    def log_odds(x, means=([30, 20], [65, 40]), sds=(10, 10)):
        one, two = (stats.norm.logpdf(x, *g).sum(axis=-1) for g in zip(means, sds, strict=True))
        return log(3 / 7) + one - two

    start, income, savings = log_odds([[0, 0], [1, 0], [0, 1]])
    card = (start, start - income, start - savings)
    prose.says("is # - 70 x_1.", 65**2 - 30**2)
    prose.says("is # - 40 x_2.", 40**2 - 20**2)
    prose.says("That is # - # x_1 - # x_2", start - log(3 / 7), *card[1:])
    prose.says("g(x) = # - # x_1 - # x_2", *card)
    prose.says("with # points. 2. Subtract # for each thousand of income, and #", *card)
    grid = np.dstack(np.meshgrid(np.linspace(0, 100, 500), np.linspace(0, 60, 500)))
    shows(CreditMap(), "defaults on #", (log_odds(grid) > 0).mean())
    one, two, _ = np.array(pressed(CreditMap, "Unequal widths").classes, dtype=float)
    prose.says("each other, with standard deviation #", one[2])
    prose.says("much more, with standard deviation #", two[2])
    assert log_odds([0, 0], (one[:2], two[:2]), (one[2], two[2])) < 0


def test_the_penguins():
    birds = datasets.penguins().dropna(subset="bill_length")
    lengths = birds[["bill_length", "flipper_length"]].to_numpy()
    scores = scipy_scores(lengths, birds.species.to_numpy())
    wrong = np.unique(birds.species)[scores.argmax(axis=0)] != birds.species
    left = (wrong & (scores.max(axis=0) > 0.9 * scores.sum(axis=0))).sum()
    lda = LinearDiscriminantAnalysis(solver="lsqr").fit(lengths, birds.species)
    right = (lda.predict(lengths) == birds.species).sum()
    prose.says("# penguins of # species", len(birds), len(scores))
    prose.says("get # of the # right", ((~wrong).sum(), right), len(birds))
    prose.says("errors fall from # to #", wrong.sum(), left)
    shows(PenguinMap(), "With QDA, # of", wrong.sum())
    shows(pressed(PenguinMap, "Reject at 0.1"), "With QDA, # of", left)
    shows(shared := pressed(PenguinMap, "LDA"), "With LDA, # of", len(birds) - right)
    assert np.allclose(shared.model.posteriors(lengths), lda.predict_proba(lengths))


def test_the_loans():
    loans = datasets.credit()
    bad, unknown = loans.status == "bad", loans.income.isna()
    prose.says("# real loans", len(loans))
    prose.says("# of those loans", bad[unknown].mean())
    prose.says("bad loan from # to #", bad.mean(), (loans.dropna().status == "bad").mean())
    loans = loans.dropna()
    bad = (loans.status == "bad").to_numpy()
    x = np.log10(1 + loans[["income", "assets"]].to_numpy())
    scores = scipy_scores(x, loans.status.to_numpy())
    p = scores[0] / scores.sum(axis=0)
    prose.says("1/(1 + 5) = #", F(1, 1 + 5))
    prose.says("It refuses # of them", (p > 1 / 6).mean())
    losses, errors = [], []
    for cut in ("1/2", "1/6"):
        refused = p > float(F(cut))
        losses.append(np.mean(5 * (bad & ~refused) + (~bad & refused)))
        errors.append(np.mean(bad != refused))
        shows(RealCredit(cut=cut), "# errors and a mean loss of #", errors[-1], losses[-1])
    prose.says("The mean loss is #", losses[1])
    prose.says("halved, but the mean loss rises to #", losses[0])
    assert round(errors[1] / errors[0]) == 2
    prose.says("refusing everyone gives #", 1 - bad.mean())
    prose.says("more than a third of these")
    assert (loans.assets == 0).mean() > 1 / 3
