"""docs/teaching.md names only things that exist, and gives the notebooks' own minutes."""

import re
from pathlib import Path

from lib import exercises
from lib.support.chapters import CHAPTERS
from tests.sittings import minutes

PAGE = (Path(__file__).parents[1] / "docs" / "teaching.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (\d\d) [^|]+\| ([\d +]+) \| `(\S+)` \|$", PAGE, re.MULTILINE)


def test_each_notebook_has_its_own_minutes_and_a_vote_of_its_own():
    assert [int(number) for number, *_ in ROWS] == list(range(1, 19))
    for number, parts, id in ROWS:
        assert parts == " + ".join(map(str, minutes(number)))
        assert CHAPTERS[exercises.find(id).id.partition(".")[0]].startswith(number)


def test_the_totals_add_up():
    parts = [minutes(number) for number, *_ in ROWS]
    for some, name in ((parts[:15], "01 to 15"), (parts[15:], "16 to 18")):
        hours = round(sum(map(sum, some)) / 60)
        assert f"{name} have {sum(map(len, some))} parts, or about {hours} hours" in " ".join(
            PAGE.split()
        )
