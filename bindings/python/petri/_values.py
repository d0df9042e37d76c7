"""Checks Python's values on their way into the library."""

import numbers
import operator
import warnings
from typing import Any, NoReturn, Optional, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Error

Point = tuple[int, ...]
Size = Union[Sequence[int], str]


def refuse(value: object, what: str, wanted: str) -> NoReturn:
    raise TypeError(f"{what} must be {wanted}, not {type(value).__name__}")


def warn(doubts: Sequence[str], depth: int) -> None:
    """`depth` counts the calls between the user's code and the caller."""
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=depth + 2)


def text(value: Any, what: str) -> str:
    if not isinstance(value, (str, bytes)):
        refuse(value, what, "a str")
    encoded: bytes = value.encode(errors="replace") if isinstance(value, str) else value
    return encoded.decode(errors="replace")


def real(value: Any, what: str) -> float:
    if not isinstance(value, (numbers.Number, str)) and not hasattr(value, "__float__"):
        refuse(value, what, "a number")
    return float(value)


def whole(value: Any, what: str, lowest: int, highest: int) -> int:
    """Takes 1e6 too, as the command line does."""
    if isinstance(value, float) and value.is_integer():
        number = int(value)
    elif hasattr(value, "__index__"):
        number = operator.index(value)
    else:
        refuse(value, what, "a whole number")
    if not lowest <= number <= highest:
        bits = (highest - 1).bit_length()
        limit = f"2^{bits}" if highest >= max(10 ** 6, 2 ** bits - 1) else highest
        raise Error(f"{what} must be from {lowest if lowest >= 0 else f'-{limit}'} to {limit}")
    return number


def count(value: Any, what: str, may_be_negative: bool = False) -> int:
    if isinstance(value, float) and abs(value) > 2 ** 53:
        raise Error(f"{what} is too large for a float to be exact; give an int, such as 10**30")
    return whole(value, what, 1 - 2 ** 4000 if may_be_negative else 0, 2 ** 4000 - 1)


def position(point: Sequence[int], dimensions: int) -> Point:
    if not hasattr(point, "__len__"):
        refuse(point, "a position or size", f"{dimensions} numbers")
    if len(point) != dimensions:
        raise Error(f"a position or size in {dimensions}D has {dimensions} numbers")
    return (*(whole(number, "a coordinate", -2 ** 60, 2 ** 60) for number in point), 0)[:3]


def extent(size: Sequence[int], dimensions: int) -> Point:
    if min(position(size, dimensions)[:dimensions]) < 1:
        raise Error("a size is at least 1 on every axis")
    return (*position(size, dimensions)[:dimensions], 1)[:3]


def size_text(size: Optional[Size]) -> Optional[str]:
    if size is None or isinstance(size, str):
        return size
    if not hasattr(size, "__iter__"):
        refuse(size, "a size", 'two or three numbers, or a str such as "64x48"')
    return "x".join(map(str, size))


def states(cells: ArrayLike) -> NDArray[np.uint8]:
    array = np.asarray(cells)
    if array.ndim not in (2, 3) or array.size == 0 or array.dtype.kind not in "biuf":
        raise Error("cells are a 2D or 3D array of numbers, with at least one")
    return as_states(array)


def as_states(array: NDArray[Any]) -> NDArray[np.uint8]:
    return exactly(array, np.uint8, "a cell's state is a whole number from 0 to 255")


def exactly(array: NDArray[Any], dtype: Any, complaint: str) -> NDArray[Any]:
    """As a contiguous array of that type, which must hold each of its numbers."""
    if array.dtype.kind not in "biuf":
        raise Error(complaint)
    with np.errstate(invalid="ignore"):
        converted: NDArray[Any] = np.ascontiguousarray(array, dtype=dtype)
    if array.dtype not in (dtype, np.bool_) and not np.array_equal(converted, array):
        raise Error(complaint)
    return converted
