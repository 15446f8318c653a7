import nbformat
from playwright.sync_api import expect

from tools import slides

NOTEBOOK = "06_cancer_homework.ipynb"


def test_the_keys_walk_through_slides_that_fit_and_explorers_stay_live(server, page):
    cells = nbformat.read(server.folder / NOTEBOOK, as_version=4).cells
    slides.present(page, server.url(NOTEBOOK))
    assert slides.faults(page, cells) == []

    clinic = next(i for i, cell in enumerate(cells) if cell.source == "Clinic()")
    for _ in range(len(cells) - 1 - clinic):
        page.keyboard.press("PageUp")
        page.wait_for_timeout(120)
    explorer = page.locator(f'{slides.ON_SCREEN} [data-explorer="Clinic"]')
    explorer.get_by_role("slider", name="Say cancer above").press("ArrowLeft")
    expect(explorer.locator(".bc-summary")).to_contain_text("= 0.49")
