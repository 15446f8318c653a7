"""The code that reopens an explorer as it stands."""

import sys
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from lib.decision import Loss

LONGEST_DATA = 40  # entries. Anything longer is called by its name


class _Unwritable(Exception):
    pass


def opening(kind: type, given: Sequence[Any], named: Mapping[str, Any]) -> tuple[str, list[str]]:
    """The import, and the arguments that are not controls."""
    module = (
        ".".join(kind.__module__.split(".")[:3])
        if kind.__module__.startswith("lib.")
        else kind.__module__
    )
    imports = "" if module == "__main__" else f"from {module} import {kind.__name__}\n"
    arguments = [*map(_data, given), *(f"{name}={_data(x)}" for name, x in named.items())]
    if any(isinstance(x, Loss) for x in (*given, *named.values())):
        imports = "from lib.decision import Loss\n" + imports
    if "Fraction(" in "".join(arguments):
        imports = "from fractions import Fraction\n" + imports
    return imports, arguments


def code(kind: type, start: tuple[str, list[str]], values: Mapping[str, Any]) -> str:
    imports, arguments = start
    settings = [f"{name}={_written(value)}" for name, value in values.items()]
    note = "  # put your data in place of ..." if any(x.endswith("...") for x in arguments) else ""
    return f"{imports}{kind.__name__}({', '.join(arguments + settings)}){note}"


def _written(value: Any, strict: bool = False) -> str:
    """As Python. A control reads "1/9" as a number, but other arguments are `strict`."""
    if isinstance(value, Fraction):
        if value.denominator == 1:
            return str(value)
        if not strict and 10**6 % value.denominator == 0 and abs(value.numerator) < 10**9:
            return repr(float(value))  # which reads back exactly
        return repr(value if strict else str(value))
    if isinstance(value, Loss):
        return f"Loss({_written(value.table, strict)})"
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Mapping | list | tuple):
        if strict and len(value) > LONGEST_DATA:
            raise _Unwritable
        if isinstance(value, Mapping):
            pairs = (f"{_written(k, strict)}: {_written(x, strict)}" for k, x in value.items())
            return f"{{{', '.join(pairs)}}}"
        inside = ", ".join(_written(x, strict) for x in value)
        return (
            f"[{inside}]"
            if isinstance(value, list)
            else f"({inside}{',' if len(value) == 1 else ''})"
        )
    if strict and not isinstance(value, str | int | float | None):
        raise _Unwritable
    return repr(value)


def _data(value: Any) -> str:
    """Written out if it is small and plain, or else by its name in the notebook."""
    try:
        return _written(value, strict=True)
    except _Unwritable:
        variables = list(vars(sys.modules["__main__"]).items())
        return next((name for name, x in variables if x is value and name[0] != "_"), "...")
