"""Record what a release offers. Run it from an export of that release, and from nowhere else:

PYTHONPATH=. python PATH/TO/tests/released/record.py
"""

import json
import re
from importlib import import_module
from pathlib import Path

from running import numbers

from lib import exercises, explorers
from lib.marking import progress

MODULES = """
    baskets classifiers classifiers.curves classifiers.evaluation classifiers.logistic
    classifiers.naive datasets datasets.emails datasets.examples datasets.networks datasets.rooms
    datasets.six_baskets datasets.worked_step decision discriminants files gaussians hypotheses
    networks probability simplex
"""


def names(name):
    """A module's `__all__`, or else the public functions and classes that it defines."""
    module = import_module(name)
    own = [n for n, x in vars(module).items() if getattr(x, "__module__", None) == name]
    return getattr(module, "__all__", [n for n in own if not n.startswith("_")])


def cells(path):
    """Each code cell's source, and the numbers that it printed."""
    return [
        ["".join(cell["source"]), numbers("".join(printed(cell)))]
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]
        if cell["cell_type"] == "code"
    ]


def printed(cell):
    return [line for out in cell["outputs"] if out.get("name") == "stdout" for line in out["text"]]


def summaries(kind):
    """Each preset as its changes to the defaults, and its summary."""
    defaults = kind().values
    for values in kind.presets.values():
        changes = {name: value for name, value in values.items() if value != defaults[name]}
        yield [changes, kind(**changes).summary]


def answers(exercise):
    return [part.answer for part in getattr(exercise.problem, "parts", [])]


def attempts(exercise):
    """What a card would store for the right answer and for each option, on three sets of numbers."""
    fresh = [exercise.another(seed) for seed in (1, 2) if exercise.draw]
    for version in [exercise, *fresh]:
        parts = getattr(version.problem, "parts", [])
        right = [x.right_options[0] if hasattr(x, "options") else str(x.right) for x in parts]
        given = {
            (*right[:i], text, *right[i + 1 :]): None
            for i, part in enumerate(parts)
            for text in getattr(part, "options", [right[i]])
        }
        stored = json.loads(json.dumps(version.numbers, default=progress._encode))
        yield [stored, [[x, version.check(x).correct] for x in given]]


def examples(page, language):
    text = Path("docs", page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def write(name, groups):
    """JSON with a line for each entry of each group."""

    def lines(entries):
        return ",".join(f"\n  {json.dumps(x, ensure_ascii=False, default=str)}" for x in entries)

    body = ",\n".join(f'"{key}": [{lines(entries)}]' for key, entries in groups.items())
    Path(__file__).with_name(f"{name}.json").write_text(f"{{\n{body}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    write("names", {f"lib.{name}": names(f"lib.{name}") for name in MODULES.split()})
    write("notebooks", {p.stem: cells(p) for p in sorted(Path("notebooks").glob("*.ipynb"))})
    write("explorers", {name: summaries(kind) for name, kind in explorers.catalogue.items()})
    write("exercises", {id: answers(found) for id, found in exercises.catalogue.items()})
    write("attempts", {id: attempts(found) for id, found in exercises.catalogue.items()})
    write(
        "docs",
        {"lib": examples("lib.md", "pycon"), "explorers": examples("explorers.md", "python")},
    )
