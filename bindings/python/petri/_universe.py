"""Cells, a rule and a generation."""

import io
import os
import warnings
from typing import BinaryIO, Any, Literal, Optional, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._files import Path, whole_file
from ._pictures import Picture
from ._results import Identity
from ._values import Point, Size, count, extent, position, size_text, states, whole

Edges = Literal["wrap", "dead"]
MAX_ARRAY_CELLS = 2 ** 34
PICKLE_VERSION = 1


class Universe:
    """Cells on a grid, or in unbounded space if there is no size. It starts empty.

    A bounded grid's first cell is at minus half its size. Threads may share a universe, and take
    turns. `engine`, `threads` and `memory` (in bytes) never change a result.
    """

    _cells: _core.Universe

    def __init__(self, rule: Optional[str] = None, size: Optional[Size] = None, *,
                 edges: Optional[Edges] = None, engine: str = "auto", threads: int = 0,
                 memory: int = 0, rules_dir: Optional[Path] = None) -> None:
        self._cells = started(None, engine, threads, memory, [rules_dir], rule=rule,
                              size=size_text(size), edges=edges, fill=0, seed=0)._cells
        self.clear()

    @property
    def generation(self) -> int:
        return self._cells.generation()

    @property
    def population(self) -> int:
        """The number of cells that are not 0."""
        return self._cells.population()

    @property
    def bounds(self) -> Optional[tuple[Point, Point]]:
        """The least and the greatest position of those cells, inclusive."""
        ends = self._cells.bounds()
        return ends and (ends[0][:self.dimensions], ends[1][:self.dimensions])

    @property
    def rule(self) -> str:
        """With Golly's suffix on a bounded 2D grid."""
        return self._cells.rule()

    @property
    def dimensions(self) -> int:
        return self._cells.dimensions()

    @property
    def size(self) -> Optional[Point]:
        """Of a bounded grid."""
        size = self._cells.grid()
        return size and size[:self.dimensions]

    @property
    def seed(self) -> Optional[int]:
        """Of the soup that it started as."""
        return self._cells.seed()

    @property
    def engine(self) -> str:
        return self._cells.engine()

    def step(self, generations: int = 1) -> "Universe":
        """Advances, and returns itself. After Ctrl-C it is at a whole generation."""
        self._cells.step(count(generations, "the number of generations"))
        return self

    def __getitem__(self, cell: Point) -> int:
        return self._cells.get(position(cell, self.dimensions))

    def __setitem__(self, cell: Point, state: int) -> None:
        self._cells.set(position(cell, self.dimensions), whole(state, "a state", 0, 255))

    def to_numpy(self, at: Optional[Sequence[int]] = None,
                 size: Optional[Sequence[int]] = None) -> NDArray[np.uint8]:
        """A copy of a box's states, as [y, x] or [z, y, x].

        By default the box is a bounded grid, or else the bounds of the cells.
        """
        dimensions = self.dimensions
        if at is None and size is None:
            if size := self.size:
                at = [-(side // 2) for side in size]
            elif bounds := self.bounds:
                at, size = bounds[0], [most - least + 1 for least, most in zip(*bounds)]
            else:
                return np.zeros((0,) * dimensions, np.uint8)
        if at is None or size is None:
            raise _core.Error("a box needs both a position and a size")
        width, height, depth = sides = extent(size, dimensions)
        if width * height * depth > MAX_ARRAY_CELLS:
            raise _core.Error(f"an array of {size_text(size)} is beyond the limit of 2^34 cells")
        array = np.empty(sides[:dimensions][::-1], np.uint8)
        self._cells.read(position(at, dimensions), sides, array)
        return array

    def __array__(self, dtype: DTypeLike = None, copy: Optional[bool] = None) -> NDArray[Any]:
        return np.asarray(self.to_numpy(), dtype)

    def paste(self, cells: Union["Universe", ArrayLike],
              at: Optional[Sequence[int]] = None) -> None:
        """Adds another universe's cells, moved by `at`, or replaces the box at `at` by an array."""
        corner = (0, 0, 0) if at is None else position(at, self.dimensions)
        if isinstance(cells, Universe):
            self._cells.paste(cells._cells, corner)
        else:
            array = states(cells)
            self._cells.write(corner, (*array.shape[::-1], 1)[:3], array)

    def erase(self, at: Sequence[int], size: Sequence[int]) -> None:
        self._cells.erase(position(at, self.dimensions), extent(size, self.dimensions))

    def clear(self) -> None:
        """Kills every cell, and goes back to generation 0."""
        self._cells.clear()

    def copy(self) -> "Universe":
        return wrapped(self._cells.clone())

    __copy__ = copy

    def __reduce__(self) -> tuple[object, ...]:
        file = io.BytesIO()
        self._cells.save_all(file)
        return unpickled, (PICKLE_VERSION, file.getvalue())

    def dumps(self, format: Optional[str] = None) -> str:
        """The pattern as text: RLE, or RLE3 in 3D, unless another format is named."""
        if format and format.lower() in ("npy", "png", "pbm", "vox"):
            raise _core.Error(f"the {format} format is not text; use save")
        file = io.BytesIO()
        self._save(file, "", format or ("rle" if self.dimensions == 2 else "rle3"))
        return file.getvalue().decode()

    def save(self, path: Path, format: Optional[str] = None) -> None:
        """Writes a pattern file in the format of its ending, whole or not at all."""
        with whole_file(path) as file:
            self._save(file, os.fspath(path), format)

    def _save(self, file: BinaryIO, path: str, format: Optional[str]) -> None:
        for doubt in self._cells.save(file, path, format):
            warnings.warn(doubt, stacklevel=3)

    def identify(self, generations: int = 100_000) -> Identity:
        """Runs a copy in unbounded space for at most that long, and says what it is."""
        return self._cells.identify(whole(generations, "the number of generations", 1, 10 ** 6))

    def render(self, path: Optional[Path] = None, generations: Optional[int] = None, *,
               start: int = 0, step: int = 1, width: int = 0, height: int = 0, scale: float = 0,
               view: Optional[Sequence[int]] = None, theme: str = "green", fps: float = 0,
               camera: tuple[float, float] = (35, 25), spin: float = 0,
               by_age: bool = False, plain: bool = False) -> Optional[Picture]:
        """Writes a .png, .gif, .stl or .vox file as `petri render` does, and changes nothing.

        With no path it returns a picture: a GIF if there are generations, or else a PNG.
        """
        dimensions = self.dimensions
        options: dict[str, object] = {
            "generations": generations and count(generations, "the number of generations"),
            "start": count(start, "start"), "step": count(step, "step"),
            "width": whole(width, "width", 0, 16384), "height": whole(height, "height", 0, 16384),
            "view": view and (position(view[:dimensions], dimensions),
                              extent(view[dimensions:], dimensions)),
            "scale": float(scale), "theme": str(theme), "fps": float(fps), "spin": float(spin),
            "yaw": float(camera[0]), "pitch": float(camera[1]), "by_age": bool(by_age),
            "plain": bool(plain)}
        if path is not None:
            with whole_file(path) as file:
                self._cells.render(file, os.fspath(path), options)
            return None
        format, buffer = "gif" if generations else "png", io.BytesIO()
        self._cells.render(buffer, format, options)
        return Picture(format, buffer.getvalue())

    def _repr_png_(self) -> Optional[bytes]:
        try:
            picture = self.render()
        except _core.Error:  # The notebook then shows the text.
            return None
        return picture.data if picture else None

    def __repr__(self) -> str:
        return (f"<petri.Universe {self.rule}, generation {self.generation}, "
                f"population {self.population}>")


def wrapped(core: _core.Universe) -> Universe:
    universe = Universe.__new__(Universe)
    universe._cells = core
    return universe


def started(pattern: Optional[_core.Pattern], engine: str = "auto", threads: int = 0,
            memory: int = 0, folders: Sequence[Optional[Path]] = (), **start: object) -> Universe:
    """The start may have a rule, size, edges, fill, seed and soup_size. Folders hold rule files."""
    core = _core.Universe(pattern, start, engine, whole(threads, "threads", 0, 1024),
                          whole(memory, "memory", 0, 2 ** 63), folder_names(folders))
    for doubt in core.warnings():
        warnings.warn(doubt, stacklevel=3)
    return wrapped(core)


def folder_names(folders: Sequence[Optional[Path]]) -> list[str]:
    return [os.fspath(folder) for folder in folders if folder]


def unpickled(version: int, file: bytes) -> Universe:
    """Pickles name this function, so it keeps its name and place."""
    if version != PICKLE_VERSION:
        raise _core.Error("the pickle is from a later version of Petri")
    return started(_core.read_pattern(file, "pickle", 0, "", []))
