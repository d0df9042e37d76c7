"""Engineered giants, as whole processes, beside the best of the peers on each."""

import json
import pathlib
import shlex
import subprocess
from statistics import geometric_mean

from chart import Lead
from measure import PETRI, Process, execute, golly_name, table
from sparse import golly_command, quickest_of

# A peer that takes this many times as long as the best so far has lost, and is stopped.
PATIENCE = 1.2
ROUNDS = 2


def best_peer(commands: dict[str, list[object]]) -> tuple[str, Process]:
    """Each gets a time limit that doubles until one finishes, since some would take hours."""
    limit = 8.0
    finished: dict[str, Process] = {}
    while not finished:
        for name, command in commands.items():
            try:
                finished[name] = execute(*command, limit=limit)
                limit = finished[name].seconds * PATIENCE
            except subprocess.TimeoutExpired:
                continue
        limit *= 2
    return min(finished.items(), key=lambda item: item[1].seconds)


def speed(giants: list[str], peers: dict[str, str]) -> list[Lead]:
    if not giants:
        print("\nThe giants are skipped, since no --giant was given.")
        return []
    rows, leads, memories = [], [], []
    for giant in giants:
        file, generations = giant.rsplit("=", 1)
        path = pathlib.Path(file)
        base, _, exponent = generations.partition("^")
        count = int(base)**int(exponent or 1)
        commands = {golly_name(): golly_command(path, "HashLife", count),
                    **{name: [*shlex.split(peer.format(file=shlex.quote(file), generations=count))]
                       for name, peer in peers.items()}}
        peer, first = best_peer(commands)
        run = [PETRI, "run", path, "-g", count, "--json", "-j"]
        # They take turns, so that a busy moment does not fall on one alone.
        turns = [(execute(*run, 1), execute(*run, 2), execute(*commands[peer]) if turn else first)
                 for turn in range(ROUNDS)]
        one, two, theirs = (quickest_of(runs) for runs in zip(*turns))
        if len({json.loads(run.output)["population"] for run in (one, two)}) > 1:
            raise SystemExit(f"one thread and two disagree on {file}")
        name = path.name.split(".")[0]
        leads.append(Lead("Giants", name, peer, theirs.seconds / one.seconds))
        memories.append(one.peak_bytes / theirs.peak_bytes)
        rows.append([f"{name}, {generations}", f"{one.seconds:.2f}", peer, f"{theirs.seconds:.2f}",
                     f"{leads[-1].times:.1f}",
                     f"{one.peak_bytes / 1e6:.0f} / {theirs.peak_bytes / 1e6:.0f}",
                     f"{one.seconds / two.seconds:.2f}"])
    table(["Work", "Petri, s", "Best peer", "Its s", "Times faster", "MB, Petri / peer",
           "Two threads, times one"], rows)
    print(f"\nGeometric means: {geometric_mean(lead.times for lead in leads):.1f} times faster, "
          f"in {geometric_mean(memories):.0%} of the memory")
    return leads
