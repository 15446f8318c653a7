"""The exercises, a module per notebook. `catalogue` maps every id to its exercise."""

from difflib import get_close_matches
from importlib import import_module
from typing import Any

from lib.marking.exercise import Exercise
from lib.support.chapters import CHAPTERS
from lib.widgets.card import Card
from lib.widgets.progress_table import ProgressTable

catalogue: dict[str, Exercise]  # built on first use, so that a notebook loads only its own


def exercise(id: str, function: Any = None) -> Card:
    """The card of an exercise. A write-the-function exercise also takes the function to mark."""
    chapter = str(id).partition(".")[0]
    for found in in_chapter(chapter) if chapter in CHAPTERS else []:
        if found.id == id:
            return Card(found, function)
    nearest = get_close_matches(str(id), __getattr__("catalogue"), n=1, cutoff=0)[0]
    raise ValueError(f"There is no exercise {id!r}. The nearest id is {nearest!r}.")


def progress() -> ProgressTable:
    """A table of the exercises solved so far."""
    return ProgressTable({notebook: in_chapter(name) for name, notebook in CHAPTERS.items()})


def in_chapter(chapter: str) -> list[Exercise]:
    module = import_module(f"{__name__}.{chapter}")
    return [found for found in vars(module).values() if isinstance(found, Exercise)]


def __getattr__(name: str) -> dict[str, Exercise]:
    if name != "catalogue":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return {found.id: found for chapter in CHAPTERS for found in in_chapter(chapter)}
