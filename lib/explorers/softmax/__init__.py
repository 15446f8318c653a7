"""Notebook 12: overfitting, the penalty on large weights, and softmax."""

from lib.explorers.softmax.classes import PenguinTraining, Softmax, SoftmaxSteps
from lib.explorers.softmax.overfitting import MoreFeatures, PenalisedBoundary, curved_cases
from lib.explorers.softmax.penalty import FourCases, PenaltyStrength, WeightPrior, noisy_cases

Leash = PenaltyStrength  # its name in release 0.1.0

__all__ = [
    "FourCases",
    "Leash",
    "MoreFeatures",
    "PenalisedBoundary",
    "PenaltyStrength",
    "PenguinTraining",
    "Softmax",
    "SoftmaxSteps",
    "WeightPrior",
    "curved_cases",
    "noisy_cases",
]
