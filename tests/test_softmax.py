import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

from lib.softmax import log_softmax, logit, sigmoid, softmax

pytestmark = pytest.mark.filterwarnings("error")


@given(st.lists(st.floats(-2000, 2000), min_size=1, max_size=6))
def test_against_scipy(g):
    assert sigmoid(g) == pytest.approx(special.expit(g), rel=1e-12, abs=1e-300)
    assert softmax(g) == pytest.approx(special.softmax(g), rel=1e-12, abs=1e-300)
    assert log_softmax([g, g])[1] == pytest.approx(special.log_softmax(g))


def test_the_ends():
    assert logit([0, 0.2, 0.5, 1]) == pytest.approx([-np.inf, -np.log(4), 0, np.inf])
    assert softmax([-np.inf, 3, 3]).tolist() == [0, 0.5, 0.5]
