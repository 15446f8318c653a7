import base64
import gc
import re
import subprocess
import sys
import weakref
from fractions import Fraction as F
from types import SimpleNamespace

import matplotlib
import pytest
from bs4 import BeautifulSoup

from lib.explorers.cancer import YourRule
from lib.explorers.losses import RiskLines, Triangle
from lib.pictures.panel import Panel
from lib.widgets import carrier
from lib.widgets.controls import Chance, Slider, steps
from lib.widgets.explorer import Explorer, easel_of, open_view
from tests.seen import picture


def test_values_presets_and_reset():
    explorer = RiskLines(false_alarm=9, miss=72, reject=3)
    assert "1/24" in explorer.summary and "2/3" in explorer.summary
    explorer.set(reject=8, p=0.7)
    assert explorer.values == {"false_alarm": 9, "miss": 72, "reject": 8, "p": 0.7}
    assert "= 1/9, and say class 1 above" in explorer.summary
    explorer.set(**explorer.presets["With reject"])
    assert "1/5" in explorer.summary and "9/10" in explorer.summary
    explorer.reset()
    assert explorer.values["miss"] == 72


@pytest.mark.parametrize(
    ("typed", "value"), [("1/9", F(1, 9)), ("0.11", F(11, 100)), ("11%", F(11, 100))]
)
def test_the_box_beside_a_slider(typed, value):
    explorer = RiskLines()
    explorer.widget.view.answer({"set": "p", "value": typed, "id": "1"})
    assert explorer.values["p"] == value


def test_a_slider_reaches_its_ends_exactly():
    assert Slider("", 0.1, steps(0.1, 0.7, 0.1)).spec()["stops"][-2:] == ["3/5", "7/10"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"miss": 7, "p": 2}, "goes from 0 to 1, not 2"),
        ({"miss": "lots"}, "does not read"),
        ({"mis": 7}, "no control 'mis'. It has false_alarm, miss"),
    ],
)
def test_a_bad_value_changes_nothing(changes, message):
    explorer = RiskLines()
    with pytest.raises(ValueError, match=message):
        explorer.set(**changes)
    assert explorer.values == RiskLines().values


def test_a_bad_value_in_the_browser_is_a_sentence():
    widget = Triangle().widget
    widget.view.answer({"set": "losses", "cell": [0, 1], "value": "-3", "id": "1"})
    assert "goes from 0 to 1,000,000,000,000" in widget.state["error"] and widget.answered == "1"
    widget.view.answer({"set": "losses", "cell": [0, 1], "value": "3", "id": "2"})
    assert (widget.state["error"], widget.state["values"]["losses"][0]) == ("", ["0", "3", "1"])


def test_one_threshold_pushes_the_other():
    explorer = YourRule()
    explorer.set(low=0.9)
    assert explorer.values["high"] == F(9, 10)
    with pytest.raises(ValueError, match="above high"):
        explorer.set(low=0.9, high=0.1)


def test_a_preset_draws_once(monkeypatch):
    explorer, draws = RiskLines(), []
    widget = explorer.widget
    monkeypatch.setattr(explorer, "draw", lambda: draws.append(1) or "Drawn.")
    widget.view.answer({"preset": "Every cost doubled", "id": "1"})
    assert (len(draws), widget.state["preset"]) == (1, "Every cost doubled")


def test_predict_covers_the_result_everywhere_until_revealed():
    explorer = RiskLines(predict=True)
    assert "9/10" in explorer.summary
    covered = open_view(explorer).state["layers"]
    assert covered == open_view(RiskLines(predict=True, p=0.1)).state["layers"]
    assert "9/10" not in explorer.widget.state["summary"] + repr(explorer)
    explorer.widget.view.answer({"reveal": True, "id": "1"})
    assert open_view(explorer).state["layers"] == open_view(RiskLines()).state["layers"] != covered


def test_a_state_with_no_answer_is_a_sentence():
    assert "errors are free" in RiskLines(false_alarm=0, miss=0).summary


@pytest.mark.parametrize("predict", [False, True])
def test_a_still_is_the_saved_picture_and_says_in_text_how_to_make_it_live(predict):
    classes = ('"a"', "<b>")
    explorer = RiskLines(predict=predict, classes=classes)
    data, _ = explorer._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "text/html", "text/plain"}
    page = BeautifulSoup(data["text/html"], "html.parser")
    assert "Run All Above" in page.p.text
    *covered, shown = page.find_all("img")
    assert [x["alt"] for x in covered] == [data["text/plain"]] * predict
    assert shown["alt"] == explorer.summary and bool(shown.find_parent("details")) == predict
    saved = easel_of(RiskLines(classes=classes)).export("png", 130)
    assert base64.b64decode(shown["src"].removeprefix("data:image/png;base64,")) == saved


