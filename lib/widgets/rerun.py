"""An explorer's `backdrop` runs at each move, and is to give what it gave the first time."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np


class Rerun:
    """Calls a method with the same random numbers each time, and without what it appended last time."""

    def __init__(self, method: Any) -> None:
        self._method = method
        self._rewind: list[Callable[[], None]] | None = None
        self._appended: list[tuple[list[Any], slice, list[Any]]] = []

    def __call__(self, *arguments: Any) -> None:
        attributes = list(vars(self._method.__self__).values())
        for items, place, added in self._appended:
            if list(map(id, items[place])) == list(map(id, added)):
                del items[place]
        lengths = [(x, len(x)) for x in attributes if isinstance(x, list)]
        near = [random, np.random, *attributes, *self._method.__globals__.values()]
        here = [mark for x in near if (mark := _bookmark(x))]
        if self._rewind is None:
            self._rewind, here = here, []
        for go in self._rewind:
            go()
        try:
            self._method(*arguments)
        finally:
            self._appended = [(x, slice(n, len(x)), x[n:]) for x, n in lengths]
            for go in here:
                go()


def _bookmark(source: Any) -> Callable[[], None] | None:
    """For a source of random numbers, a call that brings it back to where it is now."""
    if isinstance(source, np.random.Generator):
        return partial(setattr, source.bit_generator, "state", source.bit_generator.state)
    if source is np.random or isinstance(source, np.random.RandomState):
        return partial(source.set_state, source.get_state())
    if source is random or type(source) is random.Random:
        return partial(source.setstate, source.getstate())
    return None
