"""Notebook 10."""

from fractions import Fraction as F
from math import comb, log
from statistics import pstdev

from pytest import approx

from lib import datasets
from lib.datasets.networks import commute, sprinkler
from lib.explorers.learning import Counting, HiddenValues, Search
from lib.networks import bic, learn_structure, learn_tables
from tests.claims import Prose, pressed, sentence, shows

prose = Prose("10")
DIARY = sprinkler().sample(100, seed=0)


def days(rain=None, sprinkler=None, wet=None):
    wanted = (rain, sprinkler, wet)
    return sum(
        all(x in (None, y) for x, y in zip(wanted, day, strict=True))
        for day in DIARY.itertuples(index=False)
    )


def test_the_piles():
    for rain in ("yes", "no"):
        for on in ("yes", "no"):
            prose.says(f"| {rain} | {on} | # | #", days(rain, on, "yes"), days(rain, on, "no"))
    matching, wet = days("yes", "no"), days("yes", "no", "yes")
    prose.says("the # days that match", matching)
    prose.says("wet on #, so the estimate is #", wet, F(wet, matching))
    prose.says("count of # out of #", days("yes", "yes"), days("yes"))


def test_counting():
    rare = Counting(days=prose.number("At # days"), row="wet | both")
    shows(rare, "of #)", prose.number("has # cases") - prose.number("still # short"))
    for words, row, p in [
        ("empty row gets #", "wet | both", F(1, 2)),
        ("pushed up to #", "wet | neither", F(1, days("no", "no") + 2)),
    ]:
        prose.says(words, p)
        shows(Counting(add_one=True, row=row), "put at #", float(p))
    prose.says("rests on about #", days("yes", "no"))
    rain, rain_only = (
        [sentence(Counting(row=row, diary=seed)).number("put at #") for seed in range(8)]
        for row in ("rain", "wet | rain only")
    )
    assert pstdev(rain) < pstdev(rain_only)


def test_one_unknown():
    wet, dry = days("no", wet="yes"), days("no", wet="no")

    def height(p):
        return wet * log(0.9 * p) + dry * log(1 - 0.9 * p)

    prose.says("our # rainless days, # were wet and #", wet + dry, wet, dry)
    prose.says("= # ln(0.9p) + # ln", wet, dry)
    prose.says("where 0.9p = #", F(wet, wet + dry))
    peak = max((i / 10_000 for i in range(1, 10_000)), key=height)
    prose.says("at p = # ≈ #", F(wet, wet + dry) / F("0.9"), peak)
    slope = (height(0.5 + 1e-6) - height(0.5 - 1e-6)) / 2e-6
    prose.says("there is # - # = #", wet / 0.5, dry * 0.9 / 0.55, slope)
    eta = prose.number("With eta = # we move")
    prose.says("move by #, to #", eta * slope, 0.5 + eta * slope)
    prose.says("land at p = #", 0.5 + prose.number("eta = #, our first") * slope)

    failed = F("0.5") * F("0.1")
    share = failed / (failed + F("0.5"))
    on = wet + dry * share
    off = wet + dry - on
    prose.says("0.05/0.55 = #", share)
    prose.says("as # of a day on, and #", share, 1 - share)
    prose.says("is # + # = #", wet, dry * share, on)
    prose.says("seen: p = # = #", on / (on + off), on / (on + off))
    prose.says("# heads and # tails", on, off)
    prose.says("0.5 is #: the very", (2 * on - 2 * off, slope))


def test_the_climbs():
    def short_of_the_top(preset, method, rounds):
        said = sentence(pressed(HiddenValues, preset, method=method, rounds=rounds))
        return said.number("the top is #") - said.number("ℓ = #")

    em, gradient = sorted(HiddenValues().controls["method"].options, key=str.lower)
    assert short_of_the_top("Nothing missing", em, prose.number("finishes in # round")) == 0
    prose.says("much slower, and gradient ascent leads for a while")
    assert short_of_the_top("Mostly missing", em, 20) > 5 * short_of_the_top("Half missing", em, 20)
    for rounds, gradient_leads in [(10, True), (50, False)]:
        ours, theirs = (short_of_the_top("Mostly missing", x, rounds) for x in (gradient, em))
        assert (ours < theirs) == gradient_leads
    prose.says("reach the top in a few rounds, and the tables are wrong")
    assert short_of_the_top("Never seen", em, 5) == short_of_the_top("Never seen", gradient, 5) == 0
    assert sentence(pressed(HiddenValues, "Never seen")).number("out by #") > 0.5
    shows(HiddenValues(), "of # days", prose.number("take # days"))
    for words, rain in [("are near the true #", "no"), ("is near the true #", "yes")]:
        prose.says(words, sprinkler().query("Sprinkler", {"Rain": rain})["yes"])


