"""A slider's value in an explorer that draws with matplotlib, whose code is full of NumPy."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

INEXACT = (
    "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "sqrt", "cbrt", "sin", "cos", "tan",
    "arcsin", "arccos", "arctan", "arctan2", "sinh", "cosh", "tanh", "arcsinh", "arccosh", "arctanh",
    "radians", "degrees", "deg2rad", "rad2deg", "hypot", "rint", "fabs",
)  # fmt: skip
OPERATORS = ("add", "sub", "mul", "truediv", "mod", "pow")


class Exact(Fraction):
    """A Fraction that becomes a float where NumPy's result could not be exact, as in `np.exp`."""

    __slots__ = ()

    def __repr__(self) -> str:
        return repr(Fraction(self))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        stays_exact = (
            ufunc.__name__ not in INEXACT
            and any("O" in types for types in ufunc.types)
            and all(np.asarray(x).dtype.kind not in "fc" for x in inputs)
        )
        kind = object if stays_exact else float
        plain = [np.array(x, kind) if isinstance(x, Fraction) else x for x in inputs]
        return getattr(ufunc, method)(*plain, **options)


def for_numpy(value: Any) -> Any:
    return Exact(value) if isinstance(value, Fraction) else value


def _staying_exact(operator: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *numbers: for_numpy(operator(*numbers))


def _as_floats(function: np.ufunc) -> Callable[..., Any]:
    return lambda *numbers: function(*map(float, numbers))


for _name in (*OPERATORS, *(f"r{name}" for name in OPERATORS), "neg", "pos", "abs"):
    setattr(Exact, f"__{_name}__", _staying_exact(getattr(Fraction, f"__{_name}__")))
for _name in INEXACT:  # on an array of objects, np.exp calls each one's `exp`
    setattr(Exact, _name, _as_floats(getattr(np, _name)))
