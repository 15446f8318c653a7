"""Homework: a sheet of fresh numbers for each student, and the marking of what comes back.

`setting` runs the exercises, and stores their answers in a `record`. Marking reads only that.
"""

from collections.abc import Sequence
from pathlib import Path

from lib.homework import handed_in, record
from lib.homework.decisions import decision_table, read_decisions
from lib.homework.feedback import feedback_pages
from lib.homework.marks import Results, mark_class
from lib.homework.report import report_page
from lib.homework.tables import gradebook_files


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
