from fractions import Fraction

from lib.marking import CodeProblem, Numeric, Problem, Slip

ADDS = Slip(Fraction(7, 5), "Both tosses must land heads.", name="Adds the chances")
ONE_TOSS = Slip(Fraction(7, 10), "That is one toss.")
TWO_HEADS = Problem("P(HH)?", [Numeric("P(HH)", Fraction(49, 100))], [], [], [ADDS, ONE_TOSS])


def test_feedback_says_which_slip_matched():
    assert TWO_HEADS.check("0.7 + 0.7").slip.name == "Adds the chances"
    assert [TWO_HEADS.check(typed).slip for typed in ("0.49", "0.2", "what", "")] == [None] * 4


def test_a_slip_without_a_name_is_named_by_its_message():
    assert TWO_HEADS.check("0.7").slip.name == "That is one toss."


def test_a_function_is_matched_with_its_slip():
    doubles = Slip(lambda p: 2 * p, "Multiply p by itself.", name="Doubles")
    problem = CodeProblem("Square p.", [(3,), (5,)], lambda p: p * p, [], "", [doubles])
    assert problem.check(lambda p: p + p).slip is doubles
    assert problem.check(lambda p: p).slip is None
