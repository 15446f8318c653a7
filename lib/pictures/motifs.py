"""Pictures that recur through the course: bars, the decision strip, and two bells with their errors."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lib.decision import REJECT, Region
from lib.gaussians import GaussianClasses
from lib.numerals import ratio
from lib.pictures.drawing import boxes, curve, lines, shade, spread, text_width, write
from lib.pictures.panel import Panel, Span, Ticks
from lib.pictures.picture import Column
from lib.pictures.style import CLASSES, INK, NEUTRAL, Look

STRIP = 21  # points high


def looks_of(classes: Sequence[Any]) -> dict[Any, Look]:
    """The look of each class, which is also that of the action named after it, and of reject."""
    return {**dict(zip(classes, CLASSES, strict=False)), REJECT: NEUTRAL}


def action_name(action: str) -> str:
    return action if action == REJECT else f"say {action}"


def bar_panel(title: str, names: Sequence[str], top: float = 1.12, **options: Any) -> Panel:
    """For `labelled_bars`, with a name under each bar."""
    ticks = {i: name for i, name in enumerate(names) if name}
    options = {"y": (0, top), "yticks": [], "stacked": 110, **options}
    return Panel(
        x=(-0.55, len(names) - 0.45), title=title, xticks=ticks, every_label=True, **options
    )


def over_strip(x: Span, xlabel: str, xticks: Ticks | None = None, **options: Any) -> Column:
    """A panel for curves, and under it one for a `strip`, which carries the x axis of both."""
    under = Panel(x=x, xlabel=xlabel, xticks=xticks, yticks=[], height=STRIP)
    return Column(Panel(x=x, xticks=[], **{"yticks": [], **options}), under)


def over_thresholds(quantity: str, **options: Any) -> Column:
    """A panel against a posterior, and under it one for a `strip` with its `thresholds`."""
    ticks = {0: "0", 0.25: "", 0.5: quantity, 0.75: "", 1: "1"}
    return Column(Panel(xticks=ticks, **options), Panel(bare=True, height=STRIP + 3, below=20))


def strip(
    axes: Panel,
    regions: Sequence[Region],
    looks: Mapping[Any, Look],
    y: tuple[float, float] = (0, 1),
) -> None:
    """A band of coloured regions, each named if there is room."""
    left, right = axes.x
    seen = [Region(action, max(float(a), left), min(float(b), right)) for action, a, b in regions]
    seen = [region for region in seen if region.low < region.high]
    corners = [(low, y[0], high, y[1]) for _, low, high in seen]
    boxes(axes, corners, [looks[region.action].tint for region in seen], INK, clip=False)
    for action, low, high in seen:
        for name in (
            action_name(action),
            action,
            action[-1 if action[-1].isdigit() else 0].upper(),
        ):
            if 1.1 * text_width(axes, name) < high - low:
                write(axes, (low + high) / 2, (y[0] + y[1]) / 2, name)
                break


def thresholds(axes: Panel, regions: Sequence[Region]) -> None:
    """The exact thresholds, written under a strip that runs from 0 to 1."""
    cuts = [region.low for region in regions[1:]]
    gap = max((text_width(axes, f" {ratio(cut)} ", 14, True) for cut in cuts), default=0)
    for at, cut in zip(spread(cuts, gap, gap / 2, 1 - gap / 2), cuts, strict=True):
        write(axes, at, 0, ratio(cut), va="top", dy=-4, size=14, bold=True)
    lines(axes, [[(float(cut), 0), (float(cut), 1)] for cut in cuts], INK, 3, clip=False)


def rule_in_words(regions: Sequence[Region], quantity: str, number: Any = ratio) -> str:
    """Say healthy up to P(cancer) = 1/24, reject from there to 2/3, and say cancer above that."""
    names = [action_name(region.action) for region in regions]
    if len(regions) == 1:
        return f"always {names[0]}"
    middle = [
        f"{name} from there to {number(region.high)}, "
        for name, region in zip(names[1:-1], regions[1:-1], strict=True)
    ]
    first = f"{names[0]} up to {quantity} = {number(regions[0].high)}, "
    return f"{first}{''.join(middle)}and {names[-1]} above that"


def bells(axes: Panel, model: GaussianClasses, regions: Sequence[Region] = ()) -> None:
    """Prior times density for each of two classes. Errors under a rule are filled in."""
    left, right = axes.x
    top = axes.y[1]
    looks = looks_of(model.classes)
    x = np.linspace(left, right, 161)
    for c, heights in zip(model.classes, model.joint(x).T, strict=True):
        curve(axes, x, heights, looks[c])
    for action, low, high in regions:
        if max(low, left) < min(high, right):
            x = np.linspace(float(max(low, left)), float(min(high, right)), 60)
            for c, heights in zip(model.classes, model.joint(x).T, strict=True):
                if action != c:
                    colour = looks[REJECT if action == REJECT else c].colour
                    shade(axes, x, heights, colour, alpha=0.2 if action == REJECT else 0.5)
    # Each name sits on its bell's outer shoulder, away from where the thresholds fall.
    by_mean = sorted(model.classes, key=lambda c: model.bells[c].mean)
    for c, side in zip(by_mean, (-1, 1), strict=True):
        bell, room = model.bells[c], text_width(axes, c, bold=True)
        at = bell.mean + side * 0.6 * bell.sd
        height = model.prior[c] * bell.density(at)
        if not left < at + side * room < right:
            at, height = bell.mean - side * room / 2, model.prior[c] * bell.density(bell.mean)
        where: dict[str, Any] = {"ha": "left" if side > 0 else "right", "va": "bottom", "dy": 3}
        write(
            axes, at, min(height, 0.86 * top), c, looks[c].colour, bold=True, backed=True, **where
        )
