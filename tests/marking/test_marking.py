from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.exercises import exercise
from lib.marking.reading import read_number
from lib.numerals import plain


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
        ("10%", "unclear", "more digits"),
        ("11.1", "unclear", "% sign"),
        ("1/0", "unclear", "divides by zero"),
        ("print('hello')", "unclear", "does not read"),
        ("1e999999999", "unclear", "out of range"),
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


# Each line is an exercise and answers to it, with & between the boxes of one answer.
RIGHT = r"""
cancer.threshold # 1/9 ≈ 0.1111 # 1/9 = 0.111 # (1/9) # p* = 1/9 # P(cancer|x) > 1/9 # 9/(9+72)
cancer.threshold # 1.1×10⁻¹ # 1/9 < p # 1/9 < p ≤ 1 # 1/9 or 0.111 # say cancer if p > 1/9 # ¹⁄₉
cancer.threshold # when p is greater than 0.111 # 1/9 or more # 1/9 (11.1%) # 9/81 = 1/9 ≈ 0.111
cancer.threshold # 1 − 8/9 # 1 in 9 chance # p >= .111 # 100/9 % # the threshold is 1/9. # 0·111
cancer.threshold # 0.111 (3 d.p.) # ~0.11 # 11 percent # 0.111 recurring # 11 1/9 % # 1/9 = 0.1
cancer.threshold # Choose cancer if p > 1/9 # ans = 1/9 # 1/9th # 11.1 pct # `1/9` # Fraction(1, 9)
cancer.threshold # \frac{1}{9} # $\frac19$ # p \geq \dfrac{9}{9+72} # 1.1 \times 10^{-1} # 11.1\%
cancer.threshold # \frac{1}{1+\frac{72}{9}} # np.float64(0.1111) # Fraction("1/9") # 0{,}111
cancer.band # $\frac{1}{24} \le p \le \frac{2}{3}$ # (Fraction(1, 24), Fraction(2, 3))
coin.binomial # 3!/(2!1!)*0.7^2*0.3 # \binom{3}{2} \cdot 0.7^{2} \cdot 0.3 # nCr(3,2)*0.49*0.3
coin.binomial # math.comb(3, 2) * 0.7**2 * 0.3
bayes.evidence # P(+) = P(+|C)P(C) + P(+|~C)P(~C) = 0.0376
sprinkler.sprinkler_off # one # 100%
logistic.probability # \frac{1}{1+e^{-0.23}}
cancer.band # p > 1/24 & p < 2/3 # 1/24 & ≤ 2/3 # 1/24 < p < 2/3 # 1/24 < p < 2/3 & # 2/3 > p > 1/24
cancer.band # p > 1/24 and p < 2/3 # p < 2/3 and p > 1/24 # 3/72, 1 - 3/9 # p ∈ [1/24, 2/3]
cancer.band # reject if 0.0417 <= P(cancer|x) <= 0.667 # 1/24 & 1-0.33 # between 4.2% and 66.7%
cancer.band # (1/24), (2/3) # 1/24 < p & p < 2/3 # 4.2%-66.7% # from 1/24 & to 2/3
cancer.closing_cost # λ ≥ 8 # 8 or more # (9)(72)/(9+72) # lambda_r = 8
bayes.evidence # 3.76 x 10^-2 # 3.76 e-2 # 3.76E-02 # 3,76·10⁻² # 3.76*10**-2 # 376/10,000
bayes.evidence # 0,008×0,98 + 0,992×0,03 # 0.0078+0.0298 # 98%*0.8% + 3%*99.2% # P(+) = 0.0376
bayes.posterior # 0.98×0.008/0.0376 # 0.0078/0.0376 = 0.21 # P(C₁ | x) = 0.2085 # about 21%
naive.parameters # 21 parameters # 2*10+1 # 2(10)+1 # 2x10+1=21 # 21 free parameters
coin.binomial # 3(0.7)^2(0.3) # 3 x 0.7² x 0.3 # C(3,2)*0.7**2*0.3 # 3C2 × .49 × .3 # P(X=2) = 0.441
coin.binomial # 3 (0.7) (0.7) (0.3) # C(3,2)(0.7)²(0.3) = 0.441 # 3 x 0.49 x 0.3 = 0.441
coin.estimate # p̂ = k/n = 6/9 # p_hat = 0.67 # 6 out of 9 # 2/3 heads
coin.bernoulli # P(X = 0) = 1 − p = 0.3 # 0.7⁰ × (1 − 0.7)¹
coin.gambler # still 1/2 # ½ # half # 50% chance
logistic.probability # 1/(1+e^-0.23) # 1/(1+exp(-0.23)) = 0.56 # 1/(1+0.7945) # 1/1,7945
logistic.probability # σ(0.23) = 0.5572 # 1/(1+np.exp(-.23))
logistic.new_weight # w1 = 0.07 + 0.01*3*(1-0.5572) # w₁ ≈ 0.0833 # w1_new=0.0833
softmax.shrink # Δw₂ = −0.0001 # -10^-4 # minus 0.0001
softmax.by_hand # e³/(e³+e+1) # 20.09/23.80 # 20.09/(20.09+2.718+1)
discriminants.log_odds # ln 4 # 2ln2 # log(4) # ln 0.8 - ln 0.2 # log odds = 1.39 # ln 4 ≈ 1.4 nats
discriminants.cut # ln(1/8) # ln 1/8 # -ln 8 # g(x) > -2.08 # log odds > −2.079
discriminants.boundaries # two & x = +/-1.360 # two & sqrt(8*ln(2)/3) # two & √1.848 # two & |x| = 1.36
capstone.total # $219 # 219 € # 45+144+30 = 219 # bill = 219 dollars # £219.00
start.share # 3 days out of 24 # 3 of 24 # %12.5 # "1/8" # 1/8, i.e. 0.125 # 1/8 or 12.5%
rules.reverse # 0.05/0.3=0.1666.. # 16⅔% # 1/6, or about 17%
baskets.lift # 3/4 ÷ 5/6 # 3/4 / 5/6 # 0.75 ÷ 5/6 # lift(milk→chocolate)=0.9 # 0.75/0.833
softmax.shrink # decreases by 0.0001
losses.band # .2 - .8
losses.risk # R(α₁ | x) = 2 # R(a1|x)=10*0.2=2 # risk: 2
race.intercept # w0 = ln(0.25) - 2 # -1.39-2 # w_0=-3,386
"""
RIGHT += "softmax.shrink # \u20100.0001 # \u20110.0001 # \u20121e\u20124"
# Each of these holds the right number, and says something else with it.
UNCLEAR = r"""
cancer.threshold # 1/9 = 0.125 # 1/9 or 1/8 # 1/9 = 0 # 1 - p = 1/9 # p² = 1/9 # 2p = 1/9 # ln p = 1/9
cancer.threshold # not 1/9 # p is not 1/9 # p ≠ 1/9 # p != 1/9 # half of 1/9 # odds = 1/9 # ±1/9
cancer.threshold # p < 1/9 # 1/9 > p # below 1/9 # 1/9 < 0.2 # 1/9 < p < 0.5 # 1:9 # 1/9 1/9
cancer.threshold # p = 1/9, 1 - p = 8/9 # p*1/9 # 1/9 squared # 1/9 p # p(1-p) = 1/9 # ln(p) = 1/9
cancer.threshold # 1/9! # p \neq \frac{1}{9} # \frac{1}{9 # p \leq \frac{1}{9} # Fraction(1, 9, 2)
cancer.band # p < 1/24 & p > 2/3 # p < 1/24 or p > 2/3 # 1/24 < p > 2/3 # 1/24 < 1-p < 2/3
coin.gambler # > 0.5 # less than half # 50/50 # 50-50 # 1/2 times # 1/2(1)
losses.risk # 2 million # 2k # 2 thirds # 2 cents # 2 2 # 2! # two 2
softmax.shrink # decreases by -0.0001 # ±0.0001
discriminants.log_odds # ln 0.8/0.2 # log2(4) # ln(4) = 0.602
discriminants.boundaries # two & x² = 1.36
"""


