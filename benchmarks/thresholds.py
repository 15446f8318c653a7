"""`auc` on a million scores, beside scikit-learn's `roc_auc_score`.

python -m benchmarks.thresholds [--cases 1000000]
"""

import argparse
from functools import partial

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.timing import seconds
from lib.thresholds import auc


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=1_000_000)
    n = parser.parse_args().cases
    rng = np.random.default_rng(0)
    positive = rng.random(n) < 0.1
    scores = rng.normal(2 * positive)
    inputs = {
        "distinct floats": (scores, positive),
        "tied floats": (scores.round(1), positive),
        "distinct integers": (scores.argsort().argsort(), positive),
        "Python lists": (scores.tolist(), positive.tolist()),
    }
    for name, (x, y) in inputs.items():
        ours, theirs = partial(auc, x, y), partial(roc_auc_score, y, x)
        time, other = seconds(ours, theirs, rounds=5)
        print(
            f"{name:18} {time:6.3f} s. scikit-learn takes {other / time:4.1f} times as long, and "
            f"differs by {abs(ours() - theirs()):.0e}"
        )


if __name__ == "__main__":
    main()
