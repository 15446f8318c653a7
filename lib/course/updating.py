"""Bringing a student's notebook up to date, cell by cell, so that nothing that they typed is lost.

An edition lists the id and the digest of each cell that a notebook had when it was copied. That tells
the course's cells from the student's. Ids do not last from one edition to the next, so an old cell's
new version is found by its words.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count
from typing import Any, NamedTuple, TypeAlias

Cell: TypeAlias = dict[str, Any]
Edition: TypeAlias = list[list[str]]

HEADING = "## Your notes from an earlier version"
EDITED = "*The course has changed the cell above. Your edited copy of the old one follows.*"
DROPPED = "*The course no longer has the next cell, which you edited.*"
ALIKE = 0.5  # the share of their words that two versions of a cell have in common, at least
MOST_WORDS = 1000  # of a cell, that are compared


class Updated(NamedTuple):
    cells: list[Cell]
    kept: int  # the student's cells
    moved: int  # those among them that went to the end


def text(cell: Cell) -> str:
    return "".join(cell["source"])


def digest(cell: Cell) -> str:
    return hashlib.sha256(json.dumps([cell["cell_type"], text(cell)]).encode()).hexdigest()[:12]


def edition(cells: Sequence[Cell]) -> Edition:
    return [[str(cell.get("id", "")), digest(cell)] for cell in cells if text(cell).strip()]


def updated(copy: Sequence[Cell], base: Edition, fresh: Sequence[Cell]) -> Updated:
    """`copy` began as the edition `base`, and `fresh` is the course's notebook today."""
    copy = [cell for cell in copy if text(cell).strip() or cell.get("attachments")]
    was = _origins(copy, base)
    now = _new_versions(copy, was, fresh)
    slots: list[list[Cell]] = [[], *([cell] for cell in fresh)]  # the top, then each fresh cell
    strays: list[Cell] = []
    standing_in: list[Cell] = []
    here: list[Cell] | None = slots[0]
    stood_by, kept, moved = "", 0, 0
    for i, cell in enumerate(copy):
        own = digest(cell) not in (was.get(i), i in now and digest(fresh[now[i]]))
        if i in now:
            here = slots[now[i] + 1]
            if own and was[i] == digest(here[0]):  # the course has nothing newer to put beside it
                here[0] = {**cell, "id": here[0].get("id")}
                standing_in.append(here[0])
            elif own:
                here += [_note(EDITED), cell]
        elif not own:
            here, stood_by = None, text(cell)
        elif text(cell) == HEADING:
            here = strays
            continue
        else:
            if here is None:
                here = strays
                strays.append(_note(f"*This stood after* {_opening(stood_by)}"))
            here += [_note(DROPPED), cell] if i in was else [cell]
            moved += here is strays
        kept += own
    cells = [cell for slot in slots for cell in slot] + (
        [_note(HEADING), *strays] if strays else []
    )
    return Updated(list(_with_ids(cells, [*fresh, *standing_in])), kept, moved)


def _origins(copy: list[Cell], base: Edition) -> dict[int, str]:
    """Each of the copy's cells that was the course's, with the digest that it then had.

    A second cell with the same text is one that the student pasted, and so is theirs.
    """
    found: dict[int, str] = {}
    unclaimed, own = list(base), [[cell.get("id"), digest(cell)] for cell in copy]
    for same in (slice(0, 2), slice(1, 2), slice(0, 1)):  # id and text, then text, then id
        for i, pair in enumerate(own):
            match = next((x for x in unclaimed if x[same] == pair[same]), None)
            if match and i not in found:
                unclaimed.remove(match)
                found[i] = match[1]
    return found


def _new_versions(copy: list[Cell], was: dict[int, str], fresh: Sequence[Cell]) -> dict[int, int]:
    """From places in the copy to places in the fresh notebook. The likeliest pairs are taken first."""
    found: dict[int, int] = {}
    digests = list(map(digest, fresh))
    for i in sorted(was):
        for j, same in enumerate(digests):
            if same == was[i] and j not in found.values():
                found.setdefault(i, j)
    unmatched = [j for j in range(len(fresh)) if j not in found.values()]
    pairs = [(_likeness(copy[i], fresh[j]), i, j) for i in was.keys() - found for j in unmatched]
    for likeness, i, j in sorted(pairs, reverse=True):
        if likeness >= ALIKE and j not in found.values():
            found.setdefault(i, j)
    # One that was rewritten is known by its id, if it still stands between the same neighbours.
    for i in sorted(was.keys() - found):
        after = next((found[k] for k in reversed(range(i)) if k in found), -1)
        before = next((found[k] for k in range(i, len(copy)) if k in found), len(fresh))
        for j in range(after + 1, before):
            twin = all(copy[i].get(x) == fresh[j].get(x) for x in ("id", "cell_type"))
            if twin and j not in found.values():
                found[i] = j
    return found


def _likeness(old: Cell, new: Cell) -> float:
    """The same heading, or the same first line of code, is enough."""
    if old["cell_type"] != new["cell_type"]:
        return 0
    words = [re.findall(r"[\w.]*\w", text(cell))[:MOST_WORDS] for cell in (old, new)]
    firsts = {text(cell).strip().partition("\n")[0] for cell in (old, new)}
    matcher = SequenceMatcher(None, words[0], words[1], autojunk=False)
    share = matcher.ratio() if matcher.quick_ratio() >= ALIKE else 0
    return share + ALIKE * (len(firsts) == 1)


def _opening(source: str) -> str:
    """Its first words, as code, so that half a formula or a link does no harm."""
    return f"`{' '.join(source.replace('`', '').split()[:10])} …`"


def _note(markdown: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": markdown}


def _with_ids(cells: list[Cell], fresh: Sequence[Cell]) -> Iterator[Cell]:
    """The course's ids stay the course's, or the next update would take a note for an edited cell."""
    taken = {cell.get("id") for cell in fresh}
    ours = {id(cell) for cell in fresh}
    spare = (f"yours-{n}" for n in count(1))
    for cell in cells:
        if id(cell) not in ours:
            name = cell.get("id")
            while name is None or name in taken:
                name = next(spare)
            taken.add(name)
            cell = {**cell, "id": name}
        yield cell
