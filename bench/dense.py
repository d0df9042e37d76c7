"""The dense engine, native and in a browser, beside its peers and the logic limit."""

import functools
import json
import pathlib
import shlex
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from chart import Lead
from measure import PETRI, ROOT, best_of, cells, execute, golly_name, soup_rate, table

LIFE = "Life, 4096², 1,000 generations"
LIMIT = "Logic limit"
ONE_THREAD = "Life, 8192²"
APART = "Life, 8192², two separate processes"
SOLID = "3D 4555, 256³"
NARROW = "Life, 2048², 128-bit vectors"


def bgolly_rate(folder: pathlib.Path) -> float:
    soup = folder / "torus.rle"
    execute(PETRI, "run", "--size", "4096x4096", "--seed", 1, "-o", soup)
    loading, whole = (execute("bgolly", "-q", "-q", "-m", count, "-i", 1000, soup).seconds
                      for count in (0, 1000))
    return 4096**2 * 1000 / (whole - loading)


def peer_rate(peer: str) -> Callable[[], float]:
    try:
        figure = float(peer) * 1e9
        return lambda: figure
    except ValueError:
        command = shlex.split(peer.format(width=4096, height=4096, generations=1000))
        return lambda: 4096**2 * 1000 / float(execute(*command).output.split()[-1])


def two_at_once(measure: Callable[[], float]) -> Callable[[], float]:
    """What the machine gives two cores that share nothing: the most that two threads could."""
    def both() -> float:
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(lambda _: measure(), range(2)))
    return both


def speed(folder: pathlib.Path, peers: dict[str, str]) -> list[Lead]:
    targets = json.loads(execute(PETRI, "info", "--json").output)["simdTargets"]
    narrow = next(name for name in targets if not name.startswith("AVX"))
    relatives = {
        "Life, 32768²": soup_rate("Life", "32768x32768", 1000),
        "Life, 3001×2999": soup_rate("Life", "3001x2999", 1000),
        "Life, 512²": soup_rate("Life", "512x512", 20000),
        "HighLife, 4096²": soup_rate("B36/S23", "4096x4096", 512),
        "Day & Night, 4096²": soup_rate("B3678/S34678", "4096x4096", 512),
        "Generations 3458/278/5, 4096²": soup_rate("3458/278/5", "4096x4096", 256),
        "Hensel B2-a/S12, 4096²": soup_rate("B2-a/S12", "4096x4096", 256),
        SOLID: soup_rate("4555", "256x256x256", 100, "--fill", 0.25),
        "3D Clouds, 256³": soup_rate("Clouds", "256x256x256", 100, "--fill", 0.5),
    }
    rates = best_of({
        LIMIT: lambda: float(execute(ROOT / "build/bin/petri_limit").output),
        LIFE: soup_rate("Life", "4096x4096", 1000),
        **{name: peer_rate(peer) for name, peer in peers.items()},
        **relatives,
        ONE_THREAD: soup_rate("Life", "8192x8192", 1000),
        "Life, 8192², two threads": soup_rate("Life", "8192x8192", 1000, "-j", 2),
        APART: two_at_once(soup_rate("Life", "8192x8192", 1000)),
        NARROW: soup_rate("Life", "2048x2048", 1000, "--simd", narrow),
    })
    rates[golly_name()] = bgolly_rate(folder)
    rates.update(json.loads(execute("node", ROOT / "web/bench/engine.js").output))
    comparisons = {
        **{name: [LIFE] for name in relatives},
        LIFE: [*peers, golly_name()],
        SOLID: [LIFE, "JavaScript 3D"],
        "Life, 8192², two threads": [ONE_THREAD],
        APART: [ONE_THREAD],
        "WebAssembly Life, 2048²": [NARROW, "JavaScript 2D"],
        "WebAssembly 4555, 256³": ["JavaScript 3D"],
        "WebAssembly Life, 8192², two workers": ["WebAssembly Life, 8192²"],
    }

    def ratio(name: str, other: str) -> str:
        value = rates[name] / rates[other]
        label = "Life" if other == LIFE else other
        if value < 1:
            return f"{value:.1%} of {label}"
        return f"{value:,.{2 if value < 10 else 0}f} × {label}"

    table([f"Work ({targets[0]})", "Gcell/s", "Of the limit", "Compared"], [
        [name, f"{rate / 1e9:.3g}", f"{rate / rates[LIMIT]:.1%}",
         "; ".join(ratio(name, other) for other in comparisons.get(name, []))]
        for name, rate in rates.items()])
    return [Lead("Dense grids", "Life on a 4096² torus", peer, rates[LIFE] / rates[peer])
            for peer in comparisons[LIFE]]


def quiet() -> None:
    """What auto gains on a bounded grid by leaving out quiet parts and whole cycles."""
    soup = ("--seed", 1, "--size")
    runs = {"A 4096² soup, 2,000, which stays busy": (*soup, "4096x4096", "-g", 2000),
            "A 4096² soup, 30,000": (*soup, "4096x4096", "-g", 30_000),
            "The acorn on 8192², 5,000": ("acorn", "--size", "8192x8192", "-g", 5000),
            "A 1024² soup, 10^18": (*soup, "1024x1024", "-g", "1e18"),
            "A blinker on 1024², 10^18": ("blinker", "--size", "1024x1024", "-g", "1e18"),
            "A glider on 1000², 10^18": ("glider", "--size", "1000x1000", "-g", "1e18")}
    rows = []
    for name, run in runs.items():
        engines = ["auto"] if "1e18" in run else ["auto", "dense"]
        paces = best_of({engine: functools.partial(pace, *run, "--engine", engine)
                         for engine in engines})
        rows.append([name, *(f"{1 / paces[engine]:.3f}" if engine in paces else ""
                             for engine in ("auto", "dense"))])
    table(["Work", "auto, s", "dense, s"], rows)


def pace(*options: object) -> float:
    """Whole processes a second."""
    return 1 / execute(PETRI, "run", "-j", 1, *options).seconds


def memory() -> None:
    rows = []
    for rule, size in (("Life", "131072x131072"), ("4555", "2048x2048x2048"),
                       ("345/2/4", "32768x32768"), ("2/13/256", "16384x16384")):
        start = ["run", "-r", rule, "--size", size, "--seed", 1, "-j", 1]
        peak = execute(PETRI, *start, "-g", 2).peak_bytes
        seconds = min(execute(PETRI, *start).seconds for _ in range(3))
        rows.append([f"{rule}, {size}", f"{peak / 2**30:.2f}", f"{peak * 8 / cells(size):.2f}",
                     f"{seconds:.2f}"])
    table(["Grid", "Peak GiB", "Bits a cell", "Seconds to fill, count and bound"], rows)
