"""What patterns are, and what soups leave."""

import secrets
from dataclasses import dataclass
from typing import Optional

from . import _core
from ._values import Point, whole


@dataclass(frozen=True)
class Find:
    """An object, and how many of it there are. `load` takes a census's `sample`."""

    apgcode: str
    name: str
    count: int
    sample: str


@dataclass(frozen=True)
class Identity:
    """What a pattern is. Whatever does not apply to its kind is None or empty."""

    kind: str
    apgcode: str
    name: str
    period: Optional[int]
    displacement: Optional[Point]
    speed: str
    lifespan: Optional[int]
    final_population: Optional[int]
    heat: Optional[float]
    objects: list[Find]
    reason: str


@dataclass(frozen=True)
class Census:
    """The objects that soups left, the commonest first."""

    rule: str
    symmetry: str
    seed: int
    soups: int
    objects: list[Find]


def census(soups: int, rule: str = "B3/S23", *, seed: Optional[int] = None, symmetry: str = "C1",
           side: int = 16, fill: Optional[float] = None, threads: int = 0) -> Census:
    """Runs soups to rest and counts what they leave, as `petri census` does."""
    seed = secrets.randbits(32) if seed is None else whole(seed, "a seed", 0, 2 ** 64 - 1)
    soups = whole(soups, "the number of soups", 1, 2 ** 63 - 1)
    if fill is not None and round(fill * 100, 9) not in range(1, 100):
        raise _core.Error("a census's fill is a whole percentage from 0.01 to 0.99")
    finds = _core.census(rule, symmetry, seed, whole(side, "a side", 2, 24),
                         round((fill or 0) * 100), soups, whole(threads, "threads", 0, 1024))
    return Census(rule, symmetry, seed, soups, [Find(*find) for find in finds])
