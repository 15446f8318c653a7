"""The capstone's explorers on tables other than the tumours."""

import re
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lib.classifiers.evaluation import LOGISTIC, confusion, held_out
from lib.decision import Loss, two_class_loss
from lib.explorers.capstone import Calibration, HeldOutLoss
from lib.widgets.explorer import open_view
from tests.seen import words


def table(classes=("sound", "cracked")):
    rng = np.random.default_rng(0)
    k = np.repeat(range(len(classes)), [60] + [30] * (len(classes) - 1))
    return pd.DataFrame(
        {
            "id": range(len(k)),
            "width": rng.normal(2 * k).round(2),
            "shift": rng.choice(["day", "night"], len(k)),
            "state": [classes[i] for i in k],
        }
    )


@pytest.mark.parametrize("names", [("<b>", "$5 $6"), ("_x", "reject"), (0, 1), (True, False)])
def test_class_names_show_as_typed(names):
    assert set(map(str, names)) <= set(words(HeldOutLoss(table(names), "state", reject=3)))
    assert f"claimed P({names[1]} | x)" in words(Calibration(table(names), "state"))


def test_long_names_are_cut_and_stay_distinct():
    explorer = HeldOutLoss(table([f"{'w' * 50}{c}{'w' * 50}" for c in "ab"]), "state")
    assert len({x for x in words(explorer) if "…" in x and "P(" not in x}) >= 2
    assert max(map(len, words(explorer))) < 40 and len(explorer.summary) <= 230


@pytest.mark.parametrize(
    ("loss", "sliders"),
    [
        (two_class_loss(200, 1000, 60.5, classes=("b", "a")), True),
        (Loss({"lend": {"a": -1, "b": 5}, "refuse": {"a": 0, "b": 0}}), False),
        (Loss.zero_one("abc").with_reject(0.2), False),
    ],
)
def test_any_loss_gives_its_own_bill(loss, sliders):
    results = held_out(table(sorted(loss.classes)), "state")
    total = loss.total(confusion(loss.decide(results.posteriors[LOGISTIC]), results.truth, loss))
    explorer = HeldOutLoss(results, loss=loss)
    assert f"or {float(total) / len(results.truth):.3g} each".replace("-", "−") in explorer.summary
    assert ("miss" in explorer.controls) == sliders
    assert explorer.widget.state["preset"] == next(iter(explorer.presets))


def test_one_class_against_the_rest_and_refusals():
    assert "the rest" in words(HeldOutLoss(table("abc"), "state", "b"))
    with pytest.raises(ValueError, match="lacks"):
        HeldOutLoss(table("abc"), "state", loss=Loss.zero_one("ab"))
    with pytest.raises(ValueError, match="not a usable class"):
        HeldOutLoss(table(), "state", "bent")


def test_the_cut_follows_the_costs_until_it_is_moved():
    explorer = HeldOutLoss(follow=True, miss=27)
    assert explorer.cut == 0.25
    explorer.set(cut=0.5)
    explorer.set(miss=9 * 9)
    assert (explorer.cut, explorer.follow) == (0.5, False)


def test_presets_keep_the_costs_that_were_typed():
    explorer = HeldOutLoss(table(), "state")
    view = open_view(explorer)
    for name, value in {"false_alarm": "2", "miss": "5", "reject": "1"}.items():
        view.answer({"set": name, "value": value})
    for preset in ("Threshold 1/2", "Naive Bayes", "Least risk"):
        view.answer({"preset": preset})
        assert (explorer.false_alarm, explorer.miss, view.state["preset"]) == (2, 5, preset)
    assert (explorer.cut, explorer.reject) == (Fraction(2, 7), 1)


@pytest.mark.parametrize("costs", [("20.5", "60.123"), ("1000/3", "1/7")])
def test_the_cells_add_up_to_the_total(costs):
    explorer = HeldOutLoss(table(), "state", false_alarm=costs[0], miss=costs[1])
    cells = [Fraction(x[5:].replace(",", "")) for x in words(explorer) if x.startswith("cost ")]
    misses, alarms = map(int, re.search(r"(\d+) miss.* (\d+) false", explorer.summary).groups())
    total = Fraction(re.search(r"cases is (\S+), or", explorer.summary)[1].replace(",", ""))
    assert sum(cells) == total == alarms * Fraction(costs[0]) + misses * Fraction(costs[1])
    assert total.denominator > 1
