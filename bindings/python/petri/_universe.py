"""Cells, a rule and a generation."""

import io
import os
import secrets
from typing import BinaryIO, Any, Literal, Optional, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._files import Path, folder_names, plot_path, whole_file, write_text
from ._pictures import Picture, rendered
from ._results import Identity, Measurement, PlacedObject, Settling
from ._values import (Point, Size, count, extent, position, real, refuse, size_text, states, text,
                      warn, whole)

Edges = Literal["wrap", "dead"]
Axis = Literal["x", "y", "z"]
Mode = Literal["or", "and", "xor", "subtract", "copy"]
MAX_LISTED_CELLS = 2 ** 30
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
        """Of its noise, or else of the soup that it started as."""
        return self._cells.seed()

    @property
    def engine(self) -> str:
        return self._cells.engine()

    def step(self, generations: int = 1) -> "Universe":
        """Advances, and returns itself. After Ctrl-C it is at a whole generation.

        Under a reversible rule, a negative number goes backwards."""
        self._cells.step(count(generations, "the number of generations", may_be_negative=True))
        return self

    def settle(self, generations: int = 1_000_000) -> Optional[Settling]:
        """Advances until the cells repeat and says when they did, or else by that many."""
        return self._cells.settle(count(generations, "the number of generations"))

    def measure(self, generations: int, every: int = 1, *,
                plot: Optional[Path] = None) -> list[Measurement]:
        """Advances, and gives the rows of `petri run --csv`. `plot` names an SVG file for them."""
        plot = plot_path(plot)
        rows, svg = self._cells.measure(count(generations, "the number of generations"),
                                        count(every, "every"), plot is not None)
        if plot is not None:
            write_text(plot, svg)
        return rows

    def history(self, generations: int, step: int = 1, *, at: Optional[Sequence[int]] = None,
                size: Optional[Sequence[int]] = None) -> NDArray[np.uint8]:
        """The states from now to that many generations on, inclusive, as [t, y, x] or [t, z, y, x].

        By default the box is a bounded grid, or else all that the run reaches. It changes nothing.
        """
        dimensions, step = self.dimensions, whole(step, "step", 1, 2 ** 4000 - 1)
        frames = whole(count(generations, "generations") // step + 1, "the frames", 1, 2 ** 34)
        if at is None and size is None:
            first, sides = self._cells.box_of_history(frames, step)
        else:
            first, sides = box(at, size, dimensions, frames)
        array = np.empty((frames, *sides[:dimensions][::-1]), np.uint8)
        self._cells.read_history(first, sides, step, array)
        return array

    def with_noise(self, noise: float = 0, update_rate: float = 1,
                   seed: Optional[int] = None) -> "Universe":
        """A copy in which each cell flips, and follows the rule at all, with those chances.

        It needs a bounded grid. The seed is by default this universe's, or else a random one.
        """
        seed = self.seed if seed is None else whole(seed, "a seed", 0, 2 ** 64 - 1)
        copy = self.copy()
        copy._cells.set_noise(real(noise, "noise"), real(update_rate, "an update rate"),
                              secrets.randbits(32) if seed is None else seed)
        return copy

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
        first, sides = box(at, size, dimensions)
        array = np.empty(sides[:dimensions][::-1], np.uint8)
        self._cells.read(first, sides, array)
        return array

    def __array__(self, dtype: DTypeLike = None, copy: Optional[bool] = None) -> NDArray[Any]:
        return np.asarray(self.to_numpy(), dtype)

    def cells(self, neighbours: bool = False, *, states: bool = False) -> NDArray[np.int64]:
        """A row of x, y and perhaps z for each cell that is not 0, in reading order.

        Further columns can give the count of its live neighbours, and then its state.
        """
        population = whole(self.population, "the cells in a list", 0, MAX_LISTED_CELLS)
        rows = np.empty((population, self.dimensions + bool(neighbours) + bool(states)), np.int64)
        self._cells.list_cells(bool(neighbours), bool(states), rows)
        return rows

    def paste(self, cells: Union["Universe", ArrayLike], at: Optional[Sequence[int]] = None,
              mode: Optional[Mode] = None) -> None:
        """Puts in another universe's cells, moved by `at`, or an array whose first cell goes there.

        The mode is by default "or" for a universe, and "copy" for an array. It acts within the
        array, or within the other's bounded grid, or else within the bounds of its cells.
        """
        corner = (0, 0, 0) if at is None else position(at, self.dimensions)
        if isinstance(cells, Universe):
            self._cells.paste(cells._cells.snapshot(), corner, text(mode or "or", "a mode"))
            return
        array = states(cells)
        size = (*array.shape[::-1], 1)[:3]
        if mode in (None, "copy"):
            self._cells.write(corner, size, array)
            return
        points = np.ascontiguousarray(np.argwhere(array)[:, ::-1], np.int64)
        pattern = _core.pattern_of(points, array.ndim, array[array != 0], size)
        middle = tuple(first + side // 2 for first, side in zip(corner, size))
        self._cells.paste(pattern, middle, text(mode, "a mode"))

    def rotated(self, degrees: int = 90, axis: Axis = "z") -> "Universe":
        """A copy, turned clockwise about the origin's cell. A bounded grid turns whole."""
        degrees = whole(degrees, "an angle", -2 ** 30, 2 ** 30)
        return self._with(_core.rotated(self._cells.snapshot(), degrees, text(axis, "an axis")))

    def flipped(self, axis: Axis = "x") -> "Universe":
        """A copy, mirrored about the same middle so that the axis runs backwards."""
        return self._with(_core.flipped(self._cells.snapshot(), text(axis, "an axis")))

    def moved(self, offset: Sequence[int]) -> "Universe":
        """A copy, moved. On a torus the cells wrap round."""
        return self._with(_core.moved(self._cells.snapshot(), position(offset, self.dimensions)))

    def cropped(self, first: Sequence[int], size: Sequence[int]) -> "Universe":
        """A copy with only the cells in a box, where they are."""
        return self._with(_core.cropped(self._cells.snapshot(), position(first, self.dimensions),
                                        extent(size, self.dimensions)))

    def __or__(self, other: "Universe") -> "Universe":
        return self._combined(other, "or") if isinstance(other, Universe) else NotImplemented

    def __and__(self, other: "Universe") -> "Universe":
        return self._combined(other, "and") if isinstance(other, Universe) else NotImplemented

    def __xor__(self, other: "Universe") -> "Universe":
        return self._combined(other, "xor") if isinstance(other, Universe) else NotImplemented

    def __sub__(self, other: "Universe") -> "Universe":
        return self._combined(other, "subtract") if isinstance(other, Universe) else NotImplemented

    def same_cells(self, other: "Universe") -> bool:
        """Whether both have the same states in the same places, whatever else differs."""
        return _core.have_same_cells(self._cells.snapshot(), pattern_in(other))

    def _combined(self, other: "Universe", mode: Mode) -> "Universe":
        return self._with(_core.combined(self._cells.snapshot(), other._cells.snapshot(), mode), 3)

    def _with(self, pattern: _core.Pattern, depth: int = 2) -> "Universe":
        core = self._cells.holding(pattern)
        warn(core.warnings(), depth)
        return wrapped(core)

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
        if format:
            _core.require_text(text(format, "a format"))
        file = io.BytesIO()
        self._save(file, "", format or ("rle" if self.dimensions == 2 else "rle3"))
        return file.getvalue().decode()

    def save(self, path: Path, format: Optional[str] = None) -> None:
        """Writes a pattern file in the format of its ending, whole or not at all."""
        with whole_file(path) as file:
            self._save(file, os.fspath(path), format)

    def _save(self, file: BinaryIO, path: str, format: Optional[str]) -> None:
        format = None if format is None else text(format, "a format")
        warn(self._cells.save(file, text(path, "a path"), format), 2)

    def identify(self, generations: int = 100_000) -> Identity:
        """Runs a copy for at most that long, and says what it is."""
        return self._cells.identify(whole(generations, "the number of generations", 1, 10 ** 12))

    def objects(self) -> list[PlacedObject]:
        """Splits the cells as they are now into objects, with their names and places."""
        return self._cells.objects(None)

    def find(self, pattern: "Universe") -> list[PlacedObject]:
        """Where a pattern lies with no other cell touching it, in any phase and orientation."""
        return self._cells.objects(pattern_in(pattern))

    def render(self, path: Optional[Path] = None, generations: Optional[int] = None, *,
               start: int = 0, step: int = 1, width: int = 0, height: int = 0, scale: float = 0,
               view: Optional[Sequence[int]] = None, theme: str = "green", fps: float = 0,
               camera: tuple[float, float] = (35, 25), spin: float = 0,
               by_age: bool = False, plain: bool = False, colour: str = "neighbours",
               particles: bool = False, cut: tuple[float, float, float] = (0, 0, 0),
               slice: bool = False, transparent: bool = False, sheet: bool = False,
               columns: int = 0, base: bool = False, loose: bool = False) -> Optional[Picture]:
        """Writes a picture, a film or a model as `petri render` does, and changes nothing.

        With no path it returns a picture: a GIF if there is a film to show, or else a PNG.
        """
        dimensions = self.dimensions
        if np.shape(camera) != (2,) or np.shape(cut) != (3,):
            raise _core.Error("a camera is two angles, and a cut is three shares")
        return rendered(self._cells, path, {
            "generations": generations and count(generations, "the number of generations"),
            "start": count(start, "start"), "step": count(step, "step"),
            "width": whole(width, "width", 0, 16384), "height": whole(height, "height", 0, 16384),
            "view": None if view is None or len(view) == 0 else (
                position(view[:dimensions], dimensions), extent(view[dimensions:], dimensions)),
            "scale": real(scale, "scale"), "theme": text(theme, "a theme"), "fps": real(fps, "fps"),
            "spin": real(spin, "spin"), "yaw": real(camera[0], "an angle"),
            "pitch": real(camera[1], "an angle"), "by_age": bool(by_age), "plain": bool(plain),
            "colour": text(colour, "colour"), "particles": bool(particles),
            "cut": [real(share, "a cut") for share in cut], "slice": bool(slice),
            "transparent": bool(transparent), "sheet": bool(sheet),
            "columns": whole(columns, "columns", 0, 1024), "base": bool(base),
            "loose": bool(loose)})

    def _repr_png_(self) -> Optional[bytes]:
        try:
            picture = self.render()
        except _core.Error:  # The notebook then shows the text.
            return None
        return picture.data if picture else None

    def __repr__(self) -> str:
        return (f"<petri.Universe {self.rule}, generation {self.generation}, "
                f"population {self.population}>")


def box(at: Optional[Sequence[int]], size: Optional[Sequence[int]], dimensions: int,
        frames: int = 1) -> tuple[Point, Point]:
    """Of an array that is to be made."""
    if at is None or size is None:
        raise _core.Error("a box needs both a position and a size")
    width, height, depth = sides = extent(size, dimensions)
    if width * height * depth * frames > MAX_ARRAY_CELLS:
        raise _core.Error(f"an array of {size_text(size)} is beyond the limit of 2^34 cells")
    return position(at, dimensions), sides


def pattern_in(universe: Universe) -> _core.Pattern:
    if not isinstance(universe, Universe):
        refuse(universe, "a pattern", "a Universe, such as load gives")
    return universe._cells.snapshot()


def wrapped(core: _core.Universe) -> Universe:
    universe = Universe.__new__(Universe)
    universe._cells = core
    return universe


def started(pattern: Optional[_core.Pattern], engine: str = "auto", threads: int = 0,
            memory: int = 0, folders: Sequence[Optional[Path]] = (), **start: object) -> Universe:
    """The start's keys are the command line's options. Folders hold rule files."""
    core = _core.Universe(pattern, start, text(engine, "an engine"),
                          whole(threads, "threads", 0, 1024), whole(memory, "memory", 0, 2 ** 63),
                          folder_names(folders))
    warn(core.warnings(), 2)
    return wrapped(core)


def unpickled(version: int, file: bytes) -> Universe:
    """Pickles name this function, so it keeps its name and place."""
    if version != PICKLE_VERSION:
        raise _core.Error("the pickle is from a later version of Petri")
    return started(_core.read_pattern(file, "pickle", 0, "", []))
