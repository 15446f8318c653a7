"""Marking a class: a mark for each box, and a notice of whatever the lecturer should look into."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import Enum
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, TypeAlias

from lib.course.homework.handed_in import Answers, Unread
from lib.course.homework.record import Homework, Question, Sheet
from lib.course.homework.text import digest, one_line
from lib.marking import Choice, Numeric, Slip
from lib.marking.problem import Status
from lib.marking.reading import LONGEST_ANSWER
from lib.numerals import counted, listed, plain, shortened

Decisions: TypeAlias = Mapping[str, Fraction]  # an unclear answer's key -> its mark
NEVER = datetime.min.replace(tzinfo=UTC)
MOST_LISTED = 10


class Trouble(Enum):
    UNREAD = "Files that could not be read"
    OTHER_HOMEWORK = "Files from another homework"
    DUPLICATE = "Handed in more than once"
    SHARED_SHEET = "More than one student on a sheet"
    SEVERAL_SHEETS = "One student on more than one sheet"
    NO_NAME = "No name"
    MISSING = "Missing"
    STALE_DECISIONS = "Decisions that were not used"


class Box(NamedTuple):
    part: Numeric | Choice
    typed: str
    status: Status
    reason: str  # why it is unclear
    key: str  # names an unclear answer in the table of decisions
    mark: Fraction | int | None  # None until an unclear answer is decided


class Marked(NamedTuple):
    number: int
    question: Question
    boxes: list[Box]
    slip: Slip | None

    @property
    def marks(self) -> Fraction | int:
        return sum(box.mark or 0 for box in self.boxes)

    @property
    def undecided(self) -> int:
        return sum(box.mark is None for box in self.boxes)


@dataclass
class Paper:
    """One student's answers, marked."""

    handed: Answers
    sheet: Sheet
    questions: list[Marked]
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.handed.name or "(no name)"

    @property
    def who(self) -> str:
        return f"{self.name} ({self.handed.number})" if self.handed.number else self.name

    @property
    def total(self) -> Fraction | int:
        return sum(x.marks for x in self.questions)

    @property
    def out_of(self) -> int:
        return sum(len(x.boxes) for x in self.questions)

    @property
    def undecided(self) -> int:
        return sum(x.undecided for x in self.questions)


@dataclass
class Results:
    title: str
    papers: list[Paper] = field(default_factory=list)
    notices: dict[Trouble, list[str]] = field(default_factory=lambda: {x: [] for x in Trouble})

    @property
    def unclear(self) -> list[tuple[Paper, Marked, Box]]:
        """Question by question, decided or not."""
        found = [
            (p, q, box) for p in self.papers for q in p.questions for box in q.boxes if box.key
        ]
        return sorted(found, key=lambda entry: entry[1].number)

    def notice(self, trouble: Trouble, text: str, about: Iterable[Paper] = ()) -> None:
        self.notices[trouble].append(text)
        for paper in about:
            paper.notes.append(trouble.value)


def mark_class(
    homework: Homework, files: Sequence[Answers | Unread], decided: Decisions
) -> Results:
    results = Results(homework.title)
    papers = []
    for file in files:
        if isinstance(file, Unread):
            results.notice(Trouble.UNREAD, f"{file.file}: {file.reason}")
        elif (sheet := homework.sheets.get(file.code)) is None:
            results.notice(Trouble.OTHER_HOMEWORK, _not_ours(file, homework))
        elif list(map(len, file.answers)) != [len(x.problem.parts) for x in sheet.questions]:
            fault = f"It is damaged: its answers do not fit the boxes of sheet {sheet.number}."
            results.notice(Trouble.UNREAD, f"{file.file}: {fault}")
        else:
            papers.append(_paper(file, sheet, decided))
    papers.sort(key=lambda x: (x.sheet.number, x.name.casefold(), x.handed.number))
    results.papers = [_latest(versions, results) for versions in _grouped(papers, _identity)]
    _notice_clashes(results)
    missing = {x.number for x in homework.sheets.values()} - {x.sheet.number for x in papers}
    if missing:
        sheets = "sheet" if len(missing) == 1 else f"{len(missing):,} sheets:"
        results.notice(Trouble.MISSING, f"No answers were found for {sheets} {_runs(missing)}.")
    if stale := decided.keys() - {box.key for _, _, box in results.unclear}:
        text = (
            f"{counted(len(stale), 'decision')} matched no unclear answer in the files that count."
        )
        results.notice(Trouble.STALE_DECISIONS, text)
    return results


