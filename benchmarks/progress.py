"""Opening a card, checking an answer and reviewing, after very many saved attempts.

python -m benchmarks.progress [--attempts 100000]

Each time is also given as a multiple of parsing the file's lines with `json.loads`, and no more.
"""

import argparse
import json
import os
import random
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice

from lib import exercises
from lib.progress import record
from lib.progress.entries import Attempt, Snapshot, written

CARD = "cancer.threshold"


def write(attempts: int, ids: list[str]) -> None:
    """A year's work. As in a real file, each attempt is followed by how its card was left."""
    rng, start = random.Random(0), record.now() - 365 * record.DAY
    with record.progress_file().open("wb") as file:
        for i, id in enumerate(islice(cycle(ids), attempts)):
            numbers, when = (
                dict(exercises.find(id).numbers),
                start + i * 365 * record.DAY // attempts,
            )
            made = Attempt(id, numbers, ["0.5"], rng.random() < 0.7, "home", when)
            snapshot = Snapshot(id, "home", numbers, ["0.5"], True, time=when)
            file.write(written(made) + b"\n" + written(snapshot, tick=1) + b"\n")


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attempts", type=int, default=100_000)
    attempts, card = parser.parse_args().attempts, exercises.exercise
    works: dict[str, Callable[[], object]] = {
        "open a card that was used": lambda: card(CARD).view,
        "open it and check an answer": lambda: card(CARD).view.answer({"check": ["1/9"]}),
        "open it on fresh numbers": lambda: card(CARD).another(seed=1).view,
        "open a card that was never used": lambda: card("coin.code").view,
        "progress(), the first time": exercises.progress,
        "progress() again": exercises.progress,
        "then review()": exercises.review,
    }
    every = [id for id, x in exercises.catalogue.items() if x.draw]
    for name, ids in {"spread over the course": every, "all on that card": [CARD]}.items():
        with tempfile.TemporaryDirectory() as folder:
            os.environ[record.FOLDER_VARIABLE] = folder
            write(attempts, ids)
            data = record.progress_file().read_text()
            parsing = seconds(lambda: all(map(json.loads, data.splitlines())))  # noqa: B023
            print(
                f"{attempts:,} attempts, {name}: {len(data) / 1e6:.0f} MB, parsed in {parsing:.2f} s"
            )
            for label, work in works.items():
                took = seconds(work)
                print(f"  {label:34}{1000 * took:7.0f} ms {took / parsing:7.3f}×")


if __name__ == "__main__":
    main()
