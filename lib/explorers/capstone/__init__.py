"""Notebook 15: from a table of cases to a mean loss."""

from lib.explorers.capstone.calibration import Calibration
from lib.explorers.capstone.own import own_table
from lib.explorers.capstone.the_bill import HeldOutLoss, TheBill

__all__ = ["Calibration", "HeldOutLoss", "TheBill", "own_table"]
