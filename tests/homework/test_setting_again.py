"""The `homework` command on its own folder: a latecomer, and a corrected answer."""

import json
import re
import shutil
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

from lib.exercises import Problem, cancer
from lib.homework import record
from lib.numerals import plain
from tests.homework.quiz import contents, gradebook, run, saved

HERE = Path(__file__).parent
SEED = ["--seed", 48151623]
BAGS = [(5, 5), (6, 8), (7, 8), (9, 4), (2, 8), (3, 6)]  # red and blue, on version 1's sheets
BOTH = ["--exercise", "cancer.band", "--from", "bags.py"]
FOLDER = Path("set")


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(HERE / "bags.py", tmp_path)


@pytest.fixture
def version_1():
    """bags_version_1.json is as version 0.1.0 wrote it, from BOTH and SEED. Never rewrite it."""
    (FOLDER / "keys").mkdir(parents=True)
    shutil.copy(HERE / "bags_version_1.json", FOLDER / record.NAME)
    (FOLDER / "sheets").mkdir()
    for sheet in json.loads((FOLDER / record.NAME).read_bytes())["sheets"]:
        page = f'<form data-title="Homework" data-code="{sheet["code"]}">'
        (FOLDER / f"sheets/sheet_{sheet['number']:03}.html").write_text(page)


def homework(*options, students=6, code=0):
    result = run("homework", *options, "--students", students, "--out", FOLDER)
    assert result.exit_code == code, (result.output, result.exception)
    return result.output


def edit(old, new):
    source = Path("bags.py").read_text()
    assert old in source
    Path("bags.py").write_text(source.replace(old, new))


def mend():
    edit("red + blue + 1", "red + blue")


def given_out():
    return {x.name: x.read_bytes() for x in FOLDER.glob("sheets/sheet_*")}


def questions(place):
    return [sheet.questions[place] for sheet in record.read(FOLDER).sheets.values()]


def marks(bags, *options, out="out"):
    """The marks for the bag, of students who answer it truly."""
    Path("in").mkdir(exist_ok=True)
    for n, (red, blue) in enumerate(bags, start=1):
        answers = [["no idea", ""], [f"{red}/{red + blue}"]]
        Path(f"in/{n}.txt").write_bytes(saved(FOLDER, n, f"S{n}", answers))
    assert "Missing" not in run("mark", FOLDER, "in", *options, "--out", out).output
    return [int(row["Q2"]) for row in gradebook(Path(out))]


def bag_on(sheet):
    page = (FOLDER / f"sheets/sheet_{sheet:03}.html").read_text("utf-8")
    return tuple(map(int, re.search(r"(\d+) red and (\d+) blue", page).groups()))


def test_a_latecomer_gets_the_sheet_that_a_larger_class_would_have_had():
    homework("--notebook", "06", students=2)
    before, sheets = contents(FOLDER), given_out()
    said = homework("--notebook", "06", students=4)
    assert "sheet_003.html to sheet_004.html" in said and "No earlier key has changed" in said
    assert sheets.items() < given_out().items()
    seed = (FOLDER / "keys/seed.txt").read_text().strip()
    run("homework", "--notebook", "06", "--students", 4, "--seed", seed, "--out", "whole")
    after = contents(FOLDER)
    assert contents(Path("whole")).items() < after.items()
    assert after | contents(FOLDER / "keys/replaced/1") == after | before

    homework("--notebook", "06", students=2)  # the first command again takes nothing away
    assert contents(FOLDER) == after
    homework(students=5)
    assert len(given_out()) == 5


