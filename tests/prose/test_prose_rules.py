"""Numbers and claims in notebook 01 that no cell prints."""

from fractions import Fraction

import pytest

from lib.explorers.rules import Mosaic, TwentyPeople


def test_the_die():
    assert sum(face % 2 == 0 or face > 4 for face in range(1, 7)) == 3 + 2 - 1


@pytest.mark.parametrize(("both", "either"), [(0, "0.4"), (1, "0.35"), (2, "0.3"), (3, "0.3")])
def test_the_overlap_decides_the_answer(both, either):
    assert TwentyPeople(both=both).summary.endswith(f"= {either}.")


def test_large_groups_must_overlap():
    room = TwentyPeople(glasses=15, sweaters=10)
    room.set(both=0)
    assert room.both == 5
    with pytest.raises(ValueError, match="from 5 to 10 wear both"):
        room.set(glasses=15, sweaters=10, both=4)


@pytest.mark.parametrize(
    ("given", "share"),
    [("sweater", "1/2"), ("glasses", "1/6"), ("no sweater", "5/18"), ("no glasses", "1/14")],
)
def test_conditioning_in_the_first_room(given, share):
    summary = TwentyPeople(given=given).summary
    assert f"| {given}) = {share} " in summary and "are dependent" in summary


def test_an_empty_group_has_no_shares():
    assert "not defined" in TwentyPeople(sweaters=0, given="sweater").summary


@pytest.mark.parametrize("given", ["sweater", "no sweater", "glasses"])
def test_ten_sweaters_are_independent_of_glasses_only_with_three_in_both(given):
    room = TwentyPeople(sweaters=10, given=given)
    for both in range(7):
        room.set(both=both)
        assert ("independent" in room.summary) == (both == 3)


@pytest.mark.parametrize(
    ("preset", "total"),
    [("The second room", 0.18), ("Surf club", 0.07), ("Equal shares", 0.175), ("Equal rates", 0.2)],
)
def test_totals_of_the_mosaic(preset, total):
    assert f"P(glasses) = {total}." in Mosaic(**Mosaic.presets[preset]).summary


def test_shirts_lead_even_if_every_sweater_has_glasses():
    assert "P(shirt | glasses) = 2/3" in Mosaic().summary
    assert "is shirt, with P(shirt | glasses) = 0.5." in Mosaic(rates=[[1, 0.2, 0, 0.1]]).summary


def test_a_growing_share_squeezes_the_rest():
    mosaic = Mosaic(sweater=0.5)
    assert (mosaic.shirt, mosaic.wetsuit) == (Fraction("0.4"), Fraction("0.1"))
    with pytest.raises(ValueError, match="1 or less"):
        mosaic.set(sweater=0.6, shirt=0.6)
