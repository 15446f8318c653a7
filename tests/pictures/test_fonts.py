"""Letters that matplotlib's own font lacks. The tests see only its fonts, and one that they make."""

import io

import matplotlib
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager
from PIL import Image

from lib.pictures import fonts, lettering
from lib.pictures.panel import Panel
from lib.widgets.explorer import Explorer, easel_of, open_view

pytestmark = pytest.mark.filterwarnings("error")
NOTICE = "No installed font has the letters “確率”, so they are drawn as boxes."


class Drawn(Explorer):
    def layout(self, picture):
        picture.row(Panel(title="確率"))

    def draw(self):
        return "確率."


class Plotted(Drawn):
    def backdrop(self, figure):
        figure.subplots().bar(["確率"], [1])


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    """The machine's font files."""
    files, manager = [], font_manager.fontManager
    own = [x for x in manager.ttflist if x.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(manager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: files)
    fonts._installed.cache_clear()
    yield files
    fonts._installed.cache_clear()


@pytest.fixture(scope="module")
def blocks(tmp_path_factory):
    """A font in which both letters are a solid square, one em wide."""
    pen, builder = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0))
    for corner in ((0, 1000), (1000, 1000), (1000, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "block"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, "確率"), "block"))
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "block": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (1000, 0), "block": (1000, 0)})
    builder.setupHorizontalHeader(ascent=1000, descent=0)
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "psName": "Blocks"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(file := str(tmp_path_factory.mktemp("fonts") / "blocks.ttf"))
    return file


@pytest.mark.parametrize("kind", [Drawn, Plotted])
def test_a_font_installed_after_matplotlibs_first_run_is_used(kind, installed, blocks, caplog):
    installed.append(blocks)
    explorer = kind()
    image = Image.open(io.BytesIO(easel_of(explorer).export("png", 72))).convert("L")
    caption = image.crop((12, image.height - 19, 19, image.height - 13))
    assert caption.getextrema()[1] < 60
    assert b"Blocks" in easel_of(explorer).export("pdf")
    assert open_view(explorer).state["summary"] == "確率." and not caplog.records


@pytest.mark.parametrize("kind", [Drawn, Plotted])
@pytest.mark.parametrize("name", ["a.png", "a.pdf"])
def test_with_no_such_font_saving_says_so(kind, name, tmp_path):
    with pytest.warns(lettering.MissingFont, match=NOTICE) as caught:
        kind().save(tmp_path / name)
    assert [x.filename for x in caught] == [__file__] and (tmp_path / name).exists()


def test_an_explorer_whose_letters_the_browser_draws_opens_with_no_warning():
    assert Drawn()._repr_mimebundle_()[0]["text/plain"] == "確率."
    assert "確率" in easel_of(Drawn()).export("svg").decode()


def test_a_caption_with_no_spaces_is_wrapped():
    assert lettering.wrapped("確率は、半分です。", 45, 10) == "確率は、\n半分で\nす。"


def test_with_no_such_font_the_screen_says_so():
    assert NOTICE in open_view(Plotted()).state["summary"]
    view = open_view(Drawn())
    view.answer({"save": "svg", "id": "1"})
    assert view.state["error"] == ""
    view.answer({"save": "png", "id": "2"})
    assert view.state["error"].startswith(f"Saved. {NOTICE}")
