"""Notebook 13."""

from math import log

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression

from lib import datasets
from lib.classifiers.curves import TwoClouds
from lib.explorers import _track
from lib.explorers.race import BellsToSigmoid, Race
from tests.claims import Prose, pressed, sentence, shows

prose = Prose("13")


def test_from_bells_to_a_sigmoid():
    one, two = (float(prose.number(f"mean # in class {k}")) for k in (1, 2))

    def g(x):
        return norm.logpdf(x, one) - norm.logpdf(x, two)

    w0, w1 = g(0), g(1) - g(0)
    prose.says("w_0 = # and w_1 = #", w0, w1)
    prose.says("/2 = # + #x", w0, w1)
    prose.says("where g = #", g(float(prose.number("check at x = #"))))
    shows(BellsToSigmoid(), "g(x) = # + #x", w0, w1)
    prose.says("drops without turning")
    shows(pressed(BellsToSigmoid, "Rare class 1"), "g(x) = # + #x", w0 + log(0.2 / 0.8), w1)


def test_the_opening_curves_cross():
    race = Race()
    table = race.table()
    early, late = table["n = 60"], table["n = 1,000"]
    prose.says("by about # points at n = 60", float(early["lead"].split()[0]))
    assert (early["ahead"], late["ahead"]) == ("naive Bayes", "logistic")
    prose.says("error was # at n", sentence(race).number("1,000: naive Bayes #"))
    prose.says("averages # heats", _track.REPEATS)
    prose.says("sqrt#,", _track.REPEATS)
    prose.says("trains # models", 2 * _track.REPEATS * len(table))
    _, _, _, tested = TwoClouds().split(60, np.random.default_rng(0))
    prose.says("tested on # new ones", len(tested))
    prose.says("With # weights", race.values["d"] + 1)
    prose.says("slight, gamma = #", float(race.values["penalty"]))


def test_logistic_regression_stalls_while_it_fits_nearly_every_case():
    world, peer = TwoClouds(d=30, gap=0.5, correlation=0), LogisticRegression(C=100, max_iter=5000)

    def accuracy(n):
        samples = (world.sample(int(n), np.random.default_rng(seed)) for seed in range(20))
        return np.mean([peer.fit(X, y).score(X, y) for X, y in samples])

    low, high = prose.number("stalls between #"), prose.number("and # cases, where")
    assert min(accuracy(low), accuracy(high)) > 0.99 > accuracy(2 * high)


def test_a_strong_penalty_erases_the_early_lead():
    prose.says("The early lead is gone")
    race = pressed(Race, "Strong penalty")
    assert {row["ahead"] for row in race.table().values()} == {"logistic"}
    penalties = (Race().values["penalty"], race.values["penalty"])
    prose.says("(C=#) and C=#", *(1 / float(gamma) for gamma in penalties))


def test_the_limits_of_the_simulated_world():
    d, linked = int(prose.number("d = # features")), int(prose.number("# of the features are"))
    covariance, gap = np.eye(d), np.full(d, float(prose.number("are # apart")))
    covariance[:linked, :linked] += float(prose.number("correlated at #")) * (1 - np.eye(linked))
    best = np.linalg.solve(covariance, gap)

    def error(w, covariance):
        return norm.cdf(-w @ gap / 2 / np.sqrt(w @ covariance @ w))

    prose.says("a weight near #", gap[0])
    prose.says("about a third as much")
    assert best[0] / best[-1] == pytest.approx(1 / 3)
    prose.says("only to #", error(gap, covariance))
    prose.says("Bayes error, #", error(best, covariance))
    shows(Race(run=0), "Bayes error is #", error(best, covariance))
    prose.says("Bayes error of #", error(gap, np.eye(d)))
    shows(Race(correlation=0, run=0), "Bayes error is #", error(gap, np.eye(d)))


def test_the_real_data_is_as_described():
    birds = datasets.penguins().dropna()
    spam, tumours, penguins = (
        x.select_dtypes("number").shape for x in (datasets.spam(), datasets.tumours(), birds)
    )
    prose.says("# emails, with # features", *spam)
    prose.says("with # measurements", tumours[1])
    prose.says("penguin, from #", penguins[1])
    prose.says("# weights are quickly", penguins[1] + 1)
    for _, group in birds.groupby("sex"):
        prose.says("mixture of # species", group["species"].nunique())
        assert group["flipper_length"].corr(group["body_mass"]) > 0.8
