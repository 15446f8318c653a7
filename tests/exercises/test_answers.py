"""The exercises against the answers in answers/, which do not come from the code."""

import tomllib
from pathlib import Path

import pytest

from lib.exercises import catalogue
from lib.marking import Problem

ANSWERS = {
    id: answers
    for path in sorted((Path(__file__).parent / "answers").glob("*.toml"))
    for id, answers in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


@pytest.mark.parametrize(
    "id", [id for id, x in catalogue.items() if isinstance(x.problem, Problem)]
)
def test_answers(id):
    right, *wrong = ANSWERS[id]
    problem = catalogue[id].problem
    assert problem.check(right).correct
    messages = {problem.check(answer).message.removeprefix("Not yet. ") for answer in wrong}
    assert len(messages) == len(wrong) > 0
    assert messages <= {slip.message for slip in problem.slips}
