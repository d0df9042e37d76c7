"""What soups leave."""

import secrets
from dataclasses import replace
from typing import Optional

from . import _core
from ._results import Census, Find, Identity
from ._values import whole

# Pickles from the first release seek the three classes here.
__all__ = ["Census", "Find", "Identity", "census"]


def census(soups: int, rule: str = "B3/S23", *, seed: Optional[int] = None, symmetry: str = "C1",
           side: int = 16, fill: Optional[float] = None, threads: int = 0) -> Census:
    """Runs soups to rest and counts what they leave, as `petri census` does."""
    seed = secrets.randbits(32) if seed is None else whole(seed, "a seed", 0, 2 ** 64 - 1)
    soups = whole(soups, "the number of soups", 1, 2 ** 63 - 1)
    if fill is not None and round(fill * 100, 9) not in range(1, 100):
        raise _core.Error("a census's fill is a whole percentage from 0.01 to 0.99")
    counted = _core.census(rule, symmetry, seed, whole(side, "a side", 2, 24),
                           round((fill or 0) * 100), soups, whole(threads, "threads", 0, 1024))
    return replace(counted, rule=rule, symmetry=symmetry)
