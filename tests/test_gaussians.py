import decimal
import math
import random
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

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


def classes(*rows):
    """From a prior, a mean and a standard deviation for each."""
    prior = {c: row[0] for c, row in enumerate(rows)}
    return GaussianClasses(prior, {c: Gaussian(*row[1:]) for c, row in enumerate(rows)})


def extreme_problem(rng):
    def size(most):
        return 10 ** rng.uniform(-most, most) if rng.random() < 0.6 else rng.choice([0.5, 1, 2])

    n, reach = rng.randint(2, 5), rng.choice([1, 3, 9])
    weights = [size(rng.choice([1, 40])) * (c == 0 or rng.random() < 0.95) for c in range(n)]
    model = classes(
        *((w / sum(weights), rng.randint(-2, 2) * size(reach), size(reach)) for w in weights)
    )
    if rng.random() < 0.3:
        loss, unit = Loss.zero_one(range(n)), 1
    else:
        unit, spread = size(100), rng.choice([0, 1, 25])
        rows = [
            [unit * size(spread) * rng.randint(-1, 4) for _ in range(n)]
            for _ in range(rng.randint(2, 4))
        ]
        loss = Loss({f"a{i}": dict(enumerate(row)) for i, row in enumerate(rows)})
    return model, loss.with_reject(unit * min(size(20), 0.4)) if rng.random() < 0.5 else loss


def is_least(model, loss, x, action):
    """By the definition, in decimals of 60 digits, which do not underflow."""
    with decimal.localcontext(prec=60, Emin=decimal.MIN_EMIN):
        logs = {
            c: -(((Decimal(x) - Decimal(bell.mean)) / Decimal(bell.sd)) ** 2) / 2
            for c, bell in model.bells.items()
        }
        for rival in loss.table.values():
            extra = {c: Decimal(float(F(loss.table[action][c]) - F(rival[c]))) for c in logs}
            weights = {
                c: extra[c] * Decimal(p) / Decimal(model.bells[c].sd)
                for c, p in model.prior.items()
            }
            top = max((logs[c] for c in logs if weights[c]), default=0)
            terms = [w * (logs[c] - top).exp() for c, w in weights.items() if w]
            if sum(terms) > sum(map(abs, terms)) / 10**9:
                return False
    return True


@pytest.mark.parametrize("seed", range(3))
def test_regions_agree_with_decide_at_extreme_scales(seed):
    rng = random.Random(seed)
    for _ in range(25):
        model, loss = extreme_problem(rng)
        regions = model.regions(loss)
        cuts = np.array([r.low for r in regions[1:]])
        assert [*cuts, math.inf] == [r.high for r in regions] and regions[0].low == -math.inf
        far = np.geomspace(10, 1e12, 60)
        z = np.concatenate([np.linspace(-9, 9, 301), far, -far]) + 1 / 997
        x = np.concatenate(
            [
                *(b.mean + b.sd * z for b in model.bells.values()),
                cuts * (1 - 1e-7),
                cuts * (1 + 1e-7),
            ]
        )
        x = x[~np.isclose(x[:, None], cuts, 1e-9, 1e-20).any(axis=1)]
        said = [regions[k].action for k in np.searchsorted(cuts, x)]
        assert said == model.decide(x, loss).tolist()
        for k in {*rng.sample(range(len(x)), 5), *range(len(x) - 2 * len(cuts), len(x))}:
            assert is_least(model, loss, x[k], said[k])


def test_error_rates_and_risks_agree_with_deciding_each_case():
    """Each class is stood for by 4,000 of its quantiles, so a cut misplaces at most one."""
    rng, z = random.Random(7), stats.norm.ppf((np.arange(4000) + 0.5) / 4000)
    for _ in range(20):
        model, loss = extreme_problem(rng)
        regions = model.regions(loss)
        outcomes = model.outcomes(regions)
        for c, bell in model.bells.items():
            said = model.decide(bell.mean + bell.sd * z, loss)
            for action in loss.actions:
                share, prior = outcomes.get(action, {c: 0})[c], model.prior[c]
                assert abs(share - prior * (said == action).mean()) <= prior * len(regions) / 4000


