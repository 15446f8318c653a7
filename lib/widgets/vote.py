"""A question with lettered options, for a room. It is plain HTML, and needs no kernel."""

import random
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from lib.marking.wording import to_html

MOST_OPTIONS = 6


class Vote:
    """`wrong` maps each wrong option to what its voters were thinking. All the text is Markdown.

    The options are shuffled, in the same way each time.
    """

    def __init__(
        self,
        question: str,
        right: str,
        wrong: Mapping[str, str],
        because: str = "",
        working: Sequence[str] = (),
    ) -> None:
        if right in wrong:
            raise ValueError(f"“{right}” is both the right option and a wrong one.")
        if not 1 <= len(wrong) < MOST_OPTIONS:
            raise ValueError(
                f"A vote needs 1 to {MOST_OPTIONS - 1} wrong options, and this has {len(wrong)}."
            )
        self.question, self.right, self.working = question, right, list(working)
        self.reasons = {right: because, **wrong}
        self.options = random.Random(question).sample(sorted(self.reasons), len(self.reasons))

    @property
    def letter(self) -> str:
        """Of the right option."""
        return ascii_uppercase[self.options.index(self.right)]

    def __repr__(self) -> str:
        options = (
            f"{letter}. {x}" for letter, x in zip(ascii_uppercase, self.options, strict=False)
        )
        return "\n".join([self.question, *options])

    def _repr_html_(self) -> str:
        options = "".join(f"<li>{_line(option)}</li>" for option in self.options)
        answers = "".join(map(self._explained, self.options))
        steps = "".join(f"<li>{_line(line)}</li>" for line in self.working)
        working = steps and f"<details><summary>Working</summary><ol>{steps}</ol></details>"
        return (
            f'<div class="bc-vote">{to_html(self.question)}<ol type="A">{options}</ol>'
            f'<details><summary>Answer</summary><ol type="A">{answers}</ol>{working}</details></div>'
        )

    def _explained(self, option: str) -> str:
        kind, mark = ("bc-right", "✓") if option == self.right else ("bc-wrong", "✗")
        reason = _line(self.reasons[option])
        return f'<li class="{kind}"><strong>{_line(option)} {mark}</strong> {reason}</li>'


def _line(markdown: str) -> str:
    return to_html(markdown).strip().removeprefix("<p>").removesuffix("</p>")
