"""Itemsets and rules, from a list of baskets, beside mlxtend and efficient-apriori.

.venv/bin/uv pip install -e ".[peers]"
python -m benchmarks.baskets [FILE] [--support 0.01] [--confidence 0.5]
"""

import argparse
import warnings
from functools import partial
from typing import Any

import efficient_apriori
import pandas as pd
from mlxtend import frequent_patterns
from mlxtend.preprocessing import TransactionEncoder

from benchmarks.timing import peak_megabytes, seconds
from lib import datasets
from lib.baskets import association_rules, frequent_itemsets
from lib.files import read_baskets


def by_mlxtend(miner: Any, baskets: Any, support: float, confidence: float) -> int:
    encoder = TransactionEncoder().fit(baskets)
    if len(baskets) * len(encoder.columns_) < 1e8:
        table = pd.DataFrame(encoder.transform(baskets))
    else:
        table = pd.DataFrame.sparse.from_spmatrix(encoder.transform(baskets, sparse=True))  # type: ignore[attr-defined]
    return len(frequent_patterns.association_rules(miner(table, support), min_threshold=confidence))


def by_efficient_apriori(baskets: Any, support: float, confidence: float) -> int:
    return len(efficient_apriori.apriori(baskets, support, confidence, max_length=99)[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", help="default: the course's supermarket baskets")
    parser.add_argument("--support", type=float, default=0.01)
    parser.add_argument("--confidence", type=float, default=0.5)
    options = parser.parse_args()
    baskets = read_baskets(options.file) if options.file else datasets.supermarket()
    thresholds = (options.support, options.confidence)
    ours = partial(association_rules, baskets, *thresholds)
    itemsets = frequent_itemsets(baskets, options.support)
    peers = {
        "efficient-apriori": partial(by_efficient_apriori, list(map(tuple, baskets)), *thresholds),
        "mlxtend fpgrowth": partial(by_mlxtend, frequent_patterns.fpgrowth, baskets, *thresholds),
    }
    if (
        len(baskets) * (itemsets.itemsets.map(len) == 1).sum() ** 2 < 1e9
    ):  # or it runs out of memory
        miner = partial(frequent_patterns.apriori, low_memory=len(itemsets) > 2000)
        peers["mlxtend apriori"] = partial(by_mlxtend, miner, baskets, *thresholds)

    print(f"{len(baskets):,} baskets: {len(itemsets):,} itemsets, {len(ours()):,} rules")
    rules: dict[str, int] = {}
    runs = [partial(lambda name: rules.update({name: peers[name]()}), name) for name in peers]
    (time,), others = seconds(ours), seconds(*runs, budget=3, rounds=1)
    print(f"  {'ours':18} {time:7.3f} s  {peak_megabytes(ours):.0f} MB")
    for name, other in zip(peers, others, strict=True):
        print(f"  {name:18} {other:7.3f} s  {other / time:5.1f} times ours, {rules[name]:,} rules")
    once, tenfold = seconds(
        ours, partial(association_rules, list(baskets) * 10, *thresholds), rounds=2
    )
    print(f"  Ten times the baskets take {tenfold / once:.1f} times as long")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main()
