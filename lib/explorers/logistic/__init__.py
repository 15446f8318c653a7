"""Notebook 11: logistic regression and gradient ascent."""

from lib.explorers.logistic.curve import LogOdds, SigmoidFit, StraightLine, ZerosAndOnes
from lib.explorers.logistic.fit import CaseLoss, WeightsByHand
from lib.explorers.logistic.slopes import CaseSlope, ChainRule, SlopeOfExp
from lib.explorers.logistic.training import Climb, OneStep

__all__ = [
    "CaseLoss",
    "CaseSlope",
    "ChainRule",
    "Climb",
    "LogOdds",
    "OneStep",
    "SigmoidFit",
    "SlopeOfExp",
    "StraightLine",
    "WeightsByHand",
    "ZerosAndOnes",
]
