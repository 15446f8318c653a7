"""Fresh versions of the exercises against the second solutions in `solutions.py`."""

from numbers import Rational

import pytest

from lib.exercises import catalogue
from lib.marking import Choice
from tests.claims import Text
from tests.exercises import solutions_beta  # noqa: F401
from tests.exercises.solutions import SOLUTIONS

VERSIONS = 60
DRAWN = [id for id, exercise in catalogue.items() if exercise.draw]
GIVEN_AS_A_CONDITIONAL = {("rules.product", "overlap"), ("rules.reverse", "overlap")}


class Question(Text):
    """It remembers the numbers that were found in it."""

    def __init__(self, version):
        super().__init__(f"{version.id}, “{version.problem.question}”,", version.problem.question)
        self.found = set()

    def says(self, words, *values):
        super().says(words, *values)
        self.found.update(values)


def flat(value):
    return [x for part in value for x in flat(part)] if isinstance(value, tuple) else [value]


def test_every_exercise_with_fresh_numbers_has_a_second_solution():
    assert set(SOLUTIONS) == set(DRAWN)


@pytest.mark.parametrize("id", DRAWN)
def test_the_question_states_its_numbers_and_the_answer_is_right(id):
    for version in [catalogue[id], *map(catalogue[id].another, range(VERSIONS))]:
        question = Question(version)
        answers = SOLUTIONS[id](question, **version.numbers)
        for name, value in version.numbers.items():
            if (id, name) not in GIVEN_AS_A_CONDITIONAL:
                assert {x for x in flat(value) if not isinstance(x, str)} <= question.found, name

        typed = []
        for part, answer in zip(version.problem.parts, flat(answers), strict=True):
            if isinstance(part, Choice):
                assert set(part.right_options) == answer, question.name
                typed.append(min(answer))
            elif isinstance(answer, Rational):
                assert part.right == answer, question.name
                typed.append(str(answer))
            else:
                assert float(part.right) == pytest.approx(answer, rel=1e-6, abs=1e-9), question.name
                typed.append(f"{answer:.7f}")
        assert version.check(typed).correct, (question.name, typed)
