"""Placing a network's nodes like bricks in a wall, so that arrows are short, point down and miss boxes."""

import math
import random
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from lib.networks.graph import Graph

Arrows = tuple[tuple[int, int], ...]
FILLED = np.array([0.97, 0.94])  # of a wide picture's width and height
LARGEST = (0.34, 0.3)  # a box


class Layout(NamedTuple):
    """In a picture that runs from 0 to 1, rightwards and downwards."""

    centres: dict[Any, tuple[float, float]]
    width: float
    height: float


def wall(nodes: int, narrow: bool) -> tuple[int, int]:
    """Rows and columns with some places to spare."""
    if narrow:
        columns = 2 if nodes <= 8 else 3
        return max(3, math.ceil(1.2 * nodes / (columns - 0.5))), columns
    rows = max(3, round(math.sqrt(1.2 * nodes)))
    return rows, max(3, math.ceil((1.2 * nodes + rows // 2) / rows))


def lay_out(graph: Graph, narrow: bool = False) -> Layout:
    number = {name: i for i, name in enumerate(graph)}
    arrows = tuple((number[parent], number[child]) for child in graph for parent in graph[child])
    rows, columns = wall(len(graph), narrow)
    cells = [
        ((column + 0.5 + row % 2 / 2) / columns, (row + 0.5) / rows)
        for row in range(rows)
        for column in range(columns - row % 2)
    ]
    width, height = (0.74 if rows == 3 else 0.82) / columns, 0.64 / rows
    scale = (1.5 * columns if narrow else rows, rows)
    chosen = _anneal(len(graph), arrows, tuple(cells), width, height, scale)
    places = np.array([cells[i] for i in chosen])
    places -= (places.min(axis=0) + places.max(axis=0)) / 2
    size = np.array([width, height])
    if not narrow:  # stretch it to the edges. No arrow then meets a box that it had missed
        span = np.ptp(places, axis=0)
        size = np.minimum(size * FILLED / (span + size), LARGEST)
        places *= (FILLED - size) / np.where(span, span, 1)
    centres = {name: (x, y) for name, (x, y) in zip(graph, (places + 0.5).tolist(), strict=True)}
    return Layout(centres, *size.tolist())


@lru_cache(maxsize=16)
def _anneal(
    n: int, arrows: Arrows, cells: Any, width: float, height: float, scale: tuple[float, int]
) -> list[int]:
    """A cell for each node: swap at random, taking a worse swap less and less often. Seeded."""
    start, end = np.array(cells)[:, None], np.array(cells)[None, :]
    along = start[..., None, :] + np.linspace(0, 1, 25)[:, None] * (end - start)[..., None, :]
    inside = abs(along[..., None, :] - np.array(cells)) < np.array([width, height]) / 2
    crossed = np.maximum(inside.all(axis=-1).any(axis=2).sum(axis=-1) - 2, 0)
    across, down = np.moveaxis((end - start) * scale, -1, 0)
    climbs = np.where(down < -0.5, 2, down < 0.5) * (3 if scale[1] == 3 else 0.7)
    cost = (np.hypot(across, down) + 10 * crossed + climbs).tolist()

    touching = [[arrow for arrow in arrows if node in arrow] for node in range(len(cells))]
    rng, place = random.Random(0), list(range(len(cells)))  # nodes past n stand for empty cells
    steps = 4000 * n
    for step in range(steps):
        a, b = int(rng.random() * n), int(rng.random() * len(cells))
        moved = touching[a] + touching[b]
        before = sum([cost[place[u]][place[v]] for u, v in moved])
        place[a], place[b] = place[b], place[a]
        worse_by = sum([cost[place[u]][place[v]] for u, v in moved]) - before
        if worse_by > -(4 * (1 - step / steps) ** 2) * math.log(1 - rng.random()):
            place[a], place[b] = place[b], place[a]
    return place[:n]
