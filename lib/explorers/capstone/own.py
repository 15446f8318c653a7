"""The same two explorers, on a table of the student's own."""

from functools import partial
from pathlib import Path
from typing import Any

from lib.classifiers.evaluation import guess_label, held_out
from lib.explorers.capstone.calibration import Calibration
from lib.explorers.capstone.the_bill import TheBill
from lib.files import read_table
from lib.files.text import Source
from lib.widgets.own_data import Opened, OwnData, with_header_line

FIELDS = {
    "sep": "Separator",
    "decimal": "Decimal mark",
    "header": "Header line",
    "encoding": "Encoding",
    "sheet": "Sheet",
}
MENUS = {"label": "Label column", "positive": "Class of interest"}


def own_table(
    path: str | Path | None = None,
    label: str | None = None,
    positive: Any = None,
    **reading: Any,
) -> OwnData:
    """A form for a file with a case in each row. `reading` is any of `read_table`'s arguments."""
    typed = {name: reading.pop(name, None) for name in FIELDS}
    opener = partial(open_file, **reading)
    return OwnData(opener, FIELDS, MENUS, path, label=label, positive=positive, **typed)


def open_file(
    source: Source, label: str | None = None, positive: str | None = None, **reading: Any
) -> Opened:
    table = read_table(source, **with_header_line(reading))
    read, columns = table.attrs["description"], list(table.columns)
    label = str(guess_label(table)) if label is None else label
    choices = {"label": (columns, label) if label in columns else (["", *columns], "")}
    try:
        results = held_out(table, label)
    except ValueError as reason:
        return Opened(f"{read} {reason}", choices=choices)

    cases = results.cases
    try:
        chosen, note = cases.class_of_interest(positive), ""
    except ValueError:  # as when the label has just been changed
        chosen = cases.class_of_interest()
        note = f" There is no class “{positive}” here, so the rarest is the class of interest."
    choices["positive"] = ([str(c) for c in cases.counts], str(chosen))
    explorers = [TheBill(results, positive=chosen), Calibration(results, positive=chosen)]
    return Opened(f"{read} {cases.description}{note}", explorers, choices)
