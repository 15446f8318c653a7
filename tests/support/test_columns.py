from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from lib.support.columns import factorize, is_gap, whole


@pytest.mark.parametrize("x", [None, np.nan, np.float32("nan"), pd.NA, pd.NaT, Decimal("NaN")])
def test_gaps(x):
    assert is_gap(x)


@pytest.mark.parametrize("x", [0, False, "", "<NA>", "nan", (), [np.nan], np.zeros(2), np.inf])
def test_what_is_no_gap(x):
    assert not is_gap(x)


def test_factorize_agrees_with_pandas():
    values = ["b", None, 2, "a", float("nan"), 2.0, "b", pd.NA]
    codes, distinct = pd.factorize(np.array(values, dtype=object))
    assert (factorize(values)[0].tolist(), factorize(values)[1]) == (codes.tolist(), list(distinct))


def test_only_whole_floats_become_integers():
    assert [repr(whole(x)) for x in (2.0, 2.5, True, "2.0", np.inf)] == [
        "2",
        "2.5",
        "True",
        "'2.0'",
        "inf",
    ]
