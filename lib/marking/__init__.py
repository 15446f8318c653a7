"""Internal: questions, and the reading and marking of their answers. It stores nothing."""

from lib.marking.code import CodeProblem
from lib.marking.exercise import Numbers, define
from lib.marking.parts import Between, Choice, Numeric
from lib.marking.problem import ANY, Problem, Slip

__all__ = [
    "ANY",
    "Between",
    "Choice",
    "CodeProblem",
    "Numbers",
    "Numeric",
    "Problem",
    "Slip",
    "define",
]
