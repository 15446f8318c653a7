"""Which roundings are right: all that follow the page's rule, and no others."""

from fractions import Fraction as F

import pytest

from lib.exercises import catalogue, exercise
from lib.marking import ANY, Numeric, Problem, Slip, define


def status(box, text, *slips):
    return Problem("How much?", [box], slips=[Slip(x, "No.") for x in slips]).check(text).status


@pytest.mark.parametrize(
    ("id", "right", "not_right"),
    [
        (  # 1/(1 + exp(−0.23)) = 0.557248
            "logistic.probability",
            ["0.5572", "0.55725", "0.55721", "55.72%", "5572/10000"],
            ["0.5578", "0.5573", "0.5571", "0.557", "0.5578*1.00", "557/1000"],
        ),
        ("learning.score", ["-365.9", "-365.89", "-365.92"], ["-365.6", "-365.8", "-366"]),
        (
            "cancer.threshold",
            ["0.11", "0.111", "0.11111"],
            ["0.1112", "0.11119", "111/1000", "112/1009"],
        ),
        ("rules.product", ["0.05", "0.050"], ["0.051", "0.0504", "0.05001"]),
    ],
)
def test_there_is_no_hidden_allowance(id, right, not_right):
    assert [x for x in right + not_right if exercise(id).check(x).correct] == right


def test_the_places_that_a_question_states_hold_for_all_its_boxes():
    @define("Thirds")
    def thirds():
        return Problem("Both?", [Numeric("a", F(1, 3)), Numeric("b", F(2, 3), decimals=1)])

    assert thirds.check("0.3", "0.7").correct


def test_a_slip_near_the_answer_is_wrong_in_any_box():
    boxes = [Numeric("a", 1000), Numeric("b", 5)]
    problem = Problem("Both?", boxes, slips=[Slip((1001, 6), "One too many.")])
    assert problem.check("1001", "5").status == "wrong"


def test_more_digits_tell_the_answer_from_a_slip():
    box, slip = Numeric("p", 0.23217, decimals=2), 0.22809
    typed = ["0.23", "0.232", "0.228"]
    assert [status(box, x, slip) for x in typed] == ["unclear", "right", "wrong"]


def test_numbers_on_which_a_slip_rounds_to_the_answer_are_not_drawn():
    def tenths(*counts):
        return tuple(F(n, 10) for n in counts)

    numbers = {"widths": tenths(3, 4, 1, 2), "rates": tenths(4, 1, 1, 3)}  # 0.23, and 0.9/4
    assert not catalogue["rules.total"].with_numbers(numbers).problem.survives_rounding()


def test_an_exercise_whose_slip_always_rounds_to_its_answer_still_has_versions():
    @define("A little more", lambda rng: {"n": rng.randint(2, 9)}, n=1)
    def more(n):
        return Problem(f"What is {n}?", [Numeric("n", n)], slips=[Slip(n + 0.25, "Too much.")])

    assert more.another(0).numbers["n"] > 1


def test_a_slip_that_is_also_a_rough_rounding_is_explained():
    feedback = exercise("rules.either").check("0.4")  # 0.3 + 0.1, and 0.35 rounded
    assert feedback.status == "unclear" and feedback.too_rough and feedback.slip is None
    assert "If you did not round: That counts twice" in feedback.message


def test_a_rough_box_hides_no_fault_in_another():
    boxes = [Numeric("Low", F(1, 24)), Numeric("High", F(2, 3))]
    problem = Problem("Both?", boxes, slips=[Slip((ANY, F(1, 3)), "That is 1 − p.")])
    known, unknown = problem.check("0.04", "1/3"), problem.check("0.04", "0.9")
    assert known.status == unknown.status == "wrong" and known.slip is problem.slips[0]
    assert unknown.message.startswith("Not yet. Look again at “High”. Low: That is too rough")
    assert problem.check("0.04", "2/3").status == "unclear"
