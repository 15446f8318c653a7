"""What a model's held-out decisions cost."""

import math
from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lib.classifiers.evaluation import LOGISTIC, NAIVE, blind_loss, cut_outcomes
from lib.datasets.examples import HOMEWORK_COSTS
from lib.decision import REJECT, Loss, two_class_loss
from lib.explorers.capstone._common import MODELS, Table, fitted, results_for, stretched
from lib.explorers.capstone._confusion_picture import ConfusionPicture
from lib.numerals import counted, decimal, ratio, shortened
from lib.softmax import sigmoid
from lib.support import checks
from lib.widgets.controls import Menu, Slider, SliderOrOff, Switch, steps
from lib.widgets.drawing import beside, boxes, curve, dots, line, panel, rule, spread, write
from lib.widgets.explorer import Explorer
from lib.widgets.risk_picture import COSTS, REJECT_COSTS
from lib.widgets.style import GREY, NEUTRAL, PURPLE

END = 7.0  # of the axis, in log odds
ALONG = np.linspace(-END, END, 141)
ENDS = [Fraction(n, 1000) for n in (1, 2, 3, 5, 7)]
CUTS = [*steps(0, 1, 0.01), Fraction(1, 9), *ENDS, *(1 - p for p in ENDS)]
MOST_ACTIONS = 24
BLIND = "no model"


