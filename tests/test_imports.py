"""What import-linter cannot hold: the scripts' layers, and circles through a package's `__init__`."""

import posixpath
import re
import tomllib
from graphlib import CycleError, TopologicalSorter

import grimp
import pytest

from lib.support.chapters import PACKAGE

SETTINGS = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text(encoding="utf-8"))
(LAYERS,) = (x["layers"] for x in SETTINGS["tool"]["importlinter"]["contracts"] if "layers" in x)
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer.split(" | ")}
# Any quoted path of a script counts, whether it is imported, named for its types or loaded later.
PATH = re.compile(r"""["'`](\.[./\w-]+|\w+/static/[/\w-]+)(\.js|\.d\.ts)["'`]""")


def named_by(scripts):
    """Each script's path under `lib` -> the paths of those that its text names."""
    return {
        name: {
            posixpath.normpath(f"{name}/../{stem}{ending}") if stem[0] == "." else stem + ending
            for stem, ending in PATH.findall(text)
        }
        for name, text in scripts.items()
    }


def against_the_layers(graph):
    def is_allowed(name, used):
        here, there = name.split("/")[0], used.split("/")[0]
        return here == there or DEPTH[here] < DEPTH[there]

    return [(name, used) for name in graph for used in graph[name] if not is_allowed(name, used)]


def circle(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return []


@pytest.fixture(scope="module")
def scripts():
    paths = [x for x in PACKAGE.rglob("*") if x.suffix in (".js", ".ts")]
    graph = named_by({x.relative_to(PACKAGE).as_posix(): x.read_text("utf-8") for x in paths})
    assert "cards/static/card.js" in graph["web/static/slot.js"]
    return graph


def test_scripts_follow_the_layers(scripts):
    assert against_the_layers(scripts) == []


def test_scripts_make_no_circle(scripts):
    assert circle(scripts) == []


def test_modules_make_no_circle():
    """Imports within functions count, and so do those that are only for types."""
    graph = grimp.build_graph("lib", cache_dir=None)
    assert circle({x: graph.find_modules_directly_imported_by(x) for x in graph.modules}) == []


@pytest.mark.parametrize(
    "text",
    [
        'import { a } from "../../own_data/static/a.js";',
        '/** @import { A } from "../../web/static/a.d.ts" */',
        '/** @param {import("../../web/static/a.js").A} a */',
        'await import(new URL("course/static/a.js", lib));',
    ],
)
def test_a_script_that_looks_up_or_sideways_is_found(text):
    assert len(against_the_layers(named_by({"cards/static/b.js": text}))) == 1


def test_a_circle_through_a_type_is_found():
    texts = {
        "x/a.js": 'import { b } from "./b.js";',
        "x/b.js": '/** @import { A } from "./a.js" */',
    }
    assert set(circle(named_by(texts))) == set(texts)