def test_the_price_of_an_arrow():
    on, off, idle = days(sprinkler="yes"), days(sprinkler="no"), days("no", "no")
    without = on * log(on / 100) + off * log(off / 100)
    with_it = on * log(on / (on + idle)) + idle * log(idle / (on + idle))
    price = log(100) / 2
    prose.says("and # ln # + # ln # = #", on, F(on, 100), off, F(off, 100), without)
    prose.says("give # ln # + # ln # = #", on, F(on, on + idle), idle, F(idle, on + idle), with_it)
    prose.says("arrow earns #", with_it - without)
    prose.says("100)/2 = #", price)
    none, arrow = (bic({"Rain": [], "Sprinkler": x}, DIARY) for x in ([], ["Rain"]))
    prose.says("profit of #", (with_it - without - price, arrow - none))


def test_the_number_of_structures_by_robinsons_recurrence():
    count = [1]
    for n in range(1, int(prose.number("# variables already")) + 1):
        terms = [comb(n, k) * 2 ** (k * (n - k)) * count[n - k] for k in range(1, n + 1)]
        count.append(sum(terms[::2]) - sum(terms[1::2]))
    prose.says("allow # structures", count[-1])


def test_the_search():
    shows(Search(days=prose.number("With # days it finds")), "every true arrow, and no others")
    shows(Search(days=prose.number("with only #")), "above the true")
    shows(
        pressed(Search, "Columns in reverse"), "# below the true", prose.number("# below the truth")
    )
    shows(Search(backwards=True, days=prose.number("Even # days")), "below the true")
    prose.says("can never choose between Storm → Umbrellas and the reverse")
    graph, diary = commute().parents, commute().sample(1000)
    truth = bic(graph, diary)
    assert bic({**graph, "Storm": ["Umbrellas"], "Umbrellas": []}, diary) == approx(truth)
    assert bic({**graph, "Late": ["Storm"], "Roadworks": ["Late"]}, diary) < truth


def test_the_titanic():
    ship = datasets.titanic()
    by_hand = {"class": [], "sex": ["class"], "age": ["class"], "survived": ["class", "sex", "age"]}
    ours, found = learn_tables(by_hand, ship, alpha=1), learn_structure(ship)
    prose.says("the # people aboard", len(ship))
    prose.says(
        "# free parameters against #", found.free_parameters, (3 + 4 + 4 + 16, ours.free_parameters)
    )
    lead = found.trace[-1].score - bic(by_hand, ship)
    prose.says("by about #. It wins on price", lead)
    assert lead < (ours.free_parameters - found.free_parameters) * log(len(ship)) / 2
    prose.says("# of ours are for girls and boys", len(ours.unseen_rows))
    assert {(row[0], row[2]) for _, row in ours.unseen_rows} == {("crew", "child")}
    prose.says("crew were nearly all men")
    assert (ship[ship["class"] == "crew"].sex == "male").mean() > 0.97
    women = ship[(ship.sex == "female") & (ship.age == "adult")]
    shares = (women.survived == "yes").groupby(women["class"]).mean()
    prose.says("raw shares are #, # and #", *shares[["1st", "2nd", "3rd"]])


def test_the_rare_row():
    rare = sprinkler().probability({"Rain": "yes", "Sprinkler": "yes"})
    prose.says("0.01 = #, so 100 days hold #", rare, 100 * rare)
    prose.says("none is #^100, or #", 1 - rare, float((1 - rare) ** 100))
    prose.says("take # on average, which is nearly # years", 10 / rare, float(10 / rare / 365))
