"""Naive Bayes as it is read, held to the estimator."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.classifiers import CategoricalNB, naive
from lib.datasets.emails import EMAILS, WORDS


def test_the_ten_emails_by_hand():
    cases = [{word: word in text.split() for word in WORDS} for text in EMAILS]
    counted, smoothed = (naive.learn(cases, list(EMAILS.values()), s) for s in (0, 1))
    # Spam scores 4/10 × 1/4 × 1/4 = 1/40, and ham 6/10 × 5/6 × 3/6 = 10/40.
    assert naive.posterior(counted, {"free": False, "meeting": True})["spam"] == Fraction(1, 11)
    assert naive.posterior(counted, {"winner": True})["spam"] == 1
    assert smoothed.chance["ham", "winner", True] == Fraction(1, 8)


@given(
    st.lists(st.tuples(*map(st.sampled_from, ["ab", "cde", "fg", "XYZ"])), min_size=1, max_size=12),
    st.sampled_from([0, 0.5, 1]),
)
def test_the_estimator_gives_the_same(rows, s):
    X, y = [row[:-1] for row in rows], [row[-1] for row in rows]
    cases = [dict(enumerate(row)) for row in X]
    model, tuned = naive.learn(cases, y, s), CategoricalNB(s).fit(X, y).posteriors(X)
    for case, expected in zip(cases, tuned.to_dict("records"), strict=True):
        assert naive.posterior(model, case) == pytest.approx(expected)