@pytest.mark.parametrize(
    ("name", "start"), [("a.svg", b"<?xml"), ("a.pdf", b"%PDF"), ("a.PNG", b"\x89PNG")]
)
def test_save_is_repeatable_and_leaves_the_live_picture_alone(tmp_path, name, start):
    explorer = RiskLines()
    before = picture(explorer)
    explorer.save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
    assert (tmp_path / name).read_bytes() == easel_of(RiskLines()).export(name[-3:].lower())
    assert picture(explorer) == before


def test_save_names_what_is_wrong(tmp_path):
    with pytest.raises(ValueError, match="must end in .svg, .pdf or .png"):
        RiskLines().save(tmp_path / "a.gif")
    with pytest.raises(ValueError, match="no folder"):
        RiskLines().save(tmp_path / "missing" / "a.svg")


def test_moves_leave_no_trace_on_this_explorer_or_another():
    moved, other = RiskLines(), RiskLines()
    before = picture(other)
    for miss in (1, 100, 0):
        moved.set(miss=miss, false_alarm=miss)
        assert picture(moved) != before
    moved.reset()
    assert picture(moved) == picture(other) == before


def test_the_users_plot_settings_neither_change_nor_matter():
    expected = easel_of(RiskLines()).export("png", 50)
    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "black", "text.usetex": True}):
        before = matplotlib.rcParams.copy()
        assert easel_of(RiskLines()).export("png", 50) == expected
        assert dict.items(matplotlib.rcParams) == dict.items(before)


def test_running_a_cell_again_frees_its_last_picture_though_ipython_keeps_the_result(monkeypatch):
    out = []

    def run(number, page="one"):
        parent = {"metadata": {"cellId": "cell"}, "header": {"msg_id": number, "session": page}}
        shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: parent))
        monkeypatch.setattr(carrier, "get_ipython", lambda: shell)
        out.append(RiskLines())
        return weakref.ref(out[-1].widget), weakref.ref(easel_of(out[-1]).painted()[0])

    first, second = run("1"), run("2")
    gc.collect()
    assert [ref() for ref in first] == [None, None]
    assert all(ref() is not None for ref in second)

    first, second = map(weakref.ref, out)
    out.clear()
    gc.collect()
    assert first() is None and second() is not None

    for page in range(carrier.MOST_PAGES):  # another page's run is harmless, up to a point
        assert second().widget is not None and not easel_of(second()).view.closed
        run("3", page)
    gc.collect()
    assert second() is None


class Fragile(Explorer):
    p = Chance("p", 0.5)

    def layout(self, picture):
        (self.axes,) = picture.row(Panel())

    def draw(self):
        self.rule_handle(self.axes, "p")
        return f"The odds are {self.p / (1 - self.p)}."


def test_an_exception_in_draw_shows_in_the_explorer_and_the_slider_stays():
    view = open_view(Fragile())
    view.answer({"set": "p", "value": "1"})
    assert re.match(
        r"This explorer failed in draw, line \d+ .*odds.*ZeroDivisionError", view.state["error"]
    )
    assert view.state["values"]["p"]["text"] == "1"
    view.answer({"drag": "p", "x": 0, "y": 0.5})
    assert (view.state["error"], view.state["summary"]) == ("", "The odds are 0.")
    with pytest.raises(ZeroDivisionError):
        repr(Fragile(p=1))


def test_a_picture_is_saved_wide_and_still_drags_narrow():
    explorer = RiskLines()
    view = open_view(explorer)
    view.answer({"narrow": True})
    assert easel_of(explorer).export("svg") == easel_of(RiskLines()).export("svg")
    left, _, right, _ = view.state["handles"][0]["box"]
    view.answer({"drag": "p", "x": 0.75 * left + 0.25 * right, "y": 0.5})
    assert (explorer.p, view.state["size"][0]) == (F(1, 4), 280)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import lib.decision", ["matplotlib", "ipywidgets", "sklearn", "pandas"]),
        (
            "from lib.explorers.losses import RiskLines; from lib.exercises import exercise;"
            "RiskLines().widget; exercise('losses.risk')",
            ["matplotlib", "sklearn", "scipy", "pandas", "lib.explorers.cancer"],
        ),
    ],
)
def test_imports_stay_light(code, unwanted):
    report = f"{code}; import sys; print([name for name in {unwanted} if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", report], text=True).strip() == "[]"
