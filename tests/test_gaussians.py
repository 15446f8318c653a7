import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lib.datasets.examples import cancer_loss, clinic
from lib.decision import Loss, two_class_loss
from lib.gaussians import Gaussian, GaussianClasses, error_rate

means = st.integers(-20, 20).map(lambda n: n / 4)
spreads = st.integers(2, 12).map(lambda n: n / 4)


@given(means, spreads, means)
def test_a_bell_agrees_with_scipy(mean, sd, x):
    ours, theirs = Gaussian(mean, sd), stats.norm(mean, sd)
    assert ours.density(x) == pytest.approx(theirs.pdf(x), rel=1e-10, abs=0)
    assert ours.mass(-math.inf, x) == pytest.approx(theirs.cdf(x), rel=1e-10, abs=0)
    assert ours.mass(x, math.inf) == pytest.approx(theirs.sf(x), rel=1e-10, abs=0)


@given(means, spreads, means, spreads, st.integers(0, 10), st.sampled_from([None, 0.5, 2]))
def test_regions_agree_with_brute_force(mean_1, sd_1, mean_2, sd_2, tenths, reject):
    prior = {"class 1": tenths / 10, "class 2": 1 - tenths / 10}
    bells = {"class 1": Gaussian(mean_1, sd_1), "class 2": Gaussian(mean_2, sd_2)}
    loss = two_class_loss(3, 7, reject)
    regions = GaussianClasses(prior, bells).regions(loss)
    x = np.linspace(-9, 9, 61)
    joint = np.array([prior[c] * stats.norm.pdf(x, b.mean, b.sd) for c, b in bells.items()])
    risks = loss.matrix() @ (joint / joint.sum(axis=0))
    for at, risk in zip(x, risks.T, strict=True):
        action = next(r.action for r in regions if r.low <= at <= r.high)
        assert risk[loss.actions.index(action)] <= risk.min() + 1e-9


def test_the_clinic():
    model = clinic()
    rules = [Loss.zero_one(model.classes), cancer_loss(), cancer_loss(reject=3)]
    outcomes = [model.outcomes(model.regions(rule)) for rule in rules]
    assert [round(error_rate(o), 3) for o in outcomes[:2]] == [0.070, 0.148]
    assert [round(rules[2].total(o), 2) for o in outcomes] == [4.03, 2.42, 1.53]


def test_a_far_measurement_still_has_a_posterior():
    assert clinic().posterior(1e4) == {"cancer": 1, "healthy": 0}


def test_samples_follow_the_model():
    x, truth = clinic().sample(20_000, seed=1)
    assert (truth == 0).mean() == pytest.approx(0.1, abs=0.01)
    assert x[truth == 0].mean() == pytest.approx(2, abs=0.1)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="above 0, not 0"):
        Gaussian(1, 0)
    with pytest.raises(ValueError, match="missing or infinite"):
        clinic().posteriors([1, math.nan])
