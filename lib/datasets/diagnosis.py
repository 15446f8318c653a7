"""The second test of notebook 18."""

from fractions import Fraction

from lib.datasets.examples import CANCER, HEALTHY
from lib.support.checks import Number

SECOND_TEST = {"sensitivity": Fraction("0.9"), "specificity": Fraction("0.8")}


def patient(p: Number) -> dict[str, Number]:
    return {CANCER: p, HEALTHY: 1 - p}


def results_by_class(sensitivity: Number, specificity: Number) -> dict[str, dict[str, Number]]:
    """A test, in the form that `value_of_information` takes."""
    return {
        CANCER: {"positive": sensitivity, "negative": 1 - sensitivity},
        HEALTHY: {"positive": 1 - specificity, "negative": specificity},
    }
