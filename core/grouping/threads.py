"""Sums that are split over threads round differently, so a seed would give other groups on another machine."""

from contextlib import AbstractContextManager
from functools import cache
from importlib import import_module
from typing import Any


def one_thread() -> AbstractContextManager[object]:
    limited: AbstractContextManager[object] = _controller().limit(limits=1)
    return limited


@cache
def _controller() -> Any:
    from threadpoolctl import ThreadpoolController

    # The controller knows only the libraries that are loaded when it is made.
    import_module("sklearn.cluster")
    return ThreadpoolController()
