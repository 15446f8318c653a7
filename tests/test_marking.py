from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.exercises import exercise
from lib.marking.reading import read_number
from lib.numerals import both, decimal, plain


@pytest.mark.parametrize(
    "answer",
    [
        "1/9",
        " 1 / 9 ",
        "9/81",
        "0.111",
        ".1111",
        "0,111",
        "11.1 %",
        "11,11%",
        "⅑",
        "1.11e-1",
        "≈ 0.111",
        "0.111…",
    ]
    + ["p > 1/9", "1 in 9", "0.11", "1,000/9,000"]
    + [F(1, 9), 1 / 9],
)
def test_spellings_of_one_answer(answer):
    assert exercise("cancer.threshold").check(answer).correct


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        ("", "not tried", "Not tried"),
        (None, "not tried", "Not tried"),
        ("0.1", "unclear", "more digits"),
        ("11.1", "unclear", "% sign"),
        ("1/0", "unclear", "divides by zero"),
        ("9/(9+72)", "unclear", "Work it out"),
        ("print('hello')", "unclear", "does not read"),
        ("1e999999999", "unclear", "does not read"),
        ("nan", "unclear", "does not read"),
        ("1" * 10_000, "unclear", "too long"),
        ("8/9", "wrong", "swapped"),
        ("0.89", "wrong", "swapped"),
        ("12.5%", "wrong", "odds"),
        ("0.5", "wrong", "ignores the costs"),
        ("0.112", "unclear", "Close"),
        ("0.115", "wrong", "hint"),
        ("0", "wrong", "hint"),
    ],
)
def test_other_answers(answer, status, words):
    feedback = exercise("cancer.threshold").check(answer)
    assert (feedback.status, feedback.correct) == (status, False)
    assert words in feedback.message
    assert "1/9" not in feedback.message


@pytest.mark.parametrize(
    "answer",
    ["1/24, 2/3", "1/24,2/3", "1/24; 2/3", "from 1/24 to 2/3", "0,0417 0,667", "0,0417, 0,667"]
    + ["4.17 % and 66.7 %", "(1/24, 2/3)", "0.0417-0.666", ["1/24", F(2, 3)]],
)
def test_two_numbers_in_one_line(answer):
    assert exercise("cancer.band").check(answer).correct


def test_half_an_answer_names_the_other_half():
    band = exercise("cancer.band")
    assert "Look again at “Reject from”" in band.check("1/30", "2/3").message
    assert "needs 2 answers" in band.check("1/24").message
    assert band.check("1/24", "").status == "unclear"


def test_choices_by_their_words():
    assert exercise("bayes.three_classes").check("Class 2, at 10/23").correct
    assert exercise("bayes.three_classes").check("2", "0.435").correct
    assert exercise("cancer.three_rules").check("healthy, cancer, reject").correct
    assert exercise("losses.three_classes").check("class").status == "unclear"


def test_at_a_tie_either_action_is_right():
    tie = exercise("losses.three_classes").exercise.with_numbers(
        {"posterior": (F(6, 10), F(3, 10), F(1, 10)), "cost": F(4, 10)}
    )
    assert [tie.check(a).correct for a in ("class 1", "reject", "class 2")] == [True, True, False]


def test_a_mixed_number_is_not_misread():
    with pytest.raises(ValueError, match="does not read"):
        read_number("1½")


def test_thousands_are_read_only_where_they_are_expected():
    assert (read_number("1,386").value, read_number("1,386", thousands=True).value) == (
        F("1.386"),
        1386,
    )


@given(st.text(max_size=30) | st.text("0123456789.,/%e- ", max_size=12))
def test_no_text_raises(text):
    assert exercise("cancer.band").check(text).message
    assert exercise("bayes.posterior").check(text).message


@given(st.fractions(-1000, 1000, max_denominator=5000))
def test_what_is_written_reads_back(x):
    assert read_number(plain(x)).value == x


def test_numerals():
    assert [both(x) for x in (F(1, 9), F(7, 20), 8, -F(1, 3))] == [
        "1/9 ≈ 0.111",
        "0.35",
        "8",
        "−1/3 ≈ −0.333",
    ]
    assert [decimal(x) for x in (999.7, 0.00001234, -0.0, 12345.6)] == [
        "1,000",
        "0.0000123",
        "0",
        "12,346",
    ]


def test_a_function_that_fails_shows_the_first_failing_input():
    def broken(k, n, p):
        return 1 / 0

    assert (
        "broken(2, 3, 0.7) stopped with ZeroDivisionError"
        in exercise("coin.code").check(broken).message
    )
    assert "gave 'x', and should give 0.441" in exercise("coin.code").check(lambda *_: "x").message
    assert "the function itself" in exercise("coin.code").check(0.441).message


def test_an_unknown_exercise_suggests_the_nearest():
    with pytest.raises(ValueError, match="nearest id is 'cancer.threshold'"):
        exercise("cancer.treshold")
