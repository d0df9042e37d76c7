"""Collisions, lists of cells, many small grids and noise. Python's parts are timed within it."""

import pathlib
import runpy
import time
from collections.abc import Callable
from statistics import median

import numpy as np
import petri
from numpy.typing import NDArray

from measure import PETRI, execute, table

ROUNDS = 7
NEIGHBOURS = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]
EXAMPLE = pathlib.Path(__file__).parents[1] / "examples/collisions.py"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def least(*works: Callable[[], object]) -> list[float]:
    """The best time of each. They take turns, so that a busy moment does not fall on one alone."""
    rounds = [[seconds(work) for work in works] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds)]


def collisions() -> list[str]:
    example = runpy.run_path(str(EXAMPLE))
    glider = example["GLIDER"]
    others = [other for other in example["partners"]() if (glider | other).identify().lifespan]
    time_taken, = least(lambda: [(glider | other.moved((0, 0))).identify() for other in others])
    return ["Colliding gliders: placed, combined and identified",
            f"{len(others) / time_taken:,.0f} a second"]


def cell_list(rule: str, size: tuple[int, ...]) -> list[str]:
    universe = petri.soup(rule, size, fill=1e7 / float(np.prod(size)), seed=1, threads=1)
    time_taken, = least(lambda: universe.cells(neighbours=True))
    return [f"Ten million cells with their neighbours, of {'×'.join(map(str, size))}",
            f"{time_taken:.2f} s"]


def with_numpy(cells: NDArray[np.uint8], generations: int) -> NDArray[np.uint8]:
    for _ in range(generations):
        count = sum(np.roll(cells, shift, (1, 2)) for shift in NEIGHBOURS)
        cells = ((count == 3) | (cells == 1) & (count == 2)).astype(np.uint8)
    return cells


def many_grids(generations: int) -> list[str]:
    grids = np.random.default_rng(1).integers(0, 2, (2000, 32, 32), np.uint8)
    ours, theirs = least(lambda: petri.step_many(grids, "B3/S23", generations, threads=1),
                         lambda: with_numpy(grids, generations))
    return [f"`step_many` on 2,000 grids of 32², {generations}",
            f"{ours * 1000:.2f} ms, {theirs / ours:.0f} × NumPy"]


def noise(size: str, *options: object) -> list[str]:
    run = [PETRI, "run", "--size", size, "--seed", 1, "-g", 2000, "-j", 1, "--engine", "dense"]
    share = median(execute(*run).seconds / execute(*run, *options).seconds for _ in range(ROUNDS))
    return [f"`{' '.join(map(str, options))}` on {size.replace('x', '×')}", f"{share:.0%} of Life"]


if __name__ == "__main__":
    table(["Work, on one thread", "Rate"], [
        collisions(), cell_list("Life", (8192, 8192)), cell_list("4555", (384, 384, 384)),
        many_grids(1), many_grids(100),
        *(noise("4096x4096", "--noise", chance) for chance in (0.001, 0.5, 0.3)),
        noise("4096x4096", "--update-rate", 0.5), noise("3001x2999", "--noise", 0.001)])
