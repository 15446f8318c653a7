"""Which baskets hold which items, stored as each item's list of baskets."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np


class Incidence(NamedTuple):
    """Baskets and items are numbered. Item j is in the baskets `indices[indptr[j] : indptr[j + 1]]`."""

    indices: Any
    indptr: Any
    baskets: int

    @classmethod
    def of(cls, baskets: Any, items: Any, shape: tuple[int, int]) -> Self:
        """From the basket and the item of each purchase. An item bought twice is still one item."""
        n, width = shape
        keys = np.sort(items.astype(np.int64) * n + baskets)
        keys = keys[np.diff(keys, prepend=-1) > 0]
        return cls((keys % n).astype(np.int32), keys.searchsorted(n * np.arange(width + 1)), n)

    @property
    def shape(self) -> tuple[int, int]:
        return self.baskets, len(self.indptr) - 1

    @property
    def item_counts(self) -> Any:
        return np.diff(self.indptr)

    @property
    def basket_sizes(self) -> Any:
        return np.bincount(self.indices, minlength=self.baskets)

    def holding(self, item: int) -> Any:
        return self.indices[self.indptr[item] : self.indptr[item + 1]]

    def only(self, items: Any) -> "Incidence":
        """The same baskets with just these items, numbered afresh."""
        items = np.asarray(items, dtype=np.intp)
        counts = self.item_counts[items]
        kept = self.indices[_ranges(self.indptr[items], counts)]
        return Incidence(kept, np.r_[0, counts.cumsum()], self.baskets)

    def toarray(self) -> Any:
        """A row per basket and a column per item, of 1s and 0s."""
        table = np.zeros(self.shape, dtype=int)
        np.add.at(table, (self.indices, np.arange(self.shape[1]).repeat(self.item_counts)), 1)
        return table

    def pairs(self) -> Iterator[tuple[Any, Any]]:
        """For each item in turn, the later items that share a basket with it, and how many baskets."""
        width = self.shape[1]
        item = np.arange(width).repeat(self.item_counts)
        order = np.argsort(self.indices.astype(np.int64) * width + item)  # basket by basket
        bought, after = item[order], np.empty_like(order)
        after[order] = np.arange(1, len(order) + 1)
        later = self.basket_sizes.cumsum()[self.indices] - after
        for j in range(width):
            own = slice(self.indptr[j], self.indptr[j + 1])
            others = bought[_ranges(after[own], later[own])]
            if 10 * len(others) < width:  # too few to be worth a count for every item
                yield np.unique(others, return_counts=True)
            else:
                counts = np.bincount(others)
                yield (met := counts.nonzero()[0]), counts[met]


def _ranges(starts: Any, lengths: Any) -> Any:
    """The runs of whole numbers with these starts and lengths, end to end."""
    places = (starts + lengths - lengths.cumsum()).repeat(lengths)
    places += np.arange(len(places))
    return places
