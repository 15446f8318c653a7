"""The browser's code, for a carrier that can send text but cannot serve files."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path

STATIC = Path(__file__).parent / "static"
IMPORT = re.compile(r'^(import [^;]+ from )"\./([\w-]+\.js)";', re.MULTILINE)


def styles() -> str:
    return read("colours.css") + read("course.css") + read("own_data.css") + read("review.css")


@cache
def linked(entry: str) -> str:
    """A module that stands alone. Its `loading` is a promise of the module whose text is `entry`.

    It holds everything that `entry` imports from `static/`, and `link.js` joins them in the page.
    """
    modules: dict[str, str] = {}  # key -> text, each after those that it imports

    def add(text: str) -> str:
        text = IMPORT.sub(lambda found: f'{found[1]}"module:{add(read(found[2]))}";', text)
        # Kernels with different versions of the course can share a page, so a name would not do.
        key = hashlib.sha256(text.encode()).hexdigest()[:16]
        modules[key] = text
        return key

    add(entry)
    listing = json.dumps(list(modules.items()))
    return f"{read('link.js')}\nexport const loading = import(link({listing}));\n"


@cache
def read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
