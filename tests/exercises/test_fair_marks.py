"""On fresh numbers, marks go to those who work the question, and to all of them."""

import math
import random
import re
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from itertools import count, islice

import pytest

from lib.exercises import catalogue
from lib.exercises.revision import QUESTIONS
from lib.marking import ANY, Between, Choice, Numeric
from tests.exercises.test_exercises import roundings

EXAM = {f"exam.{question.name}": question for question in QUESTIONS}
DRAWN = [*(id for id, exercise in catalogue.items() if exercise.draw), *EXAM]
QUARTER, OVER_ITS_SHARE, FEWEST_ANSWERS = 0.25, 0.1, 20
SAMPLES = (50, 100, 200, 400)  # the next is drawn only while the result is in doubt
# Cards whose point is that some options are never right, and how many options remain.
LIVE_OPTIONS = {"cancer.at_the_cut": 2}  # on the threshold, neither class is better than the other


def versions(id):
    """Each as a list of its boxes, and a box as its problem and its place there."""
    rng = random.Random(0)
    for seed in count():
        if id in EXAM:
            yield [(part.problem, 0) for part in EXAM[id].another(rng).written.parts]
        else:
            problem = catalogue[id].another(seed).problem
            yield [(problem, i) for i in range(len(problem.parts))]


def wins(box, text):
    """On a sheet, where each box has its own mark."""
    problem, place = box
    texts = [text if i == place else "" for i in range(len(problem.parts))]
    return problem.check_each(texts)[0][place].correct


def best_constant(boxes):
    """The answer that wins most often, and its share. Roundings win more often than fractions."""
    parts = [problem.parts[place] for problem, place in boxes]
    if isinstance(parts[0], Choice):  # by its words, or by its position
        tried = {x: [x] * len(parts) for x in parts[0].options}
        tried |= {f"option {i}": [x.options[i] for x in parts] for i in range(len(tried))}
    else:
        spell = f"{{:.{parts[0].decimals}f}}" if parts[0].decimals else "{:#.2g}"
        exact = Counter(str(x.right) for x in parts)
        rounded = Counter(spell.format(float(x.right)).rstrip(".") for x in parts)
        tried = {x: [x] * len(parts) for x, _ in exact.most_common(1) + rounded.most_common(2)}
    return max((sum(map(wins, boxes, texts)) / len(boxes), x) for x, texts in tried.items())


@pytest.mark.parametrize("id", DRAWN)
def test_no_constant_answer_does_well(id):
    stream = versions(id)
    sample = [next(stream)]
    for i, (problem, place) in enumerate(sample[0]):
        part = problem.parts[place]
        numeric = isinstance(part, Numeric)
        most = QUARTER if numeric else 1 / LIVE_OPTIONS.get(id, len(part.options)) + OVER_ITS_SHARE
        for n in SAMPLES:
            sample += islice(stream, max(n - len(sample), 0))
            boxes = [version[i] for version in sample[:n]]
            share, text = best_constant(boxes)
            varied = not numeric or len({x.parts[j].answer for x, j in boxes}) >= FEWEST_ANSWERS
            if varied and share + 2 * math.sqrt(most * (1 - most) / n) <= most:
                break
        assert varied, f"“{part.label}” has too few different answers"
        assert share <= most, f"{text} wins “{part.label}” in {share:.0%} of versions"


@pytest.mark.parametrize("id", DRAWN)
def test_no_rounded_slip_is_right(id):
    for version in islice(versions(id), 8):
        for problem, place in version:
            part = problem.parts[place]
            for wrong in {slip.values[place] for slip in problem.slips} - {ANY}:
                if isinstance(wrong, str | Between) or wrong == pytest.approx(part.right):
                    continue
                near = [x for x in roundings(wrong) if abs(float(x) - part.right) < abs(wrong) / 10]
                assert not [x for x in near if wins((problem, place), x)], (problem.question, wrong)


@pytest.mark.parametrize("name", ["new_weight", "intercept", "other_label"])
def test_working_from_the_rounded_p_that_a_question_gives_is_right(name):
    for version in map(catalogue[f"logistic.{name}"].another, range(100)):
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
