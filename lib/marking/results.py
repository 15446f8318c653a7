"""What a student's function returned: whether it is right, how to show it, and how it differs."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from lib.numerals import counted

LONGEST_SHOWN = 300
KINDS: dict[Any, str] = {
    bool: "True or False",
    Real: "a number",
    str: "a string",
    tuple: "a tuple",
    list: "a list",
    Mapping: "a dict",
    set | frozenset: "a set",
    Iterator: "an iterator, which list(...) would turn into a list",
}


def plain_data(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def agree(got: Any, expected: Any) -> bool:
    got, expected = plain_data(got), plain_data(expected)
    if isinstance(expected, Exception):
        return type(got) is type(expected)
    if isinstance(expected, Mapping):
        same_keys = isinstance(got, Mapping) and got.keys() == expected.keys()
        return same_keys and all(agree(got[key], expected[key]) for key in expected)
    if isinstance(expected, list | tuple):
        same_length = isinstance(got, list | tuple) and len(got) == len(expected)
        return same_length and all(map(agree, got, expected))
    if isinstance(expected, Real):
        try:
            return math.isclose(got, expected, rel_tol=1e-6, abs_tol=1e-12) or (
                math.isnan(got) and math.isnan(expected)
            )
        except (TypeError, OverflowError):
            return False
    return isinstance(got, type(expected)) and bool(got == expected)


def shown(value: Any) -> str:
    """As Python would write it, with short numbers."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.ndarray):
        text = f"array({shown(value.tolist())})"
    elif isinstance(value, Fraction):
        text = str(value)
    elif isinstance(value, float):
        text = f"{value:.7g}"
    elif isinstance(value, Mapping):
        text = "{" + ", ".join(f"{shown(key)}: {shown(x)}" for key, x in value.items()) + "}"
    elif isinstance(value, list):
        text = f"[{', '.join(map(shown, value))}]"
    elif isinstance(value, tuple):
        text = f"({', '.join(map(shown, value))}{',' if len(value) == 1 else ''})"
    else:
        text = repr(value)
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "…"


def difference(got: Any, expected: Any, place: str = "") -> str:
    """A sentence on how the two differ in kind or shape. Empty if only their values differ."""
    subject = f"Its entry {place}" if place else "That"
    kind, expected = _kind(got), plain_data(expected)
    got = plain_data(got)
    if isinstance(got, Exception) or agree(got, expected):
        return ""
    if got is None and not place:
        return "For this input it ends without a return."
    if isinstance(got, list | tuple | set) and len(got) == 1 and agree([*got][0], expected):
        cause = "a stray comma" if isinstance(got, tuple) else "extra brackets"
        return f"{subject} is {kind} with the right answer inside it. Look for {cause}."
    if isinstance(got, Mapping) and isinstance(expected, Mapping):
        for ours, theirs, fault in ((expected, got, "lacks"), (got, expected, "should not have")):
            if odd := [key for key in ours if key not in theirs]:
                return f"{subject} {fault} the key {shown(odd[0])}.{_wrapped(odd[0], theirs)}"
        inner = [difference(got[key], x, f"{place}[{shown(key)}]") for key, x in expected.items()]
    elif isinstance(got, list | tuple) and isinstance(expected, list | tuple):
        if len(got) != len(expected):
            entries = counted(len(got), "entry", "entries")
            return f"{subject} has {entries}, and should have {len(expected)}."
        inner = [difference(got[i], x, f"{place}[{i}]") for i, x in enumerate(expected)]
    elif kind != _kind(expected):
        return f"{subject} should be {_kind(expected)}, and is {kind}."
    else:
        return ""
    return next(filter(None, inner), "")


def _wrapped(key: Any, keys: Mapping[Any, Any]) -> str:
    lone = isinstance(key, tuple) and len(key) == 1 and key[0] in keys
    return " A tuple of one item needs its comma." if lone else ""


def _kind(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return "an array"
    named = (name for kind, name in KINDS.items() if isinstance(plain_data(value), kind))
    return next(named, f"of type {type(value).__name__}")
