import json
import re
import urllib.error
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from lib.explorers.cancer import YourRule
from tools import lab

HOMEWORK = "06_cancer_homework.ipynb"


def drawing(explorer):
    return explorer.get_by_role("img").inner_html()


def test_the_server_is_on_loopback_and_wants_its_token(server):
    assert re.fullmatch(
        r"http://127\.0\.0\.1:\d+/lab/tree/00_start_here\.ipynb\?token=\w{48}", server.address
    )
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{server.origin}/api/contents")


def test_a_student_does_the_homework_and_the_file_holds_no_answer_or_widget(server, page):
    lab.open_live(page, server.url(HOMEWORK))
    expect(page.locator(".Toastify__toast, .jp-Dialog")).to_have_count(0)

    rule = lab.explorer(page, "YourRule")
    expect(rule.locator(".bc-summary")).to_contain_text("3/10")
    before, others = drawing(rule), page.locator(".bc-summary").all_text_contents()[1:]
    left, _, right, _ = YourRule().widget.state["handles"][0]["box"]  # whose x runs from 0 to 1
    lab.drag(page, rule, *((left + p * (right - left), 0.4) for p in (0.3, 0.1)))
    expect(rule.locator(".bc-summary")).to_contain_text("= 1/10, reject")
    expect(rule.get_by_label("Say healthy up to, as a number")).to_have_value("0.1")
    expect(rule.get_by_role("img")).to_have_attribute("aria-label", re.compile("1/10"))
    assert drawing(rule) != before
    assert page.locator(".bc-summary").all_text_contents()[1:] == others

    card = lab.card(page, "cancer.threshold")
    card.get_by_label("Say cancer above").fill("8/9")
    card.get_by_role("button", name="Check").click()
    expect(card.get_by_role("status")).to_contain_text("swapped")
    card.get_by_label("Say cancer above").fill("0,111")
    page.keyboard.press("Enter")
    expect(card.get_by_role("status")).to_contain_text("Right")

    with page.expect_response(lambda reply: "/checkpoints" in reply.url):
        page.get_by_title("Save and create checkpoint").click()
    expect(page.locator(".jp-mod-dirty")).to_have_count(0)
    lab.choose(page, "Kernel", "Shut Down Kernel")
    page.get_by_text("No Kernel").first.wait_for()
    saved = (server.folder / HOMEWORK).read_text(encoding="utf-8")
    assert "widget-view" not in saved and "0,111" not in saved
    assert "widgets" not in json.loads(saved)["metadata"]


def test_boxes_keys_buttons_and_downloads(server, page):
    lab.open_live(page, server.url("00_start_here.ipynb"))
    cells = len(nbformat.read(server.folder / "00_start_here.ipynb", 4).cells)
    umbrella = lab.explorer(page, "Umbrella")
    summary, box = (
        umbrella.locator(".bc-summary"),
        umbrella.get_by_label("Chance of rain, as a number"),
    )

    box.fill("")
    box.press_sequentially("<b>a</b>\n")  # as commands, these keys would add cells
    expect(summary).to_contain_text("“<b>a</b>” does not read")
    box.fill("1/5")
    box.press("Enter")
    expect(summary).to_contain_text("tie")
    umbrella.get_by_role("slider", name="Chance of rain").press("ArrowLeft")
    expect(box).to_have_value("0.19")
    umbrella.get_by_role("button", name="Hide").click()
    expect(summary).to_contain_text("hidden")
    umbrella.get_by_role("button", name="Reset").press("Enter")
    expect(summary).to_contain_text("0.3 × 5")
    umbrella.get_by_text("Save", exact=True).click()
    with page.expect_download() as download:
        umbrella.get_by_role("button", name="PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    expect(page.locator(".jp-Cell")).to_have_count(cells)

    lab.choose(page, "Kernel", "Shut Down Kernel")
    umbrella.get_by_role("button", name="Almost clear").click()
    expect(summary).to_contain_text("No reply from Python")


def test_an_explorer_behind_a_slow_cell_complains_only_if_used_and_then_catches_up(server, page):
    cells = [
        "from lib.explorers.start import Umbrella\nUmbrella()",
        "import os, time\nwhile not os.path.exists('go'):\n    time.sleep(0.1)",
    ]
    lab.open_notebook(page, server.add_notebook("slow.ipynb", cells))
    lab.choose(page, "Run", "Run All Cells")
    umbrella = lab.explorer(page, "Umbrella")
    summary = umbrella.locator(".bc-summary")
    page.wait_for_timeout(4500)  # longer than SILENCE, in queue.js
    assert "0.3 × 5" in summary.text_content()

    umbrella.get_by_role("slider", name="Chance of rain").press("ArrowLeft")
    expect(summary).to_contain_text("No reply from Python")
    (server.folder / "go").touch()
    expect(summary).to_contain_text("0.29 × 5")
