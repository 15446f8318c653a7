"""The explorers of notebook 04."""

import pytest

from lib.explorers.hypotheses import Hypotheses, ManyCoins, PriorAgainstData
from tests import seen


def drawn(explorer):
    return "".join(text.text for text in seen.texts(explorer, False) if text.text in ("H", "T"))


def test_the_data_is_drawn_in_the_order_of_the_tosses():
    explorer = Hypotheses()
    explorer.set(tails=1)
    explorer.set(heads=4)
    assert drawn(explorer) == "HHHTH"
    *imports, call = explorer.as_code().splitlines()
    exec("\n".join(imports), namespace := {})
    assert drawn(eval(call, namespace)) == "HHHTH"


def test_reset_brings_back_the_opening_order():
    explorer = Hypotheses(tosses="THHT")
    explorer.set(**Hypotheses.presets["Three heads"])
    assert drawn(explorer) == "HHH"
    explorer.reset()
    assert drawn(explorer) == "THHT"


@pytest.mark.parametrize("tosses", ["HXT", 3, ["H"]])
def test_tosses_are_heads_and_tails(tosses):
    with pytest.raises(ValueError, match="letters H and T"):
        Hypotheses(tosses=tosses)


def test_a_grid_names_its_ties():
    assert "ML is a tie and MAP is a tie" in ManyCoins(heads=0, tails=0).summary
    assert "ML is p = 0.333 or 0.667 (a tie)" in ManyCoins(coins=4, heads=1, tails=1).summary
    assert "a tie from the uniform prior, and p = 0.5 from" in PriorAgainstData(n=0).summary
