"""Write-the-function exercises: try the student's function on several inputs."""

import copy
import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from lib.marking.problem import Feedback, Slip
from lib.marking.results import agree, difference, plain_data, shown
from lib.numerals import shortened

LONGEST_PRINT = 200


class Outcome(NamedTuple):
    result: Any  # or the exception
    printed: str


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
        outcomes = [_attempt(function, case) for case in self.cases]
        results = [outcome.result for outcome in outcomes]
        name = getattr(function, "__name__", "f")
        if all(map(_is_blank, results)):
            if any(outcome.printed for outcome in outcomes):
                return Feedback(
                    "unclear",
                    f"{name} prints, but returns nothing. Printing only shows a value. Write "
                    "return in place of print, then run the cell again.",
                )
            return Feedback(
                "not tried",
                "Not tried yet. Make the function return its result, then run the cell again.",
            )
        for case, (result, printed) in zip(self.cases, outcomes, strict=True):
            if not self._passes(result, case):
                slip = self._diagnose(results)
                report = [
                    self._report(name, case, result),
                    slip.message if slip else difference(result, self.right(*case)),
                    printed and f"It printed “{shortened(printed, LONGEST_PRINT)}”.",
                ]
                return Feedback("wrong", " ".join(filter(None, report)), slip)
        return Feedback("right", f"Right on all {len(self.cases)} inputs.")

    def _passes(self, result: Any, case: tuple[Any, ...]) -> bool:
        if agree(result, self.right(*case)):
            return True
        return bool(self.also_right and _attempt(self.also_right, (result, *case)).result is True)

    def _report(self, name: str, case: tuple[Any, ...], result: Any) -> str:
        call = f"{name}({', '.join(map(shown, case))})"
        if isinstance(result, Exception):
            return f"Not yet. {call} stopped with {type(result).__name__}: {result}."
        expected = plain_data(self.right(*case))
        return f"Not yet. {call} gave {shown(result)}, and should give {shown(expected)}."

    def _diagnose(self, results: list[Any]) -> Slip | None:
        for slip in self.slips:
            theirs = [_attempt(slip.answer, case).result for case in self.cases]
            if all(map(agree, results, theirs)):
                return slip
        return None


def _attempt(function: Callable[..., Any], case: tuple[Any, ...]) -> Outcome:
    with redirect_stdout(io.StringIO()) as output, np.errstate(all="ignore"):
        try:
            result = function(*copy.deepcopy(case))
        except Exception as error:  # the student's error is the feedback
            result = error
    return Outcome(result, output.getvalue().strip())


def _is_blank(result: Any) -> bool:
    return result is None or result is ... or isinstance(result, NotImplementedError)
