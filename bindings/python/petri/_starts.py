"""The ways to come by a universe. Each takes its options as `Universe` does."""

import os
import re
from typing import Optional, Union

from numpy.typing import ArrayLike

from . import _core
from ._files import Path
from ._results import Identity
from ._universe import Edges, Universe, folder_names, started
from ._values import Size, size_text, states, whole


def patterns() -> list[str]:
    """The names in the built-in library."""
    return _core.pattern_names()


def found(source: Path, memory: int, format: str, folders: list[str]) -> _core.Pattern:
    is_name = isinstance(source, str) and re.fullmatch(r"[^./]*|([xv]\w+_|soup-)[^.]*", source)
    if is_name and not os.path.isfile(source):
        return _core.built_in_pattern(os.fspath(source))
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
    beside = os.path.dirname(os.path.abspath(source)) if os.path.isfile(source) else None
    pattern = found(source, whole(memory, "memory", 0, 2 ** 63), format or "",
                    folder_names([beside, rules_dir]))
    return started(pattern, engine, threads, memory, [beside, rules_dir], rule=rule,
                   size=size_text(size), edges=edges)


def loads(text: Union[str, bytes], rule: Optional[str] = None, size: Optional[Size] = None, *,
          edges: Optional[Edges] = None, engine: str = "auto", threads: int = 0,
          memory: int = 0, rules_dir: Optional[Path] = None,
          format: Optional[str] = None) -> Universe:
    """The same from a file's content, in any format."""
    pattern = _core.read_pattern(text.encode() if isinstance(text, str) else text, "pattern",
                                 whole(memory, "memory", 0, 2 ** 63), format or "",
                                 folder_names([rules_dir]))
    return started(pattern, engine, threads, memory, [rules_dir], rule=rule, size=size_text(size),
                   edges=edges)


def soup(rule: Optional[str] = None, size: Optional[Size] = None, *, fill: Optional[float] = None,
         seed: Optional[int] = None, extent: Optional[Size] = None, edges: Optional[Edges] = None,
         engine: str = "auto", threads: int = 0, memory: int = 0,
         rules_dir: Optional[Path] = None) -> Universe:
    """Random cells, over a bounded grid or an `extent`. A seed gives the command line's cells."""
    return started(None, engine, threads, memory, [rules_dir], rule=rule, size=size_text(size),
                   edges=edges, fill=fill, seed=seed, soup_size=size_text(extent))


def from_numpy(cells: ArrayLike, rule: Optional[str] = None, *, edges: Optional[Edges] = "wrap",
               engine: str = "auto", threads: int = 0, memory: int = 0,
               rules_dir: Optional[Path] = None) -> Universe:
    """A grid of the shape of an array of states, [y, x] or [z, y, x].

    With `edges=None` space is unbounded, and the array starts at the origin.
    """
    array = states(cells)
    size = array.shape[::-1]
    universe = started(None, engine, threads, memory, [rules_dir], rule=rule,
                       size=size_text(size) if edges else None, edges=edges, fill=0, seed=0,
                       soup_size=size_text([1] * array.ndim))
    universe.clear()
    universe.paste(array, [-(side // 2) if edges else 0 for side in size])
    return universe


def identify(pattern: Union[Universe, Path], generations: int = 100_000) -> Identity:
    """Says what a universe is, or anything that `load` takes."""
    return (pattern if isinstance(pattern, Universe) else load(pattern)).identify(generations)
