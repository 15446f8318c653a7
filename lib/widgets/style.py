"""The course's look, for an explorer that draws on a matplotlib figure."""

from lib.pictures.painter import RC
from lib.pictures.style import (
    CLASSES,
    FAINT,
    FIRST,
    GREY,
    INK,
    LOGISTIC_LOOK,
    NAIVE_LOOK,
    NEUTRAL,
    PALE,
    PURPLE,
    SECOND,
    SMALL,
    THIRD,
    Look,
)
from lib.widgets.easel import SIZE

__all__ = [
    "CLASSES", "FAINT", "FIRST", "GREY", "INK", "LOGISTIC_LOOK", "NAIVE_LOOK", "NEUTRAL", "PALE",
    "PURPLE", "RC", "SECOND", "SIZE", "SMALL", "THIRD", "Look",
]  # fmt: skip
