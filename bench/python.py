"""Life from Python, beside the command line and the usual way with SciPy."""

import json
import time
from collections.abc import Callable

import numpy as np
import petri
from scipy.signal import convolve2d  # type: ignore[import]

from measure import PETRI, best_of, execute, soup_rate, table

SIDE = 4096
GENERATIONS = 2000


def rate(generations: int, work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return SIDE * SIDE * generations / (time.perf_counter() - start)


def soup() -> petri.Universe:
    return petri.soup(size=(SIDE, SIDE), seed=1, threads=1)


def in_calls_of(generations: int) -> float:
    universe = soup()
    calls = range(GENERATIONS // generations)
    return rate(GENERATIONS, lambda: [universe.step(generations) for _ in calls])


def in_single_steps() -> float:
    output = execute(PETRI, "run", "--json", "--size", f"{SIDE}x{SIDE}", "--seed", 1, "-j", 1,
                     "-g", GENERATIONS, "--every", 1).output
    return SIDE * SIDE * GENERATIONS / float(json.loads(output.splitlines()[-1])["seconds"])


def with_arrays() -> float:
    universe = soup()
    return rate(20, lambda: [universe.step().to_numpy().size for _ in range(20)])


def with_scipy() -> float:
    cells = soup().to_numpy()
    around = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)

    def step() -> object:
        counts = convolve2d(cells, around, mode="same", boundary="wrap")
        return (counts == 3) | (cells == 1) & (counts == 2)

    return rate(1, step)


def speed() -> None:
    rates = best_of({
        "`petri run -g 2000`": soup_rate("B3/S23", f"{SIDE}x{SIDE}", GENERATIONS),
        "`step(2000)`": lambda: in_calls_of(GENERATIONS),
        "`petri run -g 2000 --every 1`": in_single_steps,
        "`step()`, 2000 times": lambda: in_calls_of(1),
        "`step().to_numpy()`": with_arrays,
        "`scipy.signal.convolve2d`": with_scipy})
    command_line, *_, scipy = rates.values()
    table([f"Life on {SIDE}², one thread", "Gcell/s", "Of the command line", "Times SciPy"],
          [[name, f"{value / 1e9:.3g}", f"{value / command_line:.1%}", f"{value / scipy:,.0f}"]
           for name, value in rates.items()])


if __name__ == "__main__":
    speed()
