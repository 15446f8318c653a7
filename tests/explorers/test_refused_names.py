"""A refusal names the box that was typed in, as the screen names it."""

from fractions import Fraction

import pytest

from lib.explorers import catalogue
from lib.explorers.discriminants import CreditMap
from lib.explorers.losses import Triangle
from lib.widgets.explorer import open_view


@pytest.mark.parametrize("kind", catalogue.values(), ids=catalogue)
def test_a_number_out_of_range_is_refused_under_the_label_on_the_screen(kind):
    view = open_view(kind())
    for spec in view.fixed["controls"]:
        name = spec["name"]
        label = view.state["labels"].get(name, spec["label"])
        if spec["kind"] == "slider" and label:
            view.answer({"set": name, "value": "-987654321"})
            assert view.state["error"].startswith(f"“{label}” goes from")
        if spec["kind"] == "grid":
            view.answer({"set": name, "cell": [0, 1], "value": "-987654321"})
            row, column = spec["rows"][0], spec["columns"][1]
            assert view.state["error"].startswith(f"Row “{row}”: “{column}” goes from")


def test_a_refusal_uses_the_names_that_the_classes_were_given():
    with pytest.raises(ValueError, match="Row “I say cat”: “dog” goes from 0"):
        Triangle(classes=["cat", "dog", "fox"], losses=[[0, -1, 1], [1, 0, 1], [1, 1, 0]])


def test_a_count_may_be_larger_than_an_income():
    explorer = CreditMap()
    view = open_view(explorer)
    view.answer({"set": "classes", "cell": [0, 3], "value": "900"})
    assert explorer.model.prior["defaults"] == pytest.approx(Fraction(900, 970))
    view.answer({"set": "classes", "cell": [0, 0], "value": "900"})
    assert view.state["error"] == "Row “defaults”: “income” goes from 1 to 100, not 900."
