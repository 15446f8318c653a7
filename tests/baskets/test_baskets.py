import itertools
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib import datasets
from lib.baskets import (
    TooManyResults,
    apriori_trace,
    association_rules,
    frequent_itemsets,
    measures,
)
from lib.baskets.coding import code

random_baskets = st.lists(st.lists(st.sampled_from("abcdef"), max_size=7), min_size=1, max_size=12)
shares = st.fractions(0, 1, max_denominator=12)
TEA = [["tea", "tea", "jam"], ["tea"], ["jam", "jam"]]


def subsets(items):
    return [
        frozenset(x) for k in range(1, len(items) + 1) for x in itertools.combinations(items, k)
    ]


def supports(table):
    return dict(zip(table.itemsets, table.support, strict=True))


@given(
    random_baskets,
    shares.filter(bool),
    shares,
    st.sampled_from([None, 1, 2, 3]),
    st.sampled_from([F, float]),
)
def test_results_equal_brute_force(baskets, min_support, min_confidence, max_len, kind):
    share = {x: F(sum(x <= set(b) for b in baskets), len(baskets)) for x in subsets("abcdef")}
    frequent = [x for x in share if share[x] >= min_support and len(x) <= (max_len or 6)]
    assert supports(frequent_itemsets(baskets, kind(min_support), max_len)) == {
        x: float(share[x]) for x in frequent
    }
    expected = {
        (left, both - left): (
            share[both],
            share[both] / share[left],
            share[both] / share[left] / share[both - left],
            share[both] - share[left] * share[both - left],
            share[left],
            share[both - left],
        )
        for both in frequent
        for left in subsets(both)
        if left != both and share[both] / share[left] >= min_confidence
    }
    rules = association_rules(baskets, kind(min_support), kind(min_confidence), max_len)
    assert len(rules) == len(expected) and rules.lift.is_monotonic_decreasing
    columns = [
        "support",
        "confidence",
        "lift",
        "leverage",
        "antecedent support",
        "consequent support",
    ]
    exact = [
        expected.pop(sides) for sides in zip(rules.antecedents, rules.consequents, strict=True)
    ]
    np.testing.assert_allclose(rules[columns], np.array(exact, dtype=float).reshape(-1, 6))
    traced = [x for level in apriori_trace(baskets, min_support, max_len) for x in level.frequent]
    assert set(map(frozenset, traced)) == set(frequent)


def test_the_trace_tells_failed_from_pruned():
    _, pairs, triples = apriori_trace([list("abc"), list("ab"), list("ac"), list("d")], 0.5)
    assert pairs == ({("a", "b"): 2, ("a", "c"): 2}, {("b", "c"): 1}, [])
    assert triples == ({}, {}, [("a", "b", "c")])


def test_exactly_on_a_threshold_counts():
    assert len(frequent_itemsets([["tea", "jam"]] * 7 + [["oat"]] * 93, 0.07)) == 4
    rules = association_rules([["a", "b"]] * 3 + [["a"], ["c"]], 0.1, 0.75)
    assert {"a"} in list(rules.antecedents)
    for n, found in [(100, 1), (101, 0)]:  # by default, a support of 1% and a confidence of 1/2
        baskets = [["a", "b"], ["a"], ["b"], ["b"]] + [[]] * (n - 4)
        assert (len(frequent_itemsets(baskets)), len(association_rules(baskets))) == (
            2 + found,
            found,
        )


@pytest.mark.parametrize(
    "baskets",
    [
        TEA,
        iter(map(set, TEA)),
        pd.Series(TEA),
        np.array([["tea", "jam"], ["tea", ""], ["jam", " "]]),
        pd.DataFrame(map(pd.Series, TEA)),
        pd.DataFrame(map(pd.Series, TEA)).fillna(""),
        pd.DataFrame({"basket of the day": TEA}),
        pd.DataFrame({"tea": [True, True, False], "jam": [True, False, True], "oat": False}),
        pd.DataFrame({"tea": [1, 1, np.nan], "jam": [1, 0, 1]}),
    ],
    ids=range(9),
)
def test_every_shape_gives_the_baskets_meant(baskets):
    expected = {
        frozenset(["tea"]): 2 / 3,
        frozenset(["jam"]): 2 / 3,
        frozenset(["tea", "jam"]): 1 / 3,
    }
    assert supports(frequent_itemsets(baskets)) == expected


def test_padded_numbers_stay_whole():
    found = frequent_itemsets(pd.DataFrame([[7, None], [8, 9]]), max_len=1)
    assert [repr(item) for (item,) in found.itemsets] == ["7", "8", "9"]


def test_measures_are_exact():
    assert measures(TEA, ["tea"], "jam") == {
        "support": F(1, 3),
        "confidence": F(1, 2),
        "lift": F(3, 4),
    }


def test_nothing_frequent_gives_the_usual_columns():
    assert frequent_itemsets(TEA, 1).columns.tolist() == ["support", "itemsets"]
    assert association_rules(TEA, 1).empty
    assert association_rules(TEA, 1).columns.equals(association_rules(TEA).columns)


def test_runaway_searches_stop_at_a_limit_that_can_be_raised():
    with pytest.raises(TooManyResults, match="5,000 itemsets.*min_support.*max_len"):
        frequent_itemsets([range(30)] * 2, max_itemsets=5000)
    with pytest.raises(TooManyResults, match="300,000 itemsets"):
        frequent_itemsets([range(5000)])
    assert len(frequent_itemsets([range(30)] * 2, max_len=2)) == 465
    with pytest.raises(TooManyResults, match="limit of 601.*max_rules"):
        association_rules([range(6)], max_rules=601)
    assert len(association_rules([range(6)], max_rules=602)) == 3**6 - 2**7 + 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: association_rules(frequent_itemsets(TEA)), "table of itemsets"),
        (lambda: frequent_itemsets(["tea", "jam"]), "Basket 0 must be a list of items, not 'tea'"),
        (lambda: frequent_itemsets("baskets.csv"), "read_baskets"),
        (lambda: frequent_itemsets([]), "no baskets"),
        (lambda: frequent_itemsets(TEA, 5), "between 0 and 1, not 5"),
        (lambda: frequent_itemsets(TEA, 0), "above 0"),
        (lambda: frequent_itemsets(TEA, max_len=0), "max_len must be"),
        (lambda: frequent_itemsets(pd.DataFrame({"Invoice": [1], "Item": ["tea"]})), "groupby"),
        (lambda: frequent_itemsets(pd.DataFrame({"tea": [0, 3]})), "quantities"),
        (lambda: frequent_itemsets(pd.DataFrame({"tea": ["yes", "no"]})), "True and False"),
        (lambda: measures(TEA, "tee", "jam"), r"No basket holds \['tee'\]"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_supermarket():
    baskets = datasets.supermarket()
    sauce, pasta = (
        {i for i, b in enumerate(baskets) if x in b} for x in ("pasta sauce", "dry noodles/pasta")
    )
    assert len(baskets) == 10_000 and all(baskets)
    assert 9 < len(sauce & pasta) * 10_000 / len(sauce) / len(pasta) < 11


def test_the_table_has_a_row_for_each_basket_and_a_column_for_each_item():
    assert code([*TEA, []]).table.toarray().tolist() == [[1, 1], [0, 1], [1, 0], [0, 0]]


def test_the_limit_on_itemsets_is_exact():
    assert len(frequent_itemsets([range(4)], max_itemsets=15)) == 15
    with pytest.raises(TooManyResults):
        frequent_itemsets([range(4)], max_itemsets=14)
