"""Four graphs on the commute's five variables, and how many numbers each needs."""

from lib.datasets.networks import commute
from lib.networks.graph import Graph
from lib.numerals import counted
from lib.pictures.diagram import PENTAGON, Diagram
from lib.pictures.drawing import level, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.widgets.controls import Menu
from lib.widgets.explorer import Explorer

NODES = commute().variables
GRAPHS: dict[str, Graph] = {
    "the commute": commute().parents,
    "no arrows": dict.fromkeys(NODES, ()),
    "naive Bayes": {"Late": (), **{node: ("Late",) for node in NODES if node != "Late"}},
    "every arrow": {node: NODES[:i] for i, node in enumerate(NODES)},
}


class MissingArrows(Explorer):
    """Each node's table has a row, and one free parameter, for each combination of its parents."""

    graph = Menu("Graph", "the commute", list(GRAPHS))
    presets = {name[0].upper() + name[1:]: {"graph": name} for name in GRAPHS}

    def layout(self, picture: Picture) -> None:
        axes, self.list = picture.row(
            Panel(bare=True, stacked=190), Panel(y=(6.6, -0.6), bare=True, stacked=170)
        )
        self.diagram = Diagram(axes, PENTAGON)
        self._line(0, "Table of", "parents", "rows", bold=True)
        level(self.list, 0.5)
        level(self.list, 5.5)

    def draw(self) -> str:
        graph = GRAPHS[self.graph]
        self.diagram.arrows(graph)
        rows = {node: 2 ** len(parents) for node, parents in graph.items()}
        for y, (node, parents) in enumerate(graph.items(), 1):
            self._line(y, node, str(len(parents)), str(rows[node]))
        total = sum(rows.values())
        self._line(6, "Free parameters", "", str(total), bold=True)
        return (
            f"With {counted(sum(map(len, graph.values())), 'arrow')}, the network needs "
            f"{' + '.join(map(str, rows.values()))} = {total} numbers. A full table needs "
            f"{2 ** len(graph) - 1}."
        )

    def _line(self, y: int, name: str, parents: str, rows: str, bold: bool = False) -> None:
        write(self.list, 0.03, y, name, ha="left", bold=bold)
        write(self.list, 0.62, y, parents, bold=bold)
        write(self.list, 0.88, y, rows, bold=bold)
