"""Homework: a sheet of fresh numbers for each student, and the marking of what comes back.

Setting it runs the exercises, and stores their answers in a `record`. Marking reads only that.
"""

from collections.abc import Sequence
from pathlib import Path

from lib.course.homework import choosing, handed_in, record
from lib.course.homework.decisions import decision_table, read_decisions
from lib.course.homework.feedback import feedback_pages
from lib.course.homework.marks import Results, mark_class
from lib.course.homework.report import report_page
from lib.course.homework.sheets import key_files, sheet_files
from lib.course.homework.tables import answer_table, gradebook_files


def homework_files(
    notebooks: str | Sequence[str],
    students: int,
    seed: int,
    ids: Sequence[str] = (),
    files: Sequence[Path] = (),
    title: str | None = None,
) -> dict[str, bytes]:
    """File name -> contents. A student's numbers depend on the seed and their number alone."""
    stems = choosing.stems([notebooks] if isinstance(notebooks, str) else notebooks)
    title = choosing.title(title, [] if ids or files else stems)
    originals = choosing.chosen(stems, ids, files)
    with choosing.faults_told(files):
        sheets = [record.Sheet.drawn(title, n, originals, seed) for n in range(1, students + 1)]
    return {
        **sheet_files(title, sheets),
        **key_files(title, sheets),
        "keys/answers.xlsx": answer_table(sheets),
        record.NAME: record.written(title, sheets),
    }


def mark(folder: Path, paths: Sequence[Path], out: Path, decisions: Path | None = None) -> Results:
    """Mark what is at these paths against the homework in the folder. `out` is not searched."""
    homework = record.read(folder)
    decided = read_decisions(decisions) if decisions else {}
    return mark_class(homework, handed_in.collect(paths, skip=out), decided)


def result_files(results: Results) -> dict[str, bytes]:
    return {
        **gradebook_files(results),
        **feedback_pages(results),
        **decision_table(results),
        "report.html": report_page(results),
    }
