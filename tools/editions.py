"""Add a release's notebooks to those that the update can recognise with no `.copies.json`.

python -m tools.editions COMMIT
"""

import json
import subprocess
import sys
from pathlib import PurePosixPath

from lib.course.copies import EDITIONS, fingerprint
from lib.course.updating import edition


def git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments])


def main(commit: str) -> None:
    known = json.loads(EDITIONS.read_bytes())
    for name in git("ls-tree", "--name-only", commit, "notebooks/").decode().splitlines():
        if name.endswith(".ipynb"):
            stored = git("show", f"{commit}:{name}")
            editions = known.setdefault(PurePosixPath(name).stem, {})
            editions[fingerprint(stored)] = edition(json.loads(stored)["cells"])
    lines = (
        f'"{stem}":{json.dumps(x, separators=(",", ":"))}' for stem, x in sorted(known.items())
    )
    EDITIONS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
