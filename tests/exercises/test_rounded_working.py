"""Those who round as they work still earn their marks."""

import random
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import pytest

from lib.exercises.revision import QUESTIONS
from tests.exercises.versions import fresh

EXAM = {f"exam.{question.name}": question for question in QUESTIONS}


@pytest.mark.parametrize("name", ["new_weight", "intercept", "other_label"])
def test_working_from_the_rounded_p_that_a_question_gives_is_right(name):
    for version in (fresh(f"logistic.{name}", seed) for seed in range(100)):
        p, y = map(
            Decimal, re.search(r"p = ([\d.]+),.* y = (\d)", version.problem.question).groups()
        )
        (_, w1, _), (x1, _) = decimals(*version.numbers["w"]), version.numbers["x"]
        x, places = ((y - p) / 100, 5) if name == "intercept" else (w1 + x1 * (y - p) / 100, 4)
        for text in (x, x.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)):
            assert version.check(text).correct, (version.numbers, text)


def decimals(*numbers):
    return [Decimal(Fraction(x).numerator) / Fraction(x).denominator for x in numbers]


def customer(w, x, eta, gamma):
    w0, w1, w2, eta = decimals(*w, eta)
    p = 1 / (1 + (-(w0 + w1 * x[0] + w2 * x[1])).exp())
    new = w1 - eta * x[0] * p
    return {0: p, 1: -(1 - p).ln(), 2: new, 3: new - eta * gamma * w1}


def fish(large, small, sd, prior, x):
    odds, w1, means = decimals(
        prior / (1 - prior),
        Fraction(large - small, sd**2),
        Fraction(small**2 - large**2, 2 * sd**2),
    )
    w0 = odds.ln() + means
    return {1: w0, 2: -w0 / w1, 3: 1 / (1 + (-(w0 + w1 * x)).exp())}


def seeds(prior, fresh, old, grew):
    prior, fresh, old = decimals(prior, fresh, old)
    one, other = (p**grew * (1 - p) ** (3 - grew) for p in (fresh, old))
    belief = prior * one / (prior * one + (1 - prior) * other)
    return {2: belief, 3: belief * fresh + (1 - belief) * old}


def messages(urgent, routine, broken, thanks, words):
    sizes = [Decimal(urgent), Decimal(routine)]
    one = [n / sum(sizes) * ((k + 1) / (n + 2)) for n, k in zip(sizes, broken, strict=True)]
    two = [x * (1 - (k + 1) / (n + 2)) for x, n, k in zip(one, sizes, thanks, strict=True)]
    return {1: one[0] / sum(one), 2: two[0] / sum(two)}


@pytest.mark.parametrize("work", [customer, fish, seeds, messages])
def test_five_digits_in_each_step_earn_the_exams_marks(work):
    """As its page says: five digits while working, and at least three in the answer."""
    rng, sample = random.Random(0), EXAM[f"exam.{work.__name__}"]
    for question in (sample.another(rng) for _ in range(60)):
        with localcontext(prec=5, rounding=ROUND_HALF_UP):
            answers = work(**question.numbers)
            for i, x in answers.items():
                for digits in (3, 4, 5):
                    text = f"{x.quantize(Decimal(1).scaleb(x.adjusted() + 1 - digits)):f}"
                    assert question.written.parts[i].mark(text).correct, (question.numbers, i, text)


def test_five_digits_may_end_on_the_other_side_of_a_rounding():
    """0.5 − 0.8 × 0.40131 − 0.2 is −0.02105, and with every digit it is −0.0210499."""
    w = (Fraction("-0.6"), Fraction("0.5"), Fraction("-0.6"))
    numbers = {"w": w, "x": (4, 3), "eta": Fraction("0.2"), "gamma": 2}
    part = EXAM["exam.customer"].with_numbers(numbers).written.parts[3]
    typed = ["-0.0210", "-0.0211", "-0.02105", "-0.0212", "-0.0209"]
    assert [part.mark(x).correct for x in typed] == [True, True, True, False, False]
