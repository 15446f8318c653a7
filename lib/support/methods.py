"""The plain modules that the notebooks link to.

An original links to `../lib/networks/em.py`, which is right in the repository. A student's copy and
the site cannot reach `lib`, so each carries those files, and its links lead there.
"""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from lib.support.chapters import PACKAGE

# It looks behind only after the fixed text, which makes a search ten times as quick.
LINK = re.compile(rb"\.\./lib/(?<=\]\(\.\./lib/)(\w[\w/]*\.py)(?=\))")


def linked(notebooks: Iterable[Path]) -> dict[str, bytes]:
    """The source of each, by its path within `lib`."""
    names = {name.decode() for path in notebooks for name in LINK.findall(path.read_bytes())}
    return {x: (PACKAGE / x).read_bytes() for x in sorted(names) if (PACKAGE / x).is_file()}


def relinked(notebook: bytes, place: Callable[[str], str]) -> bytes:
    """`place` gives a module's new address, from its path within `lib`."""
    return LINK.sub(lambda link: place(link[1].decode()).encode(), notebook)


def in_a_copy(name: str) -> str:
    """Not beside the notebooks, nor in a folder called lib, where Python would import it."""
    return f"methods/{name}"


def on_the_site(name: str) -> str:
    return f"lib-{name.removesuffix('.py').replace('/', '-')}.md"
