"""EM as it is read, held to the tuned `learn_tables`."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.networks import BayesNet, em, learn_tables, yes_no
from tests.networks.strategies import specs


def test_the_round_worked_by_hand():
    wet = {"yes": yes_no("0.9"), "no": yes_no(0)}
    guess = BayesNet({"Sprinkler": yes_no("0.5"), "Wet": (["Sprinkler"], wet)})
    days = [{"Wet": "yes"}] * 25 + [{"Wet": "no"}] * 55
    assert em.expect(guess, days)["Sprinkler"][()] == {"yes": 30, "no": 50}
    assert em.em_round(guess, days).query("Sprinkler")["yes"] == Fraction(3, 8)


@pytest.mark.filterwarnings("ignore::lib.networks.LearningWarning")
@settings(max_examples=40)
@given(specs(), st.data())
def test_each_tuned_round_is_the_same(spec, data):
    net = BayesNet(spec)
    seen = {name: st.sampled_from(states) for name, states in net.states.items()}
    cases = data.draw(st.lists(st.fixed_dictionaries({}, optional=seen), min_size=1, max_size=4))
    columns = {name: [case.get(name) for case in cases] for name in seen}
    trace = learn_tables(net.parents, columns, "em", states=net.states, max_iter=3).trace

    guess = BayesNet._from_arrays(net.states, net.parents, trace[0].arrays)
    for tuned in trace[1:]:
        guess = em.em_round(guess, cases)
        for name in seen:
            entries = [float(p) for row in guess.table(name).values() for p in row.values()]
            assert entries == pytest.approx(np.ravel(tuned.arrays[name]))
