"""A key from today's exercise, for a question that is already on a student's sheet."""

import math
import random
from dataclasses import replace
from enum import Enum

from lib.homework.record import Question, boxes_shown
from lib.marking import Choice, Numeric, Problem, Slip
from lib.marking.exercise import MOST_DRAWS, Exercise
from lib.support.chapters import CHAPTERS


class Change(Enum):
    ANSWER = "the answer is corrected."
    WORKING = "the answer is the same, and its explanations or known mistakes are new."
    REWORDED = (
        "the key is NOT remade, as your file no longer asks what the sheet asks. To correct it, "
        "put back the question's words, boxes and options."
    )
    NO_NUMBERS = (
        "the key is NOT remade. An earlier version set it, and stored no numbers. To find them, "
        "give the --seed that you gave then, and keep the question's words and draw as they were."
    )


def remade(
    stored: Question, original: Exercise, sheet: int, seed: int | None
) -> tuple[Question, Change | None]:
    """The course's own keys change only if their answer does, so that an update moves no mark."""
    own = stored.chapter not in CHAPTERS
    if stored.numbers is not None:
        taken = {name: stored.numbers.get(name, x) for name, x in original.numbers.items()}
        version = original.with_numbers(taken)
    elif not own:
        return stored, None
    elif found := _drawn_again(stored, original, f"{1 if seed is None else seed} {sheet}"):
        version, stored = found, stored._replace(numbers=found.numbers)
    else:
        return stored, Change.NO_NUMBERS
    try:
        problem = version.problem
    except ValueError:
        if own:
            raise
        return stored, None
    if not isinstance(problem, Problem) or _asked(problem) != _asked(stored.problem):
        return stored, Change.REWORDED if own else None
    problem = _in_place_of(stored.problem, problem)
    if not all(map(_same_answer, problem.parts, stored.problem.parts)):
        replace(version, write=lambda **_: problem).require_sound()
        return stored._replace(problem=problem, corrections=stored.corrections + 1), Change.ANSWER
    if own and _working(problem) != _working(stored.problem):
        return stored._replace(problem=problem), Change.WORKING
    return stored, None


def _drawn_again(stored: Question, original: Exercise, seed: str) -> Exercise | None:
    """Version 1 of the record has no numbers. Go through its draws until one asks the same."""
    rng = random.Random(f"{original.id} {seed}")
    for _ in range(MOST_DRAWS if stored.varies else 1):
        drawn = original.draw(rng) if original.draw and stored.varies else {}
        version = original.with_numbers({**original.numbers, **drawn})
        problem = version.problem
        if isinstance(problem, Problem) and _asked(problem) == _asked(stored.problem):
            return version
    return None


def _asked(problem: Problem) -> object:
    return problem.question, boxes_shown(problem)


def _working(problem: Problem) -> object:
    slips = [(x.values, x.message, x.name) for x in problem.slips]
    allowed = [(x.probability, x.signs) for x in problem.parts if isinstance(x, Numeric)]
    return list(problem.solution), problem.praise, slips, allowed


def _same_answer(a: Numeric | Choice, b: Numeric | Choice) -> bool:
    if isinstance(a, Numeric) and isinstance(b, Numeric):
        return math.isclose(a.right, b.right, rel_tol=1e-9, abs_tol=1e-15)
    return isinstance(a, Choice) and set(a.right_options) == set(filter(b.accepts, a.options))


def _in_place_of(old: Problem, new: Problem) -> Problem:
    """With the precision that the sheet asked for, and without the slips that now tie."""
    parts = [
        replace(was, right=part.right, probability=part.probability, signs=part.signs)
        if isinstance(part, Numeric) and isinstance(was, Numeric)
        else part
        for part, was in zip(new.parts, old.parts, strict=True)
    ]
    slips: list[Slip] = []
    had = [x.values for x in old.slips] if all(map(_same_answer, parts, old.parts)) else []
    for slip in new.slips:
        if slip.values in had or replace(new, parts=parts, slips=[*slips, slip]).is_clear():
            slips.append(slip)
    return replace(new, parts=parts, slips=slips)
