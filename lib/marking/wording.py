"""An exercise's question, hints and solution as Markdown."""

from textwrap import dedent

from lib.marking.exercise import Exercise
from lib.marking.parts import Choice, Numeric
from lib.marking.problem import Problem
from lib.numerals import counted
from lib.support.markup import for_notebook


def question_text(exercise: Exercise, label: str = "Exercise:") -> str:
    problem = exercise.problem
    parts = problem.parts if isinstance(problem, Problem) else []
    numbers = [part for part in parts if isinstance(part, Numeric)]
    places = max((part.decimals or 0 for part in numbers), default=0)
    exact = not any(isinstance(part.right, float) for part in numbers)
    digits = counted(places, "decimal place")
    precision = f" Give {'a fraction, or ' * exact}{digits}." if places else ""
    stop = "" if exercise.title.endswith("?") else "."
    return f"**{label} {exercise.title}{stop}** {problem.question}{precision}"


def hint_text(exercise: Exercise, number: int) -> str:
    return f"**Hint {number}.** {exercise.problem.hints[number - 1]}"


def solution_text(exercise: Exercise) -> str:
    return "\n\n".join(["**Solution.**", *_solution_lines(exercise)])


def steps_text(problem: Problem) -> str:
    return "\n".join(f"{i}. {line}" for i, line in enumerate(problem.solution, start=1))


def stored_text(exercise: Exercise) -> str:
    """The whole card for a reader with no kernel, with hints and solution folded."""
    problem = exercise.problem
    blocks = [question_text(exercise)]
    if isinstance(problem, Problem):
        blocks.append("\n".join(f"- {part.label}: {_blank(part)}" for part in problem.parts))
    blocks = list(map(for_notebook, blocks))
    blocks += [_folded(f"Hint {i}", hint) for i, hint in enumerate(problem.hints, start=1)]
    blocks.append(_folded("Solution", "\n\n".join(_solution_lines(exercise))))
    return "\n\n".join(blocks)


def _solution_lines(exercise: Exercise) -> list[str]:
    problem = exercise.problem
    if not isinstance(problem, Problem):
        return [f"```python\n{dedent(problem.solution).strip()}\n```"]
    answers = "; ".join(f"{part.label}: **{_starless(part.answer)}**" for part in problem.parts)
    return [steps_text(problem), answers]


def _blank(part: Numeric | Choice) -> str:
    return (
        " / ".join(f"*{_starless(x)}*" for x in part.options) if isinstance(part, Choice) else "…"
    )


def _starless(option: str) -> str:
    """Its own stars would pair with those that are put around it."""
    return option.replace("*", r"\*")


def _folded(title: str, body: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{for_notebook(body)}\n\n</details>"
