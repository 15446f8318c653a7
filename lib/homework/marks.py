"""Marking a class: a mark for each box, and a notice of whatever the lecturer should look into."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from lib.homework.handed_in import Answers, Unread
from lib.homework.record import Homework, Question, Sheet
from lib.homework.text import digest, one_line, runs
from lib.marking import Choice, Numeric, Slip
from lib.marking.problem import Status
from lib.marking.reading import LONGEST_ANSWER
from lib.numerals import counted, listed, plain, shortened

Decisions: TypeAlias = Mapping[str, Fraction]  # by key: an unclear answer's mark, or 1 for a file
MOST_LISTED = 10


class Trouble(Enum):
    UNREAD = "Files that could not be read"
    OTHER_HOMEWORK = "Files from another homework"
    RIVALS = "Differing files under one name"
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
    def typed(self) -> tuple[str, ...]:
        return tuple(box.typed for x in self.questions for box in x.boxes)

    @property
    def total(self) -> Fraction | int:
        return sum(x.marks for x in self.questions)

    @property
    def out_of(self) -> int:
        return sum(len(x.boxes) for x in self.questions)

    @property
    def undecided(self) -> int:
        return sum(x.undecided for x in self.questions)

    @property
    def score(self) -> str:
        return plain(self.total) + (f", and {self.undecided} to decide" if self.undecided else "")


class Rival(NamedTuple):
    """One of the differing files under one name. Only the lecturer can say which counts."""

    paper: Paper
    key: str
    counts: bool | None  # None until one of them is chosen


@dataclass
class Results:
    title: str
    papers: list[Paper] = field(default_factory=list)  # those that count
    rivals: list[list[Rival]] = field(default_factory=list)  # decided or not
    notices: dict[Trouble, list[str]] = field(default_factory=lambda: {x: [] for x in Trouble})

    @property
    def unclear(self) -> list[tuple[Paper, Marked, Box]]:
        """Question by question, decided or not."""
        found = [
            (p, q, box) for p in self.papers for q in p.questions for box in q.boxes if box.key
        ]
        return sorted(found, key=lambda entry: entry[1].number)

    @property
    def waiting(self) -> list[list[Paper]]:
        """The files of each student who has no mark until one of them is chosen."""
        return [[x.paper for x in group] for group in self.rivals if group[0].counts is None]

    def notice(self, trouble: Trouble, text: str, about: Iterable[Paper] = ()) -> None:
        self.notices[trouble].append(text)
        for paper in about:
            if trouble.value not in paper.notes:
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
    for versions in _by_student(papers):
        results.papers += _counting(_distinct(versions, results), decided, results)
    _notice_clashes(results)
    missing = {x.number for x in homework.sheets.values()} - {x.sheet.number for x in papers}
    if missing:
        sheets = "sheet" if len(missing) == 1 else f"{len(missing):,} sheets:"
        results.notice(Trouble.MISSING, f"No answers were found for {sheets} {runs(missing)}.")
    used = {box.key for _, _, box in results.unclear} | {x.key for g in results.rivals for x in g}
    if stale := decided.keys() - used:
        text = (
            f"{counted(len(stale), 'decision')} matched nothing that is to be decided now. The "
            "files or the keys have changed since."
        )
        results.notice(Trouble.STALE_DECISIONS, text)
    return results


def _not_ours(file: Answers, homework: Homework) -> str:
    text = f"{file.file}: {file.name} answered sheet {file.sheet} of “{file.homework}”."
    if file.homework == homework.title:
        text += (
            " The title is this homework's, but none of its sheets has those questions. Mark it"
            " against the folder that its sheet came from."
        )
    return text


def _paper(file: Answers, sheet: Sheet, decided: Decisions) -> Paper:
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
            boxes.append(Box(part, typed, verdict.status, one_line(verdict.message), key, mark))
        questions.append(Marked(number, question, boxes, slip))
    return Paper(file, sheet, questions)


def _by_student(papers: Iterable[Paper]) -> Iterator[list[Paper]]:
    """Files with one name on one sheet are one student's, unless their student numbers differ."""
    for group in _grouped(papers, lambda x: (x.sheet.number, _name(x) or x.handed.file)):
        several = len(set(map(_number, group)) - {""}) > 1
        yield from _grouped(group, _number) if several else [group]


