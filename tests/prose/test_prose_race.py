"""Notebook 13: the numbers and claims that no cell prints, and how a race is started."""

import numpy as np
import pytest
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression

from lib import datasets
from lib.classifiers.curves import TwoClouds
from lib.explorers._track import REPEATS, SIZES, Average
from lib.explorers.race import BellsToSigmoid, Race, RealRace


def errors(row):
    return [float(row[name].rstrip("%")) / 100 for name in ("naive Bayes", "logistic")]


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("Equal priors", "g(x) = −2 + 2x"),
        ("Rare class 1", "g(x) = −3.386 + 2x"),
        ("Wide bells", "g(x) = −0.5 + 0.5x"),
        # The roots of 3x² + 4x − 4 − 8 ln 2.
        ("Unequal spreads", "say class 1 up to x = −2.57, say class 2 from there to 1.24, and say"),
    ],
)
def test_the_bells_give_the_weights_worked_by_hand(preset, words):
    assert words in BellsToSigmoid(**BellsToSigmoid.presets[preset]).summary


def test_a_shared_spread_follows_either_slider():
    assert BellsToSigmoid(sd1=2).sd2 == BellsToSigmoid(sd2=2).sd1 == 2


def test_the_opening_curves_cross():
    table = Race(**Race.presets["The curves cross"]).table()
    early, late = table["n = 60"], table["n = 1,000"]
    assert errors(early) == pytest.approx([0.146, 0.184], abs=0.01)
    assert errors(late) == pytest.approx([0.120, 0.106], abs=0.01)
    assert (early["ahead"], late["ahead"]) == ("naive Bayes", "logistic")
    assert round(100 * np.diff(errors(early))[0]) == 4


@pytest.mark.parametrize(("n", "nearly_all"), [(60, True), (120, True), (250, False)])
def test_logistic_regression_fits_nearly_every_case_up_to_120(n, nearly_all):
    world, peer = TwoClouds(d=30, gap=0.5, correlation=0), LogisticRegression(C=100, max_iter=5000)
    samples = (world.sample(n, np.random.default_rng(seed)) for seed in range(REPEATS))
    assert (np.mean([peer.fit(X, y).score(X, y) for X, y in samples]) > 0.99) == nearly_all


def test_a_strong_penalty_erases_the_early_lead():
    table = Race(**Race.presets["Strong penalty"]).table()
    assert {row["ahead"] for row in table.values()} == {"logistic"}


def test_the_limits_of_the_simulated_world():
    covariance, gap = np.eye(30), np.full(30, 0.5)
    covariance[:5, :5] += 0.5 * (1 - np.eye(5))
    best = np.linalg.solve(covariance, gap)

    def error(w, covariance):
        return round(norm.cdf(-w @ gap / 2 / np.sqrt(w @ covariance @ w)), 3)

    assert best == pytest.approx([0.5 / 3] * 5 + [0.5] * 25)
    assert (error(gap, covariance), error(best, covariance)) == (0.118, 0.098)
    assert error(gap, np.eye(30)) == 0.085
    assert "Bayes error is 9.8%" in Race(run=0).summary
    assert "Bayes error is 8.5%" in Race(correlation=0).summary


def test_the_size_of_a_race_and_its_bands():
    assert (REPEATS, 2 * REPEATS * len(SIZES)) == (20, 280)
    mean, margin = Average.of(np.array([[1.0, 3.0]]))
    assert (mean[0], margin[0]) == pytest.approx((2, 2))


def test_the_real_data_is_as_described():
    assert datasets.spam().select_dtypes("number").shape == (4601, 57)
    assert datasets.tumours().select_dtypes("number").shape[1] == 30
    birds = datasets.penguins().dropna()
    assert birds.select_dtypes("number").shape[1] == 4
    for _, group in birds.groupby("sex"):
        assert group["species"].nunique() == 3
        assert group["flipper_length"].corr(group["body_mass"]) > 0.8


def test_a_new_setting_waits_for_the_button_and_the_reading_line_does_not():
    race = Race()
    race.set(n=900, d=30)
    assert (race.run, race.n) == (1, 1000)
    race.set(d=2)
    assert race.run == 0 and race.summary.startswith("Press")
    race.set(**Race.presets["Independent"])
    assert race.run == 1


def test_a_race_reports_progress_and_is_run_once():
    race, shares = RealRace(data="penguin sex", n=1000, run=7), []
    race.progress = shares.append
    assert race.n == 250 and race.table() == race.table()
    assert shares == sorted(set(shares)) and shares[-1] == 1
