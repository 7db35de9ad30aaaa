"""Brings users' arrays into the types and orders that the engine takes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import FURTHEST_CELL

# The three orders that the engine reads, from the slowest axis to the fastest.
AXES_BY_FASTEST = [(2, 1, 0), (0, 2, 1), (0, 1, 2)]


def integer_array(values: object, what: str) -> NDArray[Any]:
    array = np.asarray(list(values) if isinstance(values, set | frozenset | Iterator) else values)
    # numpy makes an empty list into floats.
    if array.dtype.kind not in "biu" and array.size > 0:
        raise ValueError(
            f"{what} must be integers or booleans, not {array.dtype}: "
            "convert with .astype(int), or with a comparison such as > 0.5"
        )
    return array


def check_states(array: NDArray[Any], rule: str, states: int) -> None:
    if array.dtype.kind == "b" or array.size == 0:
        return
    # Seen as unsigned, a negative number is too high, so one pass finds both faults.
    unsigned = array.view(array.dtype.str.replace("i", "u"))
    if int(unsigned.max()) > min(states - 1, np.iinfo(array.dtype).max):
        index = [int(at) for at in np.unravel_index(unsigned.argmax(), array.shape)]
        raise ValueError(
            f"the array has state {array[tuple(index)]} at {index}, "
            f"and the states of {rule} run from 0 to {states - 1}"
        )


def flattened(array: NDArray[Any]) -> tuple[int, NDArray[np.uint8]]:
    """Returns the fastest axis, and the states in that order, which avoids a slow transpose."""
    solid = array if array.ndim == 3 else array[:, :, np.newaxis]
    fastest = min(range(3), key=lambda axis: (solid.shape[axis] == 1, abs(solid.strides[axis])))
    in_order = solid.transpose(AXES_BY_FASTEST[fastest])
    # A boolean's byte may be any number, though numpy itself only writes 0 and 1.
    is_bytes = array.itemsize == 1 and array.dtype.kind != "b"
    states = in_order.view(np.uint8) if is_bytes else in_order
    return fastest, np.ascontiguousarray(states, dtype=np.uint8).ravel()


def places_in_3d(coordinates: NDArray[Any]) -> NDArray[np.int64]:
    """Checks rows of 2D or 3D coordinates, and returns them as rows of x, y and z."""
    if coordinates.ndim != 2 or coordinates.shape[1] not in (2, 3):
        raise ValueError(
            "coordinates are rows of x, y and in 3D z, so their shape is (n, 2) or (n, 3), "
            f"not {coordinates.shape}"
        )
    if coordinates.size > 0 and coordinates.max() > FURTHEST_CELL:
        raise ValueError("a cell is too far from the origin: coordinates run from -10^18 to 10^18")
    places = np.zeros((len(coordinates), 3), dtype=np.int64)
    places[:, : coordinates.shape[1]] = coordinates
    return places
