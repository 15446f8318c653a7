"""On a busy machine, NumPy's threads make many small fits up to ten times slower."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any


def one_thread() -> AbstractContextManager[Any]:
    try:
        from threadpoolctl import threadpool_limits
    except ImportError:  # as in a browser, which has no threads to limit
        return nullcontext()
    limit: AbstractContextManager[Any] = threadpool_limits(1)
    return limit
