"""Searches for ships and oscillators, beside Logic Life Search on the same solver."""

import json
import shlex
import statistics
from dataclasses import dataclass

import chart
from measure import PETRI, execute, table

SEEDS = (1, 2, 3)
LIMIT = 60


@dataclass
class Problem:
    rule: str
    width: int
    height: int
    period: int
    move: tuple[int, int] = (0, 0)

    def name(self) -> str:
        kind = "moving {},{}".format(*self.move) if any(self.move) else "oscillator"
        return f"{self.rule}, period {self.period} {kind}, {self.width}×{self.height}"


# Chosen by the peer's time alone, which was from 1 to 20 s. The first ten have a solution.
PROBLEMS = [
    Problem("B3/S23", 16, 6, 3, (0, 1)), Problem("B3/S23", 18, 7, 3, (0, 1)),
    Problem("B3/S23", 10, 10, 4, (0, 2)), Problem("B3/S23", 12, 12, 4, (1, 1)),
    Problem("B3/S23", 8, 8, 3), Problem("B3/S23", 10, 10, 3), Problem("B3/S23", 7, 7, 4),
    Problem("B3678/S34678", 9, 9, 3), Problem("B34/S34", 10, 10, 3, (0, 1)),
    Problem("B2-a/S12", 9, 9, 4),
    Problem("B3/S23", 6, 6, 3), Problem("B3/S23", 6, 5, 4), Problem("B3/S23", 5, 5, 5),
    Problem("B3/S23", 9, 8, 3, (0, 1)), Problem("B3/S23", 7, 7, 4, (0, 1)),
    Problem("B3/S23", 7, 8, 5, (0, 2)), Problem("B3/S23", 6, 7, 5, (1, 1)),
    Problem("B3678/S34678", 9, 8, 3, (0, 1)), Problem("B3/S245", 8, 8, 4, (1, 1)),
    Problem("B2-a/S12", 8, 8, 4, (0, 1)),
]


def ours(seed: int, *options: object) -> tuple[float, str]:
    process = execute(PETRI, "search", *options, "-j", 1, "--seed", seed, "--timeout", LIMIT,
                      "--json")
    return process.seconds, str(json.loads(process.output)["result"])


def our_options(problem: Problem) -> list[object]:
    goal = ["ship", "--move", "{},{}".format(*problem.move)] if any(problem.move) else [
        "oscillator"]
    return [*goal, "-r", problem.rule, "--period", problem.period, "--box",
            f"{problem.width}x{problem.height}"]


def theirs(peer: str, problem: Problem, seed: int) -> tuple[float, str]:
    (x, y), period = problem.move, problem.period
    options = f"-r {problem.rule} -b {problem.width} {problem.height} -s p{period} x{x} y{y} -c"
    for factor in range(2, period + 1):
        if period % factor == x % factor == y % factor == 0:
            options += f" -a p{period // factor} x{x // factor} y{y // factor}"
    solver = f"--parameters=--seed={seed} --shuffle=1 --shufflerandom=1"
    process = execute(*shlex.split(peer), *options.split(), solver, "-t", LIMIT, "-v", 1)
    results = {"Unsatisfiable": "none", "Timed Out": "timeout"}
    return process.seconds, results.get(process.output.strip(), "found")


def speed(peer: str | None) -> list[chart.Lead]:
    rows, ratios = [], []
    for problem in PROBLEMS:
        runs = [[ours(seed, *our_options(problem)) for seed in SEEDS]]
        runs += [[theirs(peer, problem, seed) for seed in SEEDS]] if peer else []
        results = {result for side in runs for _, result in side} - {"timeout"}
        if len(results) > 1:
            raise SystemExit(f"the answers differ: {problem.name()}")
        medians = [statistics.median(seconds for seconds, _ in side) for side in runs]
        ratios.append(medians[-1] / medians[0])
        rows.append([problem.name(), "".join(results), f"{medians[0]:.2f}",
                     *([f"{medians[1]:.2f}", f"{ratios[-1]:.1f}"] if peer else ["", ""])])
    table(["Problem", "Answer", "Petri, s", "Peer, s", "Times faster"], rows)
    glider = "ship -r 4555 --period 4 --move 1,1,0 --box 5x5x5".split()
    seconds = statistics.median(ours(seed, *glider)[0] for seed in SEEDS)
    print(f"\nBays' 4555 glider is found in {seconds:.2f} s.")
    if not peer:
        return []
    means = {work: statistics.geometric_mean(part) for work, part in [
        ("With a solution", ratios[:10]), ("With none", ratios[10:])]}
    print(f"The geometric mean is {statistics.geometric_mean(ratios):.1f} times.",
          *(f"{work}, it is {mean:.1f}." for work, mean in means.items()))
    return [chart.Lead("Search", work, "Logic Life Search", mean) for work, mean in means.items()]
