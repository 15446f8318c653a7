"""A confusion matrix: the cases in each cell, and what they cost."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from lib.decision import Loss
from lib.numerals import decimal, is_short_decimal, ratio
from lib.pictures.drawing import boxes, fitted, write
from lib.pictures.panel import Panel
from lib.pictures.style import FIRST, GREY, INK, PALE, PAPER, SMALL
from lib.support import checks


def cell_costs(counts: Any, loss: Loss) -> Any:
    """Exact, so that the cells add up to the total that is shown."""
    rows = zip(counts, loss.table.values(), strict=True)
    return np.array(
        [
            [int(n) * checks.intended(row[c]) for n, c in zip(ns, loss.classes, strict=True)]
            for ns, row in rows
        ]
    )


def in_full(cost: Fraction) -> str:
    return decimal(cost, 14) if is_short_decimal(cost) else ratio(cost)


class ConfusionPicture:
    """Place its `axes` in a picture, and then call `frame`."""

    def __init__(self, actions: Sequence[Any], classes: Sequence[Any], share: float) -> None:
        self.actions, self.classes = actions, classes
        rows, columns = len(actions), len(classes)
        self.roomy = rows <= 4 and columns <= 4
        self.size = SMALL if columns <= 8 else 9.5 if columns <= 12 else 7
        margin, head = max(0.95, 0.22 * columns), 0.25 * rows if self.roomy else 0.17 * rows
        self.axes = Panel(
            x=(-margin, columns), y=(rows, -head), bare=True, share=share,
            stacked=max(170, 56 * rows if self.roomy else 22 * rows),
        )  # fmt: skip

    def frame(self) -> None:
        axes, actions, classes = self.axes, self.actions, self.classes
        columns, margin, head = len(classes), -axes.x[0], -axes.y[1]
        write(axes, columns / 2, -0.78 * head, "truth is", GREY, bold=True)
        write(axes, -margin, -0.27 * head, "I say", GREY, ha="left", bold=True)
        tops = [fitted(axes, c, 0.92, self.size) for c in classes]
        if len(set(tops)) < columns:  # cut short, two names look alike
            numbered = {c: f"{j}: {c}" for j, c in enumerate(classes, 1)}
            actions = [numbered.get(action, action) for action in actions]
            tops = [fitted(axes, name, 0.92, self.size) for name in numbered.values()]
            tops = [x if x.startswith(f"{j}: ") else str(j) for j, x in enumerate(tops, 1)]
        for j, name in enumerate(tops):
            write(axes, j + 0.5, -0.27 * head, name, size=self.size, bold=True)
        for i, action in enumerate(actions):
            name = fitted(axes, action, 0.94 * margin, self.size)
            write(axes, -margin, i + 0.5, name, ha="left", size=self.size, bold=True)

    def fill(self, counts: Any, loss: Loss) -> None:
        """`counts` has a row per action. A cell that adds to the total loss is coloured."""
        cells = [(i, j) for i in range(len(counts)) for j in range(len(counts[0]))]
        costs = cell_costs(counts, loss)
        colours = [FIRST.tint if costs[cell] > 0 else PALE for cell in cells]
        boxes(self.axes, [(j, i, j + 1, i + 1) for i, j in cells], colours, PAPER, width=2)
        for i, j in cells:
            n, x, y = counts[i, j], j + 0.5, i + 0.5
            if self.roomy:
                priced = bool(costs[i, j])
                write(self.axes, x, y, f"{n:,}", INK if n else GREY, size=16, dy=8 * priced)
                if priced:
                    write(self.axes, x, y, f"cost {in_full(costs[i, j])}", dy=-11)
            elif n:
                write(self.axes, x, y, str(n), size=self.size)