class TheBill(Explorer):
    """Held-out decisions on any table, by default the tumours, and what they cost.

    The sliders price one class against the rest. A `loss` of their form sets them, and any other
    `Loss` takes their place. `table` may also be a `HeldOut`, so that nothing is fitted twice.
    """

    model = Menu("Model", LOGISTIC, list(MODELS))
    false_alarm = Slider("False alarm", HOMEWORK_COSTS["false_alarm"], COSTS)
    miss = Slider("Miss", HOMEWORK_COSTS["miss"], COSTS)
    reject = SliderOrOff("Reject", None, REJECT_COSTS)
    cut = Slider("Cut", 0.5, CUTS)
    follow = Switch("Cut follows the costs", False)
    presets = {
        "Cut at 1/2": {},
        "Least risk": {"follow": True, "cut": "1/9"},
        "With reject": {"follow": True, "cut": "1/9", "reject": HOMEWORK_COSTS["reject"]},
        "Naive Bayes": {"follow": True, "cut": "1/9", "model": NAIVE},
    }

    def __init__(
        self,
        table: Table = None,
        label: Hashable = None,
        positive: Any = None,
        loss: Loss | None = None,
        **values: Any,
    ) -> None:
        if loss is not None and not isinstance(loss, Loss):
            raise ValueError(f"loss must be a Loss, as from Loss(table), not {loss!r}.")
        self.results = results_for(table, label)
        cases = self.results.cases
        if loss is not None:
            checks.same_names(loss.classes, cases.counts, "The loss table")
            positive = loss.classes[0] if positive is None else positive
        self.positive = cases.class_of_interest(positive)
        self._pairs = {m: self.results.against_rest(m, self.positive) for m in MODELS}
        self._fixed_loss: Loss | None = None
        if loss is not None:
            costs = _as_sliders(loss, self.positive)
            if costs is None:
                self._fix(loss)
            else:
                values = {**self._open_on(costs), "follow": "cut" not in values, **values}
        super().__init__(**values)

    def _open_on(self, costs: dict[str, Any]) -> dict[str, Any]:
        """Give the sliders a stop at each of these costs, and presets that keep them."""
        self.controls = dict(self.controls)
        for name, cost in costs.items():
            old: Any = self.controls[name]
            self.controls[name] = type(old)(old.label, old.default, [*old.stops, cost or 0])
        best = {"model": LOGISTIC, **costs, "follow": True, "cut": _threshold(costs)}
        self.presets = {
            "Least risk": best,
            "Cut at 1/2": {**best, "follow": False, "cut": 0.5, "reject": None},
            "Naive Bayes": {**best, "model": NAIVE},
        }
        return costs

    def _fix(self, loss: Loss) -> None:
        if len(loss.actions) > MOST_ACTIONS:
            raise ValueError(
                f"This loss has {len(loss.actions)} actions, and at most {MOST_ACTIONS} can be "
                "drawn. The function confusion works at any size."
            )
        self._fixed_loss = loss
        self._tables = {model: self.results.outcomes(model, loss) for model in MODELS}
        self.controls = {"model": self.controls["model"]}
        self.presets = {"Logistic regression": {"model": LOGISTIC}, "Naive Bayes": {"model": NAIVE}}
        self.size = (self.size[0], max(self.size[1], 0.27 * len(loss.actions) + 1))

    def settle(self, values: dict[str, Any], changed: set[str]) -> Mapping[str, Any]:
        if "cut" in changed and "follow" not in changed:
            return {"follow": False}
        return {"cut": _threshold(values)} if values.get("follow") else {}

    @property
    def loss(self) -> Loss:
        """The sliders' classes go by number, since a real one may be called "reject"."""
        return self._fixed_loss or two_class_loss(self.false_alarm, self.miss, self.reject)

    def scene(self) -> Hashable:
        """The axis holds still until the costs outgrow it, or shrink well within it."""
        if self._fixed_loss:
            return None
        loss, cut = two_class_loss(self.false_alarm, self.miss), _threshold(self._exact)
        usual = [self._mean(self._counts(m, loss, [cut, 0.5]), loss).max() for m in MODELS]
        need = 1.15 * max(self._blind(loss), *usual) or 1
        unit = 10.0 ** math.floor(math.log10(need))
        return next(n * unit for n in (1, 2, 4, 8, 10) if n * unit >= need), self.reject is None

    def backdrop(self, figure: Figure) -> None:
        if loss := self._fixed_loss:
            edge = 0.6 if len(loss.classes) <= 4 else 0.75
            self.table = ConfusionPicture(figure, (0.01, edge), loss.actions, loss.classes)
            self.right = panel(
                figure, (edge + 0.03, 0.99), (0.04, 0.88), y=(3, 0), title="Mean loss", bare=True
            )
            return
        others = [c for c in self.results.cases.counts if c != self.positive]
        names = [self.positive, others[0] if len(others) == 1 else "the rest"]
        reject = "pass it on" if REJECT in names else REJECT
        actions = names + [reject] * (self.reject is not None)
        self.table = ConfusionPicture(figure, (0.005, 0.385), actions, names)
        top = self.scene()[0]  # type: ignore[index]
        self.right = panel(
            figure, (0.45, 0.86), x=(-END, END), y=(0, top), title="Mean loss at each cut",
            xticks={float(stretched(p, END)): str(p) for p in (0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999)},
            yticks={y: decimal(y) for y in (0, top / 2, top)},
        )  # fmt: skip
        name = fitted(self.right, self.positive, END)
        write(self.right, 0, 0, f"cut on P({name} | x)", va="top", dy=-24, size=12.5)

    def draw(self) -> str:
        return self._draw_fixed() if self._fixed_loss else self._draw_sliders()

    def _draw_sliders(self) -> str:
        loss, axes = self.loss, self.right
        top = axes.get_ylim()[1]
        for action, low, high in loss.regions(loss.classes[0]):
            if action == REJECT:
                left, right = stretched([low, high], END)
                boxes(axes, [(left, 0, right, top)], NEUTRAL.tint, alpha=0.6)
                write(
                    axes,
                    (left + right) / 2,
                    top,
                    "reject band",
                    GREY,
                    va="top",
                    dy=-13,
                    backed=True,
                )
        blind = self._blind(loss)
        line(axes, [-END, END], [blind, blind], GREY, 1.4, dashes=NEUTRAL.dashes)
        ends = {BLIND: blind}
        counts, means = {}, {}
        for model, look in MODELS.items():
            tables = self._counts(model, loss, [self.cut, *sigmoid(ALONG)])
            counts[model], (means[model], *heights) = tables[0], self._mean(tables, loss)
            curve(axes, ALONG, heights, look, 2.6 if model == self.model else 1.3)
            ends[model] = min(heights[-1], top)
        for name, y in zip(ends, spread(list(ends.values()), top / 10, 0, top), strict=True):
            colour = MODELS[name].colour if name in MODELS else GREY
            words = name.removesuffix(" regression")
            write(axes, END, y, words, colour, ha="left", dx=5, bold=name == self.model, free=True)

        at = float(stretched(self.cut, END))
        rule(axes, at)
        if means[self.model] <= top:
            dots(axes, at, means[self.model], PURPLE, 11)
        else:
            beside(axes, at, 0.8 * top, f"{decimal(means[self.model])} ↑")
        self.free_handle("cut", axes, at, None, lambda x, _: {"cut": float(sigmoid(x))})
        table = counts[self.model]
        self.table.fill(table, loss.matrix())
        cut = ratio(self.cut) if self.cut.denominator < 100 else decimal(self.cut)
        rejects = f", {counted(table[2].sum(), 'reject')}" if len(table) > 2 else ""
        return (
            f"Cutting P({shortened(self.positive, 20)} | x) at {cut}, {self.model} has "
            f"{counted(table[1, 0], 'miss', 'misses')}{rejects} and "
            f"{counted(table[0, 1], 'false alarm')}. {self._verdict(means, blind)}"
        )

    def _draw_fixed(self) -> str:
        loss, n = self.loss, len(self.results.cases.labels)
        counts = [list(row.values()) for row in self._tables[self.model].values()]
        self.table.fill(np.array(counts), loss.matrix())
        means = {model: float(loss.total(self._tables[model])) / n for model in MODELS}
        blind = blind_loss(loss, self.results.cases.counts)
        bars = {**means, BLIND: blind}
        low, high = min(0, *bars.values()), max(0, *bars.values())
        for i, (name, mean) in enumerate(bars.items()):
            zero, end = ((x - low) / (high - low or 1) for x in (0, mean))
            colour = MODELS[name].colour if name in MODELS else GREY
            boxes(self.right, [(zero, i + 0.45, end, i + 0.8)], colour)
            words = f"{name.removesuffix(' regression')}: {decimal(mean)}"
            write(self.right, 0, i + 0.27, words, colour, ha="left", bold=name == self.model)
        return f"Each case gets the action of least risk by {self.model}. {self._verdict(means, blind)}"

    def _verdict(self, means: dict[str, float], blind: float) -> str:
        n, (other,) = len(self.results.cases.labels), set(MODELS) - {self.model}
        return (
            f"The bill for {n:,} cases is {decimal(n * means[self.model])}, or "
            f"{decimal(means[self.model])} each, against {decimal(means[other])} for {other} and "
            f"{decimal(blind)} with {BLIND}."
        )

    def _counts(self, model: str, loss: Loss, cuts: Any) -> Any:
        """A confusion table for each cut. The costs alone decide which cases are rejected."""
        p, happened = self._pairs[model]
        if REJECT not in loss.actions:
            return cut_outcomes(p[:, 0], happened, cuts)
        kept = loss.choose(p) != loss.actions.index(REJECT)
        tables = cut_outcomes(p[kept, 0], happened[kept], cuts)
        return np.insert(tables, 2, [(happened & ~kept).sum(), (~happened & ~kept).sum()], axis=1)

    def _mean(self, tables: Any, loss: Loss) -> Any:
        return (tables * loss.matrix()).sum(axis=(1, 2)) / len(self.results.cases.labels)

    def _blind(self, loss: Loss) -> float:
        n, ours = len(self.results.cases.labels), self.results.cases.counts[self.positive]
        return blind_loss(loss, dict(zip(loss.classes, (ours, n - ours), strict=True)))


def _threshold(costs: Mapping[str, Any]) -> Fraction:
    total = costs["false_alarm"] + costs["miss"]
    return Fraction(costs["false_alarm"] / total) if total else Fraction(1, 2)


def _as_sliders(loss: Loss, positive: Any) -> dict[str, Any] | None:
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
