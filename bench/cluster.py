"""Two ranks beside two threads, and the cost model of docs/scaling.md."""

import json
import os
import statistics
from collections.abc import Callable

from measure import PETRI, best_of, execute, table

MPIRUN = ["mpirun", *(["--allow-run-as-root"] if os.geteuid() == 0 else []), "-np", "2"]
# A thin slab's halo is this deep.
THIN_DEPTH = 4


def speed_of(ranks: int, threads: int, *command: object) -> Callable[[], float]:
    """Runs a second."""
    line = [*MPIRUN, PETRI, *command, "--mpi"] if ranks > 1 else [PETRI, *command]
    return lambda: 1 / float(
        json.loads(execute(*line, "-j", threads, "--seed", 1, "--json").output)["seconds"])


def beside_threads() -> None:
    rows = []
    for name, command in {
            "Life, 16384²": ["run", "--size", "16384x16384", "-g", 1024],
            "4555, 512³": ["run", "--size", "512x512x512", "-g", 256],
            "Census of Life": ["census", "--soups", 30000]}.items():
        ranks, threads = best_of({"ranks": speed_of(2, 1, *command),
                                  "threads": speed_of(1, 2, *command)}, 5).values()
        rows.append([name, f"{1 / threads:.2f}", f"{1 / ranks:.2f}", f"{ranks / threads:.0%}"])
    table(["Work", "Two threads, s", "Two ranks, s", "Ranks' share of the speed"], rows)


def seconds_per_cell(size: str, cells: int) -> float:
    generations = 10 ** 11 // cells // (8 if size.count("x") == 2 else 1)
    runs = best_of({"": speed_of(1, 1, "run", "--size", size, "-g", generations)}, 3)[""]
    return 1 / (runs * cells * generations)


def halo_line() -> tuple[float, float]:
    """Seconds for an exchange and for each byte sent: all that two ranks take beyond one's work."""
    sent, extra = [], []
    for width in (2 ** power for power in range(10, 23, 2)):
        passes = min(2 ** 31 // width, 20000) // 4
        common = ["run", "-g", passes * THIN_DEPTH, "--size"]
        shared, alone = best_of({"shared": speed_of(2, 1, *common, f"{width}x128"),
                                 "alone": speed_of(1, 1, *common, f"{width}x64")}, 3).values()
        sent.append(2 * THIN_DEPTH * width / 8)
        extra.append((1 / shared - 1 / alone) / passes)
    per_byte = statistics.linear_regression(sent, extra).slope
    return extra[0] - per_byte * sent[0], per_byte


def model() -> None:
    nodes, cores, cells = 1000, 64, 1e15
    latency, per_byte = halo_line()
    costs = {2: seconds_per_cell("16384x16384", 2 ** 28),
             3: seconds_per_cell("512x512x512", 2 ** 27)}
    table(["Fitted", "Value"], [["c in 2D", f"{costs[2] * 1e12:.1f} ps"],
                                ["c in 3D", f"{costs[3] * 1e12:.1f} ps"],
                                ["a", f"{latency * 1e6:.1f} µs"],
                                ["b", f"{per_byte * 1e9:.2f} ns"]])
    rows = []
    for dimensions, depth in (2, 128), (3, THIN_DEPTH):
        side = cells ** (1 / dimensions)
        computing = costs[dimensions] * cells / nodes / cores * (1 + 2 * depth * nodes / side)
        sent = 2 * depth * cells / side / 8
        halos = (latency * nodes + per_byte * sent) / depth
        rows.append([f"{dimensions}D", f"{side / nodes:,.0f}", str(depth), f"{sent / 1e9:.1f}",
                     f"{computing:.2f}", f"{halos:.3f}",
                     f"{cells / (computing + halos) / 1e15:.2g}"])
    table(["Model", "Slices a node", "d", "GB a halo", "Computing, s", "Halos, s", "Pcell/s"], rows)


def speed() -> None:
    beside_threads()
    model()
