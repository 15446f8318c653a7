"""The models' mean losses: as curves against the threshold, or as bars where there is none."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lib.decision import REJECT, Loss
from lib.explorers.capstone._common import MODELS, stretched
from lib.numerals import decimal
from lib.pictures.drawing import beside, boxes, curve, dots, level, name_lines, rule, write
from lib.pictures.lettering import cut_to
from lib.pictures.motifs import bars_across
from lib.pictures.panel import Panel
from lib.pictures.style import GREY, NEUTRAL, NORMAL, PURPLE

END = 7.0  # of the axis, in log odds
ALONG = np.linspace(-END, END, 141)
BLIND = "no model"


def curve_panel(top: float, positive: Any, narrow: bool) -> Panel:
    cuts = (0.01, 0.5, 0.99) if narrow else (0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999)
    return Panel(
        x=(-END, END), y=(0, top), title="Mean loss at each threshold", right=84, stacked=150,
        xticks={float(stretched(p, END)): str(p) for p in cuts}, yticks=(0, top / 2, top),
        xlabel=f"threshold on P({cut_to(positive, 100, NORMAL)} | x)",
    )  # fmt: skip


def yardsticks(axes: Panel, blind: float, loss: Loss) -> None:
    """What needs no model: the band in which cases are rejected, and the mean loss without one."""
    for action, low, high in loss.regions(loss.classes[0]):
        if action == REJECT:
            left, right = stretched([low, high], END)
            boxes(axes, [(left, 0, right, axes.y[1])], NEUTRAL.tint, alpha=0.6)
            write(axes, (left + right) / 2, axes.y[1], "reject band", GREY, dy=-19, backed=True)
    level(axes, blind, GREY, 1.4, dashes=NEUTRAL.dashes)


def curves(axes: Panel, heights: Mapping[str, Any], chosen: str, blind: float) -> None:
    """Each model's mean loss at the thresholds of ALONG."""
    for model, look in MODELS.items():
        curve(axes, ALONG, heights[model], look, 2.6 if model == chosen else 1.3)
    ends = {_short(model): (heights[model][-1], look.colour) for model, look in MODELS.items()}
    name_lines(axes, {BLIND: (blind, GREY), **ends})


def mark_cut(axes: Panel, at: float, mean: float) -> None:
    rule(axes, at)
    if mean <= axes.y[1]:
        dots(axes, at, mean, PURPLE, 11)
    else:
        beside(axes, at, 0.8 * axes.y[1], f"{decimal(mean)} ↑")


def mean_bars(axes: Panel, means: Mapping[str, float], chosen: str) -> None:
    bars = {
        _short(x): (mean, MODELS[x].colour if x in MODELS else GREY) for x, mean in means.items()
    }
    bars_across(axes, bars, (min(means.values()), max(means.values())), shown=_short(chosen))


def _short(model: str) -> str:
    return model.removesuffix(" regression")
