"""Notebook 00."""

import math
from fractions import Fraction as F

from scipy import stats

from lib.exercises import catalogue
from lib.explorers.start import Umbrella
from tests.claims import Prose, shows

prose = Prose("00")


def test_the_umbrella():
    rain, soaking = prose.number("a # chance of rain"), prose.number("soaked is # times")
    prose.says("averages # × # = # a day", rain, soaking, rain * soaking)
    prose.says("leaving it averages #", rain * soaking)
    shows(Umbrella(), "costs # × # = #", rain, soaking, rain * soaking)
    prose.says("falls below #", 1 / soaking)
    shows(Umbrella(rain=1 / soaking), "a tie")


def test_the_answers_to_try():
    card = catalogue["start.share"]
    assert card.check(prose.number("such as #, and")).status == "wrong"
    assert card.check(prose.find("a sum such as #/(#+#)")[0].expand(r"\1/(\2+\3)")).correct


def test_the_refreshers():
    a = [2, 5, 3]
    prose.says("# + # + # = #,", *a, sum(a))
    prose.says("= # × # × # = #", *a, math.prod(a))
    prose.says("is max_k a_k = #", max(a))
    prose.says("argmax_k a_k = #", 1 + a.index(max(a)))
    prose.says("e ≈ #", math.e)
    p = prose.number("probability of # is odds")
    prose.says("is odds of #", p / (1 - p))
    prose.says("between 0 and # has density #", F(1, 2), stats.uniform(0, 0.5).pdf(0.25))
    prose.says("about # of the area", stats.norm.cdf(1) - stats.norm.cdf(-1))


def test_the_map_gives_each_notebooks_own_numbers():
    Prose("08").says("manage with #", prose.number("How can # numbers"))
    for number in range(1, 16):
        row = prose.text.partition(f"| [{number:02} ")[2].split("|")
        Prose(f"{number:02}").says("About # minutes", int(row[2]))
