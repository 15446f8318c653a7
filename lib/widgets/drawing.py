"""Axes and marks, for an explorer that draws on a matplotlib figure."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lib.pictures.drawing import *  # noqa: F403
from lib.pictures.panel import Span, Ticks


def panel(
    figure: Figure,
    across: Span,
    up: Span = (0.17, 0.9),
    *,
    x: Span = (0, 1),
    y: Span = (0, 1),
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    xticks: Ticks | None = None,
    yticks: Ticks | None = None,
    log_x: bool = False,
    bare: bool = False,
) -> Axes:
    """Axes with fixed limits, on the given shares of the figure. No ticks means no axis line."""
    axes = figure.add_axes((across[0], up[0], across[1] - across[0], up[1] - up[0]))
    if log_x:
        axes.set_xscale("log")
        axes.minorticks_off()
    axes.set(xlim=x, ylim=y, title=title, xlabel=xlabel, ylabel=ylabel)
    for axis, ticks in ((axes.xaxis, xticks), (axes.yaxis, yticks)):
        if ticks is not None:
            axis.set_ticks(
                list(ticks), list(ticks.values()) if isinstance(ticks, Mapping) else None
            )
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines["left"].set_visible(yticks is None or len(yticks) > 0)
    if bare:
        axes.set_axis_off()
    return axes


def bar_panel(
    figure: Figure,
    across: Span,
    title: str,
    names: Sequence[str],
    top: float = 1.12,
    up: Span = (0.17, 0.9),
    xlabel: str = "",
) -> Axes:
    """Axes for `labelled_bars`, with a name under each bar."""
    ticks = {i: name for i, name in enumerate(names) if name}
    across_bars = (-0.55, len(names) - 0.45)
    return panel(
        figure,
        across,
        up,
        x=across_bars,
        y=(0, top),
        title=title,
        xlabel=xlabel,
        xticks=ticks,
        yticks=[],
    )
