from fractions import Fraction as F

from hypothesis import given

from lib.decision import Loss
from lib.simplex import share_of_triangle, triangle_regions
from tests.test_decision import brute_force, tables


@given(tables("abc"))
def test_triangle_regions_tile_the_triangle_and_agree_with_brute_force(table):
    regions = triangle_regions(Loss(table))
    assert sum(map(share_of_triangle, regions.values())) == 1
    for action, corners in regions.items():
        for corner in corners:
            assert action in brute_force(table, dict(zip(table[0], corner, strict=True)))


def test_the_reject_area_vanishes_at_two_thirds():
    assert "reject" in triangle_regions(Loss.zero_one("abc").with_reject(F(66, 100)))
    assert "reject" not in triangle_regions(Loss.zero_one("abc").with_reject(F(2, 3)))
