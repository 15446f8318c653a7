"""Numbers as spreadsheets write them, with a decimal point or a decimal comma."""

import re

GAPS = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "?"})
# In a column of numbers, these too mean that there is none.
NO_NUMBER = {"", "-", "--", "–", "—", ".", "none", "missing", "n.a.", *map(str.lower, GAPS)}
NO_NUMBER |= {"#div/0!", "#value!", "#num!", "#ref!"}
BARE = {mark: re.compile(rf"-?[0-9]+([{mark}][0-9]+)?([eE][+-]?[0-9]{{1,2}})?") for mark in ".,"}
CODE = re.compile(r"0[0-9]+|[0-9]{16,}")
CURRENCY = re.compile(r"[$€£¥₹]")
DRESSING = re.compile(r"^([+-]?) ?[$€£¥₹]? ?([+-]?)(.*?) ?([$€£¥₹%]?)(-?)$")
BODY = {
    mark: re.compile(
        rf"(?:[0-9]+|[1-9][0-9]{{0,2}}([{group} '’])(?:[0-9]{{2,3}}\1)*[0-9]{{3}}|(?=[{mark}][0-9]))"
        rf"(?:[{mark}][0-9]*)?(?:[eE][+-]?[0-9]{{1,3}})?"
    )
    for mark, group in ((".", ","), (",", "."))
}


class Native(str):
    """A number from a workbook, written with a point whatever the language of its author."""


def number(cell: str, decimal: str) -> float | None:
    """The cell's value if its decimal mark is `decimal`, or None if it is then no number."""
    if isinstance(cell, Native) or BARE[decimal].fullmatch(cell):
        return float(cell.replace(",", "."))
    text = cell.replace("\N{MINUS SIGN}", "-").replace("\u2009", " ")
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    parts = DRESSING.match(text) if len(text) < 60 else None
    body = parts and BODY[decimal].fullmatch(parts[3])
    if not parts or not body or len(sign := parts[1] + parts[2] + parts[5]) > 1:
        return None
    digits = body[0].replace(body[1], "") if body[1] else body[0]
    value = float(sign + digits.replace(decimal, "."))
    return float(f"{value / 100:.15g}") if parts[4] == "%" else value


def is_number(cell: str) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def is_negative(cell: str) -> bool:
    return not cell.isdigit() and (number(cell, ".") or number(cell, ",") or 0) < 0


def are_labels(cells: list[str]) -> bool:
    """Whether distinct cells that read as numbers would lose something by it, as 007 or $5 would."""
    if any(map(CODE.fullmatch, cells)):
        return True
    return len(cells) <= 10 and all(
        CURRENCY.search(cell) and not re.search("[.,]", cell) for cell in cells
    )
