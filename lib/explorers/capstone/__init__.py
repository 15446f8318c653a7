"""Notebook 15: from a table of cases to a mean loss."""

from lib.explorers.capstone.calibration import Calibration
from lib.explorers.capstone.held_out_loss import HeldOutLoss
from lib.explorers.capstone.own import own_table

__all__ = ["Calibration", "HeldOutLoss", "own_table"]
