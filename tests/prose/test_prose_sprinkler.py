"""Numbers and claims in notebook 09 that no cell prints."""

from fractions import Fraction

import pytest

from lib.datasets.networks import commute, sprinkler
from lib.explorers.sprinkler import CutTheArrow
from lib.networks import BayesNet, ImpossibleEvidence, yes_no


def chance(net, variable, **seen):
    return net.query(variable, seen)["yes"]


def rain_bars(preset, **changes):
    net = CutTheArrow(**CutTheArrow.presets[preset] | changes).network()
    on, wet = {"Sprinkler": "yes"}, {"Wet": "yes"}
    return [round(float(chance(net, "Rain", **seen)), 3) for seen in ({}, on, wet, on | wet)]


def test_the_lawn():
    net = sprinkler()
    assert net.free_parameters == 2**3 - 1
    assert chance(net, "Sprinkler") == Fraction("0.322")
    assert chance(net, "Rain", Wet="no") == Fraction(3962, 55162)
    assert round(3962 / 55162, 3) == 0.072
    with pytest.raises(ImpossibleEvidence):
        chance(net, "Rain", Rain="no", Sprinkler="no", Wet="yes")


def test_cutting_the_arrow():
    assert chance(CutTheArrow(cut=True).network(), "Sprinkler") == Fraction("0.322")
    assert rain_bars("Our lawn") == [0.2, 0.006, 0.358, 0.007]
    assert rain_bars("On a timer") == [0.2, 0.2, 0.426, 0.216]
    assert rain_bars("A feeble sprinkler") == [0.2, 0.2, 0.69, 0.452]
    assert rain_bars("Wired backwards") == [0.2, 0.909, 0.961, 0.917]
    assert rain_bars("Wired backwards", wet_if_neither=0.1) == [0.2, 0.909, 0.67, 0.917]


def test_the_steps_of_the_seven_queries():
    net = commute()
    assert chance(net, "Late", Storm="no") == Fraction("0.14")
    assert net.probability({"Umbrellas": "yes", "Storm": "yes"}) == Fraction("0.18")
    assert net.probability({"Umbrellas": "yes", "Storm": "no"}) == Fraction("0.16")
    assert chance(net, "Storm", Umbrellas="yes") == Fraction(9, 17)
    assert chance(net, "Missed", Storm="yes") == Fraction("0.478")
    assert chance(net, "Missed", Storm="no") == Fraction("0.184")
    assert Fraction(18 * 478, 18 * 478 + 16 * 184) == Fraction(2151, 2887)


def test_the_savings():
    assert 30 * 2**3 == 240 and 2**30 - 1 > 10**9
    link = {"yes": yes_no("0.9"), "no": yes_no("0.1")}
    chain = BayesNet({"x0": yes_no("0.5"), **{f"x{i + 1}": ([f"x{i}"], link) for i in range(99)}})
    assert chain.query("x99", max_cells=4)["yes"] == Fraction(1, 2)


@pytest.mark.parametrize("state", ["yes", "no"])
def test_blocked_and_open_paths(state):
    net = commute()
    assert chance(net, "Storm", Late="yes") == Fraction(126, 238)
    assert chance(net, "Storm", Late="yes", Missed=state) == Fraction(126, 238)
    assert chance(net, "Storm", Late="yes", Missed=state, Roadworks="yes") == Fraction(18, 58)
    assert chance(net, "Storm", Roadworks=state) == Fraction("0.2")
    assert chance(net, "Late", Storm="yes", Umbrellas=state) == Fraction("0.63")
