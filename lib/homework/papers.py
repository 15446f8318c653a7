"""One student's paper: a mark for each box, or none while its answer is unclear."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from lib.homework.answer_file import AnswerFile
from lib.homework.record import Question, Sheet
from lib.homework.text import digest, one_line
from lib.marking import Choice, Numeric, Slip
from lib.marking.problem import Status
from lib.marking.reading import LONGEST_ANSWER
from lib.numerals import plain, shortened

Decisions: TypeAlias = Mapping[str, Fraction]  # by key: an unclear answer's mark, or 1 for a file


class MarkedBox(NamedTuple):
    part: Numeric | Choice
    typed: str
    status: Status
    reason: str  # why it is unclear
    key: str  # names an unclear answer in the table of decisions
    mark: Fraction | int | None  # None until an unclear answer is decided


class MarkedQuestion(NamedTuple):
    number: int
    question: Question
    boxes: list[MarkedBox]
    slip: Slip | None

    @property
    def marks(self) -> Fraction | int:
        return sum(box.mark or 0 for box in self.boxes)

    @property
    def has_full_marks(self) -> bool:
        return self.marks == len(self.boxes)

    @property
    def undecided(self) -> int:
        return sum(box.mark is None for box in self.boxes)


@dataclass
class Paper:
    file: AnswerFile
    sheet: Sheet
    questions: list[MarkedQuestion]
    notes: list[str] = field(default_factory=list)  # the heading of each notice about it

    @property
    def name(self) -> str:
        return self.file.name or "(no name)"

    @property
    def who(self) -> str:
        return f"{self.name} ({self.file.number})" if self.file.number else self.name

    @property
    def typed(self) -> tuple[str, ...]:
        return tuple(box.typed for x in self.questions for box in x.boxes)

    @property
    def total(self) -> Fraction | int:
        return sum(x.marks for x in self.questions)

    @property
    def undecided(self) -> int:
        return sum(x.undecided for x in self.questions)

    @property
    def score(self) -> str:
        return plain(self.total) + (f", and {self.undecided} to decide" if self.undecided else "")


def mark_paper(file: AnswerFile, sheet: Sheet, decided: Decisions) -> Paper:
    questions = []
    for number, (question, texts) in enumerate(zip(sheet.questions, file.answers, strict=True), 1):
        verdicts, slip = question.problem.check_each(texts)
        boxes = []
        for i, (part, verdict) in enumerate(zip(question.problem.parts, verdicts, strict=True)):
            unclear = verdict.status == "unclear"
            place = (sheet.code, file.name, file.number, number, i, texts[i])
            # A decision lapses when the answer that it was made against is corrected.
            key = digest(*place, *range(question.corrections)) if unclear else ""
            mark = decided.get(key) if unclear else int(verdict.correct)
            typed = shortened(one_line(texts[i]), LONGEST_ANSWER)
            boxes.append(
                MarkedBox(part, typed, verdict.status, one_line(verdict.message), key, mark)
            )
        questions.append(MarkedQuestion(number, question, boxes, slip))
    return Paper(file, sheet, questions)
