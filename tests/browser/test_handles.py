"""Handles that lie together, under a real pointer."""

from playwright.sync_api import expect

from tools import lab


def test_two_thresholds_at_one_place_part_in_the_direction_of_the_drag(server, page):
    cell = "from lib.explorers.cancer import YourRule\nYourRule(low=0.5, high=0.5)"
    lab.open_notebook(page, server.add_notebook("together.ipynb", [cell]))
    lab.run_all(page)
    rule = lab.explorer(page, "YourRule")
    summary = rule.locator(".bc-summary")
    for shift, said in (80, "= 1/2, reject from there"), (-80, "reject from there to 1/2,"):
        rule.get_by_role("button", name="Reset").click()
        expect(summary).not_to_contain_text("reject from")
        box = rule.locator(".bc-grip").first.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + shift, y, steps=12)
        page.mouse.up()
        expect(summary).to_contain_text(said)
