"""Numbers and claims in the prose that no cell prints. Expected values are by hand or by SciPy."""

import math

import pytest
from scipy import stats

from lib.explorers import catalogue


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("Umbrella", {"rain": "1/5"}, "It is a tie"),
        ("Tosses", {}, f"{stats.binom.cdf(5, 10, 0.6):.1%}"),
        ("Binomial", {}, "5 heads is 0.246"),
        ("Binomial", {"n": 100}, "50 heads is 0.0796"),
        ("Binomial", {"n": 3, "p": 0.6, "share": "2/3"}, "2 heads is 0.432"),
        ("Likelihood", {"heads": 70, "tails": 30}, "peaks at p = 0.7."),
        ("Likelihood", {}, f"{0.5**10 / (0.7**7 * 0.3**3):.3f} times"),
        ("TenThousandPeople", {"prevalence": "3/101"}, "= 0.5."),
        ("TwoBells", {"prior": 0.5}, "income = 42.5"),
        ("TwoBells", {"mean_high": 55}, "= 0.300"),
        ("RiskLines", {"reject": "10/3"}, "= 2/3, and say class 1"),
        (
            "RiskLines",
            {"false_alarm": 20, "miss": 10, "reject": 2},
            "1/5, reject from there to 9/10",
        ),
        ("RegionsOnX", {"false_alarm": 10}, f"x = {math.log(2) / 2:.2f}"),
        ("RegionsOnX", {"threshold": 0}, f"gives {stats.norm.cdf(-1):.1%} errors"),
        (
            "ErrorsAgainstRejections",
            {"reject": 0.3},
            "20.5% of cases are rejected and 7.7% are wrong",
        ),
        ("Triangle", {"reject": 0.6, "p1": 0.45, "p2": 0.45}, "(a tie), at risk 0.55"),
        ("PriceOfNotKnowing", {"reject": 7}, "7/72, reject from there to 2/9"),
        ("PriceOfNotKnowing", {}, "closes at a cost of 8."),
        ("Clinic", {}, "7.0% of patients get the wrong call, and the mean loss is 4.03"),
        (
            "Clinic",
            {"cut": "1/9"},
            "14.8% of patients get the wrong call, and the mean loss is 2.42",
        ),
        ("Clinic", {"cut": "1/9", "rejecting": True}, "mean loss is 1.53"),
    ],
)
def test_what_the_explorers_are_said_to_show(name, values, words):
    assert words in catalogue[name](**values).summary
