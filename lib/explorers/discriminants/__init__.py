"""Notebook 07: discriminants and decision regions."""

from lib.explorers.discriminants.covariance import Covariance, Ellipses
from lib.explorers.discriminants.maps import CreditMap, PenguinMap, RealCredit
from lib.explorers.discriminants.one_feature import FitAGaussian, TwoWidths
from lib.explorers.discriminants.scores import SwitchTheScore

__all__ = [
    "Covariance",
    "CreditMap",
    "Ellipses",
    "FitAGaussian",
    "PenguinMap",
    "RealCredit",
    "SwitchTheScore",
    "TwoWidths",
]
