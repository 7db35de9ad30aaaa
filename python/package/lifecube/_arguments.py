"""Checks arguments, and writes options as text for the native module to parse."""

import numbers
import operator
import os
from collections.abc import Iterable, Sequence
from typing import SupportsFloat, SupportsIndex, TypeAlias

PathOrText: TypeAlias = str | os.PathLike[str]
Whole: TypeAlias = SupportsIndex | float
Size: TypeAlias = Whole | Iterable[Whole] | str
Box: TypeAlias = Iterable[Iterable[Whole]]
Options: TypeAlias = list[tuple[str, str]]

FURTHEST_CELL = 2 * 10**18


def as_options(
    rule: PathOrText | None = None, size: Size | None = None, **others: object
) -> Options:
    """Pairs of a name and its text, for each option that is not None."""
    if isinstance(size, Iterable) and not isinstance(size, str):
        size = "x".join(str(int_if_whole(side)) for side in size)
    named = {"rule": rule if rule is None else text_of(rule, "a rule"), "size": size, **others}
    return [(name, str(int_if_whole(value))) for name, value in named.items() if value is not None]


def int_if_whole(value: object) -> object:
    """A whole float as an integer, so that 1e12 and 50 / 2 work."""
    is_float = isinstance(value, numbers.Real) and not isinstance(value, SupportsIndex)
    if is_float and isinstance(value, SupportsFloat) and float(value).is_integer():
        return int(float(value))
    return value


def text_of(value: object, what: str) -> str:
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"{what} is a string or a path, not {type(value).__name__}")
    return os.fsdecode(value)


def whole_number(value: object, what: str, lowest: int, highest: int) -> int:
    value = int_if_whole(value)
    expected = f"{what} is a whole number from {lowest} to {highest}, not {value!r}"
    if not isinstance(value, SupportsIndex):
        raise ValueError(expected) if isinstance(value, numbers.Real) else TypeError(expected)
    number = operator.index(value)
    if not lowest <= number <= highest:
        raise ValueError(expected)
    return number


def corners_of(box: Box, dimensions: int) -> list[list[int]]:
    """Checks a box, and returns its two corners with three coordinates each."""
    try:
        lowest, highest = (list(corner) for corner in box)
    except (TypeError, ValueError):
        lowest, highest = [], []
    if not len(lowest) == len(highest) == dimensions:
        example = ((-5,) * dimensions, (4,) * dimensions)
        raise ValueError(f"a box in {dimensions}D is two corners, as in {example}, not {box!r}")
    first, last = (place_of(corner, dimensions) for corner in (lowest, highest))
    if any(high < low for low, high in zip(first, last, strict=True)):
        raise ValueError(f"the first corner of a box is its lowest on every axis, unlike {box!r}")
    return [first, last]


def place_of(cell: Iterable[Whole], dimensions: int) -> list[int]:
    """Checks a cell's position, and returns it with three coordinates."""
    place = [whole_number(at, "a coordinate", -FURTHEST_CELL, FURTHEST_CELL) for at in cell]
    if len(place) != dimensions:
        raise ValueError(f"a place in {dimensions}D has {dimensions} coordinates, unlike {cell!r}")
    return padded(place, 0)


def padded(values: Sequence[int], z: int) -> list[int]:
    """Gives a 2D place or size its third number."""
    return [*values, z][:3]


def check_room(what: str, needed: int, limit: int) -> None:
    """Raises MemoryError if `needed` bytes are more than `limit` bytes."""
    if needed > limit:
        raise MemoryError(
            f"{what} would take {-(-needed // 10**6):,} MB, "
            f"and the world's max_memory is {limit // 10**6:,} MB"
        )
