"""The lawn's graph and tables, and the entry that one world takes from each table."""

from lib.datasets.networks import sprinkler
from lib.numerals import plain
from lib.pictures.drawing import arrow, boxes, lines, write, write_row
from lib.pictures.network import Box, edge_of
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FAINT, GREY, INK, PAPER, PURPLE, YOURS
from lib.widgets.controls import Menu
from lib.widgets.explorer import Explorer

LAWN = sprinkler()
LINE = 19  # points, as are all the lengths here
COLUMNS = {"Rain": 38, "Sprinkler": 58}  # the width of a parent's column
ENTRY = 39  # the width of a column of probabilities
WIDE = {"Rain": (150, 12), "Sprinkler": (385, 2), "Wet": (222, 124)}  # top left corners
NARROW = {"Rain": (2, 2), "Sprinkler": (128, 66), "Wet": (2, 186)}


class OneWorld(Explorer):
    """The probability of a world is one entry from each table, multiplied."""

    rain = Menu("Rain", "no", LAWN.states["Rain"])
    sprinkler = Menu("Sprinkler", "yes", LAWN.states["Sprinkler"])
    wet = Menu("Wet", "yes", LAWN.states["Wet"])
    presets = {
        "Wet from the sprinkler": {},
        "Three times yes": {"rain": "yes"},
        "Three times no": {"sprinkler": "no", "wet": "no"},
    }

    def layout(self, picture: Picture) -> None:
        tall = 304 if picture.narrow else 246
        (self.axes,) = picture.row(
            Panel(x=(0, picture.width - 6), y=(tall, 0), bare=True, stacked=tall)
        )
        self.entries: dict[tuple[str, ...], Box] = {}  # by node, parents' states and own state
        corners = NARROW if picture.narrow else WIDE
        frames = {node: self._table(node, *corner) for node, corner in corners.items()}
        for child, parents in LAWN.parents.items():
            for a, b in ((frames[parent], frames[child]) for parent in parents):
                arrow(self.axes, edge_of(a, b), edge_of(b, a), INK, 11)

    def _table(self, node: str, left: float, top: float) -> Box:
        """Draw a node with its table inside, and return its frame."""
        parents, table = LAWN.parents[node], LAWN.table(node)
        widths = [*(COLUMNS[parent] for parent in parents), ENTRY, ENTRY]
        middles = [left + 4 + sum(widths[:i]) + width / 2 for i, width in enumerate(widths)]
        right, bottom = left + sum(widths) + 8, top + (len(table) + 2) * LINE + 3
        boxes(self.axes, [(left, top, right, bottom)], PAPER, INK)
        write(self.axes, (left + right) / 2, top + 0.6 * LINE, node, size=12.5, bold=True)
        write_row(self.axes, middles, top + 1.5 * LINE, parents, GREY)
        write_row(self.axes, middles[-2:], top + 1.5 * LINE, LAWN.states[node])
        rules = [[(left, top + 2 * LINE), (right, top + 2 * LINE)]]
        if parents:
            rules.append([(middles[-2] - ENTRY / 2, y) for y in (top + LINE + 3, bottom)])
        lines(self.axes, rules, FAINT)
        for i, (given, row) in enumerate(table.items()):
            y = top + (i + 2.55) * LINE
            write_row(self.axes, middles, y, given, GREY)
            for x, (state, p) in zip(middles[-2:], row.items(), strict=True):
                write(self.axes, x, y, plain(p))
                box = (x - ENTRY / 2, y - LINE / 2, x + ENTRY / 2, y + LINE / 2)
                self.entries[node, *given, state] = box
        return left, top, right, bottom

    def draw(self) -> str:
        world = {"Rain": self.rain, "Sprinkler": self.sprinkler, "Wet": self.wet}
        used = [
            self.entries[node, *(world[x] for x in (*parents, node))]
            for node, parents in LAWN.parents.items()
        ]
        boxes(self.axes, used, YOURS.tint, PURPLE, width=1.5, zorder=3)
        states = ", ".join(f"{node} = {state}" for node, state in world.items())
        factors = " × ".join(plain(LAWN.chance(node, world)) for node in world)
        return f"P({states}) = {factors} = {plain(LAWN.probability(world))}."
