"""The small examples that notebooks, explorers and exercises share."""

from fractions import Fraction

from lib.decision import Loss, two_class_loss
from lib.gaussians import Gaussian, GaussianClasses
from lib.support.checks import Number

CANCER, HEALTHY = "cancer", "healthy"

SCREENING = {
    "prevalence": Fraction("0.008"),
    "sensitivity": Fraction("0.98"),
    "specificity": Fraction("0.97"),
}
THREE_PRIORS = (Fraction("0.7"), Fraction("0.2"), Fraction("0.1"))
THREE_LIKELIHOODS = (Fraction("0.1"), Fraction("0.5"), Fraction("0.6"))

PRACTICE_COSTS = {"false_alarm": 10, "miss": 5, "reject": 1}
HOMEWORK_COSTS = {"false_alarm": 9, "miss": 72, "reject": 3}
ERROR_COSTS = {name: HOMEWORK_COSTS[name] for name in ("false_alarm", "miss")}


def positive_test(
    prevalence: Number, sensitivity: Number, specificity: Number
) -> tuple[dict[str, Number], dict[str, Number]]:
    """The prior, and the likelihood of a positive result."""
    prior = {CANCER: prevalence, HEALTHY: 1 - prevalence}
    return prior, {CANCER: sensitivity, HEALTHY: 1 - specificity}


def cancer_loss(
    false_alarm: Number = HOMEWORK_COSTS["false_alarm"],
    miss: Number = HOMEWORK_COSTS["miss"],
    reject: Number | None = None,
) -> Loss:
    """Say "cancer" or "healthy". The default is part (a) of the homework."""
    return two_class_loss(false_alarm, miss, reject, classes=(CANCER, HEALTHY))


def clinic() -> GaussianClasses:
    """A simulated test score: a Gaussian at 0 for healthy patients, and one at 2 for cancer."""
    gaussians = {CANCER: Gaussian(2, 1), HEALTHY: Gaussian(0, 1)}
    return GaussianClasses({CANCER: 0.1, HEALTHY: 0.9}, gaussians)