def test_a_correction_keeps_each_sheet_even_where_a_slip_now_ties():
    edit("randint(2, 9)", "randint(2, 3)")
    edit("Fraction(red, red", "Fraction(1, red")
    homework(*BOTH, *SEED)
    bags = [bag_on(n) for n in range(1, 7)]
    assert {red == blue for red, blue in bags} == {True, False}
    sheets = contents(FOLDER / "sheets")
    (FOLDER / "keys/answers.xlsx").write_bytes(b"with the lecturer's notes")
    assert marks(bags, out="first") == [0] * 6
    edit("Fraction(1, red + blue + 1)", "Fraction(red, red + blue)")
    edit("randint(2, 3)", "randint(20, 90)")
    assert "bags.draw_one, on sheets 1 to 6: the answer is corrected" in homework(*BOTH)
    assert contents(FOLDER / "sheets") == sheets
    assert marks(bags) == [1] * 6
    assert [len(x.problem.slips) for x in questions(1)] == [red != blue for red, blue in bags]
    right = Fraction(bags[3][0], sum(bags[3]))
    assert f"It is {right}." in (FOLDER / "keys/key_004.html").read_text("utf-8")
    assert plain(right) in [
        x.value for x in openpyxl.load_workbook(FOLDER / "keys/answers.xlsx").active["E"]
    ]
    kept = FOLDER / "keys/replaced/1"
    assert (kept / "keys/answers.xlsx").read_bytes() == b"with the lecturer's notes"
    run("mark", kept, "in", "--out", "old")
    assert [row["Q2"] for row in gradebook(Path("old"))] == ["0"] * 6
    assert "No earlier key has changed" in homework(*BOTH)


def test_a_decision_lapses_only_where_the_answer_was_corrected():
    homework(*BOTH, *SEED, students=1)
    Path("a.txt").write_bytes(saved(FOLDER, 1, "A", [["no idea", ""], ["five in eleven!?"]]))
    run("mark", FOLDER, "a.txt", "--out", "first")
    book = openpyxl.load_workbook("first/to_decide.xlsx")
    book.active["A2"] = book.active["A3"] = 1
    book.save("decided.xlsx")
    mend()
    homework(*BOTH, students=2)
    run("mark", FOLDER, "a.txt", "--decisions", "decided.xlsx", "--out", "out")
    assert [(x["Q1"], x["Q2"], x["to decide"]) for x in gradebook(Path("out"))] == [("1", "0", "1")]


@pytest.mark.parametrize("change", ["draw", "words", "arguments", "slips", "boxes"])
def test_a_changed_course_leaves_the_sheets_and_their_keys(monkeypatch, change):
    homework("--notebook", "06", *SEED, students=2)
    sheets, stored, band = given_out(), record.read(FOLDER).sheets, cancer.band

    def writing(**fields):
        return replace(band, write=lambda **x: replace(band.write(**x), **fields))

    changed = {
        "draw": replace(band, draw=lambda rng: [band.draw(rng), band.draw(rng)][1]),
        "words": writing(question="Another question?"),
        "arguments": replace(
            band,
            write=lambda x: band.write(**dict(x)),
            numbers={"x": tuple(band.numbers.items())},
            draw=None,
        ),
        "slips": writing(slips=[]),
        "boxes": writing(parts=band.problem.parts[:1], slips=[]),
    }
    monkeypatch.setattr(cancer, "band", changed[change])
    monkeypatch.setattr(cancer, "added", replace(band, id="cancer.added"), raising=False)
    said = homework("--notebook", "06", students=3)
    assert "Left out, since the sheets did not have it: cancer.added." in said
    assert ("The exercises have changed" in said) == (change == "boxes")
    assert sheets.items() < given_out().items()
    assert list(record.read(FOLDER).sheets.values())[:2] == list(stored.values())


def test_a_key_is_not_remade_for_another_question():
    homework(*BOTH, *SEED)
    before = contents(FOLDER)
    edit("a red one", "a blue one")
    edit("Fraction(red, red + blue + 1)", "Fraction(blue, red + blue)")
    assert "on sheets 1 to 6: the key is NOT remade" in homework(*BOTH)
    assert contents(FOLDER) == before


def test_a_mended_solution_reaches_the_keys():
    homework(*BOTH, *SEED)
    edit("It is", "Count them:")
    assert "the answer is the same, and its explanations" in homework(*BOTH)
    assert "Count them: " in (FOLDER / "keys/key_004.html").read_text("utf-8")


