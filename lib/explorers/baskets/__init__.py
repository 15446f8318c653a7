"""Notebook 14: market baskets."""

from lib.explorers.baskets.edit import EditTheBaskets
from lib.explorers.baskets.lattice import Lattice
from lib.explorers.baskets.own import own_baskets
from lib.explorers.baskets.rule_table import RuleTable
from lib.explorers.baskets.rules import Rules

__all__ = ["EditTheBaskets", "Lattice", "RuleTable", "Rules", "own_baskets"]
