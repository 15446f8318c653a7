"""Where an explorer draws: a picture whose fixed marks are written once, and those that move."""

from collections.abc import Callable

from lib.pictures import svg
from lib.pictures.empty_space import emptiest
from lib.pictures.marks import Placed, Text
from lib.pictures.picture import WIDE, Picture
from lib.pictures.style import INK

FORMATS = ("svg", "pdf", "png")


class Canvas:
    notice = ""  # for the reader of the screen, where the browser finds its own fonts

    def __init__(self, layout: Callable[[Picture], None], narrow: bool, wide: float = WIDE) -> None:
        picture = Picture(narrow, wide)
        layout(picture)
        if not picture.height:
            raise ValueError("A layout needs at least one picture.row(Panel(...)).")
        self.size = (picture.width, round(picture.height, 1))
        self._panels = picture.panels
        self._fixed, self._moving = list(picture.marks), picture.marks
        self.backdrop, self._levels = svg.backdrop(*self.size, self._fixed)

    @property
    def marks(self) -> list[Placed]:
        return self._fixed + self._moving

    def paint(self, draw: Callable[[], str]) -> str:
        """Call `draw`, and return what it does. What was drawn last time is gone."""
        self._moving.clear()
        return draw()

    def cover(self, words: str) -> None:
        """In the middle of the largest panel, or as near as hides no givens. Smaller, if that helps."""
        box = max((panel.box for panel in self._panels), key=lambda box: box.width * box.height)
        x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        folded = "\n".join(words.rsplit(" ", 1))
        tried = []
        for text, size in ((words, 17), (folded, 14), (words, 12)):
            mark = Text(x, y, text, INK, size, backed=True, zorder=9)
            tried.append(emptiest(self.size, self.marks, mark))
            if tried[-1][0] == 0:
                break
        self._moving.append(Placed(min(tried, key=lambda found: found[0])[1]))

    def layers(self) -> dict[str, str]:
        return svg.layers(self._moving, self._levels)

    def export(self, kind: str, caption: str, dpi: float) -> bytes:
        if kind == "svg":
            return svg.document(*self.size, self.marks, caption).encode()
        from lib.pictures import painter

        with painter.course_style():
            figure = painter.figure_of(*self.size, self.marks)
            return painter.export(figure, kind, caption, dpi)
