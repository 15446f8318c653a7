from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.decision import Loss, Region, merged, two_class_loss

HOMEWORK = Loss({"treat": {"cancer": 0, "healthy": 9}, "dismiss": {"cancer": 72, "healthy": 0}})


def patient(p):
    return {"cancer": p, "healthy": 1 - p}


def tables(classes):
    row = st.fixed_dictionaries({c: st.integers(-4, 12) for c in classes})
    return st.lists(row, min_size=1, max_size=5).map(lambda rows: dict(enumerate(rows)))


def brute_force(table, posterior):
    risk = {a: sum(row[c] * posterior[c] for c in row) for a, row in table.items()}
    return [a for a in risk if risk[a] == min(risk.values())]


def test_the_homework():
    assert HOMEWORK.risks(patient(F(1, 5))) == {"treat": F("7.2"), "dismiss": F("14.4")}
    assert HOMEWORK.regions("cancer") == [("dismiss", 0, F(1, 9)), ("treat", F(1, 9), 1)]
    assert HOMEWORK.regions("healthy") == [("treat", 0, F(8, 9)), ("dismiss", F(8, 9), 1)]


@pytest.mark.parametrize(
    ("cost", "cuts"),
    [
        (3, [F(1, 24), F(2, 3)]),
        (7, [F(7, 72), F(2, 9)]),
        (8, [F(1, 9)]),
        (F(17, 2), [F(1, 9)]),
        (0, []),
    ],
)
@pytest.mark.parametrize("unit", [1, 0.1, 1e-30, 3.7e25])
def test_the_band_in_any_unit_of_cost(cost, cuts, unit):
    found = [r.low for r in two_class_loss(9 * unit, 72 * unit, cost * unit).regions("class 1")[1:]]
    assert found == (cuts if unit == 1 else pytest.approx(cuts))


@pytest.mark.parametrize("kind", [F, float])
def test_ties_are_found_in_fractions_and_in_floats(kind):
    assert HOMEWORK.with_reject(3).best(patient(kind(F(2, 3)))) == ("treat", "reject")
    assert HOMEWORK.with_reject(8).best(patient(kind(F(1, 9)))) == ("treat", "dismiss", "reject")
    assert HOMEWORK.with_reject(3).best(patient(kind(F(2, 3) + F(1, 10**9)))) == ("treat",)


def test_a_tie_at_zero_between_gains_and_losses():
    bet = Loss({"bet": {"win": -7, "lose": 3}, "pass": {"win": 0, "lose": 0}})
    assert bet.best({"win": 1 - 0.7, "lose": 0.7}) == ("bet", "pass")


def test_a_tiny_region_is_kept():
    assert two_class_loss(1.0, 1e15).regions("class 1")[0].high == pytest.approx(
        1e-15, rel=1e-9, abs=0
    )


def test_a_threshold_too_near_1_for_a_float_is_kept():
    regions = two_class_loss(1e20, 1.0).regions("class 1")
    assert regions[1:] == [("class 1", F(10**20, 10**20 + 1), 1)]


def test_three_classes():
    rows = [(0, 2, 20), (3, 0, 6), (4, 4, 0)]
    loss = Loss({action: dict(zip("abc", row, strict=True)) for action, row in enumerate(rows)})
    case = {"a": 0.6, "b": 0.3, "c": 0.1}
    assert list(loss.with_reject(1.5).risks(case).values()) == pytest.approx([2.6, 2.4, 3.6, 1.5])
    assert (loss.with_reject(1.5).best(case), loss.best(case)) == (("reject",), (1,))
    leaders = {"a": 0.45, "b": 0.45, "c": 0.1}
    assert Loss.zero_one("abc").with_reject(0.6).best(leaders) == ("a", "b")


def test_with_reject_makes_a_new_table_and_reject_comes_last():
    assert HOMEWORK.with_reject(3).with_reject(5) == HOMEWORK.with_reject(5)
    assert HOMEWORK.actions == ("treat", "dismiss")
    assert Loss({"reject": {"a": 1, "b": 1}, "go": {"a": 0, "b": 2}}).actions == ("go", "reject")
    with pytest.raises(ValueError, match="another name"):
        Loss({"accept": {"good": 0, "bad": 5}, "reject": {"good": 1, "bad": 0}}).with_reject(1)


