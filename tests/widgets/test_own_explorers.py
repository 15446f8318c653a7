"""What a lecturer meets in writing an explorer: names that clash, Fractions, and their own slips."""

import math
from fractions import Fraction as F

import numpy as np
import pytest

from lib.pictures.panel import Panel
from lib.widgets.control_names import TAKEN
from lib.widgets.controls import Button, Chance, WholeSlider
from lib.widgets.explorer import Explorer, open_view


class Drawn(Explorer):
    p, q = Chance("p", 0.1), Chance("q", 0.5)

    def layout(self, picture):
        (self.axes,) = picture.row(Panel())

    def draw(self):
        self.rule_handle(self.axes, "p")
        return "Drawn."


class Plotted(Drawn):
    def backdrop(self, figure):
        self.axes = figure.subplots()


NAMES = {x for x in dir(Drawn()) if not x.startswith("_")} - {"p", "q", "rule_handle"}


@pytest.mark.parametrize("base", [Drawn, Plotted])
def test_controls_may_have_the_names_of_the_explorers_own_methods(base, tmp_path):
    free = sorted(NAMES - TAKEN | {"model", "view", "covered", "handles", "targets", "painted"})
    assert {"size", "values", "labels", "scene", "reset", "summary"} < set(free)
    explorer = type("Own", (base,), {x: WholeSlider(x, 1, range(9)) for x in free})(size=2)
    assert explorer._repr_mimebundle_()[0]["text/plain"] == "Drawn."
    view = open_view(explorer)
    view.answer({"set": "size", "value": "5"})
    assert (explorer.size, view.state["summary"], view.state["error"]) == (5, "Drawn.", "")
    assert "size=5" in view.state["code"]


def test_the_few_names_that_cannot_work_are_refused():
    with pytest.raises(ValueError, match="“Prior” cannot be named set, .* such as set_"):

        class Set(Drawn):
            set = Chance("Prior", 0.5)

    with pytest.raises(ValueError, match="“Again” cannot be named scene"):

        class Replaced(Drawn):
            scene = Button("Again")

            def scene(self):  # noqa: F811
                return 1


def test_data_may_be_called_size_or_labels_or_have_any_private_name():
    explorer = Plotted()
    explorer.size, explorer.labels = 100, ["a", "b"]
    explorer._model = explorer._view = explorer._values = explorer._labels = explorer._read = 1
    assert open_view(explorer).state["summary"] == "Drawn."


def test_numpy_takes_a_sliders_value_which_stays_exact_where_it_can():
    p, x = Plotted().p, np.array([1.0, 2.0])
    assert np.exp(p) == pytest.approx(math.exp(0.1))
    assert np.sqrt(p * (1 - p)) == pytest.approx(0.3)
    assert np.log(np.exp(-p * x)).tolist() == pytest.approx([-0.1, -0.2])
    assert np.exp(p * np.arange(2)).tolist() == pytest.approx([1, math.exp(0.1)])
    assert (p * np.arange(4))[3] == np.array([p, 1 - p]) @ [3, 0] == 3 * p == F(3, 10)
    assert np.maximum(p, 0) == F(1, 10) and not np.isnan(p)
    assert (str(p), repr([p])) == ("1/10", "[Fraction(1, 10)]")


@pytest.mark.parametrize("base", [Drawn, Plotted])
def test_where_a_fraction_cannot_work_one_sentence_gives_the_line_and_the_cure(base):
    class Own(base):
        def draw(self):
            return f"{self.p}, {np.isfinite([self.q])}"

    explorer = Own()
    data, _ = explorer._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert data["text/plain"] == (
        f"This explorer failed in draw, line {Own.draw.__code__.co_firstlineno + 1} "
        '(return f"{self.p}, {np.isfinite([self.q])}"). '
        "TypeError: A slider gives an exact Fraction, and this needs a float: use float(self.q)."
    )
    assert explorer.p == F(1, 10)


def test_another_slip_is_not_blamed_on_fractions():
    class Own(Plotted):
        def draw(self):
            self.axes.plto([self.p])

    error = open_view(Own()).state["error"]
    assert "(self.axes.plto([self.p])). AttributeError" in error and "Fraction" not in error


def test_reset_reveal_drag_and_save_work_beside_controls_of_those_names():
    buttons = {name: Button(name) for name in ("reset", "reveal", "drag", "export")}
    view = open_view(type("Own", (Drawn,), buttons)())
    for request in ({"drag": "p", "x": 1, "y": 0}, {"reveal": False}, {"save": "svg", "id": "1"}):
        view.answer(request)
        assert (view.explorer.p, view.state["error"]) == (1, "")
    view.answer({"reset": True})
    assert (view.explorer.p, view.state["covered"]) == (F(1, 10), False)
    for link, p in (('[{"p":1},true]', 1), ("[{},true]", F(1, 10))):
        view.answer({"follow": link})
        assert (view.explorer.p, view.state["covered"], view.state["error"]) == (p, True, "")


def test_a_slip_that_shows_only_on_rendering_is_not_put_at_a_line_of_matplotlibs():
    class Own(Plotted):
        def draw(self):
            self.axes.set_title(r"$\thetta$")
            return "Drawn."

    error = open_view(Own()).state["error"]
    assert error.startswith("This explorer failed. ValueError") and r"\thetta" in error
