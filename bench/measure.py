"""Running programs, and timing them side by side."""

import json
import math
import os
import pathlib
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parents[1]
PETRI = str(ROOT / "build/bin/petri")
ROUNDS = 7


@dataclass
class Process:
    output: str
    seconds: float
    peak_bytes: int


def execute(*command: object) -> Process:
    start = time.perf_counter()
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True,
                             stderr=subprocess.DEVNULL if command[0] == "bgolly" else None)
    assert child.stdout
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {command}")
    return Process(output, time.perf_counter() - start, usage.ru_maxrss * 1024)


def report(*options: object) -> Any:
    return json.loads(execute(PETRI, "run", "--json", *options).output)


def cells(size: str) -> int:
    return math.prod(map(int, size.split("x")))


def soup_rate(rule: str, size: str, generations: int, *options: object) -> Callable[[], float]:
    """A measurement of cells a second, on one thread unless the options say otherwise."""
    threads = () if "-j" in options else ("-j", 1)
    return lambda: cells(size) * generations / float(report(
        "-r", rule, "--size", size, "--seed", 1, "-g", generations, *threads, *options)["seconds"])


def best_of(measurements: dict[str, Callable[[], float]], rounds: int = ROUNDS) -> dict[str, float]:
    """The highest of each. They take turns, so that a busy moment does not fall on one alone."""
    best = dict.fromkeys(measurements, 0.0)
    for _ in range(rounds):
        for name, measure in measurements.items():
            best[name] = max(best[name], measure())
    return best


def table(heading: list[str], rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(heading, *rows)]
    print()
    for row in [heading, ["-" * width for width in widths], *rows]:
        print("|", " | ".join(map(str.ljust, row, widths)), "|", flush=True)
