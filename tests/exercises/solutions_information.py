"""Second solutions for notebook 18, in the form of `solutions.py`. They try every rule."""

from fractions import Fraction as F
from itertools import product

from scipy.optimize import brentq

SOLUTIONS = {}


def solves(name):
    return lambda solution: SOLUTIONS.setdefault(f"information.{name}", solution)


def risk(rule, false_alarm, miss, p, sensitivity, specificity):
    """The rule says whether to say cancer after a positive result, and after a negative one."""
    ill, well = (sensitivity, 1 - sensitivity), (1 - specificity, specificity)
    return sum(
        false_alarm * (1 - p) * well[x] if alarm else miss * p * ill[x]
        for x, alarm in enumerate(rule)
    )


def worth(*numbers):
    risks = {rule: risk(rule, *numbers) for rule in product((0, 1), repeat=2)}
    return min(risks[0, 0], risks[1, 1]) - min(risks.values())


def read_costs(q, false_alarm, miss):
    q.says("false positive costs #, a false negative costs #", false_alarm, miss)


def read_test(q, sensitivity, specificity):
    q.says("sensitivity # and specificity #", sensitivity, specificity)


@solves("tree")
def _(q, new, repair, fails):
    q.says("new one costs #. A repair costs #, but fails with probability #", new, repair, fails)
    repairing = fails * (repair + new) + (1 - fails) * repair
    return repairing, min(repairing, new)


@solves("perfect")
def _(q, false_alarm, miss, p):
    read_costs(q, false_alarm, miss)
    q.says("P(cancer) = #", p)
    return worth(false_alarm, miss, p, 1, 1)


@solves("result")
def _(q, p, sensitivity, specificity):
    read_test(q, sensitivity, specificity)
    q.says("P(cancer) = #", p)
    missed, cleared = p * (1 - sensitivity), (1 - p) * specificity
    return 1 - missed - cleared, missed / (missed + cleared)


@solves("value")
@solves("another_patient")
def _(q, false_alarm, miss, p, sensitivity, specificity):
    read_costs(q, false_alarm, miss)
    read_test(q, sensitivity, specificity)
    q.says("P(cancer) = #", p)
    return worth(false_alarm, miss, p, sensitivity, specificity)


@solves("band")
def _(q, false_alarm, miss, sensitivity, specificity, price):
    read_costs(q, false_alarm, miss)
    read_test(q, sensitivity, specificity)
    q.says("price is #", price)

    def profit(p):
        return float(worth(false_alarm, miss, p, sensitivity, specificity) - price)

    peak = false_alarm / (false_alarm + miss)
    return brentq(profit, 0, peak), brentq(profit, peak, 1)


@solves("news")
def _(q, strike, missed, postpone):
    q.says("strike with probability #", strike)
    q.says("probability # in a strike, and # otherwise", *missed)
    q.says("Postponing costs #", postpone)
    going = [q.number("ahead costs #") * x for x in missed]
    risks = {
        rule: sum(
            w * (going[x] if rule[x] else postpone) for x, w in enumerate((strike, 1 - strike))
        )
        for rule in product((0, 1), repeat=2)
    }
    return min(risks[0, 0], risks[1, 1]) - min(risks.values())


@solves("bet")
def _(q, high, low, p):
    q.says("with # with probability #, and otherwise with #", high, p, low)
    utility = p * F(high**0.5) + (1 - p) * F(low**0.5)
    return utility, utility * utility


@solves("insurance")
def _(q, wealth, left, p):
    q.says("have #. With probability #, a fire leaves you with only #", wealth, p, left)
    uninsured = p * left**0.5 + (1 - p) * wealth**0.5
    return brentq(lambda price: (wealth - price) ** 0.5 - uninsured, 0, wealth)
