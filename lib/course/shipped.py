"""Which code cells are the course's own: those of today's originals, and of every earlier release."""

import hashlib
import json
from pathlib import Path

from lib.support.atomic import write_if_changed

# Notebook -> a hash of each code cell that it has ever had. `bayes-course refresh` adds to it.
RECORD = Path(__file__).with_name("shipped.json")


def digest(source: str) -> str:
    return hashlib.sha256(source.encode(errors="surrogatepass")).hexdigest()[:32]


def code_cells(original: Path) -> list[str]:
    cells = json.loads(original.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def digests(original: Path) -> set[str]:
    earlier = json.loads(RECORD.read_bytes()).get(original.stem, [])
    return {*earlier, *map(digest, code_cells(original))}


def remember(original: Path) -> None:
    record = json.loads(RECORD.read_bytes()) | {original.stem: sorted(digests(original))}
    write_if_changed(RECORD, (json.dumps(record, indent=0, sort_keys=True) + "\n").encode())
