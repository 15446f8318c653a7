"""An explorer that draws on a real matplotlib figure."""

import base64
import gc
import io
import random
import re
import weakref

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib_inline import backend_inline
from PIL import Image

from lib.widgets.controls import Chance, Menu, WholeSlider
from lib.widgets.drawing import bar_panel, boxes, dots, labelled_bars, panel, rule, write
from lib.widgets.explorer import Explorer, easel_of, open_view
from lib.widgets.style import FIRST, RC, Look
from tests.seen import picture
from tests.widgets import plots

pytestmark = pytest.mark.filterwarnings("error")
DPI = 160


@pytest.fixture(autouse=True)
def no_windows():
    plt.switch_backend("agg")
    yield
    plt.close("all")
    plt.switch_backend("agg")


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def on_screen(explorer):
    return pixels(base64.b64decode(re.search('base64,([^"]*)', picture(explorer))[1]))


def drawing(plot, size=(5, 2.5)):
    class Drawing(Explorer):
        n = WholeSlider("n", 2, range(1, 4))

        def backdrop(self, figure):
            self.figure = figure

        def draw(self):
            plot(self.figure, self.n)
            return "It costs $5 or $6."

    Drawing.size = size
    return Drawing()


def plainly(plot, monkeypatch, **saving):
    """What matplotlib draws with no explorer."""
    file = io.BytesIO()
    with (
        plt.rc_context({"figure.figsize": (5, 2.5), "figure.dpi": DPI}),
        monkeypatch.context() as m,
    ):
        for owner, name in ((plt, "show"), (plt, "close"), (plt.Figure, "show")):
            m.setattr(owner, name, lambda *_: None)
        plot(plt.figure(layout="none" if plot in plots.BY_HAND else "constrained"), 2)
        plt.gcf().draw_without_rendering()
        plt.gcf().set_layout_engine(None)
        plt.savefig(file, pil_kwargs={"compress_level": 0}, **saving)
    return pixels(file.getvalue())


def holds(whole, part):
    """Whether one picture is the other, or the other with more around it."""
    (height, width), middle = part.shape[:2], len(part) // 2
    return any(
        np.array_equal(whole[top : top + height, left : left + width], part)
        for top in range(len(whole) - height + 1)
        for left in range(whole.shape[1] - width + 1)
        if np.array_equal(whole[top + middle, left : left + width], part[middle])
    )


@pytest.mark.parametrize("plot", plots.PLOTS, ids=lambda plot: plot.__name__)
def test_the_screen_has_what_plain_matplotlib_draws(plot, monkeypatch):
    settings, shown = dict(plt.rcParams), on_screen(drawing(plot))
    assert (plt.get_fignums(), dict(plt.rcParams)) == ([], settings)
    assert holds(shown, plainly(plot, monkeypatch)[1:-1, 1:-1])


def test_the_files_have_what_the_screen_has_and_the_users_settings_count(monkeypatch):
    with plt.rc_context({**RC, "axes.facecolor": "ivory", "svg.fonttype": "none"}):
        explorer = drawing(plots.log_axes)
        plain, shown = plainly(plots.log_axes, monkeypatch), on_screen(explorer)
        smaller = plainly(plots.log_axes, monkeypatch, dpi=100)
    assert np.array_equal(shown, plain)
    assert holds(pixels(easel_of(explorer).export("png", 100)), smaller)
    words = re.sub(r"<!--.*?-->|<[^>]*>", "", easel_of(explorer).export("svg").decode())
    assert "mathdefault" not in words and "cases" in words and "It costs $5 or $6." in words
    assert easel_of(explorer).export("pdf") == easel_of(explorer).export("pdf")


def test_a_figures_legend_stays_above_the_caption(monkeypatch):
    saved = pixels(easel_of(drawing(plots.legend_outside)).export("png", 100))
    assert holds(saved, plainly(plots.legend_outside, monkeypatch, dpi=100))


def test_what_sticks_out_of_the_figure_is_shown_as_in_a_notebook(monkeypatch):
    def ink(image):
        rows, columns = np.nonzero((image < 255).any(axis=2))
        return np.ptp(rows), np.ptp(columns)

    whole = plainly(plots.sticking_out, monkeypatch, bbox_inches="tight")
    assert ink(on_screen(drawing(plots.sticking_out))) == pytest.approx(ink(whole), abs=3)


def test_a_style_chosen_in_draw_reaches_the_paper_and_the_caption():
    def dark(figure, n):
        plt.style.use("dark_background")
        plt.plot([0, n])

    explorer = drawing(dark)
    assert on_screen(explorer)[0, 0].tolist() == [0, 0, 0]
    assert pixels(easel_of(explorer).export("png", 72))[180:].max() > 200


