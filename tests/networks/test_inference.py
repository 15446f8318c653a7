import itertools
import tracemalloc
from fractions import Fraction as F

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.datasets.networks import commute, sprinkler
from lib.networks import BayesNet, ImpossibleEvidence, TooLarge, yes_no
from tests.networks.strategies import in_floats, specs, worlds

YES, NO = "yes", "no"
COPY = {YES: yes_no(0.9), NO: yes_no(0.1)}


@pytest.mark.parametrize("method", ["elimination", "enumeration"])
@pytest.mark.parametrize(
    ("net", "variable", "evidence", "expected"),
    [
        (sprinkler, "Wet", None, F("0.44838")),
        (sprinkler, "Rain", {"Wet": YES}, F(891, 2491)),
        (sprinkler, "Rain", {"Wet": YES, "Sprinkler": YES}, F(11, 1611)),
        (sprinkler, "Rain", {"Wet": YES, "Sprinkler": NO}, 1),
        (commute, "Late", {"Storm": YES, "Roadworks": YES}, F(9, 10)),
        (commute, "Late", {"Storm": YES}, F(63, 100)),
        (commute, "Late", {}, F(119, 500)),
        (commute, "Umbrellas", {}, F(17, 50)),
        (commute, "Late", {"Umbrellas": YES}, F(679, 1700)),
        (commute, "Storm", {"Umbrellas": YES, "Missed": YES}, F(2151, 2887)),
    ],
)
def test_the_lectures_queries(net, variable, evidence, expected, method):
    assert net().query(variable, evidence, method) == {YES: expected, NO: 1 - expected}


def test_free_parameters():
    assert (sprinkler().free_parameters, commute().free_parameters) == (7, 10)


@given(specs(), st.data())
def test_elimination_equals_enumeration_and_brute_force(spec, data):
    net = BayesNet(spec)
    variable = data.draw(st.sampled_from(net.variables))
    evidence = {
        x: data.draw(st.sampled_from(net.states[x])) for x in spec if data.draw(st.booleans())
    }
    agreeing = [(world, p) for world, p in worlds(spec) if evidence.items() <= world.items()]
    total = sum(p for _, p in agreeing)
    assert net.probability(evidence) == total
    for method in ("elimination", "enumeration"):
        if total == 0:
            with pytest.raises(ImpossibleEvidence):
                net.query(variable, evidence, method)
            continue
        expected = {
            s: sum(p for w, p in agreeing if w[variable] == s) / total for s in net.states[variable]
        }
        assert net.query(variable, evidence, method) == expected
        assert in_floats(spec).query(variable, evidence, method) == pytest.approx(expected)


@given(specs(), st.data())
def test_d_separation_agrees_with_networkx(spec, data):
    net, graph = (
        BayesNet(spec),
        networkx.DiGraph({name: parents for name, (parents, _) in spec.items()}),
    )
    for a, b in itertools.combinations(spec, 2):
        seen = {x for x in spec if x not in (a, b) and data.draw(st.booleans())}
        assert net.d_separated(a, b, seen) == networkx.is_d_separator(graph.reverse(), a, b, seen)


def test_impossible_evidence_is_found_even_where_it_is_screened_off():
    lamp = (["Power"], {YES: yes_no(0.9), NO: yes_no(0)})
    net = BayesNet({"Power": yes_no(0.9), "Lamp": lamp, "Moth": (["Lamp"], COPY)})
    with pytest.raises(ImpossibleEvidence, match="Power = no, Lamp = yes"):
        net.query("Moth", {"Power": NO, "Lamp": YES})


