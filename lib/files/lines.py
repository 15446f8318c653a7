"""A text by numbered lines. It is kept whole, since to split a long one takes as long as pandas does."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np


class Lines:
    """They count from 1. One that is `rewritten` may stand for several."""

    def __init__(self, text: str = "") -> None:
        self._data = f"\n{text}".encode()  # so that a newline is on both sides of every line
        self._ends = _find(self._data, "\n").data  # quicker to index than the array
        self.count = len(self._ends) - 1
        self.rewritten: dict[int, str] = {}

    def __getitem__(self, i: int) -> str:
        return self.rewritten.get(i) or self._data[self._ends[i - 1] + 1 : self._ends[i]].decode()

    def matching(self, pattern: str) -> list[int]:
        """The lines in which a match to the bytes ends. Each starts with the newline before it."""
        ends = [found.end() for found in re.finditer(pattern.encode(), self._data)]
        return list(dict.fromkeys(np.searchsorted(self._ends, ends).tolist()))

    def cell_counts(self, sep: str) -> tuple[Any, list[int]]:
        """The most cells that each line may have, and the lines that may leave a quote open."""
        data, edges = self._data, [sep.encode()[-1], *b'"\n']
        before = np.frombuffer(data, np.uint8)[_find(data, '"') - 1 if b'"' in data else []]
        marks = data.translate(None, bytes(set(range(256)) - set(edges)))  # these three alone
        ends, quotes = _find(marks, "\n"), _find(marks, '"')
        line = np.searchsorted(ends, quotes)
        in_line = np.bincount(line, minlength=len(ends))
        closes = (np.arange(len(quotes)) - (in_line.cumsum() - in_line)[line]) % 2 == 1
        unsure = in_line % 2 == 1
        unsure[line[~closes & ~np.isin(before, edges)]] = True  # within a cell, it opens nothing
        quotes[~closes] = -1 - quotes[~closes]  # so that a pair adds up to the marks between them
        quoted = np.bincount(line, quotes, len(ends)).astype(int)
        counts = np.diff(ends, prepend=0) - in_line - np.where(unsure, 0, quoted)
        return counts, np.flatnonzero(unsure).tolist()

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


def _find(data: bytes, mark: str) -> Any:
    return np.flatnonzero(np.frombuffer(data, np.uint8) == ord(mark))
