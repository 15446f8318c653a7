"""Exact queries beside pgmpy and pyAgrum, which also read what `write_bif` writes.

.venv/bin/uv pip install -e ".[peers]"
python -m benchmarks.networks [FILE.bif ...]
"""

import random
import sys
import tempfile
import warnings
from functools import partial
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
import pyagrum
from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader

from benchmarks.timing import seconds
from lib.files import read_bif, write_bif
from lib.networks import BayesNet

QUERIES = 40
Question = tuple[str, dict[str, str]]


def shipped_with_pgmpy(name: str) -> Path:
    files = distribution("pgmpy").files or []
    return next(Path(str(file.locate())) for file in files if file.name == f"{name}.bif.gz")


def questions(net: BayesNet) -> list[Question]:
    """A variable to ask about, and 3 to 5 others as they were in a sampled case."""
    rng, asked = random.Random(0), []
    for case in net.sample(QUERIES).to_dict("records"):
        variable, *observed = rng.sample(
            net.variables, min(1 + rng.randint(3, 5), len(net.variables))
        )
        asked.append((variable, {name: case[name] for name in observed}))
    return asked


def by_us(net: BayesNet, asked: list[Question]) -> list[Any]:
    return [list(net.query(variable, evidence).values()) for variable, evidence in asked]


def by_pgmpy(engine: Any, asked: list[Question]) -> list[Any]:
    return [engine.query([x], evidence, show_progress=False).values for x, evidence in asked]


def by_pyagrum(engine: Any, asked: list[Question]) -> list[Any]:
    answers = []
    for variable, evidence in asked:
        engine.setEvidence(evidence)
        engine.setTargets({variable})
        answers.append(engine.posterior(variable).toarray())
    return answers


def compare(path: Path) -> None:
    net = read_bif(path)
    asked = questions(net)
    with tempfile.TemporaryDirectory() as folder:
        write_bif(net, copy := str(Path(folder) / "copy.bif"))
        theirs, agrum = VariableElimination(BIFReader(copy).get_model()), pyagrum.loadBN(copy)
    engines = [pyagrum.LazyPropagation(agrum), pyagrum.VariableElimination(agrum)]
    for engine in engines:
        engine.setNumberOfThreads(1)  # faster than its default on queries this small
    runs = [partial(by_us, net, asked), partial(by_pgmpy, theirs, asked)]
    runs += [partial(by_pyagrum, engine, asked) for engine in engines]
    ours, *others = (np.concatenate(run()) for run in runs)
    time, pgmpy, *agrums = seconds(*runs, budget=2)
    print(
        f"{path.name:14} {1000 * time / QUERIES:5.2f} ms a query, "
        f"{pgmpy / time:4.1f} times as fast as pgmpy, "
        f"{time / min(agrums):4.2f} times pyAgrum's time. Largest gaps: "
        f"{abs(ours - others[0]).max():.0e} and {abs(ours - others[1]).max():.0e}"
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore", FutureWarning)
    for file in (
        map(Path, sys.argv[1:])
        if sys.argv[1:]
        else map(shipped_with_pgmpy, ["alarm", "hepar2", "andes"])
    ):
        compare(file)
