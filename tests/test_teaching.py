"""docs/teaching.md names only things that exist, and its timetables add up."""

import re
from pathlib import Path

import pytest

from lib import exercises, explorers
from lib.support.chapters import CHAPTERS

PAGE = (Path(__file__).parents[1] / "docs" / "teaching.md").read_text(encoding="utf-8")
EXPLORER = r"`([A-Z][a-z]\w*)[`(]"
EXERCISE = r"[`\"]([a-z]+\.[a-z_]+)[`\"]"
BUTTONS = {"Hide", "Reveal", "Reset", "Save"}
PLANS = ["Bayesian decision theory", "Bayesian learning"]


def timetable(heading: str) -> list[list[str]]:
    section = PAGE.partition(f"\n### {heading}")[2].partition("\n#")[0]
    rows = re.findall(r"^\| (\d.*) \|$", section, re.MULTILINE)
    assert rows
    return [row.split(" | ") for row in rows]


def test_every_explorer_exists() -> None:
    named = set(re.findall(EXPLORER, PAGE))
    assert named
    assert named <= explorers.catalogue.keys()


def test_every_exercise_exists() -> None:
    named = set(re.findall(EXERCISE, PAGE))
    assert named
    assert named <= exercises.catalogue.keys()


def test_every_bold_name_is_a_button_or_a_preset_of_the_explorer_before_it() -> None:
    catalogue = explorers.catalogue
    for line in PAGE.splitlines():
        allowed = BUTTONS
        for explorer, bold in re.findall(rf"{EXPLORER}|\*\*(.+?)\*\*", line):
            if explorer:
                allowed = BUTTONS | set(catalogue[explorer].presets)
            else:
                assert bold in allowed, line


@pytest.mark.parametrize("plan", PLANS)
def test_a_lecture_fills_75_minutes(plan: str) -> None:
    clock = 0
    for start, minutes, *_ in timetable(plan):
        assert int(start) == clock
        clock += int(minutes)
    assert clock == 75


@pytest.mark.parametrize("plan", PLANS)
def test_a_row_uses_only_its_own_notebook(plan: str) -> None:
    chapters = {stem[:2]: chapter for chapter, stem in CHAPTERS.items()}
    for _, _, notebook, question, *_, demonstration in timetable(plan):
        chapter = chapters[notebook]
        cards = {exercise.id for exercise in exercises.in_chapter(chapter)}
        shown = {explorer.__name__ for explorer in explorers.in_chapter(chapter)}
        assert set(re.findall(EXERCISE, question)) <= cards
        assert set(re.findall(EXPLORER, demonstration)) <= shown
