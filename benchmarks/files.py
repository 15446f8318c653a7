"""Reading a table, beside pandas, in processor time and peak memory.

python -m benchmarks.files [--rows 300000]
"""

import argparse
import csv
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.timing import peak_megabytes
from lib.files import read_baskets, read_table


def table(rows: int) -> pd.DataFrame:
    """Eleven columns: seven of measurements, two of counts and two of text."""
    rng = np.random.default_rng(0)
    columns: dict[str, Any] = {f"x{j}": rng.normal(size=rows).round(3) for j in range(7)}
    columns |= {"Invoice": np.arange(rows) // 4, "age": rng.integers(18, 90, rows)}
    columns |= {
        "Product": rng.choice(["tea", "jam", "oats"], rows),
        "y": rng.choice(["a", "b"], rows),
    }
    return pd.DataFrame(columns)


def least_seconds(call: Callable[[], Any], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return min(times)


def compare(
    name: str, ours: Callable[[Path], Any], files: list[Path], rounds: int, **how: Any
) -> None:
    tenth, whole = (partial(ours, path) for path in files)
    peer = partial(pd.read_csv, files[1], **how)
    short, long, theirs = (least_seconds(call, rounds) for call in (tenth, whole, peer))
    line = f"{name:28} {long:5.2f} s, {long / theirs:4.1f} times pandas"
    line += f"; ten times the rows take {long / short:.1f} times as long"
    if rounds > 1:
        memory = peak_megabytes(whole)
        line += f"; {memory:.0f} MB, {memory / peak_megabytes(peer):.1f} times pandas"
    print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=300_000)
    rows = parser.parse_args().rows
    data, reader = table(rows), partial(read_table, max_mb=max(25, rows / 12_000))
    with TemporaryDirectory() as folder:
        files = [Path(folder, "tenth.csv"), Path(folder, "whole.csv")]

        def save(ending: str = "", data: pd.DataFrame = data, **how: Any) -> None:
            for path, n in zip(files, (rows // 10, rows), strict=True):
                path.write_text(data[:n].to_csv(index=False, lineterminator="\n", **how) + ending)

        save()
        print(f"{rows:,} rows of {data.shape[1]} columns, {files[1].stat().st_size / 1e6:.0f} MB")
        compare("A clean table", reader, files, 3)
        compare(
            "As baskets, an item a row",
            partial(read_baskets, max_mb=max(50, rows / 12_000)),
            files,
            1,
        )
        save(data=data.assign(Product=data.Product + ", large"), quoting=csv.QUOTE_NONNUMERIC)
        compare("With commas in quoted text", reader, files, 3)
        save(sep=";", decimal=",")
        compare("With decimal commas", reader, files, 3, sep=";", decimal=",")
        save("," * 9 + "Total\n")
        compare("With a line of totals", reader, files, 3)
        for path in files:
            path.write_text(path.read_text().replace(",tea,a\n", ",tea,a\n\n", rows // 100))
        compare("And empty lines among rows", reader, files, 3)


if __name__ == "__main__":
    main()
