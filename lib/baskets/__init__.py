"""Market baskets: frequent itemsets by Apriori, and association rules. Read `apriori` first."""

from lib.baskets._levels import Level, TooManyResults, levels
from lib.baskets.results import apriori_trace, association_rules, frequent_itemsets, measures

__all__ = [
    "Level",
    "TooManyResults",
    "apriori_trace",
    "association_rules",
    "frequent_itemsets",
    "levels",
    "measures",
]
