"""From frequent itemsets to the rules that are confident enough."""

from collections.abc import Sequence
from fractions import Fraction

from lib.baskets._levels import Itemset, TooManyResults


def confident_rules(
    itemsets: Sequence[Itemset], counts: Sequence[int], min_confidence: Fraction, limit: int
) -> list[int]:
    """Three numbers a rule: the positions in `itemsets` of its left side, its right side and both.

    Moving an item from the left to the right can only lower the confidence. So a rule that fails
    is not taken further, and nor is the item that made it fail.
    """
    bit = {
        item: 1 << i
        for i, item in enumerate(sorted({x for s in itemsets if len(s) == 2 for x in s}))
    }
    masks = {sum([bit[x] for x in s]): i for i, s in enumerate(itemsets) if s[0] in bit}
    top, bottom = min_confidence.as_integer_ratio()
    largest = max(counts, default=0)
    rules: list[int] = []
    for whole, at in masks.items():
        most = counts[at] * bottom // top if top else largest  # baskets that a left side may have
        waiting = [(whole, [bit[item] for item in itemsets[at]])]
        while waiting:
            left, movable = waiting.pop()
            moved: list[int] = []
            for item in movable:
                smaller = left ^ item
                if smaller and counts[position := masks[smaller]] <= most:
                    rules += (position, masks[whole ^ smaller], at)
                    if moved:
                        waiting.append((smaller, moved[:]))
                    moved.append(item)
        if len(rules) > 3 * limit:
            raise TooManyResults(
                f"There are more rules than the limit of {limit:,}. Try a higher min_confidence or "
                "min_support, or a max_len such as 3; or raise max_rules."
            )
    return rules
