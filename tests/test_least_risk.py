"""The Bayes decision rule as it is read: the notebooks' numbers, and `Loss` held to it."""

from fractions import Fraction as F

from hypothesis import given
from hypothesis import strategies as st

from lib import least_risk
from lib.decision import Loss, two_class_loss

PLATES = {1: {1: 0, 2: 10}, 2: {1: 5, 2: 0}}
COSTS = st.fractions(F(1, 4), 30, max_denominator=4)


def test_the_plates_by_hand():
    plate = {1: F("0.6"), 2: F("0.4")}
    assert least_risk.risks(PLATES, plate) == {1: 4, 2: 3}
    assert least_risk.best_action(PLATES, plate) == 2
    assert least_risk.risks(least_risk.with_reject(PLATES, 1), plate) == {1: 4, 2: 3, "reject": 1}
    assert least_risk.risks(least_risk.zero_one([1, 2]), plate) == {1: F("0.4"), 2: F("0.6")}


def test_the_homework_by_hand():
    assert least_risk.threshold(F(9), F(72)) == F(1, 9)
    assert least_risk.reject_band(F(9), F(72), F(3)) == (F(1, 24), F(2, 3))
    assert least_risk.reject_band(F(9), F(72), F(8)) is None


@given(
    st.lists(st.tuples(*[st.integers(-3, 3)] * 3), min_size=1, max_size=4),
    st.tuples(*[st.integers(0, 4)] * 3).filter(any),
)
def test_loss_takes_the_same_action_in_fractions_and_on_arrays(rows, weights):
    table = {action: dict(enumerate(row)) for action, row in enumerate(rows)}
    posterior = {c: F(n, sum(weights)) for c, n in enumerate(weights)}
    action = least_risk.best_action(table, posterior)
    assert Loss(table).best(posterior)[0] == action
    assert Loss(table).choose([list(posterior.values())]).tolist() == [action]


@given(COSTS, COSTS, COSTS.map(lambda cost: cost / 4))
def test_regions_end_where_the_formulas_say(false_alarm, miss, reject):
    def ends(*costs):
        return tuple(x.low for x in two_class_loss(*costs).regions("class 1")[1:])

    threshold = (least_risk.threshold(false_alarm, miss),)
    band = least_risk.reject_band(false_alarm, miss, reject)
    assert ends(false_alarm, miss) == threshold
    assert ends(false_alarm, miss, reject) == (band or threshold)
