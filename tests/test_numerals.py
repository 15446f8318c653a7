import math
import random
from fractions import Fraction as F

import pytest

from lib.decision import two_class_loss
from lib.numerals import (
    amount,
    apart,
    both,
    brief_chance,
    chance,
    decimal,
    divided,
    equals,
    fixed,
    grouped,
    percent,
    plain,
    ratio,
    shortened,
    show,
)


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


def value_of(text):
    return F(text.rpartition("≈")[2].strip(" <>%").replace("−", "-").replace(",", ""))


@pytest.mark.parametrize("write", [decimal, ratio, plain, both, grouped, chance, percent])
def test_only_0_and_1_are_written_as_0_and_1(write):
    whole = 100 if write is percent else 1
    for power in range(1, 31):
        for gap in (F(1, 10**power), F(1, 3 * 10**power), F(49, 10 ** (power + 1))):
            for p in [gap, 1 - gap, float(gap), *([float(1 - gap)] if power < 13 else [])]:
                assert 0 < value_of(write(p)) < whole
                assert abs(value_of(write(p)) / whole - F(p)) <= F(1, 200)
    assert [value_of(write(p)) for p in (0, 1, 1.0, sum([0.1] * 10))] == [0, whole, whole, whole]


def test_no_more_digits_are_added_than_it_takes():
    assert [ratio(F(99_999, 100_000)), decimal(0.99962), decimal(1.0004)] == [
        "0.99999",
        "0.9996",
        "1.0004",
    ]
    assert [chance(p) for p in (0.25, 0.0041, 0.99971, 3e-9, 1)] == [
        "0.25",
        "0.004",
        "0.9997",
        "3e-09",
        "1.00",
    ]
    assert [percent(p) for p in (0.00041, 0.9999, 1e-9, 1 - 1e-9)] == [
        "0.04%",
        "99.99%",
        "<0.001%",
        ">99.999%",
    ]
    assert [equals(chance(p, sure=False)) for p in (0.5, 1.0)] == ["= 0.50", "> 0.999999"]


def test_where_room_is_short_a_bound_is_given():
    assert [brief_chance(p) for p in (0, 0.004, 4e-4, 0.9996, 1)] == [
        "0.00",
        "0.004",
        "<0.01",
        ">0.99",
        "1.00",
    ]


def test_a_small_loss_is_not_free():
    assert [amount(x) for x in (0, 0.0041, 0.999, -1.5)] == ["0.00", "0.004", "1.00", "−1.50"]


def test_what_is_no_probability_is_only_rounded():
    assert [chance(-0.309), percent(-0.02, 0), percent(1.5, 0)] == ["−0.31", "−2%", "150%"]


def test_a_box_shows_every_digit():
    typed = ["1,000,000,000", "−12,345.678", "1200", "0.123456789", "999,999,999,999.999999", "1/9"]
    assert [grouped(value_of(text)) for text in typed] == typed


@pytest.mark.parametrize("write", [ratio, plain, fixed])
def test_two_thresholds_are_never_written_alike(write):
    rng = random.Random(0)
    for _ in range(200):
        near = rng.choice([0, 1, F(1, 2), F(1, 3), F(rng.random())])
        kind = rng.choice([F, float])
        steps = {
            F(rng.randint(-9, 9), 7 * 10 ** rng.randint(1, 25 if kind is F else 11))
            for _ in range(3)
        }
        values = sorted({kind(near + step) for step in steps})
        shown = list(map(value_of, apart(values, write)))
        assert shown == sorted(set(shown))
        assert all(x == v or x not in (0, 1) for x, v in zip(shown, values, strict=True))


def test_thresholds_that_differ_already_are_left_alone():
    assert apart([F(1, 24), F(2, 3), F(2, 3)]) == ["1/24", "2/3", "2/3"]
    assert apart([-1.234, 2.001, 2.004, math.inf], fixed) == ["−1.23", "2.001", "2.004", "inf"]


def test_a_narrow_band_is_shown_with_two_ends(capsys):
    show(two_class_loss(1.0, 1.0, 0.499999).regions("class 1"))
    assert "from 0.499999   to 0.500001" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("write", "values", "texts"),
    [
        (plain, [F(1, 10**6), F(1, 128)], ["0.000001", "1/128"]),  # 0.0078125 has seven places
        (ratio, [F(1, 99_999), F(1, 100_003), 1 / 3], ["1/99999", "0.00001", "0.3333"]),
        (decimal, [99.94, 999.4, -999.5, 9e14], ["99.9", "999", "−1,000", "900,000,000,000,000"]),
        (decimal, [1e15, 1e-7, -1.23e-7, 9e-8], ["1e+15", "0.0000001", "−0.000000123", "9e-08"]),
        (lambda p: chance(p, sure=False), [0.999999, 0.9999991], ["0.999999", ">0.999999"]),
        (chance, [1.001, -0.001], ["1.00", "0.00"]),
        (percent, [0.1234, 0.00001, 0.000004], ["12.3%", "0.001%", "<0.001%"]),
        (fixed, [1 / 3, -0.001], ["0.33", "0.00"]),
        (lambda k: divided(k, 9), [5, 6], ["5/9 ≈ 0.556", "6/9 = 2/3 ≈ 0.667"]),
        (lambda name: shortened(name, 7), ["abcdefg", "abcdefgh"], ["abcdefg", "abcd…gh"]),
    ],
)
def test_where_the_form_changes(write, values, texts):
    assert list(map(write, values)) == texts


@pytest.mark.parametrize(
    ("value", "lines"),
    [
        (F(1, 3), ["1/3 ≈ 0.3333"]),
        ({"a": (True, 0.5), "bb": 2 / 3}, ["a    True, 0.5", "bb   0.6667"]),
        (two_class_loss(9, 72, classes="ab"), ["    a    b", "a   0    9", "b   72   0"]),
    ],
)
def test_a_table_is_shown_in_columns(value, lines, capsys):
    show(value)
    assert capsys.readouterr().out.splitlines() == lines
