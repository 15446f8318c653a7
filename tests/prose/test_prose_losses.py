"""Notebook 05."""

from fractions import Fraction as F
from math import log

from scipy.stats import norm

from lib.explorers.losses import Decide, ErrorsAgainstRejections, RegionsOnX, RiskLines, Triangle
from tests.claims import Prose, pressed, sentence, shows

prose = Prose("05")


def costs():
    """Of wrongly saying class 1, of wrongly saying class 2, and of rejecting."""
    words = ("say class 1 | 0 | #", "say class 2 | #", "right, at a cost of #")
    return map(prose.number, words)


def test_a_hundred_parts():
    shipped, scrapped, _ = costs()
    sound = 100 * prose.number("have P(C_1 | x) = #")
    prose.says("# are sound and # cracked", sound, 100 - sound)
    for loss, count in [(shipped, 100 - sound), (scrapped, sound)]:
        prose.says(f"pay {loss} # times. That is #, or #", count, loss * count, loss * count / 100)
    shows(RiskLines(reject=None), "say class 2, at risk #", scrapped * sound / 100)


def test_the_threshold():
    shipped, scrapped, _ = costs()
    threshold = shipped / (shipped + scrapped)
    prose.says("the left side is #", shipped / scrapped)
    prose.says("p = 1/2 and p = #", threshold)
    shows(RiskLines(reject=None), "| x) = #", threshold)
    doubled = {"false_alarm": prose.number("Type # and"), "miss": prose.number("# for the two")}
    shows(RiskLines(reject=None, **doubled), "| x) = #", threshold)


def test_the_reject_band():
    shipped, scrapped, reject = costs()
    low, high = reject / scrapped, 1 - reject / shipped
    prose.says("that is, when p > #", low)
    prose.says("that is, when p < #", high)
    prose.says("band from # to #", low, high)
    for explorer in (RiskLines(), pressed(RiskLines, "Every cost doubled")):
        shows(explorer, "= #, reject from there to #", low, high)
    closing = shipped * scrapped / (shipped + scrapped)
    prose.says("lines cross, #", closing)
    assert "reject" not in RiskLines(reject=closing).summary
    shows(RiskLines(reject=closing - F(1, 10)), "reject from there")


def test_the_threshold_on_the_measurement():
    """The bells are at −1 and 1 with spread 1, so the log odds are 2x."""
    cost = prose.number("either error costs #")
    shows(RegionsOnX(), "best rule gives # and #", norm.cdf(-1), cost * norm.cdf(-1))
    unequal, best = pressed(RegionsOnX, "Unequal losses"), log(2) / 2
    shows(unequal, "at x = # gives #", prose.number("threshold, at #"), norm.cdf(-1))
    prose.says("the errors go up and the loss comes down")
    alarms, misses = norm.sf(best + 1) / 2, norm.cdf(best - 1) / 2
    shows(unequal, "best rule gives # and #", alarms + misses, 10 * alarms + 5 * misses)
    shows(unequal, "up to x = #", best)


def test_halving_the_errors():
    edge = log(0.7 / 0.3) / 2
    wrong, rejected = norm.cdf(-1 - edge), norm.cdf(edge - 1) - norm.cdf(-1 - edge)
    prose.says("halved, from # to about #", norm.cdf(-1), wrong)
    explorer = ErrorsAgainstRejections(reject=0.3)
    shows(explorer, "# of cases are rejected and #", rejected, wrong)
    shows(explorer, "no rejecting, #", norm.cdf(-1))
    prose.says("about a fifth of the cases")
    assert round(1 / sentence(explorer).number("# of cases")) == 5


def test_three_classes():
    prose.says("useless at a cost of #", 1 - F(1, 2))
    prose.says("wrong # of the time", 1 - F(1, 3))
    shows(Triangle(reject=prose.number("wrong # of the time")), "Reject is never")
    shows(Triangle(reject=0.65), "Reject covers")
    tied = pressed(Triangle, "Tied leaders")
    risk = 1 - float(tied.values["p1"])
    prose.says("risks #, which beats rejecting at #", risk, float(tied.values["reject"]))
    shows(tied, "(a tie), at risk #", risk)
    shows(pressed(Triangle, "Lopsided losses"), "say class #", prose.number("class # is best"))


def test_the_banks_problem():
    table = Decide().loss
    miss, review, block = (
        table["approve"]["fraud"],
        table["review"]["fraud"],
        table["block"]["honest"],
    )
    prose.says("Approving a fraud costs #. A review costs #,", miss, review)
    prose.says("annoys a customer, and costs #", block)
    prose.says(
        "threshold is only #, because a missed fraud costs # times", review / miss, miss / review
    )
    shows(Decide(), "approve up to P(fraud | x) = #", review / miss)
    prose.says("Change the cost of a review to #", block)
    assert (
        "Never best: “review”"
        in Decide({**table, "review": dict.fromkeys(table["review"], block)}).summary
    )
