"""Reads a picture back as a student does: by what is drawn, against the ticks that are drawn.

`from_svg` takes what a browser gets, and `from_figure` what matplotlib is told to paint. Both give a
`Drawing` in points, and its `on(panel)` gives the part on one panel in that panel's units.
"""

import re
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_hex
from matplotlib.transforms import Affine2D

from lib.pictures import painter, style
from lib.widgets.explorer import easel_of, open_view

NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"


class Shape(NamedTuple):
    """An area, a line, a dot or a word. Only `points` change with the units."""

    kind: str
    points: np.ndarray
    colour: str
    edge: str = "none"
    size: float = 0  # the width of a line, an edge or a dot, or the height of letters
    dashed: bool = False
    alpha: float = 1
    text: str = ""
    anchor: str = ""
    window: tuple | None = None  # outside which it is hidden

    @property
    def box(self):
        return *self.points.min(axis=0), *self.points.max(axis=0)

    @property
    def area(self):
        x, y = self.points.T
        return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2

    def at(self, x):
        return np.interp(x, *self.points.T)


class Drawing(list):
    """Shapes, from the back to the front."""

    def only(self, kind, colour=None, **fields):
        wanted = {"kind": kind, **({"colour": colour} if colour else {}), **fields}
        return [x for x in self if all(getattr(x, name) == v for name, v in wanted.items())]

    def one(self, kind, colour=None, **fields):
        (shape,) = self.only(kind, colour, **fields)
        return shape

    def lines(self, colour=None, **fields):
        return [x.points for x in self.only("line", colour, **fields)]

    def dots(self, colour=None):
        return [x.points[0] for x in self.only("dot", colour)]

    def word(self, text):
        """Where it is anchored across, and its middle."""
        return self.one("word", text=text).points[0]

    def boxes(self, colour=None, **fields):
        """Left, bottom, right and top of each, which must be a whole rectangle."""
        found = self.only("area", colour, **fields)
        assert [x.area for x in found] == near([np.ptp(x.points, axis=0).prod() for x in found])
        return [x.box for x in found]

    def bars(self, colour=None):
        """The height of each, which must stand on 0 or hang from it."""
        ends = [sorted(box[1::2], key=abs) for box in self.boxes(colour)]
        assert [foot for foot, _ in ends] == near([0] * len(ends))
        return [head for _, head in ends]

    def colours(self):
        return [x.colour for x in self.only("area")]

    def on(self, panel):
        """An axis with no numbers on it is read by the panel's ends."""
        left, top, right, bottom = panel.box
        across = self.ticks(panel, 0) or dict(zip(panel.x, (left, right), strict=True))
        up = self.ticks(panel, 1) or dict(zip(panel.y, (bottom, top), strict=True))

        def is_on(shape):
            if shape.window:
                return shape.window == near(panel.box, 0.1)
            x, y = shape.points.mean(axis=0)
            return left - 1 < x < right + 1 and top - 1 < y < bottom + 1 and not _is_axis(shape)

        def in_units(points):
            x, y = points.T
            return np.column_stack([_read(x, across, panel.log_x), _read(y, up, panel.log_y)])

        return Drawing(x._replace(points=in_units(x.points)) for x in self if is_on(x))

    def labels(self, panel, axis):
        """Each label on the x (0) or y (1) axis, with the place of the tick that it stands by."""
        left, top, right, bottom = panel.box
        found = []
        for (x, y), end in (shape.points for shape in self if _is_axis(shape)):
            if axis == 0 and end == near((x, bottom + 3.5), 0.1) and left - 1 < x < right + 1:
                words = [w for w in self._near(x, y + 13, 3) if w.anchor == "middle"]
                found += [(word.text, x) for word in words]
            if (
                axis == 1
                and (x, *end) == near((left - 3.5, left, y), 0.1)
                and top - 1 < y < bottom + 1
            ):
                found += [(w.text, y) for w in self._near(x - 3, y, 1) if w.anchor == "end"]
        return found

    def ticks(self, panel, axis):
        """The place of each number on an axis."""
        labels = [(text.replace("−", "-"), at) for text, at in self.labels(panel, axis)]
        return {float(text): at for text, at in labels if re.fullmatch(NUMBER, text)}

    def _near(self, x, y, within):
        return [word for word in self.only("word") if abs(word.points - (x, y)).max() < within]


def near(expected, within=0.002):
    return pytest.approx(np.array(expected, dtype=float), abs=within)


def _is_axis(shape):
    return (shape.kind, shape.colour, shape.size) == ("line", style.GREY, 0.8)


def _read(places, ticks, log):
    values = np.log(list(ticks)) if log else list(ticks)
    scale = np.polyfit(list(ticks.values()), values, 1)
    assert np.polyval(scale, list(ticks.values())) == near(values, 0.05 * abs(scale[0]))
    return np.exp(np.polyval(scale, places)) if log else np.polyval(scale, places)


def of_explorer(explorer, face):
    """The face is "wide" or "narrow" in a browser, or "painted"."""
    if face == "painted":
        canvas, _ = easel_of(explorer).painted(False)
        return painted(canvas.size, canvas.marks)
    view = open_view(explorer)
    view.answer({"narrow": face == "narrow"})
    assert view.state["error"] == ""
    layers = view.state["layers"]
    return from_svg(
        re.sub(r'<g data-layer="(\d+)">', lambda x: x[0] + layers.get(x[1], ""), view.backdrop)
    )


