"""Censuses, as whole processes that print the default table."""

import shlex
from collections.abc import Callable

from measure import PETRI, best_of, execute, table

SOUPS = 200_000
# The other rules and symmetries run fewer.
OTHERS = {"D2_+1": (20_000, "--symmetry", "D2_+1"), "HighLife": (20_000, "-r", "B36/S23"),
          "3D 4555": (5000, "-r", "4555"), "3D 5766": (5000, "-r", "5766")}


def rate(soups: int, *command: object) -> Callable[[], float]:
    return lambda: soups / execute(*command, is_quiet=True).seconds


def speed(peer: str | None, baseline: str | None) -> None:
    def life(threads: int) -> Callable[[], float]:
        return rate(SOUPS, PETRI, "census", "--catagolue", "l_abc1", "--soups", SOUPS,
                    "-j", threads)

    measurements = {"Life": life(1), "Life, two threads": life(2)}
    bases = {"Life": "Peer", "Life, two threads": "Life"}
    if peer:
        measurements["Peer"] = rate(SOUPS, *shlex.split(peer.format(soups=SOUPS)))
    rates = best_of(measurements, rounds=1)
    measurements = {}
    for name, (soups, *options) in OTHERS.items():
        command = ["census", *options, "--soups", soups, "--seed", 1, "-j", 1]
        measurements[name] = rate(soups, PETRI, *command)
        if baseline:
            bases[name] = f"{name}, baseline"
            measurements[bases[name]] = rate(soups, baseline, *command)
    rates |= best_of(measurements, rounds=2)
    table(["Census", "Soups a second", "Compared"],
          [[name, f"{value:,.0f}",
            f"{value / rates[bases[name]]:.2f} × {bases[name]}" if bases.get(name) in rates else ""]
           for name, value in rates.items()])
