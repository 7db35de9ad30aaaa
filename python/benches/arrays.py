"""Times a 256-cube's conversion to and from numpy against a copy, and a step against numpy's.

Each ratio is of medians in one run. `RAYON_NUM_THREADS=1 python benches/arrays.py` uses one thread.
"""

import statistics
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import lifecube

SIDE = 256
RULE = "4-7/6-8/10"


def milliseconds(work: Callable[[], object], rounds: int = 31) -> float:
    return 1000 * statistics.median(timeit.repeat(work, number=1, repeat=rounds))


def numpy_step(states: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """RULE on a wrapping cube, with the neighbours summed along one axis at a time."""
    alive = states == 1
    counts = alive.view(np.uint8)
    for axis in range(3):
        counts = counts + np.roll(counts, 1, axis) + np.roll(counts, -1, axis)
    counts -= alive
    survives = alive & (counts >= 4) & (counts <= 7)
    is_born = (states == 0) & (counts >= 6) & (counts <= 8)
    older = states + ((states > 0) & ~survives)
    following: NDArray[np.uint8] = older * (older < 10) + is_born
    return following


def report(name: str, taken: float, array: NDArray[Any]) -> None:
    # A copy that keeps the order is the quickest.
    copying = milliseconds(partial(array.copy, order="K"))
    print(f"{name:<28} {taken:7.1f} ms {copying:7.1f} ms {taken / copying:7.1f}")


def main() -> None:
    world = lifecube.World(RULE, size=SIDE)
    world.sow("full")
    world.step(60)
    states = world.to_numpy()

    print(f"{'':<28} {'Crossing':>10} {'Copying':>10} {'Ratio':>7}")
    report("Out", milliseconds(world.to_numpy), states)
    arrays: dict[str, NDArray[Any]] = {
        "uint8": states,
        "uint8, Fortran's order": np.asfortranarray(states),
        "uint8, y fastest": np.ascontiguousarray(states.swapaxes(1, 2)).swapaxes(1, 2),
        "uint8, reversed": states[::-1, ::-1, ::-1],
        "bool": states == 1,
        "int8": states.astype(np.int8),
        "int32": states.astype(np.int32),
        "int64": states.astype(np.int64),
    }
    for name, array in arrays.items():
        report(f"In, {name}", milliseconds(partial(lifecube.World.from_numpy, array, RULE)), array)

    for count in (2, 256):
        rule = f"4-7/6-8/{count}"
        noise = np.random.default_rng(1).integers(count, size=states.shape, dtype=np.uint8)
        entering = partial(lifecube.World.from_numpy, noise, rule)
        report(f"Out, {count} states", milliseconds(entering().to_numpy), noise)
        report(f"In, {count} states", milliseconds(entering), noise)

    def round_trip() -> NDArray[np.uint8]:
        visitor = lifecube.World.from_numpy(states, RULE)
        visitor.step()
        return visitor.to_numpy()

    if not np.array_equal(round_trip(), numpy_step(states)):
        raise SystemExit("numpy's step gives other cells")
    in_numpy = milliseconds(partial(numpy_step, states), rounds=5)
    print(f"\n{'A step in numpy':<28} {in_numpy:7.1f} ms")
    ours = {"A step": milliseconds(world.step), "In, a step and out": milliseconds(round_trip)}
    for name, taken in ours.items():
        print(f"{name:<28} {taken:7.1f} ms {in_numpy / taken:7.1f} times as fast")


if __name__ == "__main__":
    main()
