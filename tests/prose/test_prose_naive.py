"""Notebook 08."""

from fractions import Fraction as F
from math import exp

import numpy as np
import pytest
from sklearn import naive_bayes

from lib import datasets
from lib.classifiers import MultinomialNB
from lib.datasets.emails import WORDS, ten_emails
from lib.explorers.naive import Echo, SplitByClass, TenEmails
from lib.probability import estimate
from tests.claims import Prose, pressed, shows

prose = Prose("08")
EMAILS = ten_emails()
COUNTS = EMAILS[list(WORDS)]
SPAM, HAM = (COUNTS[EMAILS.label == label] for label in ("spam", "ham"))


def share(emails, word):
    return F(int((emails[word] > 0).sum()), len(emails))


def test_the_number_of_parameters():
    d = int(prose.number("# yes/no features need"))
    full = 2 * (2**d - 1) + 1
    prose.says("need # billion", full / 1e9)
    prose.says("manage with #", 2 * d + 1)
    prose.says("it is # in place of #", 2 * d + 1, full)
    prose.says("# words make # patterns", len(WORDS), 2 ** len(WORDS))


def test_learning_by_counting():
    prose.says("# are spam, and # are wanted", len(SPAM), len(HAM))
    prose.says("(0, 1, 1) occurs in neither")
    assert [0, 1, 1] not in np.sign(COUNTS).to_numpy().tolist()
    prose.says("| prior | # | #", F(len(SPAM), 10), F(len(HAM), 10))
    for word in WORDS:
        prose.says(f'has "{word}" | # | #', share(SPAM, word), share(HAM, word))
    scores = []
    for name, emails in {"spam": SPAM, "ham": HAM}.items():
        a, b, c = F(len(emails), 10), 1 - share(emails, "free"), share(emails, "meeting")
        prose.says(f"= # in {name}", b)
        prose.says(f"{name} scores # × # × # = #", a, b, c, a * b * c)
        scores.append(a * b * c)
    prose.says("(1 + 10) = #", scores[0] / sum(scores))
    shows(TenEmails(), "P(spam | x) = #", scores[0] / sum(scores))
    prose.says("a chance of # in ham", (F(0 + 1, len(HAM) + 2), estimate(0, len(HAM), 1)))


def test_the_waterfall():
    prose.says("strongest clue, but it is outvoted")
    peer = naive_bayes.BernoulliNB().fit(COUNTS.to_numpy(), EMAILS.label)
    chances = np.exp(peer.feature_log_prob_)
    ham, spam = np.where([0, 1, 1], chances, 1 - chances)
    assert WORDS[abs(np.log(spam / ham)).argmax()] == "winner"
    shows(pressed(TenEmails, "Add-one"), "x) = #", peer.predict_proba([[0, 1, 1]])[0, 1])
    shows(pressed(TenEmails, "Add-one"), "verdict is ham")
    shows(pressed(TenEmails, "A zero count", free="present"), "x) = #", 1)
    s = int(prose.number("smoothing to #"))
    drowned = peer.set_params(alpha=s).fit(COUNTS.to_numpy(), EMAILS.label)
    p = drowned.predict_proba([[0, 1, 1]])[0, 1]
    shows(TenEmails(winner="present", smoothing=s), "x) = #", p)
    assert p == pytest.approx(len(SPAM) / len(EMAILS), abs=0.01)
    prose.says("absent counts for ham")
    shows(TenEmails(winner="absent"), "x) = #", F(1, 2) / (F(1, 2) + 10))


def test_the_multinomial_shares():
    (spam, spam_free), (ham, ham_free) = (
        (int(x.sum().sum()), int(x.free.sum())) for x in (SPAM, HAM)
    )
    prose.says("three words # times, and # of", spam, spam_free)
    prose.says("them # times, with #", ham, ham_free)
    in_spam, in_ham = F(spam_free + 1, spam + 3), F(ham_free + 1, ham + 3)
    ours = MultinomialNB().fit(COUNTS, EMAILS.label).probabilities_[:, 0]
    prose.says("is # in spam and # in ham", (in_spam, ours[1]), (in_ham, ours[0]))
    prose.says("# ÷ # = #", in_spam, in_ham, in_spam / in_ham)


def test_the_echo():
    ratio, copies = prose.number("clue is # times"), prose.number("in # columns")
    odds = ratio**copies
    prose.says("odds are # to 1, and the posterior is #", ratio, ratio / (1 + ratio))
    prose.says("= # to 1, and its posterior is #", odds, float(odds / (1 + odds)))
    shows(Echo(), "= #. The true posterior is #", float(odds / (1 + odds)), ratio / (1 + ratio))
    shows(Echo(copies=prose.number("copies from 1 to #")), "the same: spam")
    for words, ending in [
        ("# copy rightly", "the same: ham"),
        ("# make a tie", "from ham to a tie"),
        ("# overturn", "from ham to spam"),
    ]:
        shows(pressed(Echo, "Spam is rare", copies=prose.number(words)), ending)
    ratio = float(prose.number("likelihood ratio to #"))
    shows(Echo(ratio=ratio), "x) = #", ratio**5 / (1 + ratio**5))


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("bigger feet read better", {}),
        ("The overall correlation goes with it", {"gap": 0}),
        ("no correlation overall", SplitByClass.presets["Hidden dependence"]),
    ],
)
def test_the_overall_correlation(words, values):
    prose.says(words)
    school = SplitByClass(**values)
    between, within = float(school.values["gap"]) ** 2 / 4, float(school.values["within"])
    shows(school, "the correlation is #", (within + between) / (1 + between))
    assert (abs(within + between) < 1e-9) == bool(values)


def test_the_real_data():
    ship = datasets.titanic()
    prose.says("the # people aboard", len(ship))
    prose.says("no child in the crew")
    assert not ((ship["class"] == "crew") & (ship["age"] == "child")).any()
    mail = datasets.spam()
    prose.says(
        "# real emails, with # words", len(mail), sum(not x.startswith("cap_") for x in mail) - 1
    )
    assert 1 / (1 + exp(prose.number("log odds of # claim"))) < 1e-12


@pytest.mark.parametrize("form", ["BernoulliNB", "MultinomialNB", "CategoricalNB", "GaussianNB"])
def test_scikit_learn_refuses_gaps_and_text(form):
    prose.says("refuses missing values")
    for cases in ([[1.0], [np.nan]], [["crew"], ["1st"]]):
        with pytest.raises(ValueError):
            getattr(naive_bayes, form)().fit(cases, [0, 1])


def test_naive_bayes_is_far_out_for_women_in_third_class():
    ship = datasets.titanic()
    facts, lived = {"class": "3rd", "sex": "female", "age": "adult"}, ship.survived == "yes"
    agree = ship[list(facts)] == list(facts.values())
    women = agree.all(axis=1)
    prose.says(
        "of the # adult women in third class, # survived, which is #",
        women.sum(), lived[women].sum(), lived[women].mean(),
    )  # fmt: skip
    yes, no = (side.mean() * agree[side].mean().prod() for side in (lived, ~lived))
    prose.says("gives a woman in third class #", yes / (yes + no))
    rates = lived.groupby([ship["class"], ship.sex]).mean()
    odds = rates / (1 - rates)
    assert (
        5 * odds["3rd", "female"] / odds["3rd", "male"]
        < odds["1st", "female"] / odds["1st", "male"]
    )
