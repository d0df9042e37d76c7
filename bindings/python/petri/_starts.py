"""The ways to come by a universe. Each takes its options as `Universe` does."""

import os
from typing import Optional, Union

import numpy as np
from numpy.typing import ArrayLike

from . import _core, _values
from ._files import Path, folder_names
from ._results import Identity
from ._universe import Edges, Universe, started
from ._values import Size, as_states, exactly, refuse, size_text, warn, whole


def patterns() -> list[str]:
    """The names in the built-in library."""
    return _core.pattern_names()


def found(source: Path, memory: int, format: str, folders: list[str]) -> _core.Pattern:
    is_name = isinstance(source, str) and _core.is_pattern_name(os.fsencode(source))
    if is_name and not os.path.isfile(source):
        return _core.built_in_pattern(_values.text(source, "a name"))
    with open(source, "rb") as file:  # For Python's own error, if it cannot be read.
        if os.path.isfile(source):
            return _core.read_pattern_file(os.fsencode(source), memory, format, folders)
        data = file.read(_core.largest_file(memory) + 1)
        return _core.read_pattern(data, os.fspath(source), memory, format, folders)


def load(source: Path, rule: Optional[str] = None, size: Optional[Size] = None, *,
         edges: Optional[Edges] = None, engine: str = "auto", threads: int = 0,
         memory: int = 0, rules_dir: Optional[Path] = None,
         format: Optional[str] = None) -> Universe:
    """A pattern file, a built-in name or an apgcode. A rule or size overrides the pattern's.

    A rule file is sought beside the pattern, and then in `rules_dir`. A `format` of "csv" or
    "points" says whether a table of numbers is a matrix or a list of cells.
    """
    if not isinstance(source, (str, bytes, os.PathLike)):
        refuse(source, "a pattern", "a path, a name or an apgcode")
    beside = os.path.dirname(os.path.abspath(source)) if os.path.isfile(source) else None
    pattern = found(source, whole(memory, "memory", 0, 2 ** 63),
                    _values.text(format or "", "a format"), folder_names([beside, rules_dir]))
    return started(pattern, engine, threads, memory, [beside, rules_dir], rule=rule,
                   size=size_text(size), edges=edges)


def loads(text: Union[str, bytes], rule: Optional[str] = None, size: Optional[Size] = None, *,
          edges: Optional[Edges] = None, engine: str = "auto", threads: int = 0,
          memory: int = 0, rules_dir: Optional[Path] = None,
          format: Optional[str] = None) -> Universe:
    """The same from a file's content, in any format."""
    if not isinstance(text, (str, bytes, bytearray)):
        refuse(text, "a pattern's text", "a str or bytes")
    pattern = _core.read_pattern(text.encode() if isinstance(text, str) else text, "pattern",
                                 whole(memory, "memory", 0, 2 ** 63),
                                 _values.text(format or "", "a format"), folder_names([rules_dir]))
    return started(pattern, engine, threads, memory, [rules_dir], rule=rule, size=size_text(size),
                   edges=edges)


def soup(rule: Optional[str] = None, size: Optional[Size] = None, *, fill: Optional[float] = None,
         seed: Optional[int] = None, extent: Optional[Size] = None, edges: Optional[Edges] = None,
         engine: str = "auto", threads: int = 0, memory: int = 0,
         rules_dir: Optional[Path] = None, noise: Optional[float] = None,
         update_rate: Optional[float] = None) -> Universe:
    """Random cells, over a bounded grid or an `extent`. A seed gives the command line's cells."""
    return started(None, engine, threads, memory, [rules_dir], rule=rule, size=size_text(size),
                   edges=edges, fill=fill, seed=seed, soup_size=size_text(extent), noise=noise,
                   update_rate=update_rate)


def from_numpy(cells: ArrayLike, rule: Optional[str] = None, *, edges: Optional[Edges] = "wrap",
               engine: str = "auto", threads: int = 0, memory: int = 0,
               rules_dir: Optional[Path] = None) -> Universe:
    """A grid of the shape of an array of states, [y, x] or [z, y, x].

    A rule's suffix, such as `:P64,48`, gives the edges if it is of that size. With `edges=None`
    space is unbounded, and the array starts at the origin.
    """
    array = _values.states(cells)
    size = array.shape[::-1]

    def empty(grid: Optional[str], edges: Optional[Edges]) -> Universe:
        return started(None, engine, threads, memory, [rules_dir], rule=rule, size=grid,
                       edges=edges, fill=0, seed=0, soup_size=size_text([1] * array.ndim))

    has_suffix = ":" in str(rule)
    universe = empty(None, None) if has_suffix and edges == "wrap" else None
    if universe is None or universe.size != size:
        universe = empty(size_text(size) if edges else "infinite", edges)
        if has_suffix and universe.rule.partition(":")[2] != str(rule).partition(":")[2]:
            warn([f"the grid in {rule} is left out, since the array's size or `edges` differs"], 1)
    universe.clear()
    universe.paste(array, [-(side // 2) if edges else 0 for side in size])
    return universe


def from_cells(points: ArrayLike, rule: Optional[str] = None, size: Optional[Size] = None, *,
               states: Optional[ArrayLike] = None, edges: Optional[Edges] = None,
               engine: str = "auto", threads: int = 0, memory: int = 0,
               rules_dir: Optional[Path] = None) -> Universe:
    """Cells at rows of x, y or x, y, z, in any order. They are in state 1, or in the `states`.

    A third column is always z, so slice any further columns off what `Universe.cells` gives.
    """
    rows = np.asarray(sorted(points) if isinstance(points, (set, frozenset)) else points)
    if rows.shape == (0,):
        rows = np.zeros((0, Universe(rule, size, rules_dir=rules_dir).dimensions))
    if rows.ndim != 2 or rows.shape[1] not in (2, 3):
        raise _core.Error("the points are rows of x, y or of x, y, z")
    column = as_states(np.asarray([] if states is None else states).ravel())
    if states is not None and len(column) != len(rows):
        raise _core.Error(f"there are {len(rows)} points, but {len(column)} states")
    coordinates = exactly(rows, np.int64, "a coordinate is a whole number within 2^60 of 0")
    return started(_core.pattern_of(coordinates, rows.shape[1], column, None), engine, threads,
                   memory, [rules_dir], rule=rule, size=size_text(size), edges=edges)


def identify(pattern: Union[Universe, Path], generations: int = 100_000) -> Identity:
    """Says what a universe is, or anything that `load` takes."""
    return (pattern if isinstance(pattern, Universe) else load(pattern)).identify(generations)
