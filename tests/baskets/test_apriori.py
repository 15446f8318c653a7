"""Apriori as it is read, held to the tuned search."""

from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lib.baskets import apriori_trace, frequent_itemsets
from lib.baskets.apriori import apriori, join, survives_pruning


def test_the_join_and_prune_worked_by_hand():
    pairs = [tuple(pair) for pair in ("ab", "ac", "ad", "bc")]
    assert join(pairs) == [tuple(triple) for triple in ("abc", "abd", "acd")]
    assert [survives_pruning(triple, pairs) for triple in join(pairs)] == [True, False, False]


def tuned(baskets, min_count):
    table = frequent_itemsets(baskets, Fraction(min_count, len(baskets)))
    counts = (table.support * len(baskets)).round()
    return {tuple(sorted(x)): n for x, n in zip(table.itemsets, counts, strict=True)}


@given(st.lists(st.lists(st.sampled_from("abcdef")), min_size=3, max_size=10), st.integers(1, 3))
def test_the_tuned_search_finds_the_same(baskets, min_count):
    assert tuned(baskets, min_count) == apriori(baskets, min_count)


@given(st.lists(st.lists(st.sampled_from("abcdef")), min_size=3, max_size=10))
def test_the_trace_joins_and_prunes_the_same_candidates(baskets):
    trace = apriori_trace(baskets, Fraction(2, len(baskets)))
    for below, level in zip(trace, trace[1:], strict=False):
        joined = join(below.frequent)
        assert sorted([*level.frequent, *level.failed, *level.pruned]) == joined
        assert level.pruned == [c for c in joined if not survives_pruning(c, below.frequent)]


def test_many_items_that_seldom_meet():
    baskets = np.random.default_rng(0).integers(80, size=(60, 3)).tolist()
    assert tuned(baskets, 1) == apriori(baskets, 1)


def test_so_many_baskets_and_items_that_their_product_passes_32_bits():
    baskets = [[i, i + 1, i] for i in range(40_000)] + [[39_999, 40_000]]
    found = tuned(baskets, 2)
    assert found.pop((39_999, 40_000)) == 2 and found.pop((39_999,)) == 3
    assert found == {(i,): 2 for i in range(1, 40_001) if i != 39_999}
