"""Apriori: count the single items, then pairs, then triples, and skip what cannot be frequent.

An itemset is a sorted tuple of items. `frequent_itemsets` finds the same, much faster.
"""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any, TypeAlias

Itemset: TypeAlias = tuple[Any, ...]


def join(frequent: Collection[Itemset]) -> list[Itemset]:
    """The next candidates: each two frequent itemsets that differ only in their last item."""
    return [a + b[-1:] for a, b in combinations(sorted(frequent), 2) if a[:-1] == b[:-1]]


def survives_pruning(candidate: Itemset, frequent: Collection[Itemset]) -> bool:
    """Whether every subset with one item fewer is frequent. If not, the candidate cannot be."""
    return all(subset in frequent for subset in combinations(candidate, len(candidate) - 1))


def apriori(baskets: Sequence[Collection[Any]], min_count: int) -> dict[Itemset, int]:
    """Every itemset that at least `min_count` baskets hold, with the number that do."""
    found: dict[Itemset, int] = {}
    candidates: list[Itemset] = sorted({(item,) for basket in baskets for item in basket})
    while candidates:
        count = {c: sum(set(c) <= set(basket) for basket in baskets) for c in candidates}
        frequent = {c: n for c, n in count.items() if n >= min_count}
        found |= frequent
        candidates = [c for c in join(frequent) if survives_pruning(c, frequent)]
    return found
