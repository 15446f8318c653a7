"""An explorer's controls. Each is a class attribute, and reads as its current exact value."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, Generic, Self, TypeVar, overload

import numpy as np

from lib.marking.reading import read_number, tidy
from lib.numerals import listed, plain
from lib.support import checks
from lib.support.checks import Number

T = TypeVar("T")


def exact(value: Number | str, what: str = "The value", thousands: bool = False) -> Fraction:
    """The number that was meant: 0.1 is one tenth, and so are "1/10" and "10%"."""
    if isinstance(value, str):
        return read_number(value, thousands).value
    return checks.intended(checks.number(value, what))


def steps(low: Number, high: Number, step: Number) -> list[Fraction]:
    """Evenly spaced stops for a slider, from exactly `low` to exactly `high`."""
    first, last, gap = exact(low), exact(high), exact(step)
    if not (first < last and gap > 0):
        raise ValueError(f"Steps need low < high and step > 0, not {low}, {high} and {step}.")
    return [first + i * gap for i in range(-((first - last) // gap))] + [last]


def _thresholds() -> list[Fraction]:
    """Simple fractions first, and each only if there is room to drag to it."""
    simple = [Fraction(k, n) for n in (*range(1, 13), 20, 24) for k in range(n + 1)]
    rare = [Fraction(k, n) for n in (15, 30) for k in (1, n - 1)]
    kept: dict[Fraction, float] = {}
    for stop in (*simple, *rare, *steps(0, 1, 0.01)):
        at = float(stop)
        if all(abs(at - other) > 0.006 for other in kept.values()):
            kept[stop] = at
    return sorted(kept)


THRESHOLDS = _thresholds()


class Control(ABC, Generic[T]):
    name: str

    def __init__(self, label: str, default: Any) -> None:
        self.label = label
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, explorer: None, owner: type) -> Self: ...
    @overload
    def __get__(self, explorer: object, owner: type) -> T: ...
    def __get__(self, explorer: Any, owner: type) -> Any:
        return self if explorer is None else explorer._exact[self.name]

    def __set__(self, explorer: Any, value: Any) -> None:
        explorer.set(**{self.name: value})

    @abstractmethod
    def read(self, value: Any) -> T:
        """The exact form of a value, or a ValueError that says what would be right."""

    @abstractmethod
    def ends(self) -> list[Any]:
        """The extreme settings."""

    @abstractmethod
    def spec(self) -> dict[str, Any]:
        """What the browser needs to build the control."""

    def with_cell(self, value: T, cell: Sequence[int], entry: Any) -> Any:
        """For a control with several parts: the value after the browser has changed one."""
        raise ValueError(f"“{self.label}” has no cells.")

    def shown(self, value: T) -> Any:
        """What the browser needs to display a value."""
        return value


class _Ranged(Control[T]):
    """With `time=True`, a Play button runs through the stops."""

    def __init__(
        self, label: str, default: Any, stops: Iterable[Number], *, time: bool = False
    ) -> None:
        super().__init__(label, default)
        self.time = time
        self.stops = sorted({exact(stop) for stop in stops})
        self._floats = np.array(self.stops, dtype=float)

    def position(self, value: Number) -> int:
        return int(abs(self._floats - float(value)).argmin())

    def nearest(self, value: Number) -> Fraction:
        return self.stops[self.position(value)]

    def ends(self) -> list[Any]:
        return [self.stops[0], self.stops[-1]]

    def spec(self) -> dict[str, Any]:
        return {"kind": "slider", "stops": [str(stop) for stop in self.stops], "time": self.time}

    def shown(self, value: Any) -> Any:
        return {"position": self.position(value), "text": plain(value)}

    def _within(self, value: Any) -> Fraction:
        low, high = self.stops[0], self.stops[-1]
        number = exact(value, f"“{self.label}”", thousands=high >= 1000)
        if not low <= number <= high:
            raise ValueError(
                f"“{self.label}” goes from {plain(low)} to {plain(high)}, not {value}."
            )
        return number


class Slider(_Ranged[Fraction]):
    """A slider over `stops`, with a box that takes any number between the first and the last."""

    def read(self, value: Any) -> Fraction:
        return self._within(value)


class Chance(Slider):
    """A slider for a probability, in hundredths."""

    def __init__(self, label: str, default: Any) -> None:
        super().__init__(label, default, steps(0, 1, 0.01))


class Threshold(Slider):
    """A slider for a threshold on a probability. It stops at simple fractions, and at hundredths.

    The stops are the same for every problem, so they hint at no answer.
    """

    def __init__(self, label: str, default: Any) -> None:
        super().__init__(label, default, THRESHOLDS)


class WholeSlider(_Ranged[int]):
    """A slider for a count."""

    def read(self, value: Any) -> int:
        return checks.count(self._within(value), f"“{self.label}”")


class SliderOrOff(_Ranged[Fraction | None]):
    """A slider whose last stop is "off", which reads as None."""

    def read(self, value: Any) -> Fraction | None:
        if value is None or (isinstance(value, str) and tidy(value) in ("off", "none", "")):
            return None
        return self._within(value)

    def ends(self) -> list[Any]:
        return [*super().ends(), None]

    def spec(self) -> dict[str, Any]:
        return {**super().spec(), "stops": [*super().spec()["stops"], "off"]}

    def shown(self, value: Any) -> Any:
        off = {"position": len(self.stops), "text": "off"}
        return off if value is None else super().shown(value)


class Switch(Control[bool]):
    def read(self, value: Any) -> bool:
        if value not in (True, False):
            raise ValueError(f"“{self.label}” is True or False, not {value!r}.")
        return bool(value)

    def ends(self) -> list[Any]:
        return [False, True]

    def spec(self) -> dict[str, Any]:
        return {"kind": "switch"}


class Menu(Control[str]):
    def __init__(self, label: str, default: str, options: Sequence[str]) -> None:
        super().__init__(label, default)
        self.options = list(options)

    def read(self, value: Any) -> str:
        if value not in self.options:
            options = listed(map(repr, self.options), "or")
            raise ValueError(f"“{self.label}” is {options}, not {value!r}.")
        return str(value)

    def ends(self) -> list[Any]:
        return list(self.options)

    def spec(self) -> dict[str, Any]:
        return {"kind": "menu", "options": self.options}


class Button(Control[int]):
    """Reads as the number of times that it has been pressed, which makes a good seed."""

    def __init__(self, label: str, default: int = 0) -> None:
        super().__init__(label, default)

    def read(self, value: Any) -> int:
        return checks.count(value, f"The number of presses of “{self.label}”")

    def ends(self) -> list[Any]:
        return [0, self.default + 1]

    def spec(self) -> dict[str, Any]:
        return {"kind": "button"}


class Grid(Control[tuple[tuple[Fraction, ...], ...]]):
    """A table of boxes, each for a number from `low` to `high`."""

    def __init__(
        self,
        label: str,
        default: Sequence[Sequence[Number]],
        rows: Sequence[str],
        columns: Sequence[str],
        low: Number,
        high: Number,
    ) -> None:
        super().__init__(label, default)
        self.rows, self.columns = list(rows), list(columns)
        self._cell = Slider(label, low, [low, high])

    def read(self, value: Any) -> tuple[tuple[Fraction, ...], ...]:
        if np.shape(np.array(value, dtype=object)) != (len(self.rows), len(self.columns)):
            raise ValueError(
                f"“{self.label}” needs {len(self.rows)} rows of {len(self.columns)} numbers."
            )
        return tuple(tuple(self._cell.read(entry) for entry in row) for row in value)

    def with_cell(self, value: Any, cell: Sequence[int], entry: Any) -> Any:
        rows = [list(row) for row in value]
        rows[cell[0]][cell[1]] = entry
        return rows

    def ends(self) -> list[Any]:
        return [[[end] * len(self.columns)] * len(self.rows) for end in self._cell.ends()]

    def spec(self) -> dict[str, Any]:
        return {"kind": "grid", "rows": self.rows, "columns": self.columns}

    def shown(self, value: Any) -> Any:
        return [[plain(entry) for entry in row] for row in value]
