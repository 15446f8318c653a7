"""Notebook 04."""

import math
from fractions import Fraction as F

import numpy as np
from scipy import stats

from lib import datasets
from lib.explorers.hypotheses import Hypotheses, Vote
from lib.hypotheses import posterior_after, vote
from tests.claims import Prose, pressed, shows

prose = Prose("04")
PRIOR, HEADS = {"fair": F("0.9"), "trick": F("0.1")}, {"fair": F("0.5"), "trick": F("0.9")}


def products(heads):
    return {h: PRIOR[h] * HEADS[h] ** heads for h in PRIOR}


def posterior(h, heads):
    return products(heads)[h] / sum(products(heads).values())


def test_two_heads():
    prose.says("One coin in # is a trick coin with #", 1 / PRIOR["trick"], HEADS["trick"])
    for h, p in HEADS.items():
        row = (PRIOR[h], p, p, p**2, products(2)[h], posterior(h, 2))
        prose.says(f"| {h} | # | # × # = # | # | #", *row)
    prose.says("| sum | 1 | | #", sum(products(2).values()))
    prose.says("0.1 to about #", float(posterior("trick", 2)))
    shows(Hypotheses(heads=2), "trick coin is #", posterior("trick", 2))
    prose.says("forecast is about #", float(sum(posterior(h, 2) * HEADS[h] for h in HEADS)))


def test_three_heads():
    trick, fair = HEADS["trick"] ** 3, HEADS["fair"] ** 3
    prose.says("nearly # times as well, # against #", float(trick / fair), trick, fair)
    prose.says("# times as common", PRIOR["fair"] / PRIOR["trick"])
    prose.says("posterior is #, about #", posterior("trick", 3), float(posterior("trick", 3)))
    shows(
        Hypotheses(), "MAP says fair. The posterior of the trick coin is #", posterior("trick", 3)
    )
    shows(Hypotheses(heads=3 + int(prose.number("# more head would"))), "MAP says trick")
    coins = {h: {"H": p, "T": 1 - p} for h, p in HEADS.items()}
    by_hand = sum(posterior(h, 3) * HEADS[h] for h in HEADS)
    by_lib = vote(posterior_after(PRIOR, coins, "HHH"), coins)["H"]
    prose.says("gives heads #, about #", (by_hand, by_lib), float(by_hand))


def test_tossing_on():
    trick, fair = HEADS["trick"], HEADS["fair"]
    prose.says("start at 1 to #", PRIOR["fair"] / PRIOR["trick"])
    prose.says("0.9/0.5 = #", trick / fair)
    prose.says("0.5/0.1 = #", (1 - fair) / (1 - trick))
    shows(Hypotheses(heads=4, tails=1), "MAP says fair")
    prose.says("ML and MAP now always agree")
    shows(pressed(Hypotheses, "Flat prior"), "ML says trick and MAP says trick")
    prose.says("never recovers")
    shows(pressed(Hypotheses, "Two-headed trick", heads=90, tails=1), "trick coin is #", 0)


def test_the_vote():
    rivals = 1 - prose.number("have posteriors #")
    prose.says("0.3 + 0.3 = #", rivals)
    shows(Vote(), "vote says class 2, with probability #", rivals)
    hesitant = prose.number("only by # to") / 100
    shows(
        pressed(Vote, "Hesitant rivals"),
        "vote says class 1, with probability #",
        1 - rivals * hesitant,
    )
    prose.says("must outweigh the others together")
    shows(Vote(belief_1=0.5), "evenly split")
    shows(Vote(belief_1=0.51), "vote says class 1")
    kinds = 2 ** int(prose.number("just # yes-or-no"))
    prose.says("= # kinds of case", kinds)
    prose.says("2^# such rules: about # billion billion", kinds, 2**kinds / 1e18)


def test_london():
    years, grid = datasets.christenings(), np.arange(1001) / 1000
    score = stats.binom.logpmf(years.boys.sum(), years.boys.sum() + years.girls.sum(), grid)
    gap = score.max() - score[500]
    prose.says("all # years", len(years))
    prose.says("Of # hypotheses", len(grid))
    assert 0.98 < gap / prose.number("best by nearly #") < 1
    prose.says("a gap of #", round(gap, -2))
    assert gap / math.log(10) > prose.number("more than 10^#")
    weight = np.sort(np.exp(score - score.max()))
    assert weight[-2:].sum() / weight.sum() > prose.number("two hold more than #")
    fair = prose.number("puts # on the fair")
    prose.says("head start of about #", math.log(fair / ((1 - fair) / 1000)))


def test_add_one_smoothing_is_the_vote_under_a_flat_prior():
    prose.says("turned it into #", stats.beta(1 + 3, 1 + 0).mean())
