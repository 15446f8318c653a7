"""One search for rules, as deep as can be afforded, which sliders then only filter."""

from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import Any

import numpy as np

from lib.baskets._incidence import Incidence
from lib.baskets.apriori import TooManyResults, levels
from lib.baskets.coding import Coded, code
from lib.baskets.results import rule_columns
from lib.numerals import counted, plain

MOST_ITEMSETS = 50_000
MOST_WORK = 2e8  # pairs of frequent items, summed over the baskets
FEW_ITEMS = {2: 200, 3: 60}  # by max_len: so few that all their itemsets are within the limit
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
        if max_len not in (None, *FEW_ITEMS):
            raise ValueError(
                f"max_len is 2 or 3 here, not {max_len!r}. For longer rules, use association_rules."
            )
        self.items, table = code(baskets)
        self.n, self._all_items = table.shape
        self._tables = (table, shuffled(table))
        # A set that only one basket holds is no pattern, unless there are hardly any baskets.
        first = max((s for s in STOPS if s * self.n <= 2 and s <= TRIED[-1]), default=STOPS[0])
        supports = [first, *(s for s in TRIED if s > first)]
        self.max_len = max_len or 2
        lowest = next((s for s in supports if self._affords(s, self.max_len)), None)
        if lowest is None or (lowest > first and not self._has_pairs(lowest)):
            self._keep_commonest(FEW_ITEMS[self.max_len])
            lowest = first
        self.min_support = lowest
        if max_len is None and self._affords(lowest, 3):
            self.max_len = 3
        self.real = Mined(self._tables[0], lowest, self.max_len)

    @cached_property
    def shuffled(self) -> Mined:
        return Mined(self._tables[1], self.min_support, self.max_len)

    @property
    def description(self) -> str:
        sets = "pairs" if self.max_len == 2 else "pairs and triples"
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
                levels(table, min_count, max_len, limit)
            except TooManyResults:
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


def shuffled(table: Incidence, seed: int = 0) -> Incidence:
    """Deal each item to as many baskets as before, chosen at random."""
    rng = np.random.default_rng(seed)
    rows = table.indices.copy()
    for start, end in pairwise(table.indptr.tolist()):
        rows[start:end] = rng.choice(table.baskets, end - start, replace=False)
    return table._replace(indices=rows)
