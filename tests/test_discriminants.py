from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats

from lib.decision import Loss, two_class_loss
from lib.discriminants import dichotomizer, discriminants, log_odds
from lib.gaussians import Gaussian, Gaussian2D, GaussianClasses

PRIOR, LIKELIHOOD = {"class 1": F(1, 4), "class 2": F(3, 4)}, {"class 1": 2, "class 2": 1}
quarters = st.integers(-12, 12).map(lambda n: n / 4)
spreads = st.integers(2, 10).map(lambda n: n / 4)


def test_the_three_scores_agree_only_under_equal_losses():
    assert [dichotomizer(g) for g in discriminants(PRIOR, LIKELIHOOD).values()] == [
        F(-1, 5),
        F(-1, 5),
        F(-1, 4),
    ]
    unequal = discriminants(PRIOR, LIKELIHOOD, two_class_loss(1, 5))
    assert unequal["minus risk"] == {"class 1": F(-3, 5), "class 2": -2}
    with pytest.raises(ValueError, match="two scores"):
        dichotomizer({1: 0, 2: 0, 3: 0})


@pytest.mark.parametrize("p", [0, 1e-300, F(1, 9), 0.5, 0.8, 1])
def test_log_odds_agree_with_scipy(p):
    assert log_odds(p) == pytest.approx(special.logit(float(p)))


@given(quarters, quarters, spreads, spreads, st.integers(-9, 9))
def test_a_hill_agrees_with_scipy(mean_1, mean_2, sd_1, sd_2, tenths):
    shared = tenths / 10 * sd_1 * sd_2
    theirs = stats.multivariate_normal([mean_1, mean_2], [[sd_1**2, shared], [shared, sd_2**2]])
    x = np.random.default_rng(0).normal(0, 3, (4, 5, 2))
    ours = Gaussian2D((mean_1, mean_2), (sd_1, sd_2), tenths / 10)
    assert ours.log_density(x) == pytest.approx(theirs.logpdf(x), rel=1e-10)


def test_fit_recovers_the_hill_that_was_sampled():
    x = Gaussian2D((1, -2), (2, 3), 0.6).sample(50_000, np.random.default_rng(0))
    fitted = Gaussian2D.fit(x)
    assert [*fitted.mean, *fitted.sd, fitted.correlation] == pytest.approx(
        [1, -2, 2, 3, 0.6], abs=0.04
    )
    assert fitted.correlation == pytest.approx(np.corrcoef(x.T)[0, 1])


@settings(max_examples=25)
@given(
    st.lists(st.tuples(quarters, spreads), min_size=3, max_size=4),
    st.randoms(use_true_random=False),
)
def test_regions_of_many_classes_under_any_loss_agree_with_brute_force(bells, rng):
    classes = range(len(bells))
    model = GaussianClasses(
        dict.fromkeys(classes, F(1, len(bells))), {c: Gaussian(*bells[c]) for c in classes}
    )
    table = {action: {c: rng.randint(0, 9) for c in reversed(classes)} for action in "wxyz"}
    regions, x = model.regions(Loss(table)), np.linspace(-8, 8, 161)
    density = np.array([stats.norm.pdf(x, *bell) for bell in bells])
    risks = {
        a: sum(row[c] * density[c] for c in classes) / density.sum(axis=0)
        for a, row in table.items()
    }
    least = np.min(list(risks.values()), axis=0)
    for i, decided in enumerate(model.decide(x, Loss(table))):
        assert (
            risks[next(r.action for r in regions if r.low <= x[i] <= r.high)][i] <= least[i] + 1e-9
        )
        assert risks[decided][i] <= least[i] + 1e-9


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Gaussian2D((0, 0), (1, 1), 1), "strictly between"),
        (lambda: Gaussian2D((0, 0, 0), (1, 1)), "two means"),
        (lambda: Gaussian2D((0, 0), (1, 1)).density([1, 2, 3]), "two measurements"),
        (
            lambda: GaussianClasses.fit([1, 2, 3], ["a", "a", "b"]),
            "No Gaussian fits the cases of 'b'",
        ),
        (lambda: GaussianClasses.fit([1, 2, 3], ["a", None, "b"]), "label is missing"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
