import numpy as np
from playwright.sync_api import expect

from tools import lab


def test_the_capstone_on_an_uploaded_table_with_semicolons_and_decimal_commas(
    server, page, tmp_path
):
    rng, lines = np.random.default_rng(0), ["Parts, week 12", "", "Länge;_x;Befund"]
    for i in range(120):
        length = f"{rng.normal(10 + 2 * (i % 3 == 0)):.2f}".replace(".", ",")
        lines.append(f"{length};{rng.choice(['$5 tin', 'box'])};{'<b>' if i % 3 == 0 else 'gut'}")
    (tmp_path / "parts.csv").write_text("\r\n".join([*lines, "9,5;box;"]), encoding="cp1252")

    lab.open_live(page, server.url("15_capstone.ipynb"))
    form = lab.bring_up(page, "[data-own-data]")
    form.get_by_label("Path").fill("no such file.csv")
    form.get_by_role("button", name="Read").click()
    expect(form.get_by_role("status")).to_contain_text("cannot be opened")
    bills = page.locator('[data-explorer="HeldOutLoss"]').count()
    form.locator("input[type=file]").set_input_files(tmp_path / "parts.csv")
    for words in ("121 rows and 3 columns", "decimal commas", "<b>"):
        expect(form.get_by_role("status")).to_contain_text(words)
    expect(page.locator('[data-explorer="HeldOutLoss"]')).to_have_count(bills + 1)
    expect(form.locator("b")).to_have_count(0)
