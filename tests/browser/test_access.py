"""Every kind of control, card and form, by keyboard and under axe-core."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lib.explorers import catalogue
from tools import lab

KEYS = {
    "slider": "Home",
    "switch": "Space",
    "menu": "End",
    "button": "Enter",
    "observations": "End",
}


def test_keyboard_and_axe(server, page):
    examples = {}  # kind of control -> the first explorer that has one, and its name there
    for name, explorer in catalogue.items():
        for control, found in explorer.controls.items():
            examples.setdefault(found.spec()["kind"], (name, control))
    cells = ["from lib.explorers import catalogue\nfrom lib.exercises import exercise, progress"]
    cells += [f"catalogue[{name!r}]()" for name, _ in examples.values()]
    cells += ['exercise("bayes.three_classes")', 'exercise("coin.code", print)', "progress()"]
    cells += ["from lib.explorers.capstone import own_table\nown_table()"]
    lab.open_notebook(page, server.add_notebook("all.ipynb", cells))
    lab.run_all(page)
    page.add_style_tag(content=".jp-Cell { content-visibility: visible !important }")

    for i, (kind, (_, control)) in enumerate(examples.items()):
        explorer = page.locator("[data-explorer]").nth(i)
        before = explorer.locator(".bc-summary").text_content()
        inputs = explorer.locator(f'[data-control="{control}"]').locator("input, select, button")
        if kind == "losses":
            inputs = explorer.get_by_role("textbox", name="approve").last
        if kind in ("grid", "losses"):
            inputs.first.fill("1")
        (inputs.last if kind == "observations" else inputs.first).press(KEYS.get(kind, "Enter"))
        expect(explorer.locator(".bc-summary")).not_to_have_text(before)

    card = lab.card(page, "bayes.three_classes")
    card.get_by_role("radio").first.press("ArrowRight")
    for key in ("Tab", *"10/23", "Tab", "Space"):
        page.keyboard.press(key)
    expect(card.get_by_role("status")).to_contain_text("Right")
    card.get_by_role("button", name="Solution").press("Enter")
    expect(card.locator(".bc-help")).to_contain_text("10/23")

    faults = Axe().run(page, context=".bc").response["violations"]
    assert [x["id"] for x in faults if x["impact"] in ("serious", "critical")] == []
