"""One version of an exercise: its question, its known answers, and the marking of an attempt."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any, Literal

from lib.marking.parts import Choice, Numeric
from lib.marking.reading import Unreadable, split_answer
from lib.numerals import counted

ANY = None  # in a known wrong answer with several boxes: whatever this box holds


@dataclass(frozen=True)
class Slip:
    """A known wrong answer (a tuple if there are several boxes), and its misconception.

    `name` is a few words for lists of mistakes, such as "Ignores the prior". Without one, the
    message serves as the name.
    """

    answer: Any
    message: str
    name: str = field(default="", kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.name or self.message)

    @property
    def values(self) -> tuple[Any, ...]:
        return self.answer if isinstance(self.answer, tuple) else (self.answer,)


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on an attempt. "unclear" is an answer that is unreadable or too rough."""

    status: Literal["right", "wrong", "unclear", "not tried"]
    message: str
    slip: Slip | None = field(default=None, compare=False)  # the known wrong answer that was given

    @property
    def correct(self) -> bool:
        return self.status == "right"

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Problem:
    """The question, hints and lines of the solution are Markdown, with formulas in Unicode."""

    question: str
    parts: Sequence[Numeric | Choice]
    hints: Sequence[str]
    solution: Sequence[str]
    slips: Sequence[Slip] = field(default_factory=list)
    praise: str = ""  # one sentence on why the right answer is right

    def check(self, *answers: Any) -> Feedback:
        """Mark one answer per box, given one by one, as a list, or as one line of text."""
        if len(answers) == 1 and isinstance(answers[0], list | tuple):
            answers = tuple(answers[0])
        texts = ["" if answer is None or answer is ... else str(answer) for answer in answers]
        if not any(text.strip() for text in texts):
            return Feedback("not tried", "Not tried yet. Give an answer, then press Check.")
        workings: list[str] = []
        try:
            feedback = self._verdict(self._identify(self._by_box(texts), workings))
        except Unreadable as reason:
            feedback = Feedback("unclear", str(reason))
        return replace(feedback, message=". ".join([*workings, feedback.message]))

    def is_clear(self) -> bool:
        """Whether every known wrong answer can be told from the right one and from the others."""
        return not any(
            all(
                x is ANY or part.accepts(x) for part, x in zip(self.parts, slip.values, strict=True)
            )
            for slip in self.slips
        ) and not any(self._fits(a, b.values) for a, b in combinations(self.slips, 2))

    def _by_box(self, texts: list[str]) -> list[str]:
        boxes = len(self.parts)
        if len(texts) == 1 < boxes:
            return split_answer(texts[0], boxes)
        if len(texts) != boxes:
            raise Unreadable(f"This question takes {counted(boxes, 'answer')}.")
        filled = {text.strip() for text in texts} - {""}
        if len(filled) == 1 < boxes and all(isinstance(x, Numeric) for x in self.parts):
            with suppress(Unreadable):  # the whole of "1/24 < p < 2/3" in one box
                return split_answer(filled.pop(), boxes, surely=True)
        return texts

    def _identify(self, texts: list[str], workings: list[str]) -> list[Any]:
        """The known answer in each box. The value of any arithmetic is added to `workings`."""
        found: list[Any] = []
        for i, (part, text) in enumerate(zip(self.parts, texts, strict=True)):
            wrong = [slip.values[i] for slip in self.slips if slip.values[i] is not ANY]
            try:
                if isinstance(part, Choice):
                    found.append(part.identify(text))
                else:
                    typed = part.read(text, wrong, self.question)
                    workings += [side.working for side in typed.sides if side.working][:1]
                    found.append(part.identify(typed, wrong))
            except Unreadable as reason:
                raise Unreadable(f"{part.label}: {reason}" if len(texts) > 1 else reason) from None
        return found

    def _verdict(self, found: list[Any]) -> Feedback:
        right = [part.accepts(x) for part, x in zip(self.parts, found, strict=True)]
        if all(right):
            return Feedback("right", f"Right. {self.praise}".strip())
        for slip in self.slips:
            if self._fits(slip, found):
                return Feedback("wrong", f"Not yet. {slip.message}", slip)
        if any(right):
            label = self.parts[right.index(False)].label
            return Feedback("wrong", f"Partly right. Look again at “{label}”.")
        return Feedback("wrong", "Not yet. Go through your steps again, or take a hint.")

    def _fits(self, slip: Slip, found: Sequence[Any]) -> bool:
        return all(
            known is ANY or part.same(known, x)
            for part, known, x in zip(self.parts, slip.values, found, strict=True)
        )
