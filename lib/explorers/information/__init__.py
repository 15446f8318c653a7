"""Notebook 18: the value of information."""

from lib.explorers.information.commute import WhatToObserve
from lib.explorers.information.trees import ForecastTree, PatientTree, UmbrellaTree
from lib.explorers.information.utility import TheBet
from lib.explorers.information.worth import WorthOfATest

__all__ = ["ForecastTree", "PatientTree", "TheBet", "UmbrellaTree", "WhatToObserve", "WorthOfATest"]
