"""A backend for pyplot that shows nothing, so that an explorer can show the figure itself."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.pyplot as plt
from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

_OPENED: list[list[Figure]] = []  # a list for each loan, as one explorer may draw another


class _Manager(FigureManagerBase):
    def __init__(self, canvas: Any, num: int | str) -> None:
        super().__init__(canvas, num)
        _OPENED[-1].append(canvas.figure)

    def show(self) -> None:
        pass


class FigureCanvas(FigureCanvasAgg):
    manager_class = _Manager


@contextmanager
def borrowed() -> Iterator[list[Figure]]:
    """Pyplot with no figure open. Gives the figures that are opened, and then puts all back."""
    backend, theirs = plt.get_backend(), Gcf.figs
    plt.switch_backend(backend)  # so that IPython's first meeting is with the user's backend
    plt.switch_backend(f"module://{__name__}")
    Gcf.figs = OrderedDict()
    _OPENED.append([])
    try:
        with plt.rc_context({"interactive": False}):
            yield _OPENED[-1]
    finally:
        plt.close("all")
        _OPENED.pop()
        Gcf.figs = theirs
        plt.switch_backend(backend)
