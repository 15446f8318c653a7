"""Notebook 01."""

from fractions import Fraction as F

import pytest

from lib import datasets
from lib.datasets.rooms import GLASSES_RATES, OUTFIT_SHARES
from lib.explorers.rules import Mosaic, TwentyPeople, VennDiagram
from tests.claims import Prose, pressed, shows

prose = Prose("01")
ROOM, GLASSES, SWEATER = set(range(1, 21)), {1, 2, 3, 4, 5, 6}, {6, 7}


def chance(event, given=ROOM):
    return F(len(event & given), len(given))


def test_the_die_and_the_coin():
    die, even, high = set(range(1, 7)), {2, 4, 6}, {5, 6}
    events = (even, high, even & high, even | high)
    prose.says("once: # + # - # = #", *(chance(event, die) for event in events))
    prose.says("only # faces are", len(even | high))
    made = {
        "A": even,
        "B": high,
        "A or B": even | high,
        "A and B": even & high,
        "not A": die - even,
    }
    for name, event in made.items():
        shows(VennDiagram(event=name), f"P({name}) = #", chance(event, die))
    prose.says("1/2 × 1/2 = #", F(1, 2) ** 2)
    prose.says("three heads have probability #", F(1, 2) ** 3)


def test_the_first_room():
    glasses, sweater = chance(GLASSES), chance(SWEATER)
    prose.says("# of a room wear glasses and #", glasses, sweater)
    prose.says("add, and say #", glasses + sweater)
    prose.says("P(no glasses) = # = #", 1 - glasses, 1 - glasses)
    prose.says("it is #, or # people", chance(GLASSES | SWEATER), len(GLASSES | SWEATER))
    prose.says("give 12 + 10 = # people", 12 + 10)
    prose.says("22 - 6 = # people", 12 + 10 - 6)
    shows(TwentyPeople(glasses=12, sweaters=10, both=6), "= # of the 20", 12 + 10 - 6)


def test_the_cold_day():
    warm = set(range(3, 13))
    glasses, sweater, both = chance(GLASSES), chance(warm), chance(GLASSES & warm)
    rate, reverse = chance(GLASSES, warm), chance(warm, GLASSES)
    prose.says("so the chance is # = #", rate, rate)
    prose.says("same result: #/# = #", both, sweater, rate)
    prose.says("lowers it to #", chance(GLASSES, ROOM - warm))
    prose.says("P(sweater | glasses) = # = #", reverse, reverse)
    shows(TwentyPeople(sweaters=10, both=4, given="glasses"), "| glasses) = #", reverse)
    prose.says("sweater) = # × # = #", sweater, rate, both)
    prose.says("gives # × # = #", glasses, sweater, glasses * sweater)
    prose.says("= # × #/# = #", rate, sweater, glasses, reverse)


@pytest.mark.parametrize(
    ("given", "group", "event"),
    [
        ("sweater", SWEATER, GLASSES),
        ("glasses", GLASSES, SWEATER),
        ("no sweater", ROOM - SWEATER, GLASSES),
        ("no glasses", ROOM - GLASSES, SWEATER),
    ],
)
def test_the_explorer_draws_that_room(given, group, event):
    shows(TwentyPeople(given=given), f"| {given}) = #", chance(event, group))
    shows(TwentyPeople(given=given), "are dependent")


def test_the_overlap_decides_the_answer():
    for row, both in [
        ("wearer has glasses", 2),
        ("our first room", 1),
        ("are mutually exclusive", 0),
    ]:
        prose.says(f"{row} | # | #", F(both, 20), F(8 - both, 20))
        shows(TwentyPeople(both=both), "sweater) = #", F(8 - both, 20))
    both = chance(GLASSES) * chance(SWEATER)
    prose.says("are independent | # | #", both, F(8, 20) - both)
    prose.says("lies between # and #.", F(6, 20), F(8, 20))
    prose.says("cannot go above #", TwentyPeople(both=3).values["both"])


def test_an_empty_group_has_no_shares():
    shows(TwentyPeople(sweaters=0, given="sweater"), "not defined")


@pytest.mark.parametrize("given", ["sweater", "no sweater", "glasses"])
def test_independence_holds_for_the_complement_and_in_both_directions(given):
    sweaters = int(prose.number("Again, # people"))
    room = TwentyPeople(sweaters=sweaters, given=given)
    for both in range(7):
        room.set(both=both)
        assert ("independent" in room.summary) == (F(both, sweaters) == chance(GLASSES))


def test_the_second_room():
    club = pressed(Mosaic, "Surf club")
    shares = [club.values[outfit] for outfit in ("sweater", "shirt", "wetsuit")]
    pairs = zip([*shares, 1 - sum(shares)], GLASSES_RATES.values(), strict=True)
    total = sum(share * rate for share, rate in pairs)
    prose.says("0.04 + 0.02 + 0 + 0.01 = #", total)
    for outfit, share in zip(OUTFIT_SHARES, [*shares, 1 - sum(shares)], strict=True):
        rate = GLASSES_RATES[outfit]
        prose.says(f"| {outfit} | # | # | # × # = #", share, rate, share, rate, share * rate)
    shows(club, "P(glasses) = #", total)
    prose.says("simple average of the rates is right")
    shows(pressed(Mosaic, "Equal shares"), "P(glasses) = #", sum(GLASSES_RATES.values()) / 4)
    prose.says("sweaters give # × 1 = #", F("0.1"), F("0.1"))
    prose.says("shirts give 0.6 × 0.2 = #", OUTFIT_SHARES["shirt"] * GLASSES_RATES["shirt"])
    shows(Mosaic(rates=[[1, 0.2, 0, 0.1]]), "outfit is shirt")


def test_the_titanic():
    ship = datasets.titanic()
    lived = ship.survived == "yes"
    rates = lived.groupby(ship["class"]).mean()
    prose.says("the # people aboard", len(ship))
    prose.says("# in first class, and #", rates["1st"], rates["crew"])
    prose.says("the crew were # of everyone", (ship["class"] == "crew").mean())
    prose.says("About # survived", lived.mean())
