"""Mistakes are counted by name, so each needs a short one, spelt in one way."""

import pytest

from lib.exercises import catalogue
from tests.exercises.versions import versions


@pytest.mark.parametrize("id", catalogue)
def test_every_slip_has_a_short_name_of_its_own(id):
    for slip in (slip for version in versions(id, 5) for slip in version.problem.slips):
        assert slip.name != slip.message, f"Give name= to the slip “{slip.message}”"
        assert len(slip.name.split()) <= 8 and not slip.name.endswith("."), slip.name


def test_no_two_names_differ_only_by_a_plural_or_an_article():
    names = {slip.name for exercise in catalogue.values() for slip in exercise.problem.slips}
    spellings = {}
    for name in names:
        words = [x.rstrip("s") for x in name.lower().split() if x not in ("a", "an", "the")]
        assert spellings.setdefault(tuple(words), name) == name
