"""The look of every picture. A class keeps its colour, line style and marker through the course.

Each colour is written as it looks on white. On a page it stands for a role, which a dark theme
fills differently: see widgets/static/colours.css.
"""

from typing import NamedTuple

INK = "#1a1a1a"
GREY = "#5f5f5f"
HEAVY = "#535353"  # a thick line that thinner ones run along
FAINT = "#d4d4d4"
PALE = "#f0f0f0"
PAPER = "#ffffff"
PURPLE = "#8a3f86"  # whatever the student moves: a threshold, a guess, a case


class Look(NamedTuple):
    colour: str
    dashes: tuple[float, ...]
    marker: str

    @property
    def tint(self) -> str:
        """A pale version to write on."""
        colour = self.colour
        if not (isinstance(colour, str) and len(colour) == 7 and colour.startswith("#")):
            from matplotlib.colors import to_hex  # a look of one's own may use any of its colours

            colour = to_hex(colour)
        parts = bytes.fromhex(colour[1:])
        return "#" + bytes(round(0.72 * 255 + 0.28 * part) for part in parts).hex()


# Okabe and Ito's colour-blind-safe hues, darkened to be read as text on white.
FIRST = Look("#c24e00", (), "o")  # class 1, cancer, heads, high risk
SECOND = Look("#0072b2", (5, 2), "s")  # class 2, healthy, tails, low risk
THIRD = Look("#007d5b", (5, 2, 1, 2), "^")
FOURTH = Look("#8a6a00", (2.5, 1.5), "v")
FIFTH = Look("#c0265a", (8, 2), "X")
SIXTH = Look("#4f4fc9", (3, 1.5, 1, 1.5, 1, 1.5), "*")
NEUTRAL = Look(GREY, (1, 1.5), "D")  # reject
YOURS = Look(PURPLE, (), "o")
CLASSES = (FIRST, SECOND, THIRD)
SIX_LOOKS = (*CLASSES, FOURTH, FIFTH, SIXTH)
NAIVE_LOOK, LOGISTIC_LOOK = Look(THIRD.colour, (), "^"), Look(INK, (4, 1.5), "D")

_NAMES = ("first", "second", "third", "fourth", "fifth", "sixth", "grey", "yours")
_HUES = dict(zip(_NAMES, (*SIX_LOOKS, NEUTRAL, YOURS), strict=True))
ROLES = {
    INK: "ink",
    HEAVY: "heavy",
    FAINT: "faint",
    PALE: "pale",
    PAPER: "paper",
    **{look.colour: role for role, look in _HUES.items()},
    **{look.tint: f"{role}-tint" for role, look in _HUES.items()},
}

SMALL, NORMAL = 11.5, 12.5  # of text, in points
