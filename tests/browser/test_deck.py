"""The deck by itself, on a page such as the web edition's, with no Python behind it."""

from contextlib import contextmanager
from html import escape

from markdown_it import MarkdownIt
from playwright.sync_api import expect

from lib.course.site.live import DECK_STYLES, PLUGIN
from lib.support.chapters import PACKAGE
from tools import web

HOST = "web/static/lecture.js"
# The text grows as the key goes down, as a card does whose verdict arrives in that frame.
GROW_AT_KEY = """addEventListener("keydown", () => {
  document.querySelector("#grows").style.height = "50vh";
}, {capture: true, once: true})"""


@contextmanager
def deck(page, *texts, at=""):
    cells = "".join(
        f'<div data-kind="text" data-source="{escape(text)}">{MarkdownIt().render(text)}</div>'
        for text in texts
    )
    styles = "".join(f'<link rel="stylesheet" href="{name}">' for name in DECK_STYLES)
    html = f'<!doctype html><meta charset="utf-8">{styles}<main>{cells}</main>'
    paths = [PACKAGE / HOST, *(PACKAGE / PLUGIN / "deck").iterdir()]
    files = {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in paths}
    files["index.html"] = f'{html}<script type="module" src="{HOST}"></script>'.encode()
    with web.hosted(files) as space:
        page.goto(space.address + at)
        yield page.locator(".bc-deck-counter")


def test_a_press_in_the_frame_in_which_a_slide_grows_is_not_lost(page):
    page.add_init_script(GROW_AT_KEY)
    with deck(page, '# One\n\n<p id="grows">First</p>', '<p style="height: 50vh">Second</p>'):
        expect(page.get_by_text("Second")).to_be_hidden()
        page.keyboard.press("PageDown")
        expect(page.get_by_text("Second")).to_be_visible()
