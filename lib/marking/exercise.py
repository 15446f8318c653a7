"""An exercise: a function from numbers to a problem, so that fresh numbers give a fresh one."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

from lib.marking.code import CodeProblem
from lib.marking.problem import Feedback, Problem

Numbers: TypeAlias = Mapping[str, Any]
Writer: TypeAlias = Callable[..., Problem | CodeProblem]
Draw: TypeAlias = Callable[[random.Random], Numbers]

MOST_DRAWS = 1000


@dataclass(frozen=True)
class Exercise:
    id: str
    title: str
    write: Writer
    numbers: Numbers
    draw: Draw | None = None

    @cached_property
    def problem(self) -> Problem | CodeProblem:
        return self.write(**self.numbers)

    def check(self, *answers: Any) -> Feedback:
        return self.problem.check(*answers)

    def with_numbers(self, numbers: Numbers) -> Self:
        return replace(self, numbers=numbers)

    def another(self, seed: int | str | None = None) -> Self:
        """The same exercise with other numbers, chosen so that no two known answers coincide."""
        if self.draw is None:
            raise ValueError(f"The exercise {self.id!r} has no numbers to change.")
        rng = random.Random(None if seed is None else f"{self.id} {seed}")
        for _ in range(MOST_DRAWS):
            fresh = self.with_numbers({**self.numbers, **self.draw(rng)})
            problem = fresh.problem
            if (
                fresh.numbers != self.numbers
                and isinstance(problem, Problem)
                and problem.is_clear()
            ):
                return fresh
        raise RuntimeError(f"{self.id}: {MOST_DRAWS} draws gave no version with distinct answers.")


def define(title: str, draw: Draw | None = None, **numbers: Any) -> Callable[[Writer], Exercise]:
    """Make an exercise of a function. Its id is the module's name, a dot, and the function's."""

    def decorate(write: Writer) -> Exercise:
        chapter = write.__module__.rpartition(".")[2]
        return Exercise(f"{chapter}.{write.__name__}", title, write, numbers, draw)

    return decorate
