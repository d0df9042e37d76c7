"""Patterns that are asked for."""

from typing import Literal, Optional, Sequence, Union

from . import _core
from ._files import Path
from ._results import SearchResult
from ._starts import load
from ._universe import Universe, pattern_in
from ._values import Size, real, refuse, size_text, text, whole

Goal = Literal["ship", "oscillator", "still-life", "predecessor"]
LIMIT = 2 ** 31 - 1


def search(goal: Goal, pattern: Union[Universe, Path, None] = None, *, rule: Optional[str] = None,
           box: Optional[Size] = None, period: int = 1,
           move: Optional[Sequence[int]] = None, generations: int = 1, margin: int = 1,
           symmetry: str = "C1", template: Optional[str] = None,
           max_population: Optional[int] = None, smallest: bool = False, all: bool = False,
           several: bool = False, timeout: Optional[float] = None, seed: int = 0,
           threads: int = 0, memory: int = 0) -> SearchResult:
    """Finds a pattern, or proves that there is none, as `petri search` does.

    `pattern`, `generations` and `margin` are for a predecessor, and `template` is the text itself.
    """
    if (period != 1) if goal == "predecessor" else (generations, margin) != (1, 1):
        raise _core.Error("a predecessor takes generations and a margin, and the others a period")
    if pattern is not None and not isinstance(pattern, Universe):
        pattern = load(pattern)
    if move is not None and not isinstance(move, (tuple, list)):
        refuse(move, "a move", "two or three whole numbers")
    if max_population is not None:
        max_population = whole(max_population, "a population", 1, LIMIT)
    if timeout is not None and not 0 <= real(timeout, "a timeout") <= 1e9:
        raise _core.Error("a timeout must be from 0 to 10^9 seconds")
    return _core.search(
        text(goal, "a goal"), None if pattern is None else pattern_in(pattern),
        rule=None if rule is None else text(rule, "a rule"), box=size_text(box),
        move=[whole(number, "a move", -LIMIT, LIMIT) for number in move or ()],
        period=whole(generations if goal == "predecessor" else period, "a period", 1, LIMIT),
        margin=whole(margin, "a margin", 0, LIMIT), symmetry=text(symmetry, "a symmetry"),
        template=None if template is None else text(template, "a template"),
        max_population=max_population, smallest=bool(smallest), all=bool(all),
        several=bool(several), timeout=None if timeout is None else real(timeout, "a timeout"),
        seed=whole(seed, "a seed", 0, 2 ** 64 - 1), threads=whole(threads, "threads", 0, 1024),
        memory=whole(memory, "memory", 0, 2 ** 63))
