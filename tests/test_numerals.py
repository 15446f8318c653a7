from fractions import Fraction as F

from lib.numerals import both, decimal


def test_numerals():
    assert [both(x) for x in (F(1, 9), F(7, 20), 8, -F(1, 3))] == [
        "1/9 ≈ 0.111",
        "0.35",
        "8",
        "−1/3 ≈ −0.333",
    ]
    assert [decimal(x) for x in (999.7, 0.00001234, -0.0, 12345.6)] == [
        "1,000",
        "0.0000123",
        "0",
        "12,346",
    ]
