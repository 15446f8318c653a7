"""Every exercise in the catalogue. `test_answers.py` holds their answers, worked by hand."""

import math
import re
from fractions import Fraction

import numpy as np
import pytest

from lib.exercises import catalogue, exercise
from lib.marking import ANY, Between, Choice, CodeProblem, Numeric

CODE = [id for id, found in catalogue.items() if isinstance(found.problem, CodeProblem)]
ASKED = [id for id in catalogue if id not in CODE]


def spellings(part, value):
    """A value as a fraction, a decimal, a decimal with a comma, and a percentage."""
    if isinstance(part, Choice):
        return [value, value.upper(), f" {value} ", value]
    if isinstance(value, Between):
        value = value.low + (value.high - value.low) * Fraction(37, 100)
    places = max(part.decimals or 0, 4 - math.floor(math.log10(abs(value) or 1)), 2)
    decimal = f"{float(value):.{places}f}"
    fraction = str(Fraction(value).limit_denominator(10**12))
    return [
        fraction,
        decimal,
        decimal.replace(".", ","),
        f"{float(100 * value):.{places - 2}f} %",
    ]


def right_value(part):
    return part.right_options[0] if isinstance(part, Choice) else part.right


def attempts(problem, values):
    values = [right_value(p) if x is ANY else x for p, x in zip(problem.parts, values, strict=True)]
    return zip(*map(spellings, problem.parts, values), strict=True)


@pytest.mark.parametrize("id", ASKED)
def test_right_and_known_wrong_answers_in_every_spelling(id):
    original = catalogue[id]
    if any(isinstance(part, Numeric) for part in original.problem.parts):
        assert original.draw, "a numeric exercise needs fresh versions"
    versions = [original.another(seed) for seed in range(50)] if original.draw else []
    assert all(version.numbers != original.numbers for version in versions)
    for version in [original, *versions]:
        problem = version.problem
        assert problem.slips and len(problem.hints) >= 2 and problem.solution
        for answer in attempts(problem, [ANY] * len(problem.parts)):
            assert version.check(answer).correct, (version.numbers, answer)
        for slip in problem.slips:
            for answer in attempts(problem, slip.values):
                feedback = version.check(answer)
                assert feedback.status == "wrong", (version.numbers, answer)
                assert feedback.message.endswith(slip.message), (version.numbers, answer)


@pytest.mark.parametrize("id", CODE)
def test_functions(id):
    problem = catalogue[id].problem
    namespace = {"comb": math.comb, "math": math, "np": np, **vars(math)}
    before = set(namespace)
    exec(re.search(r"```python\n(.*?)```", exercise(id).solution(), re.DOTALL)[1], namespace)
    name = re.search(r"`(\w+)\(", problem.question)[1]
    assert name not in before and exercise(id).check(namespace[name]).correct
    assert exercise(id).check(lambda *_: ...).status == "not tried"
    assert problem.slips and len(problem.hints) >= 2
    for slip in problem.slips:
        feedback = exercise(id).check(slip.answer)
        assert not feedback.correct and feedback.message.endswith(slip.message)


def test_another_is_seeded_and_leaves_the_card_alone():
    task = exercise("cancer.threshold")
    assert task.another(seed=1).question == task.another(seed=1).question != task.question
    assert task.check("1/9").correct


def test_hints_come_one_at_a_time():
    task = exercise("cancer.threshold")
    assert [task.hint()[:10] for _ in range(3)] == ["**Hint 1.*", "**Hint 2.*", "**Hint 2.*"]
    assert "9/81 = 1/9" in task.solution()


def test_fresh_cancer_costs_leave_a_band():
    for seed in range(200):
        costs = catalogue["cancer.band"].another(seed).numbers
        false_alarm, miss = costs["false_alarm"], costs["miss"]
        assert 0 < costs["reject"] < Fraction(false_alarm * miss, false_alarm + miss)


def test_a_question_offers_a_fraction_only_if_the_answer_is_one():
    assert exercise("sprinkler.joint").question.endswith("Give a fraction, or 4 decimal places.")
    assert exercise("logistic.probability").question.endswith("? Give 4 decimal places.")
