"""Open and blocked paths: through one node, and then through a whole network."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from lib.datasets.networks import commute
from lib.networks.graph import Graph, d_separated, with_ancestors
from lib.numerals import brief_chance, listed
from lib.pictures.diagram import Diagram
from lib.pictures.drawing import boxes, dots, write
from lib.pictures.panel import Panel
from lib.pictures.picture import Picture
from lib.pictures.style import FIRST, NEUTRAL, THIRD
from lib.widgets.controls import Menu, Switch
from lib.widgets.explorer import Explorer

COMMUTE = commute()
CONNECTIONS = {
    "Chain": ("Storm", "Late", "Missed"),
    "Fork": ("Umbrellas", "Storm", "Late"),
    "Collider": ("Roadworks", "Late", "Storm"),
}
GARDEN: Graph = {
    "Summer": (),
    "Rain": ("Summer",),
    "Sprinkler": ("Summer",),
    "Wet": ("Rain", "Sprinkler"),
    "Slippery": ("Wet",),
}
CENTRES = {
    "Summer": (0.5, 0.92),
    "Rain": (0.2, 0.68),
    "Sprinkler": (0.8, 0.68),
    "Wet": (0.5, 0.34),
    "Slippery": (0.5, 0.08),
}
PATHS: dict[str, list[tuple[str, ...]]] = {
    "Rain and Sprinkler": [("Rain", x, "Sprinkler") for x in ("Summer", "Wet")],
    "Summer and Slippery": [("Summer", x, "Wet", "Slippery") for x in ("Rain", "Sprinkler")],
    "Rain and Slippery": [
        ("Rain", "Wet", "Slippery"),
        ("Rain", "Summer", "Sprinkler", "Wet", "Slippery"),
    ],
}


def _blockers(graph: Graph, path: Sequence[str], seen: Collection[str]) -> list[str]:
    """The nodes that block a path. A collider does, unless it or a descendant is observed."""
    found = []
    for before, node, after in zip(path, path[1:], path[2:], strict=False):
        collider = before in graph[node] and after in graph[node]
        if node not in with_ancestors(graph, seen) if collider else node in seen:
            found.append(node)
    return found


def _show_path(diagram: Diagram, path: Sequence[str], blockers: Sequence[str]) -> str:
    """Draw a path, with a cross on each node that blocks it. Return the colour for its verdict."""
    diagram.band(path, NEUTRAL.tint if blockers else THIRD.tint)
    for node in blockers:
        _, _, right, top = diagram.boxes[node]
        dots(diagram.axes, right, top, FIRST.colour, 17, "X")
    return (FIRST if blockers else THIRD).colour


@cache
def _two_answers(path: tuple[str, str, str], observed: bool) -> dict[str, float]:
    """The chance of the path's last node, given each state of its first."""
    first, middle, last = path
    seen = {middle: "yes"} if observed else {}
    also = f"{middle.lower()}, " * observed
    return {
        f"P({last.lower()} | {also}{word}{first.lower()})": float(
            COMMUTE.query(last, {**seen, first: state})["yes"]
        )
        for state, word in (("yes", ""), ("no", "no "))
    }


class ThreeConnections(Explorer):
    """A chain, a fork and a collider. Equal bars mean that one end says nothing about the other."""

    observed = Switch("Observe the middle node", False)
    presets = {"Middle not observed": {}, "Middle observed": {"observed": True}}

    def layout(self, picture: Picture) -> None:
        self.rows = {}
        for kind, path in CONNECTIONS.items():
            axes, chart = picture.row(
                Panel(bare=True, stacked=58, share=1.15),
                Panel(y=(2.7, 0) if picture.narrow else (2.3, -0.5), bare=True, stacked=60),
                height=84,
            )
            places = zip(path, (0.145, 0.5, 0.855), strict=True)
            diagram = Diagram(axes, {node: (x, 0.36) for node, x in places})
            diagram.arrows(COMMUTE.parents)
            write(axes, 0, 0.82, kind, ha="left", size=12.5, bold=True)
            self.rows[kind] = diagram, chart

    def draw(self) -> str:
        verdicts = []
        for kind, path in CONNECTIONS.items():
            (diagram, chart), middle = self.rows[kind], path[1]
            seen = [middle] * self.observed
            diagram.observe(seen)
            blockers = _blockers(COMMUTE.parents, path, seen)
            verdict = "blocked" if blockers else "open"
            colour = _show_path(diagram, path, blockers)
            write(diagram.axes, 0.5, 0.82, verdict, colour, size=12.5, bold=True)
            self.clickable(
                kind, diagram.axes, diagram.boxes[middle], {"observed": not self.observed}
            )
            for y, (name, p) in enumerate(_two_answers(path, self.observed).items()):
                boxes(chart, [(0, y + 0.08, p, y + 0.92)], (NEUTRAL if blockers else THIRD).tint)
                write(chart, 0, y + 0.5, name, ha="left", dx=4)
                write(chart, 1, y + 0.5, brief_chance(p, 3), ha="right", bold=True)
            verdicts.append(f"the {kind.lower()} is {verdict}")
        return (
            f"With the middle node {'' if self.observed else 'not '}observed, {listed(verdicts)}."
        )


class Paths(Explorer):
    """The two paths between a pair of nodes. The pair is d-separated if both are blocked."""

    between = Menu("Paths between", "Rain and Sprinkler", list(PATHS))
    summer = Switch("Observe Summer", False)
    rain = Switch("Observe Rain", False)
    sprinkler = Switch("Observe Sprinkler", False)
    wet = Switch("Observe Wet", False)
    slippery = Switch("Observe Slippery", False)
    presets = {
        "Nothing observed": {},
        "Summer": {"summer": True},
        "Summer and Wet": {"summer": True, "wet": True},
        "From top to bottom": {"between": "Summer and Slippery", "rain": True},
    }

    def _ends(self) -> tuple[str, str]:
        path = PATHS[self.between][0]
        return path[0], path[-1]

    def _seen(self) -> list[str]:
        return [x for x in GARDEN if getattr(self, x.lower()) and x not in self._ends()]

    def labels(self) -> Mapping[str, str | None]:
        return {node.lower(): None for node in self._ends()}

    def layout(self, picture: Picture) -> None:
        panels = picture.row(*(Panel(bare=True, above=24, stacked=190) for _ in range(2)))
        self.diagrams = [Diagram(axes, CENTRES) for axes in panels]
        for diagram in self.diagrams:
            diagram.arrows(GARDEN)

    def givens(self) -> None:
        for diagram in self.diagrams:
            diagram.observe(self._seen())

    def draw(self) -> str:
        seen, (a, b), verdicts = self._seen(), self._ends(), []
        for n, (diagram, path) in enumerate(
            zip(self.diagrams, PATHS[self.between], strict=True), 1
        ):
            blockers = _blockers(GARDEN, path, seen)
            verdict = f"blocked at {listed(blockers)}" if blockers else "open"
            colour = _show_path(diagram, path, blockers)
            title = f"Path {n}: {'blocked' if blockers else 'open'}"
            write(diagram.axes, 0.5, 1, title, colour, dy=14, size=12.5, bold=True)
            verdicts.append(f"path {n} is {verdict}")
            for node, box in diagram.boxes.items():
                if node not in (a, b):
                    change = {node.lower(): node not in seen}
                    self.clickable(f"{node}, path {n}", diagram.axes, box, change)
        result = "are" if d_separated(GARDEN, a, b, seen) else "are not"
        return (
            f"Given {listed(seen) if seen else 'nothing'}, {', and '.join(verdicts)}. "
            f"So {a} and {b} {result} d-separated."
        )
