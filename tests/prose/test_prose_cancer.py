"""Notebook 06."""

from math import log

import pytest
from scipy.stats import norm

from lib.decision import two_class_loss
from lib.explorers.cancer import Clinic, PriceOfNotKnowing, YourRule
from tests.claims import Prose, pressed, sentence, shows

prose = Prose("06")


@pytest.fixture
def costs():
    """Of a false alarm, a miss and a reject."""
    return [prose.number(f"costs lambda_{name} = #") for name in ("12", "21", "r")]


def test_part_a(costs):
    alarm, miss, _ = costs
    cut = alarm / (alarm + miss)
    prose.says("say cancer | 0 | # | | I say healthy | #", alarm, miss)
    prose.says("# < # p add", alarm, alarm + miss)
    prose.says("p > # divide by 81", cut)
    prose.says("Say cancer if p > #", cut)
    prose.says("costs # times as much", miss / alarm)
    prose.says("in all: # and #", 1 - cut, cut)
    prose.says("ratio # = # is the odds", alarm / miss, cut / (1 - cut))
    prose.says("if you got #", miss / (alarm + miss))
    prose.says("(9 + 72) = #", cut)
    shows(pressed(PriceOfNotKnowing, "Closed"), "| x) = #, and say cancer", cut)


def test_part_b(costs):
    alarm, miss, reject = costs
    low, high = reject / miss, 1 - reject / alarm
    prose.says("3/72 = #", low)
    prose.says("1 - p > #", 1 - high)
    prose.says("p < # turn", high)
    prose.says("hold between # and #", low, high)
    prose.says("up to p = #. Say cancer from p = #", low, high)
    prose.says("1 - 3/9 = #", high)
    prose.says("about # sure", float(1 - low))
    prose.says("only about #", float(high))
    shows(PriceOfNotKnowing(), "= #, reject from there to #", low, high)
    prose.says("Only the left end of the band moves")
    shows(PriceOfNotKnowing(miss=36), "= #, reject from there to #", reject / 36, high)


def test_your_rule(costs):
    alarm, miss, reject = costs
    prose.says("a reject saves #", miss - reject)
    batch = sentence(pressed(YourRule, "The likelier class"))
    batch.says("| x) = #", prose.number("both thresholds at #"))
    bill = miss * batch.number("Misses: #") + alarm * batch.number("False alarms: #")
    batch.says("Your bill is #", bill)
    shows(YourRule(low=0, high=1, batch=1), "Rejects: #", prose.number("send in # simulated"))


def test_the_band_closes(costs):
    alarm, miss, _ = costs
    closing = alarm * miss / (alarm + miss)
    prose.says("At a cost of # all three lines meet at p = #", closing, closing / miss)
    prose.says("9/81 = #", closing)
    prose.says("costs less than #", closing)
    prose.says("# times as steep", miss / alarm)
    shows(PriceOfNotKnowing(), "closes at a cost of #", closing)


def test_the_clinic(costs):
    alarm, miss, reject = map(float, costs)
    ill, gap = 1 / float(prose.number("one patient in #")), float(prose.number("one centred on #"))

    def run(low, high):
        """The share of errors and the mean loss. The log odds are linear in the score."""
        a, b = (gap / 2 + log(p / (1 - p) * (1 - ill) / ill) / gap for p in (low, high))
        misses, alarms = ill * norm.cdf(a - gap), (1 - ill) * norm.sf(b)
        right = ill * norm.sf(b - gap) + (1 - ill) * norm.cdf(a)
        rejects = 1 - misses - alarms - right
        return misses + alarms, miss * misses + alarm * alarms + reject * rejects

    half, ninth, band = run(1 / 2, 1 / 2), run(1 / 9, 1 / 9), run(1 / 24, 2 / 3)
    prose.says("double, from # to #", half[0], ninth[0])
    prose.says("falls from # to #", half[1], ninth[1])
    prose.says("falls again, to #", band[1])
    for preset, (errors, loss) in {
        "Cut at 1/2": half,
        "Cut at 1/9": ninth,
        "With reject": band,
    }.items():
        shows(pressed(Clinic, preset), "# of patients get the wrong call", errors)
        shows(pressed(Clinic, preset), "mean loss is #", loss)


def test_the_opening_patient(costs):
    alarm, miss, _ = costs
    p = 1 - prose.number("is # likely to be healthy")
    by_lib = two_class_loss(alarm, miss, classes=("ill", "well")).risks({"ill": p, "well": 1 - p})
    prose.says("With p = #", p)
    prose.says("which averages #", (miss * p, by_lib["well"]))
    prose.says("averages only #", (alarm * (1 - p), by_lib["ill"]))
    earlier = Prose("03").number("the answer is #")
    prose.says("posterior of #, about #", earlier, float(earlier))
