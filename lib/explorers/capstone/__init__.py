"""Notebook 15: from a table to a bill."""

from lib.explorers.capstone.calibration import Calibration
from lib.explorers.capstone.own import own_table
from lib.explorers.capstone.the_bill import TheBill

__all__ = ["Calibration", "TheBill", "own_table"]
