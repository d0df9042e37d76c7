"""Many runs in one call."""

import os
from typing import Iterable, Optional, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._files import Path, folder_names, plot_path, write_text
from ._results import SweepRow
from ._universe import Edges
from ._values import Size, as_states, size_text, text, whole

Chances = Union[float, str, Iterable[float], None]


def step_many(grids: ArrayLike, rule: Optional[str] = None, generations: int = 1, *,
              threads: int = 0) -> NDArray[np.uint8]:
    """Advances each of many tori, [n, y, x] or [n, z, y, x], and gives a new array of them.

    The rule is by default B3/S23, or 4555 in 3D.
    """
    array = np.asarray(grids)
    if array.ndim not in (3, 4) or 0 in array.shape[1:]:
        raise _core.Error("the grids are an array of states, [n, y, x] or [n, z, y, x]")
    given = as_states(array)
    result = np.empty_like(given)
    default = "B3/S23" if array.ndim == 3 else "4555"
    _core.step_many(text(default if rule is None else rule, "a rule"), array.ndim - 1,
                    (*array.shape[:0:-1], 1)[:3], given, result,
                    whole(generations, "the number of generations", 0, 2 ** 60),
                    whole(threads, "threads", 0, 1024))
    return result


def texts(values: object) -> list[str]:
    items = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    return [text(str(item), "a value") for item in items if item is not None]


def size_texts(size: Union[Size, Sequence[Size], None]) -> list[str]:
    if size is None or isinstance(size, str) or not isinstance(size, Iterable):
        return texts(size_text(size))
    items = list(size)
    is_several = any(isinstance(item, Iterable) for item in items)
    return texts(map(size_text, items) if is_several else "x".join(map(str, items)))  # type: ignore


def sweep(rule: Union[str, Sequence[str], None] = None,
          size: Union[Size, Sequence[Size], None] = None, *, fill: Chances = None,
          noise: Chances = None, update_rate: Chances = None, seeds: int = 1, seed: int = 1,
          generations: int = 10_000, edges: Optional[Edges] = None, plot: Optional[Path] = None,
          checkpoint: Optional[Path] = None, threads: int = 0,
          rules_dir: Optional[Path] = None) -> list[SweepRow]:
    """Runs a soup for every combination and seed, as `petri sweep` does, and gives a row for each.

    Each of the first five is one value or several. `plot` names an SVG file to draw in. The rows so
    far go to any `checkpoint` when the sweep ends or is stopped, and it carries on from there.
    """
    plot = plot_path(plot)
    runs = _core.Sweep([texts(rule), size_texts(size), texts(fill), texts(noise),
                        texts(update_rate)], None if edges is None else text(edges, "edges"),
                       whole(seeds, "seeds", 1, 2 ** 22), whole(seed, "a seed", 0, 2 ** 64 - 1),
                       whole(generations, "the number of generations", 0, 2 ** 60),
                       folder_names([rules_dir]), whole(threads, "threads", 0, 1024))
    if checkpoint is not None:
        if os.path.exists(checkpoint):
            with open(checkpoint, "rb") as file:
                runs.resume(file.read(), text(os.fspath(checkpoint), "a path"))
        write_text(checkpoint, runs.checkpoint())
    try:
        runs.run()
    finally:
        if checkpoint is not None:
            write_text(checkpoint, runs.checkpoint())
    if plot is not None:
        write_text(plot, runs.plot())
    return runs.rows()
