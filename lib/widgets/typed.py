"""Reading the number in an explorer's box, where it may be large: 2.5M, 250,000 or 1 in 2 million."""

import re
from fractions import Fraction

from lib.marking.reading import Unreadable, read_number, tidy
from lib.numerals import grouped

POWERS = {"k": 3, "thousand": 3, "m": 6, "mn": 6, "million": 6}
POWERS |= {"b": 9, "bn": 9, "billion": 9, "trillion": 12}
# Not under a slash, since 1/2 million may be half a million.
SIZED = re.compile(rf"(?<![\d.,/])(?<!/ )([\d.,]*\d) ?({'|'.join(POWERS)})\b")
ONE_POINT = re.compile(r"[^.,]*\d\.\d[^.,]*")
# Much of the world writes thousands so, and a decimal has no need of that last 0.
DOUBTFUL = re.compile(r"(?<![\d.,])([1-9]\d{0,2})\.(\d\d0)(?![\d.,])")


def typed_number(text: str, low: Fraction, high: Fraction, is_count: bool = False) -> Fraction:
    """The box's limits say whether 1,125 is above a thousand. The result may lie outside them."""
    spelt, size = SIZED.sub(lambda x: f"{x[1]}e{POWERS[x[2]]}", tidy(text)), max(-low, high)
    if ONE_POINT.fullmatch(spelt):
        thousands = is_count and size >= 1000
    else:
        thousands = is_count or size >= 1000 or (size > 1 and spelt.endswith(",000"))
    try:
        number = read_number(spelt, thousands).value
    except Unreadable:
        return read_number(text, thousands).value  # so that the refusal quotes what was typed
    if DOUBTFUL.search(spelt):
        other = read_number(DOUBTFUL.sub(r"\1\2", spelt), thousands).value
        if other != number and low <= other <= high:
            raise ValueError(
                f"Is “{text.strip()}” {grouped(number)} or {grouped(other)}? Type the one that you mean."
            )
    return number