@pytest.mark.parametrize("kind", [F, float])
def test_decide_keeps_the_index_and_the_types_of_actions(kind):
    p = [kind(x) for x in (F(1, 100), F(1, 5), F(2, 3))]
    table = pd.DataFrame({0: [1 - x for x in p], 1: p}, index=["x", "y", "y"])
    actions = two_class_loss(9, 72, 3, classes=(1, 0)).decide(table)
    assert list(actions.items()) == [("x", 0), ("y", "reject"), ("y", 1)]
    assert type(actions.iloc[0]) is int
    assert two_class_loss(9, 72, classes=(1, 0)).decide(table.iloc[:0]).empty


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Loss({}), "empty"),
        (lambda: Loss({"a": {"x": 1, "y": 0}, "b": {"x": 1}}), r"row of 'b' lacks \['y'\]"),
        (lambda: Loss({"a": {"x": np.inf}}), "loss of 'a' when 'x' is true"),
        (lambda: Loss(pd.DataFrame([[0, 1], [1, 0]])), "which side"),
        (lambda: HOMEWORK.risks({"cancer": 1}), r"lacks \['healthy'\]"),
        (lambda: HOMEWORK.regions("ill"), "'ill' is not a class"),
        (lambda: Loss.zero_one("abc").regions("a"), "two classes"),
        (lambda: HOMEWORK.decide(np.eye(2)), "needs a DataFrame"),
        (lambda: HOMEWORK.decide(pd.DataFrame(patient(np.nan), index=["p7"])), "Row p7.*nan"),
        (lambda: HOMEWORK.decide(pd.DataFrame({"cancer": [0.5], "healthy": [0.6]})), "sums to 1.1"),
        (lambda: HOMEWORK.choose([[1.5, -0.5]]), "Row 0.*not 1.5"),
        (lambda: HOMEWORK.choose([0.5, 0.5]), "a row of 2 posteriors"),
        (lambda: HOMEWORK.total({"wait": patient(0)}), "'wait' is not an action"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_total():
    counts = {"treat": {"cancer": 5, "healthy": 10}, "dismiss": {"cancer": 2, "healthy": 83}}
    assert HOMEWORK.total(counts) == 10 * 9 + 2 * 72


@given(tables("ab"))
def test_regions_tile_the_line_and_agree_with_brute_force(table):
    regions = Loss(table).regions("a")
    assert [r.low for r in regions] + [1] == [0] + [r.high for r in regions]
    assert len({r.action for r in regions}) == len(regions)
    for action, low, high in regions:
        assert low < high
        for p in (low, high):  # risks are linear, so the ends settle all between
            assert action in brute_force(table, {"a": p, "b": 1 - p})
        middle = (low + high) / 2
        assert action == brute_force(table, {"a": middle, "b": 1 - middle})[0]


@given(tables("abc"), st.lists(st.integers(0, 6), min_size=3, max_size=3).filter(any))
def test_best_and_decide_agree_with_brute_force(table, weights):
    exact = {c: F(w, sum(weights)) for c, w in zip("abc", weights, strict=True)}
    floats = {c: float(p) for c, p in exact.items()}
    expected = brute_force(table, exact)
    assert list(Loss(table).best(exact)) == expected
    assert Loss(table).decide(pd.DataFrame([floats]))[0] in expected


def test_regions_are_exact_only_if_every_loss_is():
    cuts = [two_class_loss(9, miss).regions("class 1")[0].high for miss in (72, 72.0)]
    assert list(map(type, cuts)) == [F, float]


def test_empty_regions_go_and_their_neighbours_join():
    pieces = [Region("a", 0, 1), Region("b", 1, 1), Region("a", 1, 2), Region("b", 2, 3)]
    assert merged(pieces) == [("a", 0, 2), ("b", 2, 3)]


def test_actions_of_two_types_are_not_made_alike():
    loss = two_class_loss(1, 1, classes=(1, 0.5))
    said = loss.decide(pd.DataFrame({1: [0.9, 0.1], 0.5: [0.1, 0.9]}))
    assert list(map(repr, said.tolist())) == ["1", "0.5"]


@pytest.mark.parametrize("unit", [1, 1e-20, 1e20])
def test_float_risks_tie_within_a_millionth_of_a_millionth(unit):
    for extra, first in [(0.9e-12, "a"), (1.1e-12, "b")]:
        loss = Loss({"a": dict.fromkeys("xy", unit * (1 + extra)), "b": dict.fromkeys("xy", unit)})
        assert loss.best({"x": 0.5, "y": 0.5})[0] == first
        assert loss.actions[loss.choose([[0.5, 0.5]])[0]] == first
