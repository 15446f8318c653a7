"""Write-the-function exercises: try the student's function on several inputs."""

import copy
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from lib.marking.problem import Feedback, Slip

LONGEST_SHOWN = 300


@dataclass(frozen=True)
class CodeProblem:
    """`cases` are tuples of arguments. Each slip's answer is a function with that mistake."""

    question: str
    cases: Sequence[tuple[Any, ...]]
    right: Callable[..., Any]
    hints: Sequence[str]
    solution: str  # Python source, indented in any way
    slips: Sequence[Slip] = field(default_factory=list)
    # Where several results are right, as at a tie: (result, *arguments) -> bool.
    also_right: Callable[..., bool] | None = None

    def check(self, function: Any = None) -> Feedback:
        if not callable(function):
            return Feedback("unclear", "Pass the function itself, with no brackets after its name.")
        results = [_attempt(function, case) for case in self.cases]
        if all(_is_blank(result) for result in results):
            return Feedback(
                "not tried",
                "Not tried yet. Make the function return its result, then run the cell again.",
            )
        for case, result in zip(self.cases, results, strict=True):
            if not self._passes(result, case):
                name = getattr(function, "__name__", "f")
                return Feedback("wrong", self._report(name, case, result) + self._diagnose(results))
        return Feedback("right", f"Right on all {len(self.cases)} inputs.")

    def _passes(self, result: Any, case: tuple[Any, ...]) -> bool:
        if _agree(result, self.right(*case)):
            return True
        return self.also_right is not None and _attempt(self.also_right, (result, *case)) is True

    def _report(self, name: str, case: tuple[Any, ...], result: Any) -> str:
        call = f"{name}({', '.join(map(_shown, case))})"
        if isinstance(result, Exception):
            return f"Not yet. {call} stopped with {type(result).__name__}: {result}."
        return (
            f"Not yet. {call} gave {_shown(result)}, and should give {_shown(self.right(*case))}."
        )

    def _diagnose(self, results: list[Any]) -> str:
        for slip in self.slips:
            theirs = [_attempt(slip.answer, case) for case in self.cases]
            if all(map(_agree, results, theirs)):
                return f" {slip.message}"
        return ""


def _attempt(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    try:
        with np.errstate(all="ignore"):
            return function(*copy.deepcopy(case))
    except Exception as error:  # the student's error is the feedback
        return error


def _is_blank(result: Any) -> bool:
    return result is None or result is ... or isinstance(result, NotImplementedError)


def _agree(got: Any, expected: Any) -> bool:
    got, expected = (
        x.tolist() if isinstance(x, np.ndarray | np.generic) else x for x in (got, expected)
    )
    if isinstance(expected, Exception):
        return type(got) is type(expected)
    if isinstance(expected, Mapping):
        same_keys = isinstance(got, Mapping) and got.keys() == expected.keys()
        return same_keys and all(_agree(got[key], expected[key]) for key in expected)
    if isinstance(expected, list | tuple):
        same_length = isinstance(got, list | tuple) and len(got) == len(expected)
        return same_length and all(map(_agree, got, expected))
    if isinstance(expected, Real):
        try:
            return math.isclose(got, expected, rel_tol=1e-6, abs_tol=1e-12) or (
                math.isnan(got) and math.isnan(expected)
            )
        except (TypeError, OverflowError):
            return False
    return isinstance(got, type(expected)) and bool(got == expected)


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Fraction):
        text = str(value)
    elif isinstance(value, float):
        text = f"{value:.7g}"
    elif isinstance(value, Mapping):
        text = "{" + ", ".join(f"{key!r}: {_shown(x)}" for key, x in value.items()) + "}"
    elif isinstance(value, list | tuple):
        text = ("[{}]" if isinstance(value, list) else "({})").format(", ".join(map(_shown, value)))
    else:
        text = repr(value)
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "…"
