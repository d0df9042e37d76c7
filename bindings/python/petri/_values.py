"""Checks Python's values on their way into the library."""

import operator
from typing import Any, Optional, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Error

Point = tuple[int, ...]
Size = Union[Sequence[int], str]


def whole(value: Any, what: str, lowest: int, highest: int) -> int:
    """Takes 1e6 too, as the command line does."""
    is_whole = isinstance(value, float) and value.is_integer()
    number = int(value) if is_whole else operator.index(value)
    if not lowest <= number <= highest:
        limit = highest if highest < 10 ** 6 else f"2^{(highest - 1).bit_length()}"
        raise Error(f"{what} must be from {lowest if lowest >= 0 else f'-{limit}'} to {limit}")
    return number


def count(value: Any, what: str) -> int:
    if isinstance(value, float) and value > 2 ** 53:
        raise Error(f"{what} is too large for a float to be exact; give an int, such as 10**30")
    return whole(value, what, 0, 2 ** 4000 - 1)


def position(point: Sequence[int], dimensions: int) -> Point:
    if len(point) != dimensions:
        raise Error(f"a position or size in {dimensions}D has {dimensions} numbers")
    return (*(whole(number, "a coordinate", -2 ** 60, 2 ** 60) for number in point), 0)[:3]


def extent(size: Sequence[int], dimensions: int) -> Point:
    if min(position(size, dimensions)[:dimensions]) < 1:
        raise Error("a size is at least 1 on every axis")
    return (*position(size, dimensions)[:dimensions], 1)[:3]


def size_text(size: Optional[Size]) -> Optional[str]:
    return size if size is None or isinstance(size, str) else "x".join(map(str, size))


def states(cells: ArrayLike) -> NDArray[np.uint8]:
    array = np.asarray(cells)
    if array.ndim not in (2, 3) or array.size == 0 or array.dtype.kind not in "biuf":
        raise Error("cells are a 2D or 3D array of numbers, with at least one")
    with np.errstate(invalid="ignore"):
        converted = np.ascontiguousarray(array, dtype=np.uint8)
    if array.dtype not in (np.uint8, np.bool_) and not np.array_equal(converted, array):
        raise Error("a cell's state is a whole number from 0 to 255")
    return converted
