"""Formulas, prices and arithmetic in Jupyter, whose sanitiser and MathJax both have a say."""

from playwright.sync_api import expect

from lib.course.refresh import refresh_notebook
from tools import lab

QUESTION = r"It costs $5 and a miss costs $20. Is 2*3*4 over $\frac{1}{2}$ <b>now</b>?"
CELLS = [
    f"from lib.lectures import Vote\nVote({QUESTION!r}, '> 0.5', {{0.25: '$5 or $6'}})",
    f"""from lib.exercises import Numeric, Problem, define, exercise
@define("Prices")
def prices():
    return Problem({QUESTION!r}, [Numeric("p", 1)], solution=["1/100*9/10 + 99/100*1/10"])
card = exercise(prices)
card""",
    "card.question",
]


def test_a_vote_and_a_card_read_the_same_stored_and_live(server, page):
    address = server.add_notebook("text.ipynb", CELLS)
    refresh_notebook(server.folder / "text.ipynb")  # and not signed, so Jupyter does not trust it
    outputs = page.locator(".jp-OutputArea-output")

    def check():
        expect(outputs).to_have_count(len(CELLS))
        for output in outputs.all():
            expect(output.locator("mjx-mfrac, math mfrac").first).to_be_visible()
            expect(output).to_contain_text("It costs $5 and a miss costs $20. Is 2*3*4 over")
            expect(output).to_contain_text("<b>now</b>?")
        expect(outputs.first.locator("ol").first).to_contain_text("> 0.5")

    lab.open_notebook(page, address)
    check()
    expect(outputs.nth(1)).to_contain_text("1/100*9/10 + 99/100*1/10")
    lab.run_all(page)
    check()
