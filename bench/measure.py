"""Running programs, and timing them side by side."""

import functools
import json
import math
import os
import pathlib
import re
import subprocess
import threading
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


def execute(*command: object, limit: float | None = None, is_quiet: bool = False) -> Process:
    """Raises TimeoutExpired if it takes more seconds than the limit."""
    words = list(map(str, command))
    errors = subprocess.DEVNULL if is_quiet or words[0] == "bgolly" else None
    start = time.perf_counter()
    child = subprocess.Popen(words, stdout=subprocess.PIPE, text=True, stderr=errors)
    assert child.stdout
    timer = threading.Timer(limit or 0, child.kill)
    if limit:
        timer.start()
    output = child.stdout.read()
    timer.cancel()
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    if limit and seconds >= limit:
        raise subprocess.TimeoutExpired(words, limit)
    if status != 0:
        raise SystemExit(f"failed: {command}")
    return Process(output, seconds, usage.ru_maxrss * 1024)


@functools.cache
def golly_name() -> str:
    """That of the first bgolly on the path."""
    banner = subprocess.run(["bgolly"], capture_output=True, text=True, check=False)
    version = re.search(r"bgolly (\S+)", banner.stdout + banner.stderr)
    return f"Golly {version[1]}" if version else "Golly"


def report(*options: object) -> Any:
    return json.loads(execute(PETRI, "run", "--json", *options).output)


def cells(size: str) -> int:
    return math.prod(map(int, size.split("x")))


def soup_rate(rule: str, size: str, generations: int, *options: object) -> Callable[[], float]:
    """A measurement of cells a second. Unless the options say otherwise, it is on one thread and
    the dense engine, which skips nothing."""
    threads = () if "-j" in options else ("-j", 1)
    engine = () if "--engine" in options else ("--engine", "dense")
    return lambda: cells(size) * generations / float(report(
        "-r", rule, "--size", size, "--seed", 1, "-g", generations, *threads, *engine,
        *options)["seconds"])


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