def _name(paper: Paper) -> str:
    return paper.handed.name.casefold()


def _name_in_any_order(paper: Paper) -> Hashable:
    return frozenset(re.split(r"[\s,.-]+", _name(paper))) - {""}


def _number(paper: Paper) -> str:
    return paper.handed.number.casefold()


def _grouped(papers: Iterable[Paper], key: Callable[[Paper], Hashable]) -> list[list[Paper]]:
    groups = defaultdict(list)
    for paper in papers:
        groups[key(paper)].append(paper)
    return list(groups.values())


def _distinct(versions: list[Paper], results: Results) -> list[Paper]:
    """One of each set of files with the same answers: one with a student number, if any has it."""
    distinct = []
    for copies in _grouped(versions, lambda x: x.typed):
        distinct.append(paper := max(copies, key=_number))
        if len(copies) > 1:
            files = _some([x.handed.file for x in copies])
            text = f"{paper.who}, sheet {paper.sheet.number}: {files} have the same answers."
            results.notice(Trouble.DUPLICATE, text, [paper])
    return distinct


def _counting(versions: list[Paper], decided: Decisions, results: Results) -> list[Paper]:
    """A file's time is the word of whoever wrote it, so it settles nothing."""
    if len(versions) == 1:
        return versions
    first, everything = versions[0], sorted(x.typed for x in versions)
    dispute = digest(first.sheet.code, _name(first), everything)  # a further file reopens it
    keys = [digest(dispute, x.typed) for x in versions]
    chosen = [x for x, key in zip(versions, keys, strict=True) if decided.get(key)]
    results.rivals.append(
        [
            Rival(x, key, bool(decided.get(key)) if chosen else None)
            for x, key in zip(versions, keys, strict=True)
        ]
    )
    files = _some([f"{x.handed.file} (which scores {plain(x.total)})" for x in versions])
    outcome = (
        f"You chose {_some([x.handed.file for x in chosen])}."
        if chosen
        else "There is no mark until you choose one."
    )
    text = f"{first.who}, sheet {first.sheet.number}: {files}. {outcome}"
    results.notice(Trouble.RIVALS, text, versions)
    return chosen


def _notice_clashes(results: Results) -> None:
    papers = results.papers + [group[0] for group in results.waiting]
    for group in _grouped(papers, lambda x: x.sheet.number):
        if len(group) > 1:
            same = all(x.typed == group[0].typed for x in group)
            text = (
                f"Sheet {group[0].sheet.number}: {_some([x.who for x in group])}, with "
                f"{'the same' if same else 'different'} answers. Each is marked."
            )
            results.notice(Trouble.SHARED_SHEET, text, group)
    by_number = _grouped((x for x in papers if x.handed.number), _number)
    by_name = _grouped((x for x in papers if x.handed.name), _name_in_any_order)
    # Two numbers under one name are two people. With one number left out, they may be one.
    for group in by_number + [g for g in by_name if not all(map(_number, g))]:
        if len(sheets := {x.sheet.number for x in group}) > 1:
            who = _some(list(dict.fromkeys(x.who for x in group)))
            text = f"{who}: sheets {_some(sorted(sheets))}. Each is marked."
            results.notice(Trouble.SEVERAL_SHEETS, text, group)
    for paper in results.papers:
        if not paper.handed.name:
            text = f"{paper.handed.file}: it is marked, as sheet {paper.sheet.number}."
            results.notice(Trouble.NO_NAME, text, [paper])


def _some(things: Sequence[object]) -> str:
    more = [f"{len(things) - MOST_LISTED:,} more"] if len(things) > MOST_LISTED else []
    return listed([*things[:MOST_LISTED], *more])
