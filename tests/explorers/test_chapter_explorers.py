"""What single explorers do at their edges. What the notebooks say of them is in tests/prose."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lib.classifiers.evaluation import NAIVE
from lib.datasets import penguins
from lib.decision import Loss
from lib.explorers._races import Average
from lib.explorers.cancer import YourRule
from lib.explorers.capstone import HeldOutLoss
from lib.explorers.discriminants import SwitchTheScore
from lib.explorers.hypotheses import Hypotheses
from lib.explorers.logistic import OneStep
from lib.explorers.race import GaussiansToSigmoid, Race, RealRace
from lib.explorers.rules import Mosaic, TwentyPeople
from lib.widgets.explorer import easel_of
from tests import seen


def test_large_groups_must_overlap():
    room = TwentyPeople(glasses=15, sweaters=10)
    room.set(both=0)
    assert room.both == 5
    with pytest.raises(ValueError, match="from 5 to 10 wear both"):
        room.set(glasses=15, sweaters=10, both=4)


def test_a_growing_share_squeezes_the_rest():
    mosaic = Mosaic(sweater=0.5)
    assert (mosaic.shirt, mosaic.wetsuit) == (Fraction("0.4"), Fraction("0.1"))
    with pytest.raises(ValueError, match="1 or less"):
        mosaic.set(sweater=0.6, shirt=0.6)


def test_tosses_that_no_coin_allows_and_too_many_tosses():
    assert "rule out the trick coin" in Hypotheses(bias=1, prior=1, tails=1).summary
    assert "stops at 100 tosses" in Hypotheses(heads=101).summary


def test_step_and_undo_stay_within_the_slider():
    explorer = OneStep()
    for button, taken in [("step", 2), ("undo", 1), ("undo", 0), ("undo", 0), ("step", 1)]:
        explorer.set(**{button: explorer.values[button] + 1})
        assert explorer.taken == taken
    assert OneStep(taken=100, step=1).taken == 100


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("Equal priors", "g(x) = −2 + 2x"),
        ("Rare class 1", "g(x) = −3.386 + 2x"),
        ("Wide Gaussians", "g(x) = −0.5 + 0.5x"),
        # The roots of 3x² + 4x − 4 − 8 ln 2.
        (
            "Unequal variances",
            "say class 1 up to x = −2.57, say class 2 from there to 1.24, and say",
        ),
    ],
)
def test_the_bells_give_the_weights_worked_by_hand(preset, words):
    assert words in GaussiansToSigmoid(**GaussiansToSigmoid.presets[preset]).summary


def test_a_shared_spread_follows_either_slider():
    assert GaussiansToSigmoid(sd1=2).sd2 == GaussiansToSigmoid(sd2=2).sd1 == 2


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


def test_a_band_is_two_standard_errors():
    mean, margin = Average.of(np.array([[1.0, 3.0]]))
    assert (mean[0], margin[0]) == pytest.approx((2, 2))


def test_the_opening_dot_is_on_the_axes_for_a_hard_table():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(400, 3)), columns=list("abc"))
    table["y"] = np.where(table.a + 2 * rng.normal(size=400) > 1, "yes", "no")
    explorer = HeldOutLoss(table, "y")
    easel_of(explorer).painted()
    p, happened = explorer.results.against_rest(NAIVE, "yes")
    said = p[:, 0] > 0.5
    mean = (9 * (said & ~happened) + 72 * (~said & happened)).mean()
    assert 15 < mean < explorer.right.y[1]


def test_a_test_error_below_the_bayes_error_is_explained():
    lucky = Race(d=5, correlation=0, n=1000, run=1).summary
    assert "28.7%" in lucky and "Bayes error is 28.8%. A test error can be a little lower" in lucky
    assert "luck" not in Race(run=1).summary


def test_the_chosen_model_is_bold_and_has_no_tick():
    loss = Loss.zero_one(["Adelie", "Chinstrap", "Gentoo"])
    texts = seen.texts(HeldOutLoss(penguins(), "species", loss=loss, model=NAIVE))
    assert [x.text.partition(":")[0] for x in texts if x.bold and ":" in x.text] == [NAIVE]
    assert not any("✓" in x.text for x in texts)


@pytest.mark.parametrize("narrow", [False, True])
def test_no_label_stands_where_a_score_can_run(narrow):
    explorer = SwitchTheScore(score="posterior")
    for box in [x.box() for x in seen.texts(explorer, narrow)]:
        for left, top, right, bottom in (explorer.left.box, explorer.right.box):
            assert box.right < left or right < box.left or box.bottom < top or bottom < box.top


def test_a_posteriors_axis_has_its_name_under_its_numbers():
    texts = {x.text: x.box() for x in seen.texts(YourRule())}
    assert texts["0.5"].bottom < texts["P(cancer | x)"].top
