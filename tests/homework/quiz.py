"""A lecturer's file of exercises, and the means to set it and hand in answers to it."""

import csv
import json
import re
from fractions import Fraction

from click.testing import CliRunner

from lib.course.cli import main
from lib.exercises import ANY, Choice, Numeric, Problem, Slip, define

RIGHT = [["1/3"], ["0.25", "3/4"], ["stay"]]


@define("A third")
def third():
    slips = [Slip(Fraction(1, 2), "That is 1 red to 2 blue.", name="Gives the odds")]
    box = Numeric("P(red)", Fraction(1, 3), probability=True)
    return Problem("1 red ball, 2 blue. P(red)?", [box], solution=["1 of 3 is red."], slips=slips)


@define("The band")
def band():
    return Problem(
        "An error costs 4, and rejecting costs 1. Where do you reject?",
        [Numeric("From", Fraction(1, 4), signs=">"), Numeric("To", Fraction(3, 4), signs="<")],
        slips=[Slip((ANY, 1), "Class 1 can be sure enough too.")],
    )


@define("Equal risks")
def tie():
    return Problem(
        "Going risks 2, staying 2 and asking 3. What do you do?",
        [Choice("Action", ["go", "stay", "ask"], ("go", "stay"))],
        slips=[Slip("ask", "Asking has the largest risk.", name="Asks whenever unsure")],
    )


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def saved(homework, sheet, name, answers=RIGHT, **changes):
    """What "Save my answers" gives."""
    page = (homework / "sheets" / f"sheet_{sheet:03}.html").read_text(encoding="utf-8")
    title, code = (re.search(f'data-{x}="(.*?)"', page)[1] for x in ("title", "code"))
    fields = {"format": "bayes-course answers", "version": 1, "homework": title, "sheet": sheet}
    fields |= {"code": code, "name": name, "number": "", "saved": "2025-03-01T09:00:00.000Z"}
    return json.dumps(fields | {"answers": answers} | changes, indent=1).encode()


def gradebook(out):
    with (out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}
