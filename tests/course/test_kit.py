"""The lecturer's commands."""

import re
from fractions import Fraction

import openpyxl
import pytest
from click.testing import CliRunner

from lib.course.cli import main
from lib.course.homework import homework_files
from lib.support.chapters import CHAPTERS


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def homework(folder, seed=1, students=20):
    return run(
        "homework", "--notebook", "06", "--students", students, "--seed", seed, "--out", folder
    )


def test_the_table_of_answers_fits_the_numbers_on_each_sheet(tmp_path):
    assert homework(tmp_path).exit_code == 0
    rows = list(
        openpyxl.load_workbook(tmp_path / "keys" / "answers.xlsx").active.iter_rows(min_row=2)
    )
    assert all(row[4].data_type == "s" and row[4].number_format == "@" for row in rows)
    sheets = set()
    for student in range(1, 21):
        sheet = (tmp_path / "sheets" / f"sheet_{student:03}.html").read_text(encoding="utf-8")
        false_alarm, miss, reject = map(
            int, re.findall(r"costs (\d+)", sheet.partition("Two thresholds.")[2])[:3]
        )
        band = [
            Fraction(r[4].value)
            for r in rows
            if (r[0].value, r[2].value) == (student, "cancer.band")
        ]
        assert (
            band == [Fraction(reject, miss), 1 - Fraction(reject, false_alarm)]
            and band[0] < band[1]
        )
        assert not re.search("Solution|Hint|≈|http", sheet)
        assert "Solution" in (tmp_path / "keys" / f"key_{student:03}.html").read_text(
            encoding="utf-8"
        )
        sheets.add(sheet.partition("<section>")[2])
    assert len(sheets) == 20


def test_homework_is_reproducible_and_overwrites_nothing(tmp_path):
    assert homework(tmp_path / "a").exit_code == homework(tmp_path / "b").exit_code == 0
    before = contents(tmp_path / "a")
    assert before == contents(tmp_path / "b")
    refused = homework(tmp_path / "a", seed=2, students=30)
    assert refused.exit_code == 1 and "nothing was written" in refused.output
    assert contents(tmp_path / "a") == before


def test_a_larger_class_keeps_the_first_sheets():
    few, more = (homework_files("02_coin", n, seed=1) for n in (2, 3))
    assert few["sheets/sheet_002.html"] == more["sheets/sheet_002.html"]


@pytest.mark.parametrize("stem", CHAPTERS.values())
def test_every_notebook_gives_homework(stem):
    sheet = homework_files(stem, 1, seed=0)["sheets/sheet_001.html"].decode()
    assert 'class="blank"' in sheet and "Solution" not in sheet


@pytest.mark.parametrize(
    ("kind", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")]
)
def test_figures(tmp_path, kind, start):
    assert run("figures", "00", "--format", kind, "--out", tmp_path).exit_code == 0
    assert [path.read_bytes()[: len(start)] for path in tmp_path.glob(f"00_umbrella.{kind}")] == [
        start
    ]
