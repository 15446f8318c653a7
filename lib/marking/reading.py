"""Turning what someone typed into a number. The text is parsed, never evaluated."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

LONGEST_ANSWER = 200
DECIMAL = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,3})?"
NUMBER = re.compile(rf"({DECIMAL})(?:\s*/\s*({DECIMAL}))?\s*(%|percent|per cent)?")
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, .])\d{3}(?:\1\d{3})*")
LEAD_IN = re.compile(r"^(?:p ?(?=[=≈>≥]))?(?:[=≈~>≥±]+|about |above )? ?")
LOOKALIKES = str.maketrans("\N{MINUS SIGN}–—\N{FRACTION SLASH}\N{DIVISION SLASH}÷", "---///")


class Unreadable(ValueError):
    """The text is no answer at all. The message is written for the student."""


class Reading(NamedTuple):
    value: Fraction
    unit: Fraction  # the worth of the last digit typed; 0 for a fraction, which is exact
    digits: int  # significant digits


def tidy(text: str) -> str:
    """Lower case, with typographic signs and odd spaces made plain."""
    if len(text) > LONGEST_ANSWER:
        raise Unreadable(f"That is too long: an answer has at most {LONGEST_ANSWER} characters.")
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞²³¹⁰-⁹])", " ", text)  # 1½ must not become 11/2
    return " ".join(unicodedata.normalize("NFKC", text).translate(LOOKALIKES).lower().split())


def read_number(text: str, thousands: bool = False) -> Reading:
    """Read 1/9, 0.111, 0,111 or 11.1 %. With `thousands`, 1,000 is a thousand and not 1."""
    cleaned = LEAD_IN.sub("", tidy(text)).removesuffix("...")
    cleaned = re.sub(r" (?:in|out of|over) ", "/", re.sub(r"^([+-]) ", r"\1", cleaned))
    if "/" in cleaned:  # 784/3,760
        cleaned = re.sub(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d.,])", _ungrouped, cleaned)
    if not cleaned:
        raise Unreadable("Type a number first, such as 3/8, 0.375 or 37.5%.")
    if thousands and (grouped := GROUPED.fullmatch(cleaned)):
        cleaned = cleaned.replace(grouped[1], "")
    match = NUMBER.fullmatch(cleaned.removesuffix("."))
    if not match:
        raise Unreadable(
            f"“{text.strip()}” does not read as one number. "
            "Work it out, and write it like 3/8, 0.375 or 37.5%."
        )
    top, bottom = (part and part.replace(",", ".") for part in match.group(1, 2))
    scale = Fraction(1, 100 if match[3] else 1)
    if bottom:
        if (top, bottom) == ("50", "50"):
            raise Unreadable("“50/50” could mean one half, or 1. Write a single probability.")
        if Fraction(bottom) == 0:
            raise Unreadable(f"“{text.strip()}” divides by zero.")
        return Reading(scale * Fraction(top) / Fraction(bottom), Fraction(0), 0)
    mantissa, _, exponent = top.partition("e")
    unit = Fraction(10) ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    digits = len(re.sub(r"\D", "", mantissa).lstrip("0"))
    return Reading(scale * Fraction(top), scale * unit, digits)


def _ungrouped(match: re.Match[str]) -> str:
    return match[0].replace(",", "")


def split_answer(text: str, parts: int) -> list[str]:
    """Split one line, such as "1/24, 2/3" or "0,2 to 0,8", into the answers to several boxes."""
    text = re.sub(r" ?/ ?", "/", tidy(text).strip("()[]").replace(" %", "%"))
    text = re.sub(r"^(?:from|between) ", "", text)
    for separator in (";", r",? (?:and|to|at) |, ", r"(?<=\d) ?- ?(?=\d)", " ", ","):
        pieces = [piece.strip() for piece in re.split(separator, text)]
        if len(pieces) == parts and all(pieces):
            return pieces
    raise Unreadable(f"This question needs {parts} answers. Put a semicolon between them.")
