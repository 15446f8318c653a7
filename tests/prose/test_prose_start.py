"""Notebook 00."""

import math
import re
from fractions import Fraction as F

from scipy import stats

from lib.exercises import catalogue
from lib.explorers.start import DensityArea, Logarithm, Slope, Umbrella
from tests.claims import Prose, pressed, shows
from tests.sittings import minutes

prose = Prose("00")


def test_the_umbrella():
    rain, soaking = prose.number("a # chance of rain"), prose.number("wet is # times")
    prose.says("which averages # × # = # a day", rain, soaking, rain * soaking)
    prose.says("and leaving it averages #", rain * soaking)
    shows(Umbrella(), "costs # × # = #", rain, soaking, rain * soaking)
    prose.says("falls below #", 1 / soaking)
    shows(Umbrella(rain=1 / soaking), "a tie")
    prose.says("averages 0.15 × 10 = #", F("0.15") * 10)
    shows(pressed(Umbrella, "Job interview"), "So take it")


def test_the_answers_to_try():
    card = catalogue["start.share"]
    assert card.check(prose.number("such as #, and")).status == "wrong"
    assert card.check(prose.find("calculation such as #/(#+#)")[0].expand(r"\1/(\2+\3)")).correct


def test_the_refreshers():
    a = [2, 5, 3]
    prose.says("# + # + # = #,", *a, sum(a))
    prose.says("= # × # × # = #", *a, math.prod(a))
    prose.says("is max_k a_k = #", max(a))
    prose.says("argmax_k a_k = #", 1 + a.index(max(a)))
    prose.says("e ≈ #", math.e)
    p = prose.number("probability of # is odds")
    prose.says("is odds of #", p / (1 - p))


def test_logarithms():
    prose.says("e^2 ≈ #, so ln # ≈ 2", math.e**2, math.e**2)
    prose.says("ln 2 + ln 4 = # + # = #", *map(math.log, (2, 4, 8)))
    prose.says("= 3 × # = #", math.log(2), math.log(8))
    prose.says("ln 0.5 = #", math.log(0.5))
    shows(Logarithm(), "ln 2 is #", math.log(2))


def test_densities():
    prose.says("area is 0.5 × 0.5 = #", stats.uniform(0, 2).cdf(0.5))
    shows(DensityArea(), "0.5 × 0.5 = #", stats.uniform(0, 2).cdf(0.5))
    prose.says("The height is #, because", stats.uniform(0, 0.5).pdf(0.25))
    shows(pressed(DensityArea, "Every half hour"), "has height #", stats.uniform(0, 0.5).pdf(0.25))


def test_slopes():
    step = F("0.01")
    rise = (1 + step) ** 2 - 1
    prose.says("from 1 to #. The slope is about #/0.01 = #", 1 + rise, rise, rise / step)
    curves = [lambda w: w * w, math.log, math.exp, lambda w: 4 * w - w * w]
    for formula, f in zip(Slope.CURVES, curves, strict=True):
        for w in (0.5, 2, 2.5):
            slope = (f(w + 1e-6) - f(w - 1e-6)) / 2e-6
            shows(Slope(formula=formula, w=w), "and slope #", round(slope, 6))
    prose.says("That is 0 when w = #", max(range(5), key=curves[-1]))


def test_each_route_includes_what_its_notebooks_need():
    needs = {
        number: set(re.findall(r"\d\d", row.split("|")[3]))
        for number, row in re.findall(r"\| \[(\d\d) (.*?\|.*?\|.*?\|.*?\|)", prose.text)
    }
    routes = re.findall(r": (\d\d[^.]*) as background", prose.text)
    assert len(routes) == 2 and needs["03"] == {"01", "02"}
    for route in routes:
        spans = re.findall(r"(\d\d)(?: to (\d\d))?", route)
        taken = {f"{n:02}" for low, high in spans for n in range(int(low), int(high or low) + 1)}
        assert all(needs[number] <= taken for number in taken)


def test_the_map_gives_each_notebooks_own_numbers():
    for number in (f"{n:02}" for n in range(1, 19)):
        row = prose.text.partition(f"| [{number} ")[2].split("|")
        assert row[2].strip() == " + ".join(map(str, minutes(number)))
