"""An explorer that draws on a real matplotlib figure."""

import numpy as np
import pytest
from matplotlib.colors import to_hex

from lib.widgets.controls import Chance, Menu, WholeSlider
from lib.widgets.drawing import bar_panel, boxes, dots, labelled_bars, panel, rule, write
from lib.widgets.explorer import Explorer
from lib.widgets.style import FIRST, Look
from tests.seen import picture


class Plain(Explorer):
    size = (4, 2)
    n = WholeSlider("n", 1, range(1, 4))

    def __init__(self, **values):
        self.backdrops, self.panels = 0, []
        super().__init__(**values)

    def backdrop(self, figure):
        self.backdrops += 1
        self.panels.extend(figure.subplots(1, 2))
        (self.line,) = self.panels[1].plot([0, 1], [0, 1])

    def draw(self):
        left, right = self.panels
        left.plot([0, self.n], [0, 1], label="line")
        left.bar([0], [self.n], label="bar")
        left.set_xlim(0, 2 * self.n)
        left.legend()
        if self.n == 3:
            left.set_title("Three")
            self.line.set_color("red")
            right.figure.colorbar(right.scatter([0], [1], c=[1]))
        self.handle(left, x="n")
        return "Drawn."


def test_plain_calls_show_and_leave_no_trace():
    explorer = Plain()
    first = picture(explorer)
    for n in (3, 2):
        explorer.set(n=n)
        assert picture(explorer) == picture(Plain(n=n)) != first
        assert explorer.painted()[0].figure.axes[0].get_xlim() == (0, 2 * n)
    left = explorer.painted()[0].figure.axes[0]
    assert [text.get_text() for text in left.get_legend().get_texts()] == ["line", "bar"]
    assert (to_hex(left.lines[0].get_color()), left.get_title("left")) == ("#1f77b4", "")
    assert explorer.backdrops == 1


def test_a_handle_follows_limits_that_draw_sets():
    view = Plain(n=2).open_view()
    (handle,) = view.state["handles"]
    left, _, right, _ = handle["box"]
    assert handle["x"] == pytest.approx((left + right) / 2, abs=1e-4)
    view.answer({"drag": "n", "x": 0.25 * left + 0.75 * right, "y": 0.5})
    assert view.explorer.n == 3


class Marks(Explorer):
    p = Chance("p", 0.5)
    layout = Menu("A control may have the name of a newer method", "a", ["a", "b"])

    def backdrop(self, figure):
        self.axes = panel(figure, (0, 0.5), (0, 1), bare=True)
        self.bars = bar_panel(figure, (0.6, 0.95), "Bars", ["a"])

    def draw(self):
        boxes(self.axes, [(0, 0, self.p, 1)], (0, 0, 1))
        dots(self.axes, 0.75, 0.5, "C0", 30, "P", mfc="r", mew=0)
        rule(self.axes, 0.9, Look("k", (), "o").tint)
        write(self.axes, 0.5, 0.1, "$5 or $6", backed=True)
        labelled_bars(self.bars, [self.p], ["p"], FIRST.colour)
        return "Drawn."


def test_marks_take_matplotlibs_axes_colours_and_options():
    canvas = Marks().painted()[0].figure.canvas
    canvas.draw()
    row = np.asarray(canvas.buffer_rgba())[175, :, :3]
    assert [row[x].tolist() for x in (100, 250, 337)] == [[0, 0, 255], [255] * 3, [255, 0, 0]]
    assert Marks(predict=True).export("svg").startswith(b"<?xml")
