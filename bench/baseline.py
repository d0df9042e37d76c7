"""This build beside another, such as the last release, as whole processes on one thread."""

from statistics import median

from measure import PETRI, execute, table
from sparse import GOLLY

ROUNDS = 9


def torus(rule: str, size: str, generations: int) -> list[object]:
    return ["-r", rule, "--size", size, "--seed", 1, "-g", generations, "--engine", "dense"]


def hashed(name: str, generations: str) -> list[object]:
    return [GOLLY / "HashLife" / name, "-g", generations]


WORK = {
    "Life, 4096²": torus("Life", "4096x4096", 3000),
    "Life, 32768²": torus("Life", "32768x32768", 256),
    "Life, 3001×2999": torus("Life", "3001x2999", 3000),
    "Life, 512²": torus("Life", "512x512", 60_000),
    "HighLife, 4096²": torus("B36/S23", "4096x4096", 1000),
    "Day & Night, 4096²": torus("B3678/S34678", "4096x4096", 1000),
    "34 Life, 4096²": torus("B34/S34", "4096x4096", 1000),
    "3D 4555, 256³": torus("4555", "256x256x256", 400),
    "3D Clouds, 256³": torus("Clouds", "256x256x256", 300),
    "An unbounded 1700×1500 soup at 37%, 20,000": ["--soup", "1700x1500", "--fill", 0.37,
                                                   "--seed", 1, "-g", 20_000],
    "hashlife-oddity1, 2^13": hashed("hashlife-oddity1.mc", "2^13"),
    "catacryst, 2^25": hashed("catacryst.mc", "2^25"),
    "hexadecimal, 2^16": hashed("hexadecimal.mc.gz", "2^16"),
}


def speed(other: str | None) -> None:
    if not other:
        print("\nThe baseline is skipped, since no --baseline was given.")
        return
    rows = []
    for name, options in WORK.items():
        pairs = [[execute(program, "run", "-j", 1, *options).seconds
                  for program in (PETRI, other)] for _ in range(ROUNDS)]
        ratios = [theirs / ours for ours, theirs in pairs]
        rows.append([name, f"{median(ratios):.2f}", f"{min(ratios):.2f} to {max(ratios):.2f}"])
    table(["Work", "Times the baseline's speed", "Range"], rows)