@pytest.mark.parametrize("sd", [0.2, 1e-9, 1e-30])
@pytest.mark.parametrize("reject", [None, 0.999])
def test_a_narrow_class_far_away_has_its_region(sd, reject):
    model = classes((F(1, 2), 0, 1), (F(1, 4), 10, 2), (F(1, 4), 100, sd))
    loss = Loss.zero_one(range(3))
    regions = model.regions(loss.with_reject(reject) if reject else loss)
    assert [r.action for r in regions] == [1, 0, 1, 2, 1] and regions[3].low < 100 < regions[3].high
    cut = (-10 + math.sqrt(400 + 24 * math.log(4))) / 3  # 3x² + 20x − 100 = 8 ln 4
    right = stats.norm.sf(cut) / 2 + stats.norm.cdf(cut, 10, 2) / 4
    assert error_rate(model.outcomes(regions)) == pytest.approx(right)


def test_a_posterior_that_leaps_from_0_to_1_between_two_floats():
    for mean in np.geomspace(1e6, 1e9, 8):
        model = classes((0.2, 0, 2), (0.3, 1, 1), (0.5, -mean, 2e-5))
        regions = model.regions(Loss({"no": {0: 0, 1: 0, 2: 1}, "yes": {0: 1, 1: 1, 2: 0}}))
        assert [r.action for r in regions] == ["no", "yes", "no"]


@pytest.mark.parametrize("cost", [10**20, 1e20])
def test_a_threshold_very_near_1(cost):
    model, loss = classes((0.5, 1, 1), (0.5, -1, 1)), two_class_loss(cost, 1, classes=(0, 1))
    for regions in (model.regions(loss), model.regions_of(loss.regions(0))):
        assert regions[1:] == [(0, pytest.approx(10 * math.log(10)), math.inf)]  # 2x = ln cost


def test_a_region_that_only_just_exists():
    """Between classes at ±1, the posterior of one at 0 peaks at 1 / (1 + 2/√e)."""
    model, peak = classes(*((F(1, 3), mean, 1) for mean in (-1, 0, 1))), 1 / (1 + 2 / math.e**0.5)
    for margin, actions in (1e-9, ["no", "yes", "no"]), (-1e-9, ["no"]):
        t = peak - margin
        loss = Loss({"no": {0: 0, 1: 1 - t, 2: 0}, "yes": {0: t, 1: 0, 2: t}})
        assert [r.action for r in model.regions(loss)] == actions


def test_an_action_that_only_ties_has_no_region():
    rows = {"wait": (8, 8), "treat": (0, 9), "dismiss": (72, 0)}
    loss = Loss({action: dict(enumerate(row)) for action, row in rows.items()})
    for mean in np.linspace(0.1, 3, 30):
        regions = classes((0.3, mean, 1), (0.7, 0, 1)).regions(loss)
        assert [r.action for r in regions] == ["dismiss", "treat"]


def test_spreads_that_differ_only_by_rounding():
    regions = classes((0.5, 1, 0.3), (0.5, -1, 0.1 + 0.2)).regions(Loss.zero_one([0, 1]))
    assert [r.action for r in regions] == [1, 0, 1]
    assert regions[1].low == pytest.approx(0) and regions[1].high > 1e15


@pytest.mark.parametrize("width", [1e-2, 1e-4, 1e-12])
@pytest.mark.parametrize("low", [-5, 0, 0.3])
def test_the_mass_of_a_thin_slice(low, width):
    right, _ = integrate.quad(stats.norm.pdf, low, low + width)
    assert Gaussian(0, 1).mass(low, low + width) == pytest.approx(right, rel=1e-11, abs=0)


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


@pytest.mark.parametrize("x", [[1, 3, 0, 8, 2, 6], [[1], [3], [0], [8], [2], [6]]])
def test_a_fit_by_hand(x):
    model = GaussianClasses.fit(x, list("bbaaaa"))
    assert model.prior == pytest.approx({"a": 2 / 3, "b": 1 / 3})
    assert [(bell.mean, bell.sd) for bell in model.bells.values()] == [(4, math.sqrt(10)), (2, 1)]
    assert model.joint(3)[1] == pytest.approx(stats.norm.pdf(1) / 3)


def test_a_grid_of_measurements_is_decided_point_by_point():
    model, x = classes((0.5, 1, 1), (0.5, -1, 1)), np.array([[-2, 1e-10, 2], [1e9, -1e-10, -1e9]])
    assert model.decide(x).tolist() == [[1, 0, 0], [0, 1, 1]]
    assert (model.decide(2).item(), model.decide(-2).item()) == (0, 1)
