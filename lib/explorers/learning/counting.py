"""Learning the lawn's tables from a complete diary."""

from lib.explorers.learning.diaries import DAYS, MOST_DAYS, ROWS, TRUTH, by_counting
from lib.explorers.learning.tracks import note, row_box, row_panel, tracks
from lib.numerals import chance, counted, listed
from lib.pictures.drawing import CHANCE_TICKS, boxes, dots, level, line
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, INK, SECOND, YOURS
from lib.widgets.controls import Button, Menu, Switch, WholeSlider
from lib.widgets.explorer import Explorer


def _trail(axes: Panel, at: int, last: int, add_one: bool, diary: int) -> None:
    """One row's estimate, day by day."""
    so_far = [*(days for days in DAYS if days < last), last]
    rows = [by_counting(days, add_one, diary)[at] for days in so_far]
    path = [(x, p) for x, (_, n, p) in zip(so_far, rows, strict=True) if n or add_one]
    level(axes, TRUTH[at], INK, 1.2, dashes=(4, 3))
    if path:
        across, up = zip(*path, strict=True)
        line(axes, across, up, SECOND.colour)
        dots(axes, across[-1], up[-1])


class Counting(Explorer):
    """The lawn's seven numbers, and the counts behind them, as the days go by."""

    days = WholeSlider("Days watched", 100, DAYS, time=True)
    row = Menu("Row to follow", "sprinkler | no rain", list(ROWS))
    add_one = Switch("Laplace smoothing", False)
    diary = Button("Another diary")
    presets = {
        "100 days": {},
        "Ten days": {"days": 10},
        "Smoothed": {"add_one": True, "row": "wet | neither"},
        "The rare row": {"days": MOST_DAYS, "row": "wet | both"},
    }

    def layout(self, picture: Picture) -> None:
        self.rows, self.trail = picture.row(
            row_panel(picture, notes=98),
            Panel(
                x=(1, MOST_DAYS), y=(-0.12, 1.12), log_x=True, yticks=CHANCE_TICKS, share=1.3,
                title="The shaded row   - - true", xlabel="days watched",
            ),
        )  # fmt: skip
        tracks(self.rows)

    def draw(self) -> str:
        learnt, at = by_counting(self.days, self.add_one, self.diary), list(ROWS).index(self.row)
        boxes(self.rows, [row_box(self.rows, at)], YOURS.tint, alpha=0.5, clip=False)
        for y, (name, (k, n, _)) in enumerate(zip(ROWS, learnt, strict=True)):
            text, colour = (f"{k:,} of {n:,}", INK) if n else ("no days", FIRST.colour)
            note(self.rows, y, text, 1, colour, bold=not n)
            self.clickable(name, self.rows, row_box(self.rows, y), {"row": name})
        known = [(p, y) for y, (_, n, p) in enumerate(learnt) if n or self.add_one]
        dots(self.rows, [p for p, _ in known], [y for _, y in known])
        _trail(self.trail, at, self.days, self.add_one, self.diary)
        self.rule_handle(self.trail, "days")
        k, n, p = learnt[at]
        empty = [f"P({name})" for name, row in zip(ROWS, learnt, strict=True) if not row[1]]
        result = f"is estimated as {chance(p, 3)}" if n or self.add_one else "cannot be counted"
        rest = f"There are no days for {listed(empty, 'or')}." if empty else "No row is empty."
        return (
            f"After {counted(self.days, 'day')}, P({self.row}) {result} ({k:,} of {n:,}"
            f"{', smoothed' if self.add_one else ''}); the true value is {TRUTH[at]:g}. {rest}"
        )
