import csv

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tools import lab

CELLS = [
    "from lib.explorers.capstone import own_table\nown_table()",
    "from lib.explorers.baskets import own_baskets\nown_baskets()",
]


def download(page, listing):
    with page.expect_download() as saved:
        listing.get_by_role("button", name="Download CSV").click()
    return list(csv.reader(saved.value.path().read_text(encoding="utf-8-sig").splitlines()))


def test_from_a_file_to_a_download_through_the_forms(server, page, tmp_path):
    rng, lines = np.random.default_rng(0), ["Parts, week 12", "", "Länge;_x;Befund"]
    for i in range(120):
        length = f"{rng.normal(10 + 2 * (i % 3 == 0)):.2f}".replace(".", ",")
        lines.append(f"{length};{rng.choice(['$5 tin', 'box'])};{'<b>' if i % 3 == 0 else 'gut'}")
    (tmp_path / "parts.csv").write_text("\r\n".join([*lines, "9,5;box;"]), encoding="cp1252")
    (tmp_path / "till.csv").write_text("1,=1+1,tea\n2,=1+1,tea\n3,jam,tea\n4,jam\n")
    lab.open_notebook(page, server.add_notebook("own.ipynb", CELLS))
    lab.run_all(page)
    page.add_style_tag(content=".jp-Cell { content-visibility: visible !important }")

    form, baskets = page.locator("[data-own-data]").all()
    form.get_by_label("Path").fill("no such file.csv")
    form.get_by_role("button", name="Read").click()
    expect(form.get_by_role("status")).to_contain_text("cannot be opened")
    form.locator("input[type=file]").set_input_files(tmp_path / "parts.csv")
    for words in ("121 rows and 3 columns", "decimal commas", "Kept 121 of 124 lines", "<b>"):
        expect(form).to_contain_text(words)
    expect(form.get_by_label("Role of Länge").locator(":checked")).to_have_text("number (guess)")
    form.get_by_label("Role of _x").select_option("left out")
    expect(form).to_contain_text("“_x” (as chosen)")

    explorer, decisions = (page.locator(x) for x in ("[data-explorer]", "[data-listing=Decisions]"))
    for name, cost in (("false_alarm", "2"), ("miss", "5")):
        box = explorer.first.locator(f"[data-control={name}] input[type=text]")
        box.fill(cost)
        box.press("Enter")
    explorer.first.get_by_role("button", name="Least risk").click()
    expect(decisions).to_contain_text("say “<b>” if P(<b> | x) is at least 2/7")
    assert len(download(page, decisions)) == 122  # with the header, and the row with no label
    (tmp_path / "parts.csv").write_text("\r\n".join([*lines, "9,5;box;gut"]), encoding="cp1252")
    with page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Read").click()
    chooser.value.set_files(tmp_path / "parts.csv")
    expect(form).to_contain_text("Using 121 rows and 1 column")
    expect(decisions).to_contain_text("is at least 2/7")

    baskets.locator("input[type=file]").set_input_files(tmp_path / "till.csv")
    rules = page.locator("[data-listing=Rules]")
    rules.get_by_role("button", name="Confidence").click()
    rules.get_by_label("With", exact=True).select_option("=1+1")
    expect(rules.locator("tbody tr").first).to_contain_text("=1+1tea2")
    assert download(page, rules)[1][:3] == ["'=1+1", "tea", "2"]

    expect(page.locator(".bc b")).to_have_count(0)
    faults = Axe().run(page, context=".bc-card").response["violations"]
    assert [x["id"] for x in faults if x["impact"] in ("serious", "critical")] == []