def test_pyplot_is_left_as_it_was_and_old_figures_are_freed():
    def rude(figure, n):
        plt.plot([0, 1 / (n - 1)])
        plt.close("all")

    theirs, explorer = [plt.figure(), plt.figure()], drawing(rude)
    plt.figure(theirs[0])
    old = weakref.ref(easel_of(explorer).painted()[0].figure)
    explorer.set(n=1)
    with pytest.raises(ZeroDivisionError):
        easel_of(explorer).painted()
    gc.collect()
    assert (old(), plt.get_backend(), plt.gcf()) == (None, "agg", theirs[0])
    assert plt.get_fignums() == [1, 2] and not theirs[0].axes


def test_a_notebook_shows_no_stray_figure_and_still_shows_the_users_own(monkeypatch):
    shown = []
    monkeypatch.setattr(backend_inline, "display", lambda figure, **_: shown.append(figure))
    plt.switch_backend(f"module://{backend_inline.__name__}")
    with plt.ion():
        theirs = plt.figure()
        for plot in (plots.pyplot_calls, plots.pandas_with_no_axes):
            easel_of(drawing(plot)).painted()
        assert shown == []
        backend_inline.flush_figures()
    assert shown == [theirs]


def test_two_figures_are_refused():
    def twice(figure, n):
        plt.plot([0, 1])
        plots.table(n).plot()

    with pytest.raises(ValueError, match=r"one figure.*ax=self\.axes"):
        easel_of(drawing(twice)).painted()


def test_on_a_phone_the_figure_is_narrower_unless_its_axes_were_placed_by_hand():
    assert easel_of(drawing(plots.log_axes, (9, 3.5))).painted(narrow=True)[0].size == (324, 252)
    assert easel_of(Marks()).painted(narrow=True)[0].size[0] == 648


def test_a_grid_keeps_the_margins_that_it_was_given():
    explorer = drawing(lambda figure, n: figure.subplots(gridspec_kw={"right": 0.6}))
    assert easel_of(explorer).painted()[0].figure.axes[0].get_position().x1 == pytest.approx(0.6)


class Noisy(Explorer):
    n = WholeSlider("n", 1, range(1, 4))

    def __init__(self):
        self.rng, self.draws = np.random.default_rng(), []
        super().__init__()

    def backdrop(self, figure):
        self.data = [self.rng.normal(), np.random.randn(), random.random()]  # noqa: NPY002

    def draw(self):
        self.draws.append(self.rng.random())
        return str(self.data)


def test_a_backdrops_random_numbers_stay_and_draws_go_on():
    explorer = Noisy()
    first = explorer.summary
    explorer.set(n=2)
    assert explorer.summary == first and len(set(explorer.draws)) == 2


class Plain(Explorer):
    size = (4, 2)
    n = WholeSlider("n", 1, range(1, 4))

    def __init__(self, **values):
        self.panels = []
        super().__init__(**values)

    def backdrop(self, figure):
        self.panels.extend(figure.subplots(1, 2))
        (self.line,) = self.panels[1].plot([0, 1], [0, 1])
        figure.text(-0.2, 0.5, "Outside")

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
        assert easel_of(explorer).painted()[0].figure.axes[0].get_xlim() == (0, 2 * n)
    left = easel_of(explorer).painted()[0].figure.axes[0]
    assert [text.get_text() for text in left.get_legend().get_texts()] == ["line", "bar"]
    assert (to_hex(left.lines[0].get_color()), left.get_title("left")) == ("#1f77b4", "")


def test_a_handle_follows_limits_that_draw_sets():
    view = open_view(Plain(n=2))
    (handle,) = view.state["handles"]
    left, _, right, _ = handle["box"]
    assert handle["x"] == pytest.approx((left + right) / 2, abs=1e-4)
    shown = on_screen(view.explorer)
    height, width, _ = shown.shape
    for side in (left, right):  # where the axes' frame is drawn
        at = round(side * width)
        assert shown[height // 4 : height // 2, at - 1 : at + 2].max(axis=(0, 2)).min() < 60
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
        dots(self.axes, 0.75, 0.5, "r", 30, "P", rim_width=0)
        rule(self.axes, 0.9, Look("k", (), "o").tint)
        write(self.axes, 0.5, 0.1, "$5 or $6", backed=True)
        labelled_bars(self.bars, [self.p], ["p"], FIRST.colour)
        return "Drawn."


def test_marks_take_matplotlibs_axes_colours_and_options():
    row = on_screen(Marks())[280]
    assert [row[x].tolist() for x in (160, 400, 540)] == [[0, 0, 255], [255] * 3, [255, 0, 0]]
    assert easel_of(Marks(predict=True)).export("svg").startswith(b"<?xml")