@pytest.mark.parametrize(("effects", "run"), [(400, 1), (4000, 2000)])
def test_underflow_is_not_impossibility(effects, run):
    rows = [{YES: yes_no(0.02), NO: yes_no(0.01)}, {YES: yes_no(0.01), NO: yes_no(0.02)}]
    net = BayesNet(
        {"Cause": yes_no(0.3)} | {i: (["Cause"], rows[i // run % 2]) for i in range(effects)}
    )
    assert net.query("Cause", dict.fromkeys(range(effects), YES)) == pytest.approx(yes_no(0.3))


def test_a_query_that_is_too_large_is_refused_before_it_allocates():
    both = {key: yes_no(0.5) for key in itertools.product([YES, NO], repeat=2)}
    pairs = list(itertools.combinations(range(40), 2))
    net = BayesNet(
        {i: yes_no(0.5) for i in range(40)} | {str(pair): (pair, both) for pair in pairs}
    )
    tracemalloc.start()
    with pytest.raises(TooLarge, match="10\\^12 cells.*20,000,000.*max_cells"):
        net.query(0, dict.fromkeys(map(str, pairs), YES))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6
    with pytest.raises(TooLarge, match="By enumeration"):
        sprinkler().query("Wet", method="enumeration", max_cells=7)
    assert sprinkler().query("Wet", method="enumeration", max_cells=8)[YES] == F("0.44838")


def test_samples_are_seeded_and_follow_the_network():
    days = sprinkler().sample(20_000, seed=1)
    assert days[:50].equals(sprinkler().sample(50, seed=1)) and not days[:50].equals(
        sprinkler().sample(50)
    )
    assert sprinkler().sample_columns(50, seed=1)["Wet"].tolist() == days.Wet[:50].tolist()
    assert (days.Wet == YES).mean() == pytest.approx(0.44838, abs=0.01)
    assert (days.Rain[days.Wet == YES] == YES).mean() == pytest.approx(891 / 2491, abs=0.015)
    assert (days.Wet[(days.Rain == NO) & (days.Sprinkler == NO)] == NO).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BayesNet({"A": (["B"], COPY), "B": (["A"], COPY)}), "cycle, A → B → A"),
        (
            lambda: BayesNet({"A": yes_no(1), "B": (["A"], {YES: yes_no(1)})}),
            r"P\(B \| A = no\) is missing",
        ),
        (lambda: BayesNet({"A": {YES: 0.5, NO: 0.6}}), r"P\(A\) must sum to 1.*1\.1"),
        (lambda: BayesNet({"Rain": yes_no(1), "B": (["Rian"], COPY)}), "Did you mean 'Rain'"),
        (
            lambda: BayesNet({"A": yes_no(1), "B": (["A"], {"yse": yes_no(1)})}),
            "Did you mean 'yes'",
        ),
        (
            lambda: BayesNet({"A": yes_no(1), "B": (["A"], {(YES, NO): yes_no(1)})}),
            "one state for each",
        ),
        (lambda: BayesNet({"A": 0.3}), "'A' must be a dict"),
        (lambda: sprinkler().query("rain"), "Did you mean 'Rain'"),
        (lambda: sprinkler().query("Rain", {"Wet": "Yes"}), "state of 'Wet'. Did you mean 'yes'"),
        (lambda: sprinkler().query("Rain", ["Wet"]), "Evidence must be a dict"),
        (lambda: sprinkler().query(["Rain"]), "Name one variable"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_enumeration_too_survives_underflow():
    rare = (["Cause"], {YES: yes_no(3e-200), NO: yes_no(1e-200)})
    net, seen = BayesNet({"Cause": yes_no(0.5), "A": rare, "B": rare}), {"A": YES, "B": YES}
    assert net.query("Cause", seen, "enumeration") == pytest.approx(yes_no(0.9))


def test_one_float_makes_a_network_inexact():
    assert not BayesNet({"A": yes_no("0.5"), "B": (["A"], COPY)}).exact


def test_three_states_are_drawn_by_their_chances():
    drawn = BayesNet({"A": {0: 0.2, 1: 0.3, 2: 0.5}}).sample_columns(10_000)["A"]
    assert [(drawn == x).mean() for x in range(3)] == pytest.approx([0.2, 0.3, 0.5], abs=0.02)
