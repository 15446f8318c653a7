"""Every rule that passes an explorer's thresholds, in a table."""

from typing import Any

import numpy as np

from lib.explorers.baskets.mining import MEASURES, Mined
from lib.explorers.baskets.rules import Rules
from lib.numerals import counted, plain, shortened
from lib.own_data.listing import Listing

SIDES = {"on either side": [0, 1], "on the left": [0], "on the right": [1]}


class RuleTable(Listing):
    """It follows the explorer, and can be sorted, filtered by item and downloaded."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._items = rules, list(map(str, rules.search.items))
        self._sets: dict[Mined, tuple[list[frozenset[int]], list[str], Any]] = {}
        used = {j for side in self._coded(rules.search.real)[0] for j in side}
        self._offered = sorted(used, key=lambda j: self._items[j].casefold())
        columns = {"If": False, "Then": False, "Baskets": True}
        columns |= {name.capitalize(): True for name in MEASURES}
        items = ["any item", *(shortened(self._items[j], 40) for j in self._offered)]
        super().__init__("Rules", columns, {"With": items, "Where": list(SIDES)})
        rules.watch(self.refresh)

    def rows(self) -> Any:
        self._search, self._mined, self._passing = self._rules.passing()
        if not self.chosen["With"]:
            return self._passing
        item = self._offered[self.chosen["With"] - 1]
        sets, _, codes = self._coded(self._mined)
        holds = np.array([item in x for x in sets], dtype=bool)
        sides = list(SIDES.values())[self.chosen["Where"]]
        return self._passing[holds[codes[self._passing][:, sides]].any(axis=1)]

    def caption(self) -> str:
        rules, count = self._rules, counted(len(self._passing), "rule has", "rules have")
        return (
            f"{'In the shuffled baskets, ' * rules.shuffle}{count} a support of at least "
            f"{plain(rules.min_support)} and a confidence of at least {plain(rules.min_confidence)}. "
            "Set those above. Click a column's name to sort by it."
        )

    def file_name(self) -> str:
        return "shuffled-rules.csv" if self._rules.shuffle else "rules.csv"

    def key(self, column: int, rows: Any) -> Any:
        if column < 2:
            return self._coded(self._mined)[2][rows, column]
        return self._mined.measures[("support", *MEASURES)[column - 2]][rows]

    def cells(self, rows: Any) -> list[list[Any]]:
        _, names, codes = self._coded(self._mined)
        measures = np.column_stack([self._mined.measures[name][rows] for name in MEASURES])
        return [
            [names[x], names[y], round(row[0] * self._search.n), *row]
            for (x, y), row in zip(codes[rows].tolist(), measures.tolist(), strict=True)
        ]

    def _coded(self, mined: Mined) -> tuple[list[frozenset[int]], list[str], Any]:
        """The distinct sides in order of name, their names, and each rule's two positions there."""
        if mined not in self._sets:
            sides = mined.sides.ravel().tolist()
            names = {
                x: self._rules.between.join(self._items[j] for j in sorted(x)) for x in set(sides)
            }
            sets = sorted(names, key=lambda x: names[x].casefold())
            place = {x: i for i, x in enumerate(sets)}
            codes = np.array([place[x] for x in sides], dtype=int).reshape(-1, 2)
            self._sets[mined] = sets, [names[x] for x in sets], codes
        return self._sets[mined]
