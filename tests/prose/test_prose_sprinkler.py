"""Notebook 09. The networks are read from the prose's own tables, and every world is listed."""

from fractions import Fraction as F
from itertools import product
from math import prod

import pytest

from lib.datasets.networks import commute, sprinkler
from lib.explorers.sprinkler import CutTheArrow, Evidence
from lib.networks import BayesNet, ImpossibleEvidence, yes_no
from tests.claims import Prose, pressed, shows

prose = Prose("09")


def worlds(tables):
    """A table is a variable's parents, and its chance of yes in each row, from all yes to all no."""

    def factor(name, world):
        parents, chances = tables[name]
        rows = list(product(["yes", "no"], repeat=len(parents)))
        p = chances[rows.index(tuple(world[x] for x in parents))]
        return p if world[name] == "yes" else 1 - p

    every = (dict(zip(tables, x, strict=True)) for x in product(["yes", "no"], repeat=len(tables)))
    return [(world, prod(factor(name, world) for name in tables)) for world in every]


def joint(tables, **states):
    return sum(p for world, p in worlds(tables) if states.items() <= world.items())


def given(tables, name, **seen):
    return joint(tables, **seen, **{name: "yes"}) / joint(tables, **seen)


def read(*phrases):
    return [prose.number(words) for words in phrases]


@pytest.fixture
def lawn():
    rows = (f"| {a} | {b} | # |" for a, b in product(["yes", "no"], repeat=2))
    return {
        "Rain": ([], [1 / prose.number("one morning in #")]),
        "Sprinkler": (["Rain"], read("# of rainy", "# of rainless")),
        "Wet": (["Rain", "Sprinkler"], read(*rows)),
    }


@pytest.fixture
def trip():
    late = read("# with both", "# with a storm", "# with roadworks", "# with neither")
    return {
        "Storm": ([], read("Storm | none | #")),
        "Roadworks": ([], read("Roadworks | none | #")),
        "Umbrellas": (["Storm"], read("Umbrellas | Storm | #", "otherwise # | | Late | Storm")),
        "Late": (["Storm", "Roadworks"], late),
        "Missed": (["Late"], read("# if late", "if late, otherwise #")),
    }


def test_the_tables_are_those_of_lib(lawn, trip):
    for tables, net in [(lawn, sprinkler()), (trip, commute())]:
        for world, p in worlds(tables):
            assert net.probability(world) == p


def test_the_lawn(lawn):
    prose.says("There are # worlds", len(worlds(lawn)))
    prose.says("= # free parameters", (1 + 2 + 4, sprinkler().free_parameters))
    prose.says("0.4 × 0.9 = #", joint(lawn, Rain="no", Sprinkler="yes", Wet="yes"))
    prose.says("0.8 × 0.4 = #", joint(lawn, Sprinkler="yes"))
    on = [joint(lawn, Rain=rain, Sprinkler="yes", Wet="yes") for rain in ("yes", "no")]
    wet = joint(lawn, Wet="yes")
    prose.says("= # + #/# ≈ #", *on, wet, float(sum(on) / wet))
    dry = given(lawn, "Rain", Wet="no")
    prose.says("Rain falls to #", float(dry))
    shows(Evidence(evidence={"Wet": "no"}), "yes with probability #", float(dry))
    prose.says("call this impossible")
    with pytest.raises(ImpossibleEvidence):
        sprinkler().query("Rain", {"Rain": "no", "Sprinkler": "no", "Wet": "yes"})


def bars(tables):
    """The chance of rain given the sprinkler, wet grass, and both."""
    on, wet = {"Sprinkler": "yes"}, {"Wet": "yes"}
    return [float(given(tables, "Rain", **seen)) for seen in (on, wet, on | wet)]


