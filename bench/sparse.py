"""Unbounded space, as whole processes on one thread, beside bgolly's best algorithm."""

import pathlib
import subprocess
from collections.abc import Iterable
from statistics import geometric_mean

from chart import Lead
from measure import PETRI, Process, execute, golly_name, table

GOLLY = pathlib.Path("/usr/share/golly/Patterns")
NAMED = {"metapixel-galaxy.mc.gz": 30, "Turing-Machine-3-state.rle": 40,
         "switch-engine-ping-pong.rle": 25, "unlimited-novelty.mc": 18}


def quickest_of(runs: Iterable[Process]) -> Process:
    return min(runs, key=lambda run: run.seconds)


def quickest(*command: object, rounds: int = 3) -> Process:
    return quickest_of(execute(*command) for _ in range(rounds))


def petri(*options: object, engine: str = "auto", threads: int = 1) -> Process:
    return quickest(PETRI, "run", "-j", threads, "--engine", engine, *options)


def golly_command(path: pathlib.Path, algorithm: str, generations: int) -> list[object]:
    step = ["-i", generations] if algorithm == "QuickLife" else []
    return ["bgolly", "-q", "-q", "-a", algorithm, "-M", 8000, "-m", generations, *step, path]


def row(name: str, ours: Process, theirs: Process, note: str = "") -> list[str]:
    return [name, f"{ours.seconds:.3f}", f"{theirs.seconds:.3f}",
            f"{theirs.seconds / ours.seconds:.1f}",
            f"{ours.peak_bytes / 1e6:.0f} / {theirs.peak_bytes / 1e6:.0f}", note]


HEADING = ["Work", "Petri, s", "Other, s", "Times faster", "MB, Petri / other", "Note"]


def speed(folder: pathlib.Path) -> list[Lead]:
    for side in (1024, 2048):
        execute(PETRI, "run", "--soup", f"{side}x{side}", "--seed", 1, "-o", folder / f"{side}.rle")
    rows, leads = [], []
    for name, path, generations in (
            ("2048² soup, 10,000", folder / "2048.rle", 10_000),
            ("Lidka, 30,000", next(GOLLY.rglob("lidka-predecessor.rle")), 30_000)):
        run = (path, "-g", generations)
        tiles, hashlife = (petri(*run, engine=engine).seconds for engine in ("tiles", "hashlife"))
        ours, theirs = petri(*run), quickest(*golly_command(path, "QuickLife", generations))
        rows.append(row(f"{name}; QuickLife", ours, theirs,
                        f"tiles {tiles:.3f}, hashlife {hashlife:.3f}"))
        leads.append(Lead("Unbounded space", name, golly_name(), theirs.seconds / ours.seconds))
    soup = (folder / "2048.rle", "-g", 10_000)
    rows.append(row("The same soup, two threads; one", petri(*soup, threads=2), petri(*soup)))
    rows.append(row("1024² soup, 2^13, both HashLife",
                    petri(folder / "1024.rle", "-g", 2**13, engine="hashlife"),
                    execute(*golly_command(folder / "1024.rle", "HashLife", 2**13))))
    solid = ("-r", 4555, "--soup", "128x128x128", "--seed", 1, "-g", 10_000)
    rows.append(row("128³ soup in 4555, 10,000; dense 512³", petri(*solid),
                    execute(PETRI, "run", "-j", 1, "--size", "512x512x512", "--engine", "dense",
                            *solid)))
    table(HEADING, rows)
    print(f"\nBays' glider, 10^18: {petri('bays-glider-4555', '-g', '1e18').seconds:.3f} s")
    return leads


def first_slow_exponent(path: pathlib.Path) -> int | None:
    """The first power of two that takes bgolly a second. Some patterns never do."""
    for exponent in range(1, 61):
        try:
            subprocess.run(list(map(str, golly_command(path, "HashLife", 2**exponent))), timeout=1,
                           capture_output=True, check=True)
        except subprocess.TimeoutExpired:
            return exponent
    return None


def collection() -> list[Lead]:
    paths = {*GOLLY.glob("HashLife/*"), *(next(GOLLY.rglob(name)) for name in NAMED)}
    rows, speeds, memories = [], [], []
    for path in sorted(paths, key=lambda path: path.name):
        exponent = NAMED.get(path.name) or first_slow_exponent(path)
        if exponent:
            run = (path, "-g", 2**exponent)
            ours, theirs = petri(*run), quickest(*golly_command(path, "HashLife", 2**exponent))
            rows.append(row(f"{path.name.split('.')[0]}, 2^{exponent}", ours, theirs,
                            f"hashlife {petri(*run, engine='hashlife').seconds:.3f}"))
            speeds.append(theirs.seconds / ours.seconds)
            memories.append(ours.peak_bytes / theirs.peak_bytes)
    table(HEADING, rows)
    print(f"\nGeometric means: {geometric_mean(speeds):.1f} times faster, "
          f"in {geometric_mean(memories):.0%} of the memory")
    return [Lead("Golly's HashLife collection", name, golly_name(), times) for name, times in (
        ("The worst pattern", min(speeds)), ("The geometric mean", geometric_mean(speeds)),
        ("The best pattern", max(speeds)))]
