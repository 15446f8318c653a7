"""The form for a table with a case in each row."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lib.classifiers import roles
from lib.classifiers.evaluation import Cases, HeldOut, NoFeatures, guess_label, held_out, unlabelled
from lib.files.header import table_separator
from lib.files.sheet import CONTINUING, Sheet
from lib.files.tables import as_names, table_in
from lib.files.text import FileError, Source
from lib.numerals import shortened
from lib.own_data.doubtful_cells import as_meant
from lib.own_data.form import Form
from lib.own_data.preview import FIRST_ROWS, ROLE, Preview
from lib.own_data.reading import missing_words, offer_reading
from lib.support.columns import is_gap, whole

LABEL = "label"
ROLES = (LABEL, *roles.ROLES)
MOST_CAUTIONS = 3  # of one kind


class ScoredFile(NamedTuple):
    results: HeldOut
    positive: Any
    unlabelled: HeldOut
    as_read: Any  # the file's own columns, indexed by line
    continuing: Sequence[int]  # the lines that only continue a cell


class TableForm(Form):
    def __init__(
        self,
        path: str | Path | None = None,
        label: str | None = None,
        positive: Any = None,
        *,
        sep: str | None = None,
        decimal: str | None = None,
        header: int | None = None,
        text: Collection[str] = (),
        numbers: Collection[str] = (),
        missing: Collection[str] | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        max_mb: float = 25,
    ) -> None:
        super().__init__(
            path, max_mb, label=label, positive=positive, sep=sep, decimal=decimal, header=header,
            text=text, missing=missing, encoding=encoding, sheet=sheet,
            **{ROLE + name: roles.NUMBER for name in as_names(numbers)},
        )  # fmt: skip

    def explorers(self, scored: ScoredFile, preview: Preview) -> list[Any]:
        raise NotImplementedError

    def choose(self, name: str, value: str) -> None:
        label = self.preview.in_use(LABEL)
        if name.startswith(ROLE) and value == LABEL:
            name, value = LABEL, name.removeprefix(ROLE)
        if name == LABEL:
            self.choices.pop(ROLE + value, None)
        if name == ROLE + label or (name == LABEL and value != label):
            self.forget(LABEL, "positive")
        super().choose(name, value)

    def is_chosen(self, name: str) -> bool:
        return name in self.choices or name == f"{ROLE}{self.choices.get(LABEL)}"

    def read(self, source: Source, preview: Preview) -> None:
        sheet, chosen = self.new_sheet(source), self.roles
        as_read = self._table(sheet, preview)
        table = as_meant(as_read, self.choices, preview)
        free = table.drop(columns=list(chosen)) if len(chosen) < table.shape[1] else table
        label = str(self.choices[LABEL] if LABEL in self.choices else guess_label(free))
        chosen.pop(label, None)
        preview.offer(LABEL, preview.columns, label)
        some = np.unique(np.linspace(0, len(table) - 1, 5000).astype(int))
        used = {
            x: chosen.get(x) or roles.guess_role(x, table[x], some) for x in table if x != label
        }
        unnamed = preview.has_header and "column 1" in used.keys() - chosen.keys()
        if unnamed and table["column 1"].is_unique:  # the row names of R or pandas
            used["column 1"] = roles.LEFT_OUT
            table = table.assign(**{"column 1": range(len(table))})
        for name in preview.columns:
            preview.offer(ROLE + name, ROLES, used.get(name, LABEL))
        for doubt in sheet.doubts:
            if doubt.setting.startswith(ROLE):
                gone = used.get(doubt.setting.removeprefix(ROLE)) == roles.LEFT_OUT
                doubt.cause += f" So the column is read as text{', and left out' if gone else ''}."
                doubt.cause += " If you choose “number”, such cells count as missing."
        if LABEL not in self.choices:
            words = f"The form has guessed that “{shortened(label)}” is the column to predict."
            preview.caution(words, LABEL)
        # An identifier is left to be found again, so that the report gives that reason.
        given = {x: role for x, role in used.items() if x in chosen or role != roles.LEFT_OUT}
        try:
            results = held_out(table, label, roles=dict(given.items()), every_row=True)
        except ValueError as error:
            setting = "roles" if isinstance(error, NoFeatures) else LABEL
            raise FileError(str(error), setting) from None

        cases = results.cases
        for unused in cases.columns_left_out:
            preview.offer(f"{ROLE}{unused}", ROLES, roles.LEFT_OUT)
        try:
            positive = cases.class_of_interest(self.choices.get("positive"))
        except ValueError as error:
            preview.offer("positive", list(cases.counts), None)
            raise FileError(str(error), "positive") from None
        preview.offer("positive", list(cases.counts), positive)
        preview.use = cases.description
        _cautions(cases, preview)
        continuing = sorted(i for i, why in sheet.left_out.items() if why == CONTINUING)
        scored = ScoredFile(results, positive, unlabelled(table, results), as_read, continuing)
        preview.explorers = self.explorers(scored, preview)

    def _table(self, sheet: Sheet, preview: Preview) -> Any:
        given = self.choices.get
        numbers = [name for name, role in self.roles.items() if role == roles.NUMBER]
        text = [name for name in as_names(given("text", ())) if name not in numbers]
        try:
            sheet.open(table_separator, given("sep"), given("encoding"), given("sheet"))
            table = table_in(
                sheet, given("decimal"), given("header"), text, numbers, missing_words(self.choices)
            )
            preview.description, preview.columns = table.attrs["description"], list(table.columns)
            preview.rows = [
                [None if is_gap(x) else str(whole(x)) for x in row]
                for row in table.head(FIRST_ROWS).itertuples(name=None)
            ]
            return table
        finally:
            offer_reading(sheet, self.choices, preview)


def _cautions(cases: Cases, preview: Preview) -> None:
    plain = {name: x for name, x in cases.features.items() if name not in cases.words}
    leaks = roles.leaks(plain, cases.labels)
    for name in leaks[:MOST_CAUTIONS]:
        preview.caution(
            f"“{shortened(name)}” alone gives the class of nearly every row. If it would not be known "
            "when you must decide, that is data leakage, and the column should be left out.",
            f"{ROLE}{name}",
        )
    for name in [name for name, x in plain.items() if roles.rises(x)][:MOST_CAUTIONS]:
        words = f"“{shortened(name)}” rises from row to row. If it only numbers the cases, leave it out."
        preview.caution(words, f"{ROLE}{name}")
