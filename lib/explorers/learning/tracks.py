"""The lawn's seven numbers, each on a track from 0 to 1."""

from lib.explorers.learning.diaries import ROWS, TRUTH
from lib.pictures.drawing import CHANCE_TICKS, Options, lines, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FAINT, INK


def row_panel(picture: Picture, notes: float) -> Panel:
    """For the lawn's seven numbers. Names and notes go beside the tracks, or above if narrow."""
    margins: Options = (
        {"stacked": 230, "above": 8} if picture.narrow else {"left": 120, "right": notes}
    )
    return Panel(
        x=(-0.05, 1.05), y=(6.7, -0.6), xticks=CHANCE_TICKS, yticks=[],
        title="dot: estimate, line: true", xlabel="probability", **margins,
    )  # fmt: skip


def tracks(axes: Panel) -> None:
    """A track from 0 to 1 for each number, with a stroke at the truth."""
    reach = 0.38 if axes.left else 0.2
    lines(axes, [[(0, y), (1, y)] for y in range(len(ROWS))], FAINT, 1.5)
    lines(axes, [[(p, y - reach), (p, y + reach)] for y, p in enumerate(TRUTH)], INK, 2)
    for y, name in enumerate(ROWS):
        note(axes, y, name, -1)


def row_box(axes: Panel, y: int) -> tuple[float, float, float, float]:
    """A whole row: its name, its track and its note."""
    middle = y if axes.left else y - 0.27  # to take in a name above the track
    ends = axes.box.left - axes.left, axes.box.right + axes.right
    left, right = (axes.value_at(end, 0)[0] for end in ends)
    return left, middle - 0.5, right, middle + 0.5


def note(axes: Panel, y: int, text: str, side: int, colour: str = INK, bold: bool = False) -> None:
    x, outwards = 0.5 + 0.55 * side, bool(axes.left)
    ha = "left" if (side > 0) == outwards else "right"
    shift: Options = {"dx": 5 * side} if outwards else {"dy": 14}
    write(axes, x, y, text, colour, ha=ha, bold=bold, free=True, **shift)
