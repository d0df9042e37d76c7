"""Wide rules and rule files, as whole processes on one thread, beside bgolly."""

import pathlib
from statistics import geometric_mean

from measure import PETRI, best_of, execute, soup_rate, table
from sparse import GOLLY, HEADING, petri, quickest, row

RULES = GOLLY.parent / "Rules"
MACHINES = {"primes.mc": 22, "Langtons-Loops.rle": 19, "Evoloop.rle": 14, "SDSR-Loop.rle": 13,
            "HPP-demo.rle": 8, "Banks-IV-constructor.rle.gz": 18}


def wide_rule(reach: int, shape: str, size: str) -> str:
    """Bosco's rule, scaled."""
    cells = {"M": (2 * reach + 1) ** (size.count("x") + 1), "N": 2 * reach * (reach + 1) + 1,
             "C": 3 * reach * reach}[shape]
    low, high, born = (round(cells * count / 121) for count in (34, 58, 45))
    return f"R{reach},C0,M1,S{low}..{high},B{low}..{born},N{shape}"


def wide(folder: pathlib.Path) -> None:
    rows = []
    for name, grid in ("torus", ":T2048,2048"), ("unbounded", ""):
        path = folder / "bosco.rle"
        execute(PETRI, "run", "-r", "Bosco" + grid, "--soup", "2048x2048", "--seed", 1, "-o", path)
        theirs = quickest("bgolly", "-q", "-q", "-a", "Larger than Life", "-m", 300, "-i", 300,
                          path)
        rows.append(row(f"Bosco's rule, 2048² soup, {name}, 300", petri(path, "-g", 300), theirs))
    table(HEADING, rows)
    ranges = (2, 5, 20, 100, 500)
    shapes = {"Square, 4096²": ("M", "4096x4096"), "Diamond, 4096²": ("N", "4096x4096"),
              "Disc, 4096²": ("C", "4096x4096"), "Cube, 384³": ("M", "384x384x384")}
    rows = []
    for name, (shape, size) in shapes.items():
        rates = best_of({str(r): soup_rate(wide_rule(r, shape, size), size, 5) for r in ranges
                         if r < 500 or name.startswith(("Square", "Diamond"))}, 3)
        rows.append([name, *(f"{rates[str(r)] / 1e9:.2g}" if str(r) in rates else ""
                             for r in ranges)])
    table(["Gcell/s at range", *map(str, ranges)], rows)


def tables() -> None:
    rows, speeds = [], []
    for name, exponent in MACHINES.items():
        path = next(GOLLY.rglob(name))
        ours = petri(path, "-g", 2 ** exponent, "--rules-dir", RULES)
        theirs = quickest("bgolly", "-q", "-q", "-a", "RuleLoader", "-s", f"{RULES}/", "-M", 8000,
                          "-m", 2 ** exponent, path)
        rows.append(row(f"{name.split('.')[0]}, 2^{exponent}", ours, theirs))
        speeds.append(theirs.seconds / ours.seconds)
    table(HEADING, rows)
    print(f"\nGeometric mean: {geometric_mean(speeds):.1f} times faster")
