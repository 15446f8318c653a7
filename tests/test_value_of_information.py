from fractions import Fraction as F
from itertools import product

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.decision import Loss, value_of_information

LOSS = Loss({"treat": {"cancer": 0, "healthy": 9}, "dismiss": {"cancer": 72, "healthy": 0}})
TEST = {"cancer": {"+": F("0.9"), "-": F("0.1")}, "healthy": {"+": F("0.2"), "-": F("0.8")}}


def patient(p):
    return {"cancer": p, "healthy": 1 - p}


def floats(table):
    return {k: floats(x) if isinstance(x, dict) else float(x) for k, x in table.items()}


def brute_force(table, prior, test):
    """The best rule that ignores the outcome, against the best of all rules that may use it."""
    outcomes = list(next(iter(test.values())))
    risk = {
        rule: sum(
            prior[c] * test[c][x] * table[action][c]
            for c in prior
            for x, action in zip(outcomes, rule, strict=True)
        )
        for rule in product(table, repeat=len(outcomes))
    }
    return min(risk[rule] for rule in risk if len(set(rule)) == 1) - min(risk.values())


@st.composite
def problems(draw):
    """With gains, ties, classes that cannot occur, and outcomes that cannot happen."""

    def shares(names):
        weights = st.lists(st.integers(0, 4), min_size=len(names), max_size=len(names))
        drawn = draw(weights.filter(any))
        return {name: F(x, sum(drawn)) for name, x in zip(names, drawn, strict=True)}

    classes, actions, outcomes = (range(draw(st.integers(2, most))) for most in (4, 4, 3))
    table = {a: {c: draw(st.integers(-9, 9)) for c in classes} for a in actions}
    return table, shares(classes), {c: {**shares(outcomes), "never": 0} for c in classes}


@pytest.mark.parametrize(
    ("p", "value"),
    [("0.2", "4.32"), ("1/9", "5.6"), ("1/37", 0), ("1/36", "0.05"), ("0.49", "0.144"), ("0.5", 0)],
)
def test_the_second_test(p, value):
    found = value_of_information(LOSS, patient(F(p)), TEST)
    assert found == F(value) and isinstance(found, F)


def test_perfect_information_is_worth_3_where_reject_begins_and_ends():
    values = [value_of_information(LOSS, patient(F(p))) for p in (0, "1/24", "1/5", "2/3", 1)]
    assert values == [0, 3, F("7.2"), 3, 0]


def test_gains():
    """Drilling averages 20 unseen. Knowing first, one drills only for oil: 0.25 × 200 = 50."""
    well = Loss({"drill": {"oil": -200, "dry": 40}, "leave": {"oil": 0, "dry": 0}})
    assert value_of_information(well, {"oil": F(1, 4), "dry": F(3, 4)}) == 30


@given(problems())
def test_against_every_rule_from_outcomes_to_actions(problem):
    table, prior, test = problem
    perfect = {c: {x: int(x == c) for x in prior} for c in prior}
    value, most = (value_of_information(Loss(table), prior, x) for x in (test, None))
    assert value == brute_force(table, prior, test)
    assert most == brute_force(table, prior, perfect)
    rounded = value_of_information(Loss(floats(table)), floats(prior), floats(test))
    assert isinstance(rounded, float) and rounded >= 0
    assert rounded == pytest.approx(value, abs=1e-12)


def test_a_test_that_changes_no_action_is_worth_exactly_0_in_floats():
    assert {value_of_information(LOSS, patient(n / 100), floats(TEST)) for n in range(51, 101)} == {
        0
    }


def test_rows_may_come_in_any_order_and_as_series():
    test = {c: pd.Series(floats(TEST[c])) for c in ("healthy", "cancer")}
    test["cancer"] = test["cancer"][::-1]
    assert value_of_information(LOSS, pd.Series(patient(0.2)), test) == pytest.approx(4.32)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"test": {**TEST, "cancer": {"+": 0.9, "-": 0.2}}}, "'cancer' must sum to 1.*to 1.1"),
        ({"test": {**TEST, "healthy": {"+": F(1, 5)}}}, "'healthy' must sum to 1.*to 1/5"),
        ({"test": {**TEST, "cancer": {"+": 1.5, "-": -0.5}}}, "between 0 and 1, not 1.5"),
        ({"test": {**TEST, "cancer": {"+": float("nan"), "-": 1}}}, "finite number, not nan"),
        ({"test": {**TEST, "cancer": {"plus": 0.9, "-": 0.1}}}, r"'cancer' lacks \['\+'\]"),
        ({"test": {"cancer": 0.9, "healthy": 0.2}}, "row for 'cancer' must be a dict"),
        ({"test": {"+": patient(0.5), "-": patient(0.1)}}, "a row for each class, lacks"),
        ({"test": {}}, "The test is empty"),
        ({"prior": {"cancer": 0.2, "healthy": 0.2}}, "The prior must sum to 1"),
        ({"prior": {"cancer": 1}}, r"The prior lacks \['healthy'\]"),
        ({"loss": LOSS.table}, r"not a dict: use Loss\(table\)"),
    ],
)
def test_bad_input_is_named(change, message):
    with pytest.raises(ValueError, match=message):
        value_of_information(**{"loss": LOSS, "prior": patient(0.2), "test": TEST, **change})
