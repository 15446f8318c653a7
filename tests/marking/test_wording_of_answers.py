"""Recurring decimals, and the words and names that may stand beside a number."""

from fractions import Fraction as F
from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.exercises import exercise
from lib.marking import Numeric, Problem
from lib.marking.reading import read_number

DOT, BAR = "\N{COMBINING DOT ABOVE}", "\N{COMBINING OVERLINE}"


LOW = ["0.041(6)", "0.0416 recurring", "0.041666…", f"0.0416{DOT}"]
HIGH = ["0.(6)", "0,6(6)", "0.6 recurring", "0.666...", f"0.6{DOT}", f".6{BAR}", "0.6 (repeating)"]
HIGH += ["0.6r", "66.(6)%", "66.6% recurring", r"0.\overline{6}", r"0.\dot6", "1 - 0.(3)"]


@pytest.mark.parametrize(("low", "high"), list(zip(cycle(LOW), HIGH)))
def test_recurring_decimals(low, high):
    band = exercise("cancer.band")  # from 1/24 to 2/3
    assert band.check(low, high).correct and band.check(f"{low}; {high}").correct


@pytest.mark.parametrize(
    ("text", "right", "other"),
    [
        ("0.18 recurring", F(2, 11), F(9, 50)),
        ("0.18 recurring", F(17, 90), F(9, 50)),
        (f"0.1{DOT}42857{DOT}", F(1, 7), F(1, 6)),
        (r"0.\overline{27}", F(3, 11), F(27, 100)),
        ("0.3 recurring", F(1, 3), F(3, 10)),
        ("-1.(3)", F(-4, 3), F(-13, 10)),
        ("0.44...", F(4, 9), F(11, 25)),
        ("0.111...", 0.11134, 0.1123),
        ("0.5(4)", 2, F(1, 2)),  # still a product
        ("point 5", F(1, 2), 5),
    ],
)
def test_nothing_that_changes_the_number_is_dropped(text, right, other):
    verdicts = [Problem("What?", [Numeric("x", x)]).check(text).correct for x in (right, other)]
    assert verdicts == [True, False]


@given(st.fractions(0, 20, max_denominator=60))
def test_long_division_reads_back(x):
    whole, rest = divmod(x.numerator, x.denominator)
    digits, seen = "", []
    while rest not in seen:
        seen.append(rest)
        digit, rest = divmod(10 * rest, x.denominator)
        digits += str(digit)
    start = seen.index(rest)
    assert read_number(f"{whole}.{digits[:start]}({digits[start:]})").value == x


@pytest.mark.parametrize("word", ["recurring", "cubed", "factorial", "doubled", "bits", "lakh"])
def test_a_word_of_the_question_that_changes_a_number_is_no_unit(word):
    problem = Problem(f"What is it, {word}, in days?", [Numeric("x", 3)])
    assert problem.check("3 days").correct and not problem.check(f"3 {word}").correct


# An exercise, its answer with {} for a name, names that fit, and after ! names that do not.
NAMES = """
cancer.threshold # {} > 1/9 # P(cancer) # P(C | x) # P(C₁|x) # Pr(cancer | positive) # posterior
    ! P(healthy) # P(healthy | x) # P(no cancer) # P(~C|x) # P(H|x) # P(C₂|x) # P(x | cancer)
    # healthy # say healthy if p # p = P(healthy) # log odds # P(benign)
cancer.band # 1/24 < {} < 2/3 # P(cancer | x) # p ! P(healthy | x)
cancer.band # {} between 1/24 and 2/3 # P(cancer | x) # reject ! P(healthy)
losses.threshold # {} > 2/3 # P(C1|x) # P(class 1) # say class 1 if p ! P(C2|x) # say class 2 if p
bayes.posterior # {} = 0.2085 # P(C|+) # P(cancer | test positive) # P(cancer given +) # P(A|B)
    ! P(+|C) # P(positive | cancer) # P(cancer | negative) # P(cancer|-) # sensitivity
bayes.false_alarm # {} = 0.03 # P(+|H) # P(pos | healthy) ! P(healthy | positive) # specificity
rules.either # {} = 0.35 # P(G or S) # P(G ∪ S) ! P(glasses and sweater) # P(glasses)
rules.product # {} = 0.05 # P(G, S) # P(sweater and glasses) ! P(glasses | sweater) # P(G ∪ S)
rules.reverse # {} = 1/6 # P(S|G) ! P(G|S)
coin.bernoulli # {} = 0.3 # P(X=0) # P(tails) # P(0) ! P(X = 1)
hypotheses.posterior # {} = 0.393 # P(trick | HHH) # P(trick coin | data) # P(T|D) ! P(fair | D)
sprinkler.sprinkler_off # {} = 1 # P(R | W, ~S) # P(rain | wet, sprinkler off) ! P(wet | rain)
losses.risk # {} = 2 # R(α₁|x) # risk # R1 ! R(α₂ | x)
logistic.new_weight # {} = 0.0833 # w1 # new w_1 # w ! w2 # w₀
cancer.risks # {} = 7.2 & 14.4 # R(cancer) # risk of cancer # R(say cancer | x) ! R(healthy)
capstone.rates # {} = 0.9 & 0.85 & 0.6 # recall # sensitivity ! precision
start.odds # {} = 0.2 # probability # P(R) ! odds # P(no rain)
"""


@pytest.mark.parametrize("row", NAMES.replace("\n    ", " ").strip().splitlines())
def test_a_name_must_be_that_of_what_is_asked(row):
    (id, answer, *fitting), others = (half.split(" # ") for half in row.split(" ! "))
    card = exercise(id)
    feedback = {x: card.check(answer.format(x).split("&")) for x in fitting + others}
    assert [x for x in feedback if feedback[x].correct] == fitting
    assert all("another quantity" in feedback[x].message for x in others)


def test_a_word_before_the_number_is_a_name_too():
    problem = Problem("A cat sees an ox. How many birds?", [Numeric("Birds", 3)])
    typed = ["birds 3", "ox = 3", "cat 3", "cat = 3"]  # two letters may be any symbol
    assert [problem.check(text).correct for text in typed] == [True, True, False, False]
