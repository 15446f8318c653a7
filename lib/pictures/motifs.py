"""Pictures that recur through the course: bars, the decision strip, and two Gaussians with their errors."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from lib.decision import REJECT, Loss, Region
from lib.gaussians import GaussianClasses
from lib.numerals import apart, both, decimal, listed, plain, ratio
from lib.pictures.drawing import boxes, curve, fitted, lines, shade, spread, text_width, write
from lib.pictures.panel import Panel, Span, Ticks
from lib.pictures.picture import Column
from lib.pictures.style import CLASSES, GREY, INK, NEUTRAL, SIX_LOOKS, Look
from lib.support.checks import Number

STRIP = 21  # points high


def looks_of(classes: Sequence[Any]) -> dict[Any, Look]:
    """The look of each class, which is also that of the action named after it, and of reject."""
    return {**dict(zip(classes, CLASSES, strict=False)), REJECT: NEUTRAL}


def action_name(action: str) -> str:
    return action if action == REJECT else f"say {action}"


def action_names(loss: Loss) -> dict[Any, str]:
    """An action that is named after a class says that class."""
    return {a: f"say {a}" if a in loss.classes else str(a) for a in loss.actions}


def action_looks(actions: Collection[Any], classes: Sequence[Any]) -> dict[Any, Look]:
    """An action that is named after a class has its look, and any other the first that is free."""
    known = {**dict(zip(classes, SIX_LOOKS, strict=False)), REJECT: NEUTRAL}
    taken = {action: known[action] for action in actions if action in known}
    free = (look for look in SIX_LOOKS if look not in taken.values())
    return {action: taken.get(action) or next(free) for action in actions}


def choice_in_words(loss: Loss, posterior: Mapping[Any, Number]) -> str:
    best, names = loss.best(posterior), action_names(loss)
    tie = " (a tie)" if len(best) > 1 else ""
    return (
        f"{listed(map(names.get, best), 'or')}{tie}, at risk {both(loss.risks(posterior)[best[0]])}"
    )


def bars_across(
    axes: Panel,
    bars: Mapping[str, tuple[Number, str]],
    span: Span,
    best: Collection[str] = (),
    shown: str | None = None,
) -> None:
    """On a bare panel with a unit of height for each: a name and its value, over a bar of a colour.

    The `best` are bold and have a tick. The one that is `shown` elsewhere is only bold.
    """
    low, high = min(0, span[0]), max(0, span[1])
    thick = min(0.35, 20 * (axes.y[0] - axes.y[1]) / axes.box.height)
    for i, (name, (value, colour)) in enumerate(bars.items()):
        zero, end = ((x - low) / (high - low or 1) for x in (0, value))
        boxes(axes, [(zero, i + 0.5, end, i + 0.5 + thick)], colour)
        lines(axes, [[(zero, i + 0.47), (zero, i + 0.53 + thick)]], GREY, clip=False)
        figure = f": {decimal(value)}{'  ✓' if name in best else ''}"
        words = fitted(axes, name, 1 - text_width(axes, figure, bold=True)) + figure
        bold = name in best or name == shown
        write(axes, 0, i + 0.5, words, colour, ha="left", va="bottom", dy=2, bold=bold)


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


def over_thresholds(quantity: str, end: Number = 1, **options: Any) -> Column:
    """A panel against a posterior, and under it one for a `strip` with its `thresholds`."""
    ticks = {end * k / 4: text for k, text in enumerate(["0", "", plain(end / 2), "", plain(end)])}
    under = Panel(x=(0, float(end)), bare=True, height=STRIP + 3, below=20)
    return Column(Panel(x=under.x, xlabel=quantity, **{"xticks": ticks, **options}), under)


def strip(
    axes: Panel,
    regions: Sequence[Region],
    looks: Mapping[Any, Look],
    y: tuple[float, float] = (0, 1),
    names: Mapping[Any, str] | None = None,
) -> None:
    """A band of coloured regions, each named if there is room."""
    left, right = axes.x
    seen = [Region(action, max(float(a), left), min(float(b), right)) for action, a, b in regions]
    seen = [region for region in seen if region.low < region.high]
    corners = [(low, y[0], high, y[1]) for _, low, high in seen]
    boxes(axes, corners, [looks[region.action].tint for region in seen], INK, clip=False)
    for action, low, high in seen:
        whole, bare = names[action] if names else action_name(action), str(action)
        for name in (whole, bare, bare[-1 if bare[-1].isdigit() else 0].upper()):
            if 1.1 * text_width(axes, name) < high - low:
                write(axes, (low + high) / 2, (y[0] + y[1]) / 2, name)
                break


def thresholds(axes: Panel, regions: Sequence[Region]) -> None:
    """The exact thresholds, written under a strip that starts at 0."""
    cuts, end = [region.low for region in regions[1:] if region.low <= axes.x[1]], axes.x[1]
    marks = list(zip(cuts, apart(cuts), strict=True))
    while True:
        gaps = {
            size: max((text_width(axes, f" {text} ", size, True) for _, text in marks), default=0)
            for size in (14, 11)
        }
        size = 14 if gaps[14] * len(marks) <= end else 11
        if (gap := gaps[size]) * len(marks) <= 1.3 * end:
            break
        marks.remove(max(marks, key=lambda mark: len(mark[1])))  # the summary still has it
    spare = max(0, gap * len(marks) - end) / 2
    places = spread([cut for cut, _ in marks], gap, gap / 2 - spare / 2, end - gap / 2)
    for at, (_, text) in zip(places, marks, strict=True):
        write(axes, at, 0, text, va="top", dy=-4, size=size, bold=True, free=True)
    lines(axes, [[(float(cut), 0), (float(cut), 1)] for cut in cuts], INK, 3, clip=False)


def rule_in_words(
    regions: Sequence[Region],
    quantity: str,
    number: Any = ratio,
    names: Mapping[Any, str] | None = None,
) -> str:
    """Say healthy up to P(cancer) = 1/24, reject from there to 2/3, and say cancer above that."""
    said = [names[x.action] if names else action_name(x.action) for x in regions]
    if len(regions) == 1:
        return f"always {said[0]}"
    cuts = apart([region.high for region in regions[:-1]], number)
    middle = [f"{name} from there to {x}, " for name, x in zip(said[1:-1], cuts[1:], strict=True)]
    first = f"{said[0]} up to {quantity} = {cuts[0]}, "
    return f"{first}{''.join(middle)}and {said[-1]} above that"


def class_curves(axes: Panel, model: GaussianClasses) -> None:
    """Prior times density for each of two classes."""
    left, right = axes.x
    top = axes.y[1]
    looks = looks_of(model.classes)
    x = np.linspace(left, right, 161)
    for c, heights in zip(model.classes, model.joint(x).T, strict=True):
        curve(axes, x, heights, looks[c])
    # Each name sits on its curve's outer side, away from where the thresholds fall.
    by_mean = sorted(model.classes, key=lambda c: model.bells[c].mean)
    for c, side in zip(by_mean, (-1, 1), strict=True):
        gaussian, name = model.bells[c], fitted(axes, c, 0.28 * (right - left))
        width = text_width(axes, name, bold=True)
        at = gaussian.mean + side * 0.6 * gaussian.sd
        height = model.prior[c] * gaussian.density(at)
        if not left < at + side * width < right:
            at = gaussian.mean - side * width / 2
            height = model.prior[c] * gaussian.density(gaussian.mean)
        where: dict[str, Any] = {"ha": "left" if side > 0 else "right", "va": "bottom", "dy": 3}
        write(
            axes,
            at,
            min(height, 0.86 * top),
            name,
            looks[c].colour,
            bold=True,
            backed=True,
            **where,
        )


def errors_filled(axes: Panel, model: GaussianClasses, regions: Sequence[Region]) -> None:
    """Under `class_curves`, the cases that a rule gets wrong or rejects."""
    (left, right), looks = axes.x, looks_of(model.classes)
    for action, low, high in regions:
        if max(low, left) < min(high, right):
            x = np.linspace(float(max(low, left)), float(min(high, right)), 60)
            for c, heights in zip(model.classes, model.joint(x).T, strict=True):
                if action != c:
                    colour = looks[REJECT if action == REJECT else c].colour
                    shade(axes, x, heights, colour, alpha=0.2 if action == REJECT else 0.5)
