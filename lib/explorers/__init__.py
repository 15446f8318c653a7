"""The explorers, a module or package per notebook. `catalogue` maps every name to its class."""

from importlib import import_module

from lib.support.chapters import CHAPTERS
from lib.widgets.explorer import Explorer

catalogue: dict[str, type[Explorer]]  # built on first use, so that a notebook loads only its own


class _Catalogue(dict[str, type[Explorer]]):
    """Lists each class once. One that was renamed answers to its alias too."""

    def __missing__(self, alias: str) -> type[Explorer]:
        return {name: x for chapter in CHAPTERS for name, x in _named(chapter).items()}[alias]


def in_chapter(chapter: str) -> list[type[Explorer]]:
    return list(dict.fromkeys(_named(chapter).values()))


def _named(chapter: str) -> dict[str, type[Explorer]]:
    module = import_module(f"{__name__}.{chapter}")
    return {
        name: found
        for name, found in vars(module).items()
        if isinstance(found, type) and issubclass(found, Explorer)
        if found.__module__.startswith(module.__name__) and not name.startswith("_")
    }


def __getattr__(name: str) -> dict[str, type[Explorer]]:
    if name != "catalogue":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _Catalogue({x.__name__: x for chapter in CHAPTERS for x in in_chapter(chapter)})
