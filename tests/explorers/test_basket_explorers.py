"""The basket explorers, on the course's baskets and on other people's."""

from fractions import Fraction

import pytest

from lib.baskets import association_rules
from lib.baskets.coding import code
from lib.datasets.six_baskets import SIX_BASKETS, TEN_BASKETS
from lib.explorers.baskets import EditTheBaskets, Lattice, Rules, mining
from lib.widgets.explorer import easel_of
from tests import seen


def click(explorer, name):
    easel_of(explorer).painted()
    explorer.set(**easel_of(explorer).targets[name].changes)
    return explorer.summary


def test_a_tick_is_0_or_1():
    with pytest.raises(ValueError, match="Type 1 or 0"):
        EditTheBaskets(ticks=[[0.5] * 6] * 3)


def test_a_shuffle_keeps_each_item_as_common_as_it_was():
    table = code(TEN_BASKETS).table
    mixed = mining.shuffled(table).toarray()
    assert mixed.max() == 1 and mixed.sum(axis=0).tolist() == [3, 4, 7, 3, 6]
    assert (mixed != table.toarray()).any()


@pytest.mark.parametrize("confidence", [0, Fraction(1, 3), Fraction(2, 3), 1])
@pytest.mark.parametrize("support", [0.2, 0.3, 0.4])
def test_filtering_agrees_with_mining_afresh(support, confidence):
    expected = len(association_rules(TEN_BASKETS, support, confidence, max_len=3))
    explorer = Rules(TEN_BASKETS, min_support=support, min_confidence=confidence)
    assert explorer.summary.startswith(f"{expected} rule")


ODD_SHOPS = {
    "one basket": ([["a", "b"]], "1 basket for pairs and triples"),
    "no pairs": ([["a"], ["b"], []], "No pair is common enough"),
    "no items": ([[], []], "No pair is common enough"),
    "numbers and names": ([[1, "a"], [1, "a"], [2.5]], "1 → a|a → 1"),
    "everything in every basket": ([list(range(400))] * 4, "pairs of the 200 commonest items"),
    "one huge basket": ([list(range(20_000)), *[[1, 2]] * 20], "2 rules pass"),
}


@pytest.mark.parametrize(("baskets", "words"), ODD_SHOPS.values(), ids=ODD_SHOPS)
def test_rules_on_odd_shops(baskets, words):
    explorer = Rules(baskets)
    assert any(x in explorer.summary for x in words.split("|")), explorer.summary
    for values in explorer.presets.values():
        explorer.set(**values)
        assert "Searched" in easel_of(explorer).painted()[1]


def test_names_show_as_typed_and_long_ones_are_cut():
    explorer = Rules([["<b>", "$5"], ["<b>", "$5"], ["_x", "W" * 500], ["_x", "W" * 500], []])
    texts = set(seen.words(explorer))
    assert {"<b>", "→ $5", "_x"} <= texts and any("W…W" in x for x in texts)
    assert seen.faults(explorer, False) == seen.faults(explorer, True) == []
    assert len(explorer.summary) <= 230 and b"&lt;b&gt;" in easel_of(explorer).export("svg")


def test_rules_refuses_what_it_cannot_search():
    with pytest.raises(ValueError, match="no baskets"):
        Rules([])
    with pytest.raises(ValueError, match="max_len must be 2 or more"):
        Rules(SIX_BASKETS, max_len=1)


def test_a_click_flips_a_tick_or_explains_a_set():
    assert "lift 1. " in click(EditTheBaskets(), "chocolate in basket 3")
    assert "because BE is not frequent" in click(Lattice(level=5, explain="ABM"), "ABE")


def test_the_table_lists_the_most_confident_rules():
    rights = seen.words(Rules(rank_by="confidence"))
    assert rights.count("→ baked bread/buns/rolls") + rights.count("→ fluid milk products") == 4