def _not_ours(file: Answers, homework: Homework) -> str:
    text = f"{file.file}: {file.name} answered sheet {file.sheet} of “{file.homework}”."
    if file.homework == homework.title:
        text += " The title is this homework's, but none of its sheets has those questions."
    return text


def _paper(file: Answers, sheet: Sheet, decided: Decisions) -> Paper:
    questions = []
    for number, (question, texts) in enumerate(zip(sheet.questions, file.answers, strict=True), 1):
        verdicts, slip = question.problem.check_each(texts)
        boxes = []
        for i, (part, verdict) in enumerate(zip(question.problem.parts, verdicts, strict=True)):
            unclear = verdict.status == "unclear"
            key = digest(sheet.code, file.name, file.number, number, i, texts[i]) if unclear else ""
            mark = decided.get(key) if unclear else int(verdict.correct)
            typed = shortened(one_line(texts[i]), LONGEST_ANSWER)
            boxes.append(Box(part, typed, verdict.status, one_line(verdict.message), key, mark))
        questions.append(Marked(number, question, boxes, slip))
    return Paper(file, sheet, questions)


def _identity(paper: Paper) -> Hashable:
    """Files are taken for one student's only if nothing says otherwise, so that no work is lost."""
    handed = paper.handed
    return paper.sheet.number, handed.name.casefold() or handed.file, handed.number.casefold()


def _grouped(papers: Iterable[Paper], key: Callable[[Paper], Hashable]) -> list[list[Paper]]:
    groups = defaultdict(list)
    for paper in papers:
        groups[key(paper)].append(paper)
    return list(groups.values())


def _latest(versions: list[Paper], results: Results) -> Paper:
    *earlier, last = sorted(versions, key=lambda x: x.handed.saved or NEVER)
    if earlier:
        others = [
            f"{x.handed.file} (the same answers)"
            if x.handed.answers == last.handed.answers
            else f"{x.handed.file} (which scores {plain(x.total)})"
            for x in earlier
        ]
        text = (
            f"{last.who}, sheet {last.sheet.number}: the last one saved counts, {last.handed.file}, "
            f"and scores {plain(last.total)}. Set aside: {_some(others)}."
        )
        results.notice(Trouble.DUPLICATE, text, [last])
    return last


def _notice_clashes(results: Results) -> None:
    for group in _grouped(results.papers, lambda x: x.sheet.number):
        if len(group) > 1:
            same = all(x.handed.answers == group[0].handed.answers for x in group)
            text = (
                f"Sheet {group[0].sheet.number}: {_some([x.who for x in group])}, with "
                f"{'the same' if same else 'different'} answers. Each is marked."
            )
            results.notice(Trouble.SHARED_SHEET, text, group)
    named = [x for x in results.papers if x.handed.name]
    for group in _grouped(named, lambda x: (x.handed.number or x.name).casefold()):
        if len(sheets := {x.sheet.number for x in group}) > 1:
            text = f"{group[0].who}: sheets {_some(sorted(sheets))}. Each is marked."
            results.notice(Trouble.SEVERAL_SHEETS, text, group)
    for paper in results.papers:
        if not paper.handed.name:
            text = f"{paper.handed.file}: it is marked, as sheet {paper.sheet.number}."
            results.notice(Trouble.NO_NAME, text, [paper])


def _some(things: Sequence[object]) -> str:
    more = [f"{len(things) - MOST_LISTED:,} more"] if len(things) > MOST_LISTED else []
    return listed([*things[:MOST_LISTED], *more])


def _runs(numbers: Iterable[int]) -> str:
    """2, 3 and 5 to 9."""
    words: list[object] = []
    for _, pairs in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed(words)
