"""What the user docs of release 3d44e88 show keeps working. Never rewrite the two files from today's.

In `names.txt`, a line at the margin is a module, or `module: expression`. Under it are its names, each
with the arguments that the docs give it. Those before a `*` keep their places as well.
"""

import doctest
import re
import sys
from functools import reduce
from importlib import import_module
from inspect import signature
from pathlib import Path

import pytest

from lib.exercises import exercise

pytestmark = pytest.mark.usefixtures("progress_file")
HERE = Path(__file__).parent
NAMES = dict(re.findall(r"^(\S.*)\n((?: .*\n)*)", (HERE / "names.txt").read_text("utf-8"), re.M))


@pytest.mark.parametrize("heading", NAMES)
def test_names_and_their_arguments(heading):
    module, _, expression = heading.partition(": ")
    owner = import_module(module)
    if expression:
        owner = eval(expression, {name: getattr(owner, name) for name in dir(owner)})
    for name, arguments in re.findall(r"([\w.]+)(?:\((.*?)\))?", NAMES[heading]):
        found = reduce(getattr, name.split("."), owner)
        if arguments:
            placed = re.findall(r"\w+", arguments.partition("*")[0])
            assert list(signature(found).parameters)[: len(placed)] == placed, name
            signature(found).bind_partial(**dict.fromkeys(re.findall(r"\w+", arguments)))


def blocks(page, language):
    text = (HERE / "examples.md").read_text("utf-8").split(f"## {page}\n")[1].split("\n## ")[0]
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def run(page):
    namespace = {"__name__": "__main__"}
    exec("\n".join(blocks(page, "python")), namespace)
    return namespace


class AnyWording(doctest.OutputChecker):
    """A sentence may be reworded, if it keeps its numbers. Any other output must be the same."""

    def check_output(self, want, got, optionflags):
        if want.endswith((".\n", ".'\n")):
            then, now = (set(re.findall(r"\d+(?:[./]\d+)?", text)) for text in (want, got))
            return then <= now
        return super().check_output(want, got, optionflags)


def check_output_of(page):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    result = doctest.DocTestRunner(AnyWording(), verbose=False).run(examples)
    assert (result.attempted, result.failed) == (text.count(">>> "), 0)


def test_the_reference():
    check_output_of("lib.md")


def test_writing_an_exercise(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text("\n".join(blocks("exercises.md", "python")), "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    check_output_of("exercises.md")
    card = exercise(sys.modules.pop("mine").umbrella)
    assert card.check(["take it", "1"]).correct
    assert card.check(["leave it", "8"]).slip.name == "Loss for risk"


def test_writing_an_explorer():
    made = run("explorers.md")
    assert made["Odds"]().widget.state["summary"] == "The odds are 3."
    assert made["Odds"](p=1).widget.state["summary"] == "A certainty has no odds."
    assert made["Squares"]().widget.state["summary"] == "The last square is 25."


def test_making_a_lecture():
    *_, last_call = blocks("lectures.md", "python")[0].splitlines()
    assert list(eval(last_call, run("lectures.md")).presets) == ["Equal losses", "A miss costs 72"]
