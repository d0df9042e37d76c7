"""Each further family of rules on a busy 1024² torus, beside the programs that it comes from."""

import math
import pathlib
import random
import shlex
from dataclasses import dataclass

from measure import PETRI, execute, soup_rate, table

SIDE = 1024
WIDE = "Larger than Life"


@dataclass
class Family:
    name: str
    rule: str
    generations: int
    # Golly's algorithm for it, and its spelling there.
    algorithm: str = ""
    spelling: str = ""
    states: int = 2
    is_sliced: bool = False


FAMILIES = [
    Family("Hexagonal non-totalistic", "B2o3m/S2m34H", 1000, is_sliced=True),
    Family("Tripod", "B2/S013HT", 1000, WIDE, "R1,C2,S0-1,3,B2,N3", is_sliced=True),
    Family("Triangular", "B34/S235L", 1000, WIDE, "R1,C2,S2-3,5,B3-4,NL", is_sliced=True),
    Family("Margolus", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", 1000, is_sliced=True),
    Family("Alternating", "B34/S34|B36/S125", 1000, is_sliced=True),
    Family("Weighted, range 1", "R1,C2,S3-9,B4-6,NW123401323", 1000, WIDE, is_sliced=True),
    Family("Cross, range 5", "R5,C2,S4-8,B5-7,N+", 200, WIDE),
    Family("Hexagon, range 4", "R4,C2,S12-30,B16-24,NH", 200, WIDE),
    Family("Checkerboard, range 3", "R3,C2,S5-11,B7-10,NB", 200, WIDE),
    Family("Triangle, range 3", "R3,C2,S14-34,B18-28,NL", 200, WIDE),
    Family("Gaussian, range 4", "R4,C2,S130-330,B170-270,NG", 200, WIDE),
    Family("Custom, range 2", "R2,C2,S2-3,B2,N@891891", 200, WIDE),
    Family("Weighted, range 2", "R2,C2,S8-18,B10-15,NW0121012321230321232101210", 200, WIDE),
    Family("One dimension, odd", "W73", 200),
    Family("PCA", "2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15", 200, states=16),
    Family("Investigator", "B34/S34Investigator", 200, "Super", states=21),
    Family("JvN29", "JvN29", 200, "JvN", states=29),
    Family("Hutton32", "Hutton32", 200, "JvN", states=32),
]


def write_soup(path: pathlib.Path, rule: str, states: int) -> pathlib.Path:
    dice = random.Random(1)
    tags = ["."] + [("", "p")[rank >= 24] + chr(65 + rank % 24) for rank in range(states - 1)]
    if states == 2:
        tags = ["b", "o"]
    elif rule.endswith("Investigator"):  # Its states above 1 are fixtures.
        tags += 500 * [".", "A"]
    rows = "$\n".join("".join(dice.choices(tags, k=SIDE)) for _ in range(SIDE))
    path.write_text(f"x = {SIDE}, y = {SIDE}, rule = {rule}:T{SIDE},{SIDE}\n{rows}!\n")
    return path


def speed(folder: pathlib.Path, viewer: str | None) -> None:
    """`viewer` steps a {file} for {generations}, and prints the seconds of that alone last."""
    size = f"{SIDE}x{SIDE}"
    life = max(soup_rate("Life", size, 5000)() for _ in range(3))
    rows = []
    for family in FAMILIES:
        path = write_soup(folder / "ours.rle", family.rule, family.states)
        count = family.generations
        ours = min(execute(PETRI, "run", path, "-g", count, "-j", 1).seconds for _ in range(3))
        golly = theirs = math.inf
        if family.algorithm:
            own = write_soup(folder / "golly.rle", family.spelling or family.rule, family.states)
            golly = execute("bgolly", "-q", "-q", "-a", family.algorithm, "-m", count, own).seconds
        if viewer:
            command = shlex.split(viewer.format(file=path, generations=count))
            theirs = float(execute(*command).output.split()[-1])
        rates = [soup_rate(family.rule, size, 5000)() for _ in range(3 if family.is_sliced else 0)]
        figures = [f"{value:.3g}" if value < math.inf else ""
                   for value in (ours, golly, theirs, min(golly, theirs) / ours)]
        rows.append([family.name, str(count), *figures,
                     f"{max(rates) / life:.0%}" if rates else ""])
    table(["Family", "Generations", "Petri, s", "Golly, s", "LifeViewer, s", "Times faster",
           "Of Life's rate"], rows)
