"""Each method's plain module is linked from its notebook, and the link leads there from anywhere."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat import write
from nbformat.v4 import new_markdown_cell, new_notebook

from lib.course import copies, presenting
from lib.support import originals
from lib.support.chapters import PACKAGE
from lib.support.originals import KERNEL, LANGUAGE
from lib.web.site.build import build

pytestmark = pytest.mark.filterwarnings("ignore:::myst_parser.sphinx_ext.myst_refs")


def targets(page: Path) -> list[Path]:
    links = re.findall(r"\]\(([^)]+\.py)\)", page.read_text(encoding="utf-8"))
    return [(page.parent / link).resolve() for link in links]


def test_the_notebooks_link_to_the_modules_that_the_docs_list():
    docs = (PACKAGE.parent / "docs" / "lib.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\|[^|]+\| ([\d, ]+) \| \[`lib\.([\w.]+)`\]", docs, re.MULTILINE)
    listed = {(n, PACKAGE / f"{x.replace('.', '/')}.py") for ns, x in rows for n in ns.split(", ")}
    assert {(x.name[:2], path) for x in originals.notebooks() for path in targets(x)} == listed
    assert listed and all(path.is_file() for _, path in listed)


def check_links_in(folder: Path) -> None:
    for original in originals.notebooks():
        copied = targets(folder / original.name)
        assert all(path.is_relative_to(folder.resolve()) for path in copied)
        assert [x.read_bytes() for x in copied] == [x.read_bytes() for x in targets(original)]


def test_in_a_copy_each_link_leads_to_the_same_code_inside_the_folder(tmp_path):
    copies.update(tmp_path)
    check_links_in(tmp_path)


def test_so_it_does_in_a_lecture_and_an_edit_there_is_kept(tmp_path, monkeypatch):
    def lecture(folder, *_, **__):
        check_links_in(folder)
        (folder / "methods" / "least_risk.py").write_text("mine")

    monkeypatch.setattr(presenting, "open_lab", lecture)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("os.environ", {})
    presenting.present(originals.find("05"), None, False)
    assert [x.read_text() for x in tmp_path.rglob("least_risk.py")] == ["mine"]


def test_on_the_site_a_link_leads_to_a_page_with_the_code(tmp_path, monkeypatch):
    monkeypatch.setattr(originals, "folder", lambda: tmp_path)
    cells = [new_markdown_cell("# Mine\n\nRead [`em.py`](../lib/networks/em.py).")]
    metadata = {"kernelspec": KERNEL, "language_info": LANGUAGE}
    write(new_notebook(cells=cells, metadata=metadata), tmp_path / "01_mine.ipynb")
    files = build(originals.notebooks())
    link = BeautifulSoup(files["01_mine.html"], "html.parser").select_one("article p a")
    page = BeautifulSoup(files[link["href"]], "html.parser")
    code = (PACKAGE / "networks" / "em.py").read_text(encoding="utf-8")
    assert page.select_one("article pre").get_text() == code
