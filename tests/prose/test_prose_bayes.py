"""Notebook 03."""

from fractions import Fraction as F

from scipy import stats

from lib import datasets
from lib.explorers.bayes import PriorTimesLikelihood, TenThousandPeople, TwoBells
from tests.claims import Prose, pressed, sentence, shows

prose = Prose("03")


def test_counting_the_people():
    people, prevalence = prose.number("send # people"), prose.number("have the cancer | #")
    ill, well = people * prevalence, people * (1 - prevalence)
    found = ill * prose.number("who test positive | #")
    alarms = well * (1 - prose.number("who test negative | #"))
    positive = found + alarms
    prose.says("Of them, # have cancer", ill)
    prose.says("other # are healthy, and #", well, alarms / well)
    prose.says("| cancer | # | # | #", found, ill - found, ill)
    prose.says("| healthy | # | # | #", alarms, well - alarms, well)
    prose.says("| all | # | # | #", positive, people - positive, people)
    prose.says("of the # people in", positive)
    prose.says("Only # of them have cancer: about one in #", found, float(positive / found))
    prose.says("before we look | # of #", ill, people)
    prose.says("class gives this observation | # of #", found, ill)
    prose.says("anyone gives this observation | # of #", positive, people)
    prose.says("have looked | # of #", found, positive)
    prose.says("the # and the # again", found, alarms)
    prose.says("the # who tested", positive)
    answer = found / positive
    prose.says("cancer is #, which is #", answer, answer)
    prose.says("answer is #, about #", answer, float(answer))
    prose.says("#-fold", float(answer / prevalence))
    shows(TenThousandPeople(), "Of # people", prose.number("count for # people"))
    shows(TenThousandPeople(), "positive) = #", answer)
    prose.says("is an even bet")
    shows(TenThousandPeople(prevalence="3/101"), "positive) = #", F(1, 2))


def test_halving_every_likelihood():
    prose.says("the evidence halves")
    for explorer, scale in [
        (PriorTimesLikelihood(), 1),
        (pressed(PriorTimesLikelihood, "Halve every likelihood"), F(1, 2)),
    ]:
        shows(explorer, "the evidence, #", scale * F(7 + 10 + 6, 100))
        shows(explorer, "probable, at #", F(10, 7 + 10 + 6))


def test_the_bank():
    high, low = (float(prose.number(x)) for x in ("centred on # thousand", "# for low risk"))
    sd = float(prose.number("deviation) of #"))
    ratio = stats.norm.pdf(35, high, sd) / stats.norm.pdf(35, low, sd)
    prose.says("between # and # times", int(ratio), int(ratio) + 1)
    prose.says("from 0.3 to #", 3 * ratio / (3 * ratio + 7))
    shows(TwoBells(), "| income) = #", 3 * ratio / (3 * ratio + 7))
    halfway = (high + low) / 2
    prose.says("two means, at #", halfway)
    shows(pressed(TwoBells, "Equal priors"), "up to income = #", halfway)
    assert sentence(TwoBells()).number("up to income = #") < halfway
    prior = prose.number("# applicants in ten") / 10
    shows(pressed(TwoBells, "Income says nothing"), "| income) = #", prior)


def test_the_sceptic():
    first = datasets.christenings().iloc[0]
    prose.says("nearly # thousand children", (first.boys + first.girls) / 1000)
    prose.says("with # to 1", F("0.999") / F("0.001"))
