"""Every explorer in the catalogue."""

import itertools
import random
import re
import weakref

import pytest
from matplotlib.text import Text

from lib.explorers import catalogue
from lib.widgets.canvas import course_style
from lib.widgets.label import Label

each_explorer = pytest.mark.parametrize("kind", catalogue.values(), ids=catalogue)


def look(explorer):
    picture, summary = explorer.frame(450)
    assert picture.startswith(b"\xff\xd8")
    assert summary.endswith(".") and not re.search(r"\b(nan|inf|None|Fraction)\b", summary), summary
    return picture, summary


@each_explorer
def test_both_ends_of_each_control_draw_and_change_something(kind):
    explorer = kind()
    for name, control in kind.controls.items():
        explorer.reset()
        seen = {look(explorer)}
        for end in control.ends():
            explorer.reset()
            explorer.set(**{name: end})
            seen.add(look(explorer))
        assert len(seen) > 1, f"{name} changes nothing"


@each_explorer
def test_many_controls_at_their_ends_at_once(kind):
    rng, explorer = random.Random(0), kind()
    for _ in range(10):
        for name, control in kind.controls.items():
            explorer.set(**{name: rng.choice(control.ends())})
        look(explorer)


@each_explorer
def test_presets_differ_and_no_text_is_clipped_or_overlaps(kind):
    explorer, seen = kind(), set()
    assert len(kind.presets) >= 2
    for preset, values in kind.presets.items():
        explorer.set(**values)
        seen.add(look(explorer))
        explorer.frame(900)
        figure = explorer._canvas.figure
        with course_style():
            texts = [(wording(x), x.get_window_extent().padded(-1.5)) for x in visible_text(figure)]
        for words, box in texts:
            assert figure.bbox.contains(*box.p0) and figure.bbox.contains(*box.p1), (preset, words)
        for (a, box_a), (b, box_b) in itertools.combinations(texts, 2):
            assert not box_a.overlaps(box_b), (preset, a, b)
    assert len(seen) == len(kind.presets)


def test_closing_the_widget_frees_the_figure_and_the_explorer_still_works():
    explorers = {name: kind() for name, kind in catalogue.items()}
    frames = {name: explorer.view.state for name, explorer in explorers.items()}
    figures = {name: weakref.ref(explorer._canvas.figure) for name, explorer in explorers.items()}
    for explorer in explorers.values():
        explorer.widget.close()
    assert [name for name, figure in figures.items() if figure() is not None] == []
    for name, explorer in explorers.items():
        assert explorer.view.state == frames[name], name


def wording(text):
    return text.lettering.text if isinstance(text, Label) else text.get_text()


def visible_text(figure):
    found = list(figure.texts)
    for axes in figure.axes:
        found += [x for x in axes.get_children() if isinstance(x, Text | Label)]
        for axis in (axes.xaxis, axes.yaxis) if axes.axison else ():
            low, high = sorted(axis.get_view_interval())
            ticks = zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=False)
            found += [axis.label, *(label for at, label in ticks if low <= at <= high)]
    return [x for x in found if x.get_visible() and wording(x)]


@each_explorer
def test_every_handle_can_be_dragged_off_each_edge(kind):
    explorer = kind()
    view, requests = explorer.widget, itertools.count()
    for handle in view.state["handles"]:
        states = []
        for x, y in [(-1, -1), (2, 2), (-1, 2)]:
            explorer.reset()
            view.request = {"drag": handle["name"], "x": x, "y": y, "id": str(next(requests))}
            assert view.state["error"] == ""
            states.append(explorer.values)
        assert any(state != kind().values for state in states), handle
    view.close()