def test_every_kind_of_number_comes_back_as_it_was():
    numbers = {"fraction": Fraction(2), "between": (0.1, ("a", None), True), "n": 3}
    sheet = record.Sheet.drawn("T", 1, [cancer.band], seed=1)
    sheet.questions[0] = sheet.questions[0]._replace(numbers=numbers)
    (FOLDER / "keys").mkdir(parents=True)
    (FOLDER / record.NAME).write_bytes(record.written("T", [sheet]))
    assert repr(questions(0)[0].numbers) == repr(numbers)


@pytest.mark.parametrize(
    ("options", "source", "words"),
    [
        ([*BOTH, "--seed", 2], None, "set with another seed"),
        ([*BOTH, "--title", "Week 4"], None, "another homework, “Homework”"),
        ([*BOTH, "--exercise", "coin.estimate"], None, "without coin.estimate"),
        (["--notebook", "02"], None, "holds another homework"),
        (
            ["--exercise", "cancer.band"],
            None,
            "have bags.draw_one, so nothing was written. Give --from",
        ),
        (BOTH, ("draw_one", "take_one"), "without bags.take_one"),
        (BOTH, ("blue + 1", "blue if (red, blue) == (3, 5) else 0"), "ZeroDivisionError"),
        (BOTH, ("red + blue + 1", "1"), "is a probability, but its answer is"),
        (BOTH, ("It is", r"$\\nonsense$"), "In exercise 'bags.draw_one': The formula"),
    ],
)
def test_what_cannot_be_done_changes_nothing(options, source, words):
    homework(*BOTH, *SEED)
    before = contents(FOLDER)
    if source:
        edit(*source)
    assert words in homework(*options, students=7, code=1)
    assert contents(FOLDER) == before


def test_a_sheet_with_no_key_is_not_overwritten_and_a_lost_sheet_comes_back():
    homework(*BOTH)
    sheets = given_out()
    (FOLDER / "sheets/sheet_006.html").rename(FOLDER / "sheets/sheet_007.html")
    assert "sheet_007.html has no key" in homework(*BOTH, students=7, code=1)
    homework(*BOTH)
    assert sheets.items() < given_out().items()
    shutil.rmtree(FOLDER / "keys")
    assert "Put its keys folder back" in homework(*BOTH, code=1)


def test_version_1_takes_a_latecomer_and_then_a_correction(version_1):
    sheets, bands = given_out(), questions(0)
    assert marks(BAGS, out="first") == [0] * 6
    homework(*BOTH, students=7)
    assert int((FOLDER / "keys/seed.txt").read_text()) > 2**80
    mend()
    assert "on sheets 1 to 7: the answer is corrected" in homework(*BOTH, *SEED)
    assert marks([*BAGS, bag_on(7)]) == [1] * 7
    assert sheets.items() < given_out().items() and questions(0)[:6] == bands


def test_version_1_says_when_it_cannot_find_a_sheets_numbers(version_1):
    before = questions(1)
    mend()
    edit("randint(2, 9)", "randint(20, 90)")
    assert "on sheets 1 to 6: the key is NOT remade. An earlier version" in homework(*BOTH, *SEED)
    assert questions(1) == before


def test_version_1_keeps_its_own_rule_for_rounding_through_a_correction(version_1):
    """It took 0.1% either way, and digits cut short. Sheet 4 has 9 red and 4 blue."""

    def statuses(*texts):
        return [questions(1)[3].problem.check_each([x])[0][0].status for x in texts]

    assert statuses("0.6429", "0.6424", "0.6436", "0.66") == ["right", "right", "unclear", "wrong"]
    mend()
    homework(*BOTH, *SEED)
    assert statuses("0.6923", "0.6929", "0.6916") == ["right", "right", "unclear"]
    count = Problem("How many?", [replace(questions(1)[3].problem.parts[0], right=168)])
    assert count.check_each(["1.7e2"])[0][0].correct
