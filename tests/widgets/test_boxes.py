"""The boxes beside sliders and in tables: what they read, show and refuse."""

from fractions import Fraction as F

import pytest

from lib.explorers.losses import Decide, RiskLines, Triangle
from lib.widgets.controls import Chance, Cost, WholeSlider
from lib.widgets.explorer import open_view

pytestmark = pytest.mark.usefixtures("progress_file")
COST, CHANCE, COUNT = Cost("", 1), Chance("", 0), WholeSlider("", 0, [0, 10**7])
BOXES = {  # a slider, a grid and a table of losses
    "slider": (RiskLines, {"set": "miss"}),
    "grid": (Triangle, {"set": "losses", "cell": [0, 1]}),
    "table": (Decide, {"set": "loss", "cell": [2, 1]}),
}


def type_in(view, box, text):
    view.answer({**box, "value": text, "typed": True})


def marked(view):
    return [(x["cell"], x["typed"]) for x in view.state["refused"]]


@pytest.mark.parametrize(
    ("control", "text", "number"),
    [
        *((COST, text, 2_500_000) for text in
          ("2.5M", "2500k", "2.5 million", "2,5 m", "$2.5M", "2,500K", "2.5m €", "5M/2", "0.0025bn")),
        *((COST, text, 1000) for text in ("1,000", "1 000", "1 thousand")),
        (COST, "1.125", F(9, 8)), (COST, "1.125 €", F(9, 8)), (COST, "0,125", F(1, 8)),
        (COST, "0.250", F(1, 4)), (COST, "2.50", F(5, 2)), (COST, "1,5", F(3, 2)),
        (COST, "1,125", 1125), (COST, "1,000.5", F(2001, 2)), (COST, "1.000.000", 10**6),
        (CHANCE, "1.000", 1), (CHANCE, "1 in 2 million", F(1, 2_000_000)),
        (COUNT, "250.000", 250_000), (COUNT, "1.5k", 1500),
    ],
)  # fmt: skip
def test_what_a_box_reads(control, text, number):
    assert control.read(text) == number


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("250.000", "Is “250.000” 250 or 250,000?"),
        ("€2.500", "Is “€2.500” 2.5 or 2500?"),
        ("1/2 million", "“1/2 million” does not read"),
        ("5 min", "“5 min” does not read"),
        ("2M or so", "“2M or so” "),
        ("2 trillion", "from 0 to 1,000,000,000,000, not 2 trillion"),
    ],
)
def test_what_a_box_refuses(text, message):
    with pytest.raises(ValueError) as refusal:
        COST.read(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(("kind", "box"), BOXES.values(), ids=BOXES)
def test_a_refused_box_stays_marked_until_it_is_put_right(kind, box):
    view = open_view(kind())
    for text in ("lots", "250.000"):
        type_in(view, box, text)
    type_in(view, {"set": "p" if kind is RiskLines else "p1"}, "0.1")
    assert (view.state["error"], marked(view)) == ("", [(box.get("cell"), "250.000")])
    type_in(view, box, "1bn")
    assert marked(view) == [] and "'1,000,000,000'" in str(view.state["values"])
    type_in(view, box, "lots")
    view.answer({"reset": True})
    assert marked(view) == []


def test_a_mark_goes_when_the_value_is_set_in_another_way():
    view = open_view(RiskLines())
    type_in(view, {"set": "miss"}, "lots")
    view.answer({"set": "miss", "value": "5"})  # the slider, at the value that it had
    assert marked(view) == []
    type_in(view, {"set": "miss"}, "lots")
    view.explorer.set(miss=7)
    assert marked(view) == []


def test_a_mark_moves_with_its_row_and_goes_with_it():
    view = open_view(Decide())
    view.answer({"set": "loss", "cell": [3, -1], "value": ""})
    for cell, text in ([1, 0], "some"), ([2, 1], "lots"), ([-1, 0], "honest"):
        type_in(view, {"set": "loss", "cell": cell}, text)
    view.answer({"set": "loss", "cell": [1, -1], "value": None})
    assert marked(view) == [([1, 1], "lots"), ([-1, 0], "honest")]
    view.explorer.set(loss={"a": {"x": 0, "y": 1}, "b": {"x": 1, "y": 0}})
    assert marked(view) == []
