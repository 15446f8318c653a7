"""Numbers and claims in notebook 08 that no cell prints."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn import naive_bayes

from lib import datasets
from lib.classifiers import MultinomialNB
from lib.datasets.emails import CONTAINING, SIZES, WORDS, ten_emails
from lib.explorers.naive import Echo, SplitByClass, TenEmails
from lib.probability import estimate


def test_the_ten_emails():
    assert SIZES == {"spam": 4, "ham": 6}
    assert [tuple(CONTAINING[word].values()) for word in WORDS] == [(3, 1), (1, 3), (2, 0)]
    assert [0, 1, 1] not in np.sign(ten_emails()[list(WORDS)]).to_numpy().tolist()
    assert estimate(CONTAINING["winner"]["ham"], SIZES["ham"], 1) == Fraction(1, 8)


def test_the_waterfall():
    assert "−2.30, so P(spam | x) = 1/11" in TenEmails().summary
    assert "= 1/21" in TenEmails(winner="absent").summary
    assert "= 64/145" in TenEmails(winner="present", smoothing=1).summary
    assert "= 0.4." in TenEmails(**TenEmails.presets["Nothing known"]).summary
    assert "P(spam | x) = 1," in TenEmails(winner="present", free="present").summary
    assert "= 0.395" in TenEmails(winner="present", smoothing=50).summary


def test_winner_is_the_strongest_clue_and_is_outvoted():
    emails = ten_emails()
    peer = naive_bayes.BernoulliNB().fit(emails[list(WORDS)].to_numpy(), emails["label"])
    chances = np.exp(peer.feature_log_prob_)
    ham, spam = np.where([0, 1, 1], chances, 1 - chances)
    assert abs(np.log(spam / ham)).argmax() == 2
    assert peer.predict_proba([[0, 1, 1]])[0, 1] == pytest.approx(64 / 145)


def test_the_multinomial_shares():
    emails = ten_emails()
    model = MultinomialNB().fit(emails[list(WORDS)], emails["label"])
    assert emails[emails["label"] == "spam"][list(WORDS)].sum().tolist() == [5, 1, 2]
    assert model.probabilities_[:, 0] == pytest.approx([2 / 7, 6 / 11])


def test_echo():
    assert "= 0.996. The true posterior is 0.750." in Echo().summary
    assert Echo(copies=10).summary.endswith("the same: spam.")
    endings = ["the same: ham.", "from ham to a tie.", "from ham to spam."]
    for copies, ending in enumerate(endings, 1):
        assert Echo(prior=0.1, copies=copies).summary.endswith(ending)
    assert "= 0.030. The true posterior is 0.333." in Echo(ratio=0.5).summary


@pytest.mark.parametrize(
    ("gap", "within", "overall"), [(3, 0, "0.69"), (0, 0, "0.00"), (1.6, -0.64, "0.00")]
)
def test_the_overall_correlation(gap, within, overall):
    """By hand it is (within + gap²/4) / (1 + gap²/4)."""
    assert f"the correlation is {overall}." in SplitByClass(gap=gap, within=within).summary


def test_the_real_data():
    assert 1 / (1 + np.exp(31.5)) < 1e-12
    ship = datasets.titanic()
    assert len(ship) == 2201 and len(datasets.spam()) == 4601
    assert not ((ship["class"] == "crew") & (ship["age"] == "child")).any()


@pytest.mark.parametrize("form", ["BernoulliNB", "MultinomialNB", "CategoricalNB", "GaussianNB"])
def test_scikit_learn_refuses_gaps_and_text(form):
    for cases in ([[1.0], [np.nan]], [["crew"], ["1st"]]):
        with pytest.raises(ValueError):
            getattr(naive_bayes, form)().fit(cases, [0, 1])
