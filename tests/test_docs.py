import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def test_the_examples_in_the_reference():
    result = doctest.testfile(
        str(ROOT / "docs" / "lib.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted > 0 and result.failed == 0


def test_the_example_explorer():
    page, namespace = (ROOT / "docs" / "explorers.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], namespace)
    assert namespace["Odds"]().summary == "The odds are 3."
    assert namespace["Odds"](p=1).widget.state["summary"] == "A certainty has no odds."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
