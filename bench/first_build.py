"""What a newcomer waits for: ./petri in a fresh clone, once the system's packages are there."""

import os
import pathlib
import signal
import subprocess
import time
from dataclasses import dataclass

from measure import ROOT, table

TOUCHED = "src/formats/rle.cpp"


@dataclass
class Cost:
    processor: float
    clock: float

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.processor + other.processor, self.clock + other.clock)


def until_output(clone: pathlib.Path, *arguments: str) -> Cost:
    """Until the program's first line, which for the server is the app's address."""
    start = time.perf_counter()
    child = subprocess.Popen(["./petri", *arguments], cwd=clone, stdout=subprocess.PIPE,
                             env={**os.environ, "CCACHE_DISABLE": "1"})
    assert child.stdout
    if not child.stdout.readline():
        raise SystemExit(f"failed: ./petri {' '.join(arguments)}")
    clock = time.perf_counter() - start
    os.kill(child.pid, signal.SIGTERM)  # terminate() might reap it, and lose its times.
    _, _, usage = os.wait4(child.pid, 0)
    return Cost(usage.ru_utime + usage.ru_stime, clock)


def costs(clone: pathlib.Path, commit: str) -> list[Cost]:
    subprocess.run(["git", "clone", "-q", "--no-checkout", ROOT, clone], check=True)
    subprocess.run(["git", "checkout", "-q", "--detach", commit], cwd=clone, check=True)
    program = until_output(clone, "run", "glider")
    serve = ("serve", "--port", "0", "--no-open")
    # A commit with no native engine opens on WebAssembly.
    has_native = "--native" in (clone / "petri").read_text()
    first = program + until_output(clone, *serve, *(["--native"] if has_native else []))
    everything = first + until_output(clone, *serve)
    (clone / TOUCHED).touch()
    return [program, first, everything, until_output(clone, "run", "glider")]


def speed(folder: pathlib.Path, other_commit: str | None) -> None:
    heading = ["Until the first output of", "Processor, s", "Clock, s"]
    ours = costs(folder / "ours", "HEAD")
    names = ["`./petri run`", "`./petri`", "`./petri serve`",
             f"`./petri run`, after touching `{TOUCHED}`"]
    rows = [[name, f"{cost.processor:.0f}", f"{cost.clock:.0f}"] for name, cost in zip(names, ours)]
    if other_commit:
        heading += [f"{other_commit}: processor, s", "Share of that"]
        for row, cost, other in zip(rows, ours, costs(folder / "other", other_commit)):
            row += [f"{other.processor:.0f}", f"{cost.processor / other.processor:.0%}"]
    table(heading, rows)
