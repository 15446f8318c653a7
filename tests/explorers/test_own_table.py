"""The capstone's explorers on tables other than the tumours."""

import base64

import numpy as np
import pandas as pd
import pytest

from lib.classifiers.evaluation import LOGISTIC, confusion, held_out
from lib.decision import Loss, two_class_loss
from lib.explorers.capstone import Calibration, TheBill, own_table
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


@pytest.fixture
def path(tmp_path):
    table().to_csv(tmp_path / "parts.csv", sep=";", decimal=",", index=False)
    return tmp_path / "parts.csv"


def ask(form, path, **values):
    form.respond({"path": str(path), "values": values})
    return form.opened


def test_semicolons_and_decimal_commas(path):
    description, (bill, calibration), choices = own_table(path).opened
    assert description.startswith("parts.csv: 90 rows and 4 columns")
    assert "cracked (30) and sound (60)" in description and "“id” (like an" in description
    assert choices["label"][1] == "state"
    assert choices["positive"] == (["cracked", "sound"], "cracked")
    assert bill.summary == TheBill(table(), "state").summary
    assert calibration.results is bill.results


def test_an_upload_and_the_reading_arguments(path):
    form = own_table(sep=";", decimal=",", header=1, max_mb=1)
    data = base64.b64encode(path.read_bytes()).decode()
    form.respond({"upload": "up.csv", "data": data, "values": {"header": "1"}})
    assert form.opened.description.startswith("up.csv: 90 rows")
    assert "whole number" in ask(form, path, header="first").description


@pytest.mark.parametrize(
    ("label", "reason"), [("width", "different values"), ("x", "not a column")]
)
def test_a_label_that_will_not_do_leaves_the_menu(path, label, reason):
    form = own_table(path, label)
    assert reason in form.opened.description and not form.opened.explorers
    assert "state" in form.opened.choices["label"][0]
    assert len(ask(form, path, label="state").explorers) == 2


def test_a_new_label_drops_the_old_class(path):
    opened = ask(own_table(path), path, label="shift", positive="cracked")
    assert opened.choices["positive"][1] in ("day", "night") and len(opened.explorers) == 2


@pytest.mark.parametrize("names", [("<b>", "$5 $6"), ("_x", "reject"), (0, 1), (True, False)])
def test_class_names_show_as_typed(names):
    assert set(map(str, names)) <= set(words(TheBill(table(names), "state", reject=3)))
    assert f"claimed P({names[1]} | x)" in words(Calibration(table(names), "state"))


def test_long_names_are_cut_and_stay_distinct():
    bill = TheBill(table([f"{'w' * 50}{c}{'w' * 50}" for c in "ab"]), "state")
    assert len({x for x in words(bill) if "…" in x and "P(" not in x}) >= 2
    assert max(map(len, words(bill))) < 40 and len(bill.summary) <= 230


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
    bill = TheBill(results, loss=loss)
    assert f"or {float(total) / len(results.truth):.3g} each".replace("-", "−") in bill.summary
    assert ("miss" in bill.controls) == sliders
    assert bill.widget.state["preset"] == next(iter(bill.presets))


def test_one_class_against_the_rest_and_refusals():
    assert "the rest" in words(TheBill(table("abc"), "state", "b"))
    with pytest.raises(ValueError, match="lacks"):
        TheBill(table("abc"), "state", loss=Loss.zero_one("ab"))
    with pytest.raises(ValueError, match="not a usable class"):
        TheBill(table(), "state", "bent")


def test_the_cut_follows_the_costs_until_it_is_moved():
    bill = TheBill(follow=True, miss=27)
    assert bill.cut == 0.25
    bill.set(cut=0.5)
    bill.set(miss=9 * 9)
    assert (bill.cut, bill.follow) == (0.5, False)
