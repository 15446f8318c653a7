"""Enumeration and elimination as they are read, held to the tuned `BayesNet.query`."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.datasets.networks import commute, sprinkler
from lib.networks import BayesNet, ImpossibleEvidence, elimination, enumeration, yes_no
from lib.probability import ImpossibleObservation
from tests.networks.strategies import specs

each_method = pytest.mark.parametrize(
    ("query", "method"), [(enumeration.query, "enumeration"), (elimination.query, "elimination")]
)


@each_method
@given(specs(), st.data())
def test_the_tuned_query_gives_the_same(query, method, spec, data):
    net = BayesNet(spec)
    variable = data.draw(st.sampled_from(net.variables))
    seen = {name: st.sampled_from(states) for name, states in net.states.items()}
    evidence = data.draw(st.fixed_dictionaries({}, optional=seen))
    try:
        tuned = net.query(variable, evidence, method)
    except ImpossibleEvidence:
        with pytest.raises(ImpossibleObservation):
            query(net, variable, evidence)
    else:
        assert query(net, variable, evidence) == tuned


@pytest.mark.parametrize("query", [enumeration.query, elimination.query])
def test_the_sums_worked_by_hand(query):
    assert query(sprinkler(), "Sprinkler", {"Wet": "yes"})["yes"] == Fraction(28998, 44838)
    assert query(commute(), "Missed", {})["yes"] == Fraction("0.2428")
    with pytest.raises(ValueError, match="'damp' is not a state of 'Wet'"):
        query(sprinkler(), "Rain", {"Wet": "damp"})


def test_summing_out_by_hand():
    net = BayesNet({"A": yes_no("0.2"), "B": (["A"], {"yes": yes_no("0.9"), "no": yes_no("0.1")})})
    left = elimination.sum_out(net, "A", [elimination.factor_of(net, name, {}) for name in "AB"])
    assert left.at({"B": "yes"}) == Fraction("0.26")  # 0.2 × 0.9 + 0.8 × 0.1


def test_elimination_manages_a_chain_that_has_too_many_worlds():
    follows = {"yes": yes_no("0.9"), "no": yes_no("0.1")}
    chain = BayesNet({0: yes_no("0.5"), **{i: ([i - 1], follows) for i in range(1, 100)}})
    assert elimination.query(chain, 99, {0: "yes"})["yes"] == (1 + Fraction("0.8") ** 99) / 2
