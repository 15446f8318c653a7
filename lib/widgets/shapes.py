"""Lines and polygons that go straight to the renderer, at a fraction of the cost of matplotlib's."""

from typing import Any

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

PIXELS = Affine2D()


class Shapes(Artist):
    """Paths, each with its own fill and edge colour ("none" for neither). Dashes are in line widths."""

    def __init__(
        self,
        paths: list[tuple[Any, Any, Any]],
        *,
        closed: bool,
        width: float = 1,
        dashes: tuple[float, ...] = (),
        alpha: float | None = None,
        clip: bool = True,
        zorder: float | None = None,
    ) -> None:
        super().__init__()
        self.paths, self.closed, self.width, self.dashes = paths, closed, width, dashes
        self.opacity, self.clip = alpha, clip
        self.zorder = zorder if zorder is not None else 1 if closed else 2

    def set_clip_path(self, path: Any, transform: Any = None) -> None:
        """Shapes clip to their axes' box, and working out the axes' outline is slow."""

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible() or self.axes is None:
            return
        context, transform = renderer.new_gc(), self.get_transform()
        context.set_clip_rectangle(self.axes.bbox.frozen() if self.clip else None)
        if self.dashes:
            context.set_dashes(0, [self.width * length for length in self.dashes])
        for points, fill, edge in self.paths:
            pixels = transform.transform(points)
            path = (
                Path(pixels[[*range(len(pixels)), 0]], closed=True) if self.closed else Path(pixels)
            )
            context.set_foreground(to_rgba(edge, self.opacity), isRGBA=True)
            context.set_linewidth(self.width * bool(context.get_rgb()[3]))
            face = to_rgba(fill, self.opacity)
            renderer.draw_path(context, path, PIXELS, face if face[3] else None)
        context.restore()