def typed(table):
    rows = (line.split(" # ") for line in table.strip().splitlines())
    return [(id, answer) for id, *answers in rows for answer in answers]


@pytest.mark.parametrize(("id", "answer"), typed(RIGHT))
def test_right_answers_as_people_type_them(id, answer):
    feedback = exercise(id).check(answer.split("&"))
    assert feedback.correct, feedback


@pytest.mark.parametrize(("id", "answer"), typed(UNCLEAR))
def test_what_changes_the_meaning_is_not_passed_over(id, answer):
    assert exercise(id).check(answer.split("&")).status == "unclear"


@pytest.mark.parametrize(
    ("id", "answer", "start"),
    [
        ("cancer.threshold", "9/(9+72)", "9/(9+72) = 1/9 ≈ 0.1111. Right."),
        ("cancer.threshold", "72/(9+72)", "72/(9+72) = 8/9 ≈ 0.8889. Not yet. The two costs"),
        ("cancer.threshold", "9/9+72", "9/9+72 = 73. A probability lies"),
        ("cancer.threshold", "9/81", "Right."),
        ("cancer.threshold", "1.1 × 10^-1", "Right."),
        ("cancer.threshold", "1/9 = 0.125", "The two sides of “1/9 = 0.125” disagree"),
        ("cancer.threshold", "1 - p = 8/9", "“1 - p = 8/9” gives the value of 1 - p."),
        ("cancer.threshold", "1/9 = 1 - p", "“1/9 = 1 - p” does not read"),
        ("coin.estimate", "k/n", "“k/n” does not read"),
        ("coin.estimate", "p = k/n = 2/3", "Right."),
        ("coin.gambler", "p > 1/2", "That is a range of values"),
        ("cancer.threshold", "p < 1/9", "Your answer means the values below"),
        ("cancer.band", "1/(3*8); 1-3/9", "1/(3*8) = 1/24 ≈ 0.04167. 1−3/9 = 2/3 ≈ 0.6667. Right."),
        ("discriminants.log_odds", "ln 9", "ln 9 ≈ 2.197. Not yet."),
        ("coin.gambler", "1/32", "Not yet. That is the chance of the first 5 heads"),
    ],
)
def test_messages(id, answer, start):
    assert exercise(id).check(answer).message.startswith(start)


