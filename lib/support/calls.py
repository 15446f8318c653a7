"""A widget keeps the call that made it, as `made_by`, so that the web edition can make it again."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Made = TypeVar("Made")


class Call(NamedTuple):
    maker: Callable[..., Any]
    given: tuple[Any, ...]
    named: dict[str, Any]


def recorded(maker: Callable[Arguments, Made]) -> Callable[Arguments, Made]:
    """For a function that returns a widget. One among its arguments is kept as its own call."""

    @wraps(maker)
    def make(*given: Arguments.args, **named: Arguments.kwargs) -> Made:
        call = Call(make, tuple(map(_as_made, given)), {x: _as_made(named[x]) for x in named})
        made = maker(*given, **named)
        vars(made)["made_by"] = call
        return made

    return make


def _as_made(value: Any) -> Any:
    return getattr(value, "made_by", value)
