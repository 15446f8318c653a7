"""Notebook 12: overfitting, the penalty on large weights, and softmax."""

from lib.explorers.softmax.classes import PenguinTraining, Softmax, SoftmaxSteps
from lib.explorers.softmax.overfitting import MoreFeatures, PenalisedBoundary
from lib.explorers.softmax.penalty import FourCases, PenaltyStrength, WeightPrior, noisy_cases

__all__ = [
    "FourCases",
    "MoreFeatures",
    "PenalisedBoundary",
    "PenaltyStrength",
    "PenguinTraining",
    "Softmax",
    "SoftmaxSteps",
    "WeightPrior",
    "noisy_cases",
]
