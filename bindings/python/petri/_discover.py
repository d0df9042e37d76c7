"""What soups leave."""

import secrets
from dataclasses import replace
from typing import Iterable, Optional, Sequence, Union

from . import _core
from ._files import Path, write_text
from ._results import Census, Find, Identity, Survey
from ._values import real, text, whole

# Pickles from the first release seek the three classes here.
__all__ = ["Census", "Find", "Identity", "census", "explore"]


def chosen(seed: Optional[int]) -> int:
    return secrets.randbits(32) if seed is None else whole(seed, "a seed", 0, 2 ** 64 - 1)


def census(soups: int, rule: str = "B3/S23", *, seed: Optional[int] = None, symmetry: str = "C1",
           side: int = 16, fill: Optional[float] = None, threads: int = 0,
           catagolue: Optional[str] = None, haul: Optional[Path] = None) -> Census:
    """Runs soups to rest and counts what they leave, as `petri census` does.

    With a root in `catagolue`, the soups are Catagolue's, and `haul` may name a file to write.
    """
    if catagolue is not None and (not catagolue or (seed, side, fill) != (None, 16, None)):
        raise _core.Error("Catagolue's soups need a root, and take no seed, side or fill")
    if haul is not None and catagolue is None:
        raise _core.Error("a haul is of Catagolue's soups, so it needs a root")
    soups = whole(soups, "the number of soups", 1, 2 ** 63 - 1)
    counted, report = _core.census(
        text(rule, "a rule"), text(symmetry, "a symmetry"), chosen(seed),
        whole(side, "a side", 2, 24), None if fill is None else real(fill, "a fill"),
        text(catagolue or "", "a root"), soups, whole(threads, "threads", 0, 1024))
    if haul is not None:
        write_text(haul, report)
    return replace(counted, rule=rule, symmetry=symmetry)


def explore(rules: Union[int, str, Sequence[str]], *, dimensions: int = 3,
            seed: Optional[int] = None, threads: int = 0) -> list[Survey]:
    """Ranks rules by what their soups make, as `petri explore` does.

    They are those given, or else that many, drawn at random in those dimensions.
    """
    rules = [rules] if isinstance(rules, str) else rules
    given = [text(rule, "a rule") for rule in rules] if isinstance(rules, Iterable) else []
    count = whole(len(given) if isinstance(rules, Iterable) else rules, "the rules", 1, 100_000)
    return _core.explore(given, count, whole(dimensions, "dimensions", 2, 3), chosen(seed),
                         whole(threads, "threads", 0, 1024))
