"""A text by numbered lines. It is kept whole, since to split a long one takes as long as pandas does."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np


class Lines:
    """They count from 1. One that is `rewritten` may stand for several."""

    def __init__(self, text: str = "") -> None:
        self._data = f"\n{text}".encode()  # so that a newline is on both sides of every line
        self._ends = _newlines(self._data).data  # quicker to index than the array
        self.count = len(self._ends) - 1
        self.rewritten: dict[int, str] = {}

    def __getitem__(self, i: int) -> str:
        return self.rewritten.get(i) or self._data[self._ends[i - 1] + 1 : self._ends[i]].decode()

    def matching(self, pattern: str) -> list[int]:
        """The lines in which a match to the bytes ends. Each starts with the newline before it."""
        ends = [found.end() for found in re.finditer(pattern.encode(), self._data)]
        return list(dict.fromkeys(np.searchsorted(self._ends, ends).tolist()))

    def most_cells(self, sep: str) -> Any:
        """For each line, a bound that is nearly always reached."""
        data, mark = self._data, re.escape(sep.encode())
        if b'"' in data:  # separators in a quoted cell do not count
            data = re.sub(b'"(?<=[%b\n]")[^"\n%b]*+%b[^"\n]*+"' % (mark, mark, mark), b"", data)
        others = bytes(set(range(256)) - {*sep.encode(), *b"\n"})
        counts = np.diff(_newlines(data.translate(None, others)), prepend=0)
        counts[list(self.rewritten)] = [x.count(sep) + 1 for x in self.rewritten.values()]
        return counts

    def without(self, gone: Collection[int], first: str) -> bytes:
        """A first line and then those that are not gone, in UTF-8."""
        data, done = memoryview(self._data), 0  # so that a slice is no copy
        parts: list[Any] = [first.encode()]
        for i in sorted({*gone, *self.rewritten}):
            if i - 1 > done:
                parts.append(data[self._ends[done] : self._ends[i - 1]])
            if i not in gone:
                parts.append(f"\n{self[i]}".encode())
            done = i
        return b"".join([*parts, data[self._ends[done] :]])


def _newlines(data: bytes) -> Any:
    return np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
