"""One search for rules, as deep as can be afforded, which sliders then only filter."""

from bisect import bisect_left
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import Any

import numpy as np

from lib.baskets import TooManyResults, levels
from lib.baskets._incidence import Incidence
from lib.baskets.coding import Coded, code
from lib.baskets.results import rule_columns
from lib.numerals import counted, plain
from lib.support import checks

MOST_ITEMSETS = 50_000
MOST_WORK = 2e8  # pairs of frequent items, summed over the baskets
MOST_RULES = 300_000
ANY_SIZE = 20  # as a max_len: an itemset so large would pass the limits by itself
FEW_ITEMS = {2: 200, 3: 60, 4: 24, 5: 16}  # by max_len: all their itemsets are within the limits
FEWEST_ITEMS = 11  # the same, for any larger max_len
STOPS = [  # of the slider for the minimum support
    Fraction(digits, 10**power)
    for power in (5, 4, 3, 2)
    for digits in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)
]
TRIED = [Fraction(digit, 10**power) for power in (4, 3, 2, 1) for digit in (1, 2, 5)]
MEASURES = ("support", "confidence", "lift")


class Mined:
    """Rules as arrays, with their order by each measure."""

    def __init__(self, table: Incidence, min_support: Fraction, max_len: int) -> None:
        rules = rule_columns(Coded(list(range(table.shape[1])), table), min_support, 0, max_len)
        self.sides = np.column_stack([rules["antecedents"], rules["consequents"]])
        self.measures = {name: rules[name] for name in MEASURES}
        ties = (-self.measures["confidence"], -self.measures["support"])
        self.order = {name: np.lexsort((*ties, -x)) for name, x in self.measures.items()}

    def passing(self, min_support: Fraction, min_confidence: Fraction, by: str) -> Any:
        """The positions of the rules that meet both thresholds, best first."""
        support, confidence = self.measures["support"], self.measures["confidence"]
        passes = (support >= float(min_support)) & (confidence >= float(min_confidence))
        return self.order[by][passes[self.order[by]]]


class Search:
    """The rules in some baskets, and in the same baskets shuffled.

    Without a `max_len`, the support goes as low as pairs allow, and triples come too if they fit.
    """

    def __init__(self, baskets: Any, max_len: int | None = None) -> None:
        if max_len is not None and checks.count(max_len, "max_len") < 2:
            raise ValueError(
                f"A rule needs two items, so max_len must be 2 or more, not {max_len}."
            )
        self.items, table = code(baskets)
        self.n, self._all_items = table.shape
        self._tables = (table, shuffled(table))
        # A set that only one basket holds is no pattern, unless there are hardly any baskets.
        first = max((s for s in STOPS if s * self.n <= 2 and s <= TRIED[-1]), default=STOPS[0])
        supports = [first, *(s for s in TRIED if s > first)]
        self.max_len = max_len or 2
        self.twice, at = first, 0  # the support of a set that two baskets hold
        if self.max_len > 3:  # a thorough search, which can also repeat an example done by hand
            more = [*TRIED[6:], Fraction(6, 10), Fraction(8, 10)]
            supports = sorted({*supports, *more})
        if not self._affords(supports[0], self.max_len):
            at = bisect_left(supports, True, lo=1, key=lambda s: self._affords(s, self.max_len))
        lowest = supports[at] if at < len(supports) else None
        if lowest is None or (lowest > first and not self._has_pairs(lowest)):
            self._keep_commonest(FEW_ITEMS.get(self.max_len, FEWEST_ITEMS))
            lowest = first
        self.min_support = lowest
        if max_len is None and self._affords(lowest, 3):
            self.max_len = 3

    @property
    def is_thorough(self) -> bool:
        """Whether it has every item, and reaches the supports at which people usually look."""
        low = self.min_support <= Fraction(1, 100) or self.min_support * self.n <= 2
        return low and len(self.items) == self._all_items

    @cached_property
    def real(self) -> Mined:
        return Mined(self._tables[0], self.min_support, self.max_len)

    @cached_property
    def shuffled(self) -> Mined:
        return Mined(self._tables[1], self.min_support, self.max_len)

    @property
    def description(self) -> str:
        named = {2: "pairs", 3: "pairs and triples", ANY_SIZE: "itemsets of any size"}
        sets = named.get(min(self.max_len, ANY_SIZE), f"itemsets of up to {self.max_len} items")
        if len(self.items) < self._all_items:
            sets += f" of the {len(self.items)} commonest items"
        baskets = counted(self.n, "basket")
        return f"Searched {baskets} for {sets}, down to support {plain(self.min_support)}."

    def _affords(self, support: Fraction, max_len: int) -> bool:
        min_count = ceil(support * self.n)
        for table in self._tables:
            sizes = table.only(np.flatnonzero(table.item_counts >= min_count)).basket_sizes
            if sizes @ sizes > MOST_WORK:
                return False
            try:
                # A count reads one bit a basket, so more baskets leave room for fewer triples.
                limit = MOST_ITEMSETS if max_len == 2 else min(MOST_ITEMSETS, 10**9 // self.n)
                found = levels(table, min_count, max_len, limit)
            except TooManyResults:
                return False
            if sum(len(x.frequent) * (2**size - 2) for size, x in enumerate(found, 1)) > MOST_RULES:
                return False
        return True

    def _has_pairs(self, support: Fraction) -> bool:
        return len(levels(self._tables[0], ceil(support * self.n), 2, MOST_ITEMSETS)) > 1

    def _keep_commonest(self, most: int) -> None:
        real, mixed = self._tables
        kept = np.sort(np.argsort(-real.item_counts, kind="stable")[:most])
        self.items, self._tables = (
            [self.items[j] for j in kept],
            (real.only(kept), mixed.only(kept)),
        )


def shuffled(table: Incidence) -> Incidence:
    """Deal each item to as many baskets as before, chosen at random."""
    rng = np.random.default_rng(0)
    rows = table.indices.copy()
    for start, end in pairwise(table.indptr.tolist()):
        rows[start:end] = rng.choice(table.baskets, end - start, replace=False)
    return table._replace(indices=rows)