def test_explaining_away(lawn):
    _, wet, both = bars(lawn)
    prose.says("from 0.2 to #, and then to #", wet, both)
    prose.says("from 0.2 to #, and the sprinkler sends it down to #", wet, both)
    shows(CutTheArrow(), "it to #, and then the sprinkler lowers it to #", wet, both)

    prose.says("before, with probability #", joint(lawn, Sprinkler="yes"))
    timer = lawn | {"Sprinkler": ([], [joint(lawn, Sprinkler="yes")])}
    on, wet, both = bars(timer)
    prose.says("leaves rain at #", on)
    prose.says("lower it, from # to #", wet, both)
    for text in (prose.says, lambda *claim: shows(CutTheArrow(cut=True), *claim)):
        text("it to #, and then the sprinkler lowers it to #", wet, both)

    feeble = pressed(CutTheArrow, "A feeble sprinkler")
    parents, (soaked, rain, _, neither) = lawn["Wet"]
    weak = feeble.values["wet_if_on"]
    *_, last = bars(timer | {"Wet": (parents, [soaked, rain, weak, neither])})
    prose.says("falls only to #", last)
    shows(feeble, "lowers it to #", last)

    shows(pressed(CutTheArrow, "Wired backwards"), "then the sprinkler lowers it")
    dew = pressed(CutTheArrow, "Wired backwards", wet_if_neither=prose.number("neither to #"))
    shows(dew, "then the sprinkler raises it")


def test_the_savings(trip):
    prose.says("# numbers stand for #", commute().free_parameters, len(worlds(trip)) - 1)
    prose.says("the # worlds. We", len(worlds(trip)))
    nodes, parents = read("so # such nodes", "at most # parents")
    prose.says("no more than #", nodes * 2**parents)
    assert 2**nodes - 1 > 10**9
    link = {"yes": yes_no("0.9"), "no": yes_no("0.1")}
    chain = BayesNet({"x0": yes_no("0.5"), **{f"x{i + 1}": ([f"x{i}"], link) for i in range(99)}})
    assert chain.query("x99", max_cells=int(prose.number("has # entries")))["yes"] == F(1, 2)


def test_the_steps_of_the_seven_queries(trip):
    late, missed = ([given(trip, x, Storm=s) for s in ("yes", "no")] for x in ("Late", "Missed"))
    terms = [joint(trip, Umbrellas="yes", Storm=s) for s in ("yes", "no")]
    storm, ever_late = terms[0] / sum(terms), given(trip, "Late")
    prose.says("same sum gives #", late[1])
    prose.says("too: 0.2 × # + 0.8 × # = #", *late, ever_late)
    prose.says("0.2 = # + # = #", *terms, sum(terms))
    prose.says("storm to #/# = #", terms[0], sum(terms), storm)
    total = float(given(trip, "Late", Umbrellas="yes"))
    prose.says("# × # + # × # ≈ #", storm, late[0], 1 - storm, late[1], total)
    prose.says("# × 0.7 + # × 0.1 = # in a storm", late[0], 1 - late[0], missed[0])
    prose.says("likewise #", missed[1])
    prose.says("scores # × #, and no storm # × #", terms[0], missed[0], terms[1], missed[1])
    prose.says("share is #", float(given(trip, "Storm", Umbrellas="yes", Missed="yes")))
    prose.says("late: # in a storm, otherwise #", *late)
    prose.says("Storm | late: #", ever_late)
    prose.says("missed: # × 0.7 + # × 0.1 = #", ever_late, 1 - ever_late, given(trip, "Missed"))


@pytest.mark.parametrize("state", ["yes", "no"])
@pytest.mark.parametrize(
    ("words", "seen"),
    [
        ("Storm stays at #", {"Late": "yes"}),
        ("Storm falls to #", {"Late": "yes", "Roadworks": "yes"}),
    ],
)
def test_blocked_and_open_paths(trip, words, seen, state):
    storm = given(trip, "Storm", **seen)
    prose.says(words, float(storm))
    explorer = Evidence(commute(), seen | {"Missed": state}, ask="Storm")
    shows(explorer, "yes with probability #", storm)


def test_the_largest_network_that_can_be_drawn():
    def network(nodes):
        return BayesNet({f"x{i}": yes_no("0.5") for i in range(nodes)})

    most = int(prose.number("Up to # nodes"))
    shows(Evidence(network(most)), "yes with probability #", F(1, 2))
    with pytest.raises(ValueError, match=str(most)):
        Evidence(network(most + 1))
