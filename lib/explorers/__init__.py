"""The explorers, a module or package per notebook. `catalogue` maps every name to its class."""

from importlib import import_module

from lib.support.chapters import CHAPTERS
from lib.widgets.explorer import Explorer

catalogue: dict[str, type[Explorer]]  # built on first use, so that a notebook loads only its own


def in_chapter(chapter: str) -> list[type[Explorer]]:
    module = import_module(f"{__name__}.{chapter}")
    return [
        found
        for name, found in vars(module).items()
        if isinstance(found, type) and issubclass(found, Explorer)
        if found.__module__.startswith(module.__name__) and not name.startswith("_")
    ]


def __getattr__(name: str) -> dict[str, type[Explorer]]:
    if name != "catalogue":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return {x.__name__: x for chapter in CHAPTERS for x in in_chapter(chapter)}
