"""Recurring decimals, such as 0.1(6) and 0.16 recurring, rewritten as fractions."""

import re
from fractions import Fraction

START = r"(?<![\d.,])(?P<whole>\d*)[.,]"
MARK = "[\N{COMBINING DOT ABOVE}\N{COMBINING OVERLINE}\N{COMBINING MACRON}]"
MARKED = re.compile(rf"{START}(?P<fixed>\d*)(?P<block>\d{MARK}(?:\d*{MARK})*)(?!\d)")
BRACKETED = re.compile(rf"{START}(?P<fixed>\d*)\((?P<block>\d+)\)(?![\d(])")
DOTTED = re.compile(rf"{START}(?P<fixed>\d*?)(?P<block>\d+?)(?P=block)+\.{{2,}}")
WORDED = re.compile(
    rf"{START}(?P<digits>\d+)\.*(?P<percent> ?%)? ?(?P<open>\()?"
    r"(?:recurring|repeating|repeated|periodic|rec|r)\b(?(open)\))"
)


def spellings(text: str) -> list[str]:
    """Each thing that the text may mean, the likeliest first.

    0.5(2) may be a product, 0.111... may go on with other digits, and in "0.18 recurring" either
    one digit or two may recur.
    """
    text = MARKED.sub(_as_fraction, text)
    longest = max((len(match["digits"]) for match in WORDED.finditer(text)), default=1)
    worded = [_with_block(text, length) for length in range(1, longest + 1)]
    exact = [DOTTED.sub(_as_fraction, BRACKETED.sub(_as_fraction, x)) for x in worded]
    return list(dict.fromkeys(exact + worded))


def _with_block(text: str, length: int) -> str:
    def rewritten(match: re.Match[str]) -> str:
        digits = match["digits"]
        number = _fraction(match["whole"], digits[:-length], digits[-length:])
        return number + (match["percent"] or "")

    return WORDED.sub(rewritten, text)


def _as_fraction(match: re.Match[str]) -> str:
    return _fraction(match["whole"], match["fixed"], re.sub(MARK, "", match["block"]))


def _fraction(whole: str, fixed: str, block: str) -> str:
    value = (int(whole + fixed or 0) + Fraction(int(block), 10 ** len(block) - 1)) / 10 ** len(
        fixed
    )
    return f"({value.numerator}/{value.denominator})"
