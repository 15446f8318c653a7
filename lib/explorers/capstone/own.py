"""The capstone on a table of the student's own."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np

from lib.classifiers import roles
from lib.classifiers.evaluation import Cases, guess_label, held_out, unlabelled
from lib.explorers.capstone._decisions import Decisions
from lib.explorers.capstone._slips import without_slips
from lib.explorers.capstone.calibration import Calibration
from lib.explorers.capstone.held_out_loss import HeldOutLoss
from lib.explorers.roc import RocCurve
from lib.files.header import table_separator
from lib.files.sheet import CONTINUING, Sheet
from lib.files.tables import as_names, table_in
from lib.files.text import FileError, Source
from lib.numerals import shortened
from lib.own_data.form import FIRST_ROWS, ROLE, OwnData, Preview
from lib.support.columns import is_gap, whole

LABEL = "label"
ROLES = (LABEL, *roles.ROLES)
MOST_CAUTIONS = 3  # of one kind


def own_table(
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
) -> OwnData:
    """A form for a file with a case in each row. The later arguments are those of `read_table`."""
    return OwnTable(
        path, max_mb, label=label, positive=positive, sep=sep, decimal=decimal, header=header,
        text=text, missing=missing, encoding=encoding, sheet=sheet,
        **{ROLE + name: roles.NUMBER for name in as_names(numbers)},
    )  # fmt: skip


class OwnTable(OwnData):
    _last: tuple[int, HeldOutLoss] | None = None

    def choose(self, name: str, value: str) -> None:
        label = self.preview.menus.get(LABEL, ({}, ""))[1]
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
        sheet, chosen = Sheet(source, self.max_mb, strict=False), self.roles
        as_read = self._table(sheet, preview)
        table = without_slips(as_read, self, preview)
        free = table.drop(columns=list(chosen)) if len(chosen) < table.shape[1] else table
        label = str(self.choices[LABEL] if LABEL in self.choices else guess_label(free))
        chosen.pop(label, None)
        preview.offer(LABEL, preview.columns, label)
        some = np.unique(np.linspace(0, len(table) - 1, 5000).astype(int))
        used = {
            x: chosen.get(x) or roles.guess_role(x, table[x], some) for x in table if x != label
        }
        unnamed = preview.menus["header"][1] != "0" and "column 1" in used.keys() - chosen.keys()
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
            raise FileError(
                str(error), "roles" if str(error).startswith("No column") else LABEL
            ) from None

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
        loss = HeldOutLoss(results, positive=positive)
        loss.keep_model()
        if self._last and self._last[0] == self.files:
            kept = self._last[1].values
            loss.set(reject=kept.pop("reject"))  # alone, so that the presets keep it too
            loss.set(**kept)
        self._last = self.files, loss
        continuing = sorted(i for i, why in sheet.left_out.items() if why == CONTINUING)
        decisions = Decisions(loss, unlabelled(table, results), as_read, continuing)
        decisions.marks = preview.marks
        calibration = Calibration(results, positive=positive, model=loss.model)
        curves = _Curves(self, loss, calibration, decisions.names)
        preview.explorers = [loss, calibration, curves.curve, decisions]

    def _table(self, sheet: Sheet, preview: Preview) -> Any:
        given = self.choices.get
        numbers = [name for name, role in self.roles.items() if role == roles.NUMBER]
        text = [name for name in as_names(given("text", ())) if name not in numbers]
        try:
            sheet.open(table_separator, given("sep"), given("encoding"), given("sheet"))
            table = table_in(sheet, given("decimal"), given("header"), text, numbers, self.missing)
            preview.description, preview.columns = table.attrs["description"], list(table.columns)
            preview.rows = [
                [None if is_gap(x) else str(whole(x)) for x in row]
                for row in table.head(FIRST_ROWS).itertuples(name=None)
            ]
            return table
        finally:
            self.offer_reading(sheet, preview)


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


class _Curves:
    """Keeps the form's reliability diagram and ROC curve at the explorer's model and threshold."""

    def __init__(
        self, form: OwnData, loss: HeldOutLoss, calibration: Calibration, names: list[str]
    ) -> None:
        self._calibration = calibration
        self._form, self._loss, self._names = form, loss, np.array(names[:2], dtype=object)
        self._model, self.curve = loss.model, self._new_curve()
        self._follow()
        loss.watch(self._follow)

    def _new_curve(self) -> RocCurve:
        p, happened = self._loss.results.against_rest(self._loss.model, self._loss.positive)
        return RocCurve(p[:, 0], self._names[1 - happened], positive=self._names[0])

    def _follow(self) -> None:
        old = self.curve
        if self._model != self._loss.model:
            self._model, self.curve = self._loss.model, self._new_curve()
            self._calibration.set(model=self._model)
        slider: Any = self.curve.controls["threshold"]
        threshold = min(max(self._loss.cut, slider.stops[0]), slider.stops[-1])
        if threshold != self.curve.threshold:
            self.curve.set(threshold=threshold)
        if old is not self.curve:
            self._form.place([self.curve if x is old else x for x in self._form.preview.explorers])
