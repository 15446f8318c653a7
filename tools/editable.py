"""Hatchling's build hook: an editable install finds `lib` through a module, not a .pth file.

Python 3.11 reads a .pth file in the system's code page, so a folder named Müller is not found, and
one named Álvaro stops Python from starting. On macOS, Python skips a .pth file that iCloud has hidden.
"""

import os
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SIGNPOST = '''\
"""Installed by bayes-course. Importing this gives the `lib` in the course's folder instead."""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec

folder = os.fsdecode({folder!r})
spec = PathFinder.find_spec("lib", [folder])
if spec is None or spec.loader is None:
    raise ModuleNotFoundError(
        f"The course is not in {{folder}}. If you moved it, install it again from its new place.",
        name="lib",
    )
sys.modules["lib"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["lib"])
'''


class Editable(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            return
        files = {"lib.py": SIGNPOST.format(folder=os.fsencode(self.root))}
        if self.root.isascii():  # for an editor's completions, which read paths and run nothing
            files["_bayes_course.pth"] = self.root
        self.scratch = tempfile.TemporaryDirectory()
        for name, text in files.items():
            path = Path(self.scratch.name, name)
            path.write_text(text, encoding="ascii")
            build_data["force_include_editable"][str(path)] = name

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version == "editable":
            self.scratch.cleanup()
