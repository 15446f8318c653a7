"""Bayes' rule as it is read, held to the checked and rescaled one in `lib.probability`."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib import bayes_rule, probability


def test_the_screening_test_by_hand():
    prior = {"cancer": Fraction("0.008"), "healthy": Fraction("0.992")}
    positive = {"cancer": Fraction("0.98"), "healthy": Fraction("0.03")}
    assert bayes_rule.evidence(prior, positive) == Fraction(3760, 100_000)
    assert bayes_rule.posterior(prior, positive)["cancer"] == Fraction(784, 3760)


@given(st.lists(st.tuples(st.integers(0, 9), st.fractions(0, 5, max_denominator=20)), max_size=4))
def test_rescaling_changes_nothing(classes):
    classes = [(1, Fraction(0)), *classes]
    prior = {c: Fraction(n, sum(n for n, _ in classes)) for c, (n, _) in enumerate(classes)}
    likelihood = {c: x for c, (_, x) in enumerate(classes)}
    if any(n * x for n, x in classes):
        assert probability.posterior(prior, likelihood) == bayes_rule.posterior(prior, likelihood)
    else:
        for module in (bayes_rule, probability):
            with pytest.raises(probability.ImpossibleObservation):
                module.posterior(prior, likelihood)
