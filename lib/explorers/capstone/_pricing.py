"""What held-out decisions cost, when one class is priced against the rest."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from lib.classifiers.evaluation import HeldOut, blind_loss, cut_outcomes
from lib.decision import REJECT, Loss, two_class_loss
from lib.explorers.capstone._common import MODELS
from lib.support import checks


class Pricing:
    def __init__(self, results: HeldOut, positive: Any) -> None:
        self.n, self._ours = len(results.cases.labels), results.cases.counts[positive]
        self._pairs = {model: results.against_rest(model, positive) for model in MODELS}

    def counts(self, model: str, loss: Loss, cuts: Any) -> Any:
        """A confusion matrix for each threshold. The costs alone decide which cases are rejected."""
        p, happened = self._pairs[model]
        if REJECT not in loss.actions:
            return cut_outcomes(p[:, 0], happened, cuts)
        kept = loss.choose(p) != loss.actions.index(REJECT)
        tables = cut_outcomes(p[kept, 0], happened[kept], cuts)
        return np.insert(tables, 2, [(happened & ~kept).sum(), (~happened & ~kept).sum()], axis=1)

    def means(self, tables: Any, loss: Loss) -> Any:
        return (tables * loss.matrix()).sum(axis=(1, 2)) / self.n

    def blind(self, loss: Loss) -> float:
        """The mean loss of the best action that ignores the features."""
        return blind_loss(
            loss, dict(zip(loss.classes, (self._ours, self.n - self._ours), strict=True))
        )

    def usual(self, costs: Mapping[str, Any]) -> float:
        """The largest mean loss with no model, or with either one cutting at 1/2 or at least risk."""
        loss, cuts = two_class_loss(costs["false_alarm"], costs["miss"]), [threshold(costs), 0.5]
        means = [self.means(self.counts(model, loss, cuts), loss).max() for model in MODELS]
        return float(max(self.blind(loss), *means))


def threshold(costs: Mapping[str, Any]) -> Fraction:
    total = costs["false_alarm"] + costs["miss"]
    return Fraction(costs["false_alarm"] / total) if total else Fraction(1, 2)


def as_sliders(loss: Loss, positive: Any) -> dict[str, Any] | None:
    """The three costs, if they say all that there is to say about this loss."""
    table = loss.table
    if len(loss.classes) != 2 or set(table) - {REJECT} != set(loss.classes):
        return None
    (other,) = (c for c in loss.classes if c != positive)
    costs = {
        "false_alarm": table[positive][other],
        "miss": table[other][positive],
        "reject": table.get(REJECT, {}).get(positive),
    }
    same = two_class_loss(**costs, classes=(positive, other)).table == table  # type: ignore[arg-type]
    if not same or loss.matrix().min() < 0:
        return None
    return {name: None if x is None else checks.intended(x) for name, x in costs.items()}