def from_svg(markup):
    root = ElementTree.fromstring(markup.encode())
    assert root.get("viewBox").startswith("0 0 ")
    return Drawing(_shapes(root, None))


def _shapes(parent, window):
    for node in parent:
        tag, get = node.tag.partition("}")[2], node.get
        assert tag == "text" or not get("transform")
        if tag == "svg":
            x, y, width, height = (float(get(name)) for name in ("x", "y", "width", "height"))
            assert _numbers(get("viewBox")) == [x, y, width, height]  # or it would move or scale
            yield from _shapes(node, (x, y, x + width, y + height))
        elif tag == "g":
            yield from _shapes(node, window)
        elif tag == "text":
            angle, *centre = _numbers(get("transform", "rotate(0 0 0)"))
            turn = Affine2D().rotate_deg_around(*centre, angle)
            point = turn.transform((float(get("x")), float(get("y"))))
            look = _colour(get("fill")), float(get("font-size")), get("text-anchor")
            yield _word(point, angle, node.text, *look)
        elif tag == "path":
            for piece in get("d").split("M")[1:]:
                yield _piece(piece, get)._replace(window=window)


def _piece(d, get):
    fill, edge, width = _colour(get("fill")), _colour(get("stroke")), float(get("stroke-width", 0))
    points = np.reshape(_numbers(re.split("[hm]", d)[0]), (-1, 2))
    look = {"dashed": bool(get("stroke-dasharray")), "alpha": float(get("fill-opacity", 1))}
    if get("stroke-linecap"):  # a dot's rim is a larger dot behind it
        return Shape("dot", points, edge, size=width, **look)
    if "m" in d:
        steps = _numbers(d.partition("m")[2])
        size = 2 * steps[2] if "a" in d else np.ptp(np.cumsum(steps[1::2]))
        return Shape("dot", points, fill, edge, size, **look)
    if d.endswith("z"):
        return Shape("area", points, fill, edge, width, **look)
    assert fill == "none"
    return Shape("line", points, edge, size=width, **look)


def _word(on_baseline, angle, text, colour, size, anchor):
    middle = on_baseline + Affine2D().rotate_deg(angle).transform([(0, -0.325 * size)])
    return Shape("word", middle, colour, size=size, text=text.replace("\xa0", " "), anchor=anchor)


def _numbers(text):
    return list(map(float, re.findall(NUMBER, text)))


def _colour(value):
    """On a page a colour is a role, which must be that colour's own."""
    if match := re.fullmatch(r"var\(--bc-(.*),(.*)\)", value or ""):
        assert style.ROLES[match[2]] == match[1]
        return match[2]
    return value or "none"


def painted(size, marks):
    with painter.course_style():
        return from_figure(painter.figure_of(*size, marks))


def from_figure(figure):
    figure.set_dpi(72)
    figure.draw(recorder := _Recorder(figure.bbox))
    return recorder.drawing


class _Recorder(RendererBase):
    def __init__(self, frame):
        super().__init__()
        self.drawing, self.flip = Drawing(), Affine2D().scale(1, -1).translate(0, frame.height)
        self.frame = frame

    def draw_path(self, gc, path, transform, face=None):
        edge, look = _hex(gc.get_rgb()), self._look(gc)
        if (_hex(face), look["size"], look["window"]) == (style.PAPER, 0, None):
            return  # the page, or a word's backing
        (starts,) = np.nonzero(path.codes == path.MOVETO)
        for points in np.split((transform + self.flip).transform(path.vertices), starts[1:]):
            if path.codes[-1] == path.CLOSEPOLY:
                alpha = (gc.get_rgb() if face is None else face)[3]
                self.drawing.append(
                    Shape("area", points[:-1], _hex(face), edge, alpha=alpha, **look)
                )
            else:
                self.drawing.append(Shape("line", points, edge, alpha=gc.get_rgb()[3], **look))

    def draw_markers(self, gc, marker, scale, path, transform, face=None):
        look = self._look(gc) | {"size": marker.get_extents(scale).height}
        alpha = (gc.get_rgb() if face is None else face)[3]
        for point in (transform + self.flip).transform(path.vertices):
            self.drawing.append(
                Shape("dot", point[None], _hex(face), _hex(gc.get_rgb()), alpha=alpha, **look)
            )

    def draw_text(self, gc, x, y, text, font, angle, ismath=False, mtext=None):
        point = (mtext.get_transform() + self.flip).transform(mtext.get_unitless_position())
        anchor = {"left": "start", "center": "middle", "right": "end"}[mtext.get_ha()]
        self.drawing.append(_word(point, -angle, text, _hex(gc.get_rgb()), font.get_size(), anchor))

    def get_text_width_height_descent(self, text, font, ismath):
        return 1, 1, 0  # a word is read by its anchor, and measuring it is slow

    def _look(self, gc):
        box = gc.get_clip_rectangle()
        is_clipped = box is not None and box.bounds != near(self.frame.bounds)
        left, bottom, right, top = box.transformed(self.flip).extents if is_clipped else [0] * 4
        window = (left, min(top, bottom), right, max(top, bottom)) if is_clipped else None
        return {
            "size": gc.get_linewidth(),
            "dashed": gc.get_dashes()[1] is not None,
            "window": window,
        }


def _hex(colour):
    return "none" if colour is None or colour[3] == 0 else to_hex(colour)
