"""A question with lettered options, for a room. It is plain HTML, and needs no kernel."""

import random
import re
from collections.abc import Mapping, Sequence
from html import escape, unescape
from numbers import Real
from string import ascii_uppercase
from typing import Any

from lib.support.markup import as_latex, mathml, to_html

MOST_OPTIONS = 6
# Jupyter strips MathML from a notebook that it does not trust, which would turn a half into 12. So a
# vote leaves its formulas to Jupyter's MathJax, and bars that from the rest, where a dollar is money.
FORMULA = re.compile(r'<span class="mathjax_process">(\$\$?)(.*?)\1</span>', re.DOTALL)


class Vote:
    """`wrong` maps each wrong option to what its voters were thinking. All the text is Markdown.

    An option may also be a number. The options are shuffled, in the same way each time.
    """

    def __init__(
        self,
        question: str,
        right: Any,
        wrong: Mapping[Any, str],
        because: str = "",
        working: Sequence[str] = (),
    ) -> None:
        if not isinstance(wrong, Mapping):
            raise ValueError(
                "The wrong options are a dict of what each one's voters were thinking, such as "
                f'{{"1/2": "That is for one coin."}}, not {wrong!r}.'
            )
        working = [working] if isinstance(working, str) else list(working)
        for text in (question, because, *wrong.values(), *working):
            if not isinstance(text, str):
                raise ValueError(f"A vote's question, reasons and working are text, not {text!r}.")
        is_repeated = right in list(wrong)  # as 0.5 is by Fraction(1, 2)
        right, written = _written(right), {_written(x): why for x, why in wrong.items()}
        if len(written) < len(wrong):
            raise ValueError("Two of the wrong options read the same.")
        if is_repeated or right in written:
            raise ValueError(f"“{right}” is both the right option and a wrong one.")
        if not 1 <= len(wrong) < MOST_OPTIONS:
            raise ValueError(
                f"A vote needs 1 to {MOST_OPTIONS - 1} wrong options, and this has {len(wrong)}."
            )
        self.question, self.right, self.working = question, right, working
        self.reasons = {right: because, **written}
        self.options = random.Random(question).sample(sorted(self.reasons), len(self.reasons))
        self._html = self._as_html()  # now, so that a faulty formula is refused where it is written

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
        return self._html

    def _as_html(self) -> str:
        options = "".join(f"<li>{_line(option)}</li>" for option in self.options)
        answers = "".join(map(self._explained, self.options))
        steps = "".join(f"<li>{_line(line)}</li>" for line in self.working)
        working = steps and f"<details><summary>Working</summary><ol>{steps}</ol></details>"
        question = to_html(self.question, typeset=_for_mathjax)
        return (
            f'<div class="bc-vote mathjax_ignore">{question}<ol type="A">{options}</ol>'
            f'<details><summary>Answer</summary><ol type="A">{answers}</ol>{working}</details></div>'
        )

    def _explained(self, option: str) -> str:
        kind, mark = ("bc-right", "✓") if option == self.right else ("bc-wrong", "✗")
        reason = _line(self.reasons[option])
        return f'<li class="{kind}"><strong>{_line(option)} {mark}</strong> {reason}</li>'


def with_mathml(html: str) -> str:
    """A vote as a notebook stores it, for a page that has no MathJax."""
    return FORMULA.sub(lambda found: mathml(unescape(found[2]), found[1] == "$$"), html)


def _for_mathjax(latex: str, display: bool) -> str:
    return f'<span class="mathjax_process">{escape(as_latex(latex, display))}</span>'


def _line(markdown: str) -> str:
    return to_html(markdown, inline=True, typeset=_for_mathjax)


def _written(option: Any) -> str:
    if isinstance(option, float):
        return f"{option:.12g}"  # 0.1 + 0.2 is 0.3
    if not isinstance(option, str | Real):
        raise ValueError(f"An option is text or a number, not {option!r}.")
    return str(option)
