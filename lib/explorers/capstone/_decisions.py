"""The rule that an explorer's controls give, in a sentence, and its decision for every row."""

from fractions import Fraction
from typing import Any

import numpy as np

from lib.decision import REJECT
from lib.explorers.capstone._common import MODELS
from lib.explorers.capstone._pricing import threshold
from lib.explorers.capstone.held_out_loss import HeldOutLoss
from lib.numerals import apart, both, counted, plain, shortened
from lib.own_data.listing import Listing
from lib.own_data.table import ScoredFile
from lib.support.columns import is_gap, whole

OUTCOMES = [
    "every row",
    "misses",
    "false alarms",
    "rejects",
    "right decisions",
    "rows with no label",
]


class Decisions(Listing):
    """Actions and true classes are numbered: the positive class, the rest, and reject."""

    posteriors = (2,)

    def __init__(self, explorer: HeldOutLoss, scored: ScoredFile) -> None:
        self._table, new, continuing = scored.as_read, scored.unlabelled, scored.continuing
        self._explorer, cases, positive = explorer, explorer.results.cases, explorer.positive
        both_kinds = (explorer.results, new)
        self._pairs = {
            m: np.vstack([x.against_rest(m, positive)[0] for x in both_kinds]) for m in MODELS
        }
        labels = np.r_[cases.labels, new.cases.labels]
        self._is_rest = labels != positive
        self._is_new = np.arange(len(labels)) >= len(cases.labels)
        others = [str(c) for c in cases.counts if c != positive]
        self.names = [str(positive), others[0] if len(others) == 1 else f"not {positive}"]
        self.names.append("pass it on" if REJECT in self.names else REJECT)
        self._lines = np.concatenate([x.cases.row_names for x in both_kinds])
        # A spreadsheet numbers its rows without the lines that continue a cell.
        self._row_numbers = self._lines - np.searchsorted(continuing, self._lines)
        shown = np.where(self._is_new, "", labels).astype(str)
        self._classes, self._truth = np.unique(shown, return_inverse=True)
        columns = {"Row" if continuing else "Line": True, "True class": False}
        columns |= {f"P({shortened(positive, 30)} | x)": True, "Action": False, "Loss": True}
        super().__init__("Decisions", columns, {"Show": OUTCOMES[: 5 + bool(cases.unlabelled)]})
        explorer.watch(self.refresh)

    def rows(self) -> Any:
        explorer, loss = self._explorer, self._explorer.loss
        p = self._pairs[explorer.model]
        self._p, self._actions = p[:, 0], (p[:, 0] < float(explorer.cut)).astype(int)
        if REJECT in loss.actions:
            self._actions[loss.choose(p) == loss.actions.index(REJECT)] = 2
        truth = self._is_rest.astype(int)
        self._losses = np.where(self._is_new, np.nan, loss.matrix()[self._actions, truth])
        outcomes = np.array([[4, 2], [1, 4], [3, 3]])[self._actions, truth]  # places in OUTCOMES
        outcomes[self._is_new] = 5
        rows = np.flatnonzero((outcomes == self.chosen["Show"]) | (self.chosen["Show"] == 0))
        return rows[np.argsort(self._lines[rows], kind="stable")]

    def caption(self) -> str:
        it = self._explorer
        yes, no, reject = (f"“{shortened(name, 30)}”" for name in self.names)
        p, cut = self.columns[2], both(it.cut)
        rule = f"say {yes} if {p} is at least {cut}, and otherwise say {no}"
        band, in_band = "", False  # there, the threshold decides no case
        for action, low, high in it.loss.regions(it.loss.classes[0]):
            if action == REJECT:
                band = f"{reject[1:-1]} if {p} is between {' and '.join(apart([low, high], both))}"
                if in_band := low <= it.cut <= high:
                    rule = f"{band}, say {yes} above that, and say {no} below it"
                else:
                    rule = f"{band}. If it is not, {rule}"
        best: Fraction = threshold({"false_alarm": it.false_alarm, "miss": it.miss})
        costs = f"a false alarm costs {plain(it.false_alarm)} and a miss costs {plain(it.miss)}"
        if it.reject is not None:
            costs = f"rejecting costs {plain(it.reject)}, {costs}"
        verdict = (
            "This rule has the least risk"
            if it.cut == best or in_band
            else f"The threshold of least risk is {both(best)}"
        )
        words = f"Your rule, with {it.model}: {rule}. {verdict} when {costs}."
        if it.reject is not None and not band:
            words += " At these costs, rejecting is never the best action."
        if new := int(self._is_new.sum()):
            words += f" It also decides {counted(new, 'row')} with no label, whose loss is unknown."
        return words

    def key(self, column: int, rows: Any) -> Any:
        return (self._row_numbers, self._truth, self._p, self._actions, self._losses)[column][rows]

    def cells(self, rows: Any) -> list[tuple[Any, ...]]:
        lines, truth, p, actions, losses = (self.key(j, rows).tolist() for j in range(5))
        classes = self._classes.tolist()
        truth, actions = [classes[k] for k in truth], [self.names[k] for k in actions]
        losses = ["" if is_gap(x) else x for x in losses]
        return list(zip(lines, truth, p, actions, losses, strict=True))

    def in_full(self, rows: Any) -> list[list[Any]]:
        """With the file's own columns after the results, so that each case can be recognised."""
        own = self._table.loc[self._lines[rows]]
        names = [f"{x} (in the file)" if x in self.columns else x for x in own]
        return [self.columns + names] + [
            [*results, *("" if is_gap(x) else whole(x) for x in cells)]
            for results, cells in zip(self.cells(rows), own.to_numpy(object).tolist(), strict=True)
        ]
