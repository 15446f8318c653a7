"""The look of every picture. A class keeps its colour, line style and marker through the course."""

from typing import Any, NamedTuple

from matplotlib.colors import to_hex, to_rgb

INK = "#1a1a1a"
GREY = "#5f5f5f"
FAINT = "#d4d4d4"
PALE = "#f0f0f0"
PURPLE = "#8a3f86"  # whatever the student moves: a threshold, a guess, a case


class Look(NamedTuple):
    colour: str
    dashes: tuple[float, ...]
    marker: str

    @property
    def tint(self) -> str:
        """A pale version to write on."""
        red, green, blue = (0.72 + 0.28 * part for part in to_rgb(self.colour))
        return to_hex((red, green, blue))


# Okabe and Ito's colour-blind-safe hues, darkened to be read as text on white.
FIRST = Look("#c24e00", (), "o")  # class 1, cancer, heads, high risk
SECOND = Look("#0072b2", (5, 2), "s")  # class 2, healthy, tails, low risk
THIRD = Look("#007d5b", (5, 2, 1, 2), "^")
NEUTRAL = Look(GREY, (1, 1.5), "D")  # reject
CLASSES = (FIRST, SECOND, THIRD)
NAIVE_LOOK, LOGISTIC_LOOK = Look(THIRD.colour, (), "^"), Look(INK, (4, 1.5), "D")

SIZE = (9.0, 3.5)  # inches; at 100 dots per inch this fits a 1280 by 720 screen with its controls
SMALL = 11.5

RC: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 12.5,
    "text.color": INK,
    "text.parse_math": False,  # "$5" stays as typed
    "axes.titlesize": 12.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.labelsize": 12.5,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": SMALL,
    "ytick.labelsize": SMALL,
    "lines.linewidth": 2.2,
    "svg.hashsalt": "bayes-course",  # the same picture gives the same bytes
    "pdf.fonttype": 42,
}
