"""The census of B3/S23, as whole processes."""

import shlex
from collections.abc import Callable

from measure import PETRI, best_of, execute, table

SOUPS = 40_000


def speed(peer: str | None) -> None:
    def rate(soups: int, *command: object) -> Callable[[], float]:
        return lambda: soups / execute(*command).seconds

    def ours(threads: int) -> Callable[[], float]:
        soups = SOUPS * threads
        return rate(soups, PETRI, "census", "--csv", "--soups", soups, "--seed", 1, "-j", threads)

    measurements = {"Petri": ours(1), "Petri, two threads": ours(2)}
    if peer:
        measurements["Peer"] = rate(SOUPS, *shlex.split(peer.format(soups=SOUPS)))
    for rule in ("4555", "5766"):
        measurements[f"Petri, 3D {rule}"] = rate(
            2000, PETRI, "census", "--csv", "-r", rule, "--soups", 2000, "--seed", 1, "-j", 1)
    rates = best_of(measurements, rounds=3)
    bases = {"Petri": "Peer", "Petri, two threads": "Petri"}
    table(["Census", "Soups a second", "Compared"],
          [[name, f"{value:,.0f}",
            f"{value / rates[bases[name]]:.2f} × {bases[name]}" if bases.get(name) in rates else ""]
           for name, value in rates.items()])
