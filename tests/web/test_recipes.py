"""The build learns a page's widgets by running its cells, as a lecturer may have edited them."""

import subprocess
import sys
from fractions import Fraction

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from lib.exercises import exercise
from lib.support.errors import CourseError
from lib.web.host import made_from
from lib.web.site.recipes import recipes
from lib.widgets.explorer import model_of

IMPORTS = """
import numpy as np, pandas as pd
from lib import datasets
from lib.exercises import *
from lib.explorers.capstone import own_table
from lib.explorers.losses import RiskLines
from lib.explorers.roc import RocCurve
from lib.explorers.sprinkler import Evidence
from lib.lectures import demo
from lib.networks import BayesNet, yes_no
"""


@pytest.fixture
def last_recipe(tmp_path):
    def of(*sources):
        cells = [new_markdown_cell("# Mine"), *map(new_code_cell, [IMPORTS, *sources])]
        return recipes(cells, tmp_path)[-1]

    return of


def test_a_widget_gets_its_arguments_as_they_stood_at_its_cell(last_recipe):
    cells = ["costs = {'miss': 5}", "costs.update(miss=7)", "RiskLines(**costs, predict=True)"]
    explorer = made_from(last_recipe(*cells))
    assert explorer.miss == 7 and model_of(explorer).covered


def test_a_file_beside_the_notebook_is_written_into_the_page_without_pandas(last_recipe, tmp_path):
    (tmp_path / "mine.csv").write_text("score,ill\n4,1\n3,0\n2,1\n1,0\n")
    recipe = last_recipe("x = pd.read_csv('mine.csv')", "RocCurve(x.score.to_numpy(), x.ill == 1)")
    program = f"""
import sys
sys.modules["pandas"] = None
from lib.web.host import made_from
print(made_from({recipe!r}).summary.encode())"""
    assert b"0.75" in subprocess.check_output([sys.executable, "-c", program])  # 3 pairs of 4


def test_an_object_of_the_course_can_be_an_argument(last_recipe):
    net = "net = BayesNet({'Rain': yes_no('3/7'), 'Wind': yes_no('1/2')})"
    assert "3/7" in made_from(last_recipe(net, "Evidence(net, ask='Rain')")).summary


def test_a_demonstration_keeps_its_steps(last_recipe):
    explorer = made_from(last_recipe("demo(RiskLines(miss=2), {'A': {}, 'B': {'miss': '1/3'}})"))
    assert {name: x["miss"] for name, x in explorer.presets.items()} == {
        "A": 2,
        "B": Fraction(1, 3),
    }


def test_a_card_keeps_its_seed(last_recipe):
    card = made_from(last_recipe("exercise('cancer.band').another(seed=3)"))
    original = exercise("cancer.band")
    assert card.question == original.another(3).question != original.question


@pytest.mark.parametrize(
    "source",
    [
        "own_table()",
        "class Mine(RiskLines): pass\nMine()",
        "def moved():\n    x = RiskLines()\n    x.set(miss=3)\n    return x\nmoved()",
        "x = RiskLines()\nx.set(miss=3)\ndemo(x, {'A': {}})",
        "@define('Mine')\ndef mine():\n"
        "    return Problem('1 + 1?', [Numeric('Sum', 2)], solution=['2'])\n"
        "exercise(mine)",
    ],
)
def test_what_a_browser_could_not_make_the_same_stays_a_still(last_recipe, source):
    assert last_recipe(source) is None


def test_a_cell_that_fails_stops_the_build_unless_it_failed_in_jupyter_too(tmp_path):
    cell = new_code_cell("1 / 0")
    with pytest.raises(CourseError, match="ZeroDivisionError: division by zero\n1 / 0"):
        recipes([cell], tmp_path)
    cell.outputs = [new_output("error", ename="ZeroDivisionError", evalue="", traceback=[])]
    assert recipes([cell], tmp_path) == [None]