@pytest.mark.parametrize(
    ("id", "answer"),
    [
        ("cancer.band", "0.041; 2/3"),
        ("cancer.band", "1/24; 0.66"),
        ("bayes.posterior", "0.0078/0.0376"),  # 0.00784, rounded
        ("sprinkler.sprinkler_on", "0.0020/0.29"),  # 0.00198, rounded
        ("logistic.probability", "1/(1+0.79)"),
        ("logistic.probability", "1/1.795"),  # 0.5571, and four places are asked for
        ("cancer.risks", "7.2; 10"),
        ("rules.either", "0.4"),  # 0.35 rounded, and also the sum with the overlap counted twice
    ],
)
def test_rough_work_is_asked_for_more_digits(id, answer):
    feedback = exercise(id).check(answer)
    assert feedback.status == "unclear" and "more digits" in feedback.message


def test_a_rounding_is_not_called_a_misconception():
    bag = {"share": F("0.4"), "bias": F("0.6"), "tosses": "HTH"}
    task = exercise("hypotheses.next_toss").exercise.with_numbers(bag)
    assert task.check("0.5434").correct
    assert task.check("0.54").status == "unclear"
    assert "learns nothing" in task.check("0.540").message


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


def test_thousands_are_read_only_where_they_are_expected():
    assert (read_number("1,386").value, read_number("1,386", thousands=True).value) == (
        F("1.386"),
        1386,
    )


@given(st.text(max_size=30) | st.text("0123456789.,/%e-+*^()²½√=<± p", max_size=14))
def test_no_text_raises(text):
    assert exercise("cancer.band").check(text).message
    assert exercise("bayes.posterior").check(text).message


@given(st.fractions(-1000, 1000, max_denominator=5000))
def test_what_is_written_reads_back(x):
    assert read_number(plain(x)).value == x


def test_an_unknown_exercise_suggests_the_nearest():
    with pytest.raises(ValueError, match="nearest id is 'cancer.threshold'"):
        exercise("cancer.treshold")
