"""Patterns that are asked for."""

from typing import Literal, Optional, Sequence, Union

from . import _core
from ._files import Path
from ._results import SearchResult
from ._starts import load
from ._universe import Universe, pattern_in
from ._values import real, text, whole

Goal = Literal["ship", "oscillator", "still-life", "predecessor"]
LIMIT = 2 ** 31 - 1


def triple(numbers: Optional[Sequence[int]], what: str, depth: int) -> tuple[int, int, int]:
    if numbers is None:
        return (0, 0, 0)
    if not isinstance(numbers, (tuple, list)) or len(numbers) not in (2, 3):
        raise _core.Error(f"{what} is two or three whole numbers")
    x, y, z = (whole(number, what, -LIMIT, LIMIT) for number in (*numbers, depth)[:3])
    return (x, y, z)


def search(goal: Goal, pattern: Union[Universe, Path, None] = None, *, rule: Optional[str] = None,
           box: Optional[Sequence[int]] = None, period: int = 1,
           move: Optional[Sequence[int]] = None, generations: int = 1, margin: int = 1,
           symmetry: str = "C1", template: Optional[str] = None,
           max_population: Optional[int] = None, smallest: bool = False, all: bool = False,
           several: bool = False, timeout: Optional[float] = None, seed: int = 0,
           threads: int = 0) -> SearchResult:
    """Finds a pattern, or proves that there is none, as `petri search` does.

    `pattern`, `generations` and `margin` are for a predecessor, and `template` is the text itself.
    """
    if (period != 1) if goal == "predecessor" else (generations, margin) != (1, 1):
        raise _core.Error("a predecessor takes generations and a margin, and the others a period")
    if pattern is not None and not isinstance(pattern, Universe):
        pattern = load(pattern)
    box_and_move = (triple(box, "a box", 1), triple(move, "a move", 0))
    return _core.search(
        text(goal, "a goal"), None if pattern is None else pattern_in(pattern),
        None if rule is None else text(rule, "a rule"), len(box or move or "xy"), box_and_move,
        whole(generations if goal == "predecessor" else period, "a period", 1, LIMIT),
        whole(margin, "a margin", 0, LIMIT), text(symmetry, "a symmetry"),
        None if template is None else text(template, "a template"),
        None if max_population is None else whole(max_population, "a population", 1, LIMIT),
        (bool(smallest), bool(all), bool(several)),
        None if timeout is None else real(timeout, "a timeout"),
        whole(seed, "a seed", 0, 2 ** 64 - 1), whole(threads, "threads", 0, 1024))
