"""The helper of the prose and exercise tests must be able to fail."""

from fractions import Fraction as F

import pytest

from tests.claims import Text

TEXT = Text("It", r"Of **1,707**, nine pay $\tfrac{1}{9} \times 2$, or 14.8%. Up −0.41. Up 3.")


@pytest.mark.parametrize(
    ("words", "right", "wrong"),
    [
        ("Of #,", 1707, 707),
        ("# pay", 9, 8),
        ("pay # × 2", F(1, 9), 0.111),
        ("or #", 0.1484, 0.1486),
        ("or #", F("0.148"), F("0.1484")),
        ("or #", (0.148, 0.1481), (0.148, 0.15)),
        ("#. Up 3", -0.4133, 0.4133),
    ],
)
def test_a_number_is_compared_as_it_is_written(words, right, wrong):
    TEXT.says(words, right)
    with pytest.raises(AssertionError, match="works out as"):
        TEXT.says(words, wrong)


def test_the_words_must_be_there_and_every_place_must_agree():
    with pytest.raises(AssertionError, match="does not say “Down #”"):
        TEXT.says("Down #", 3)
    with pytest.raises(AssertionError, match="says “up 3”"):
        TEXT.number("Up #")
    assert TEXT.number("or #") == F("0.148")
