"""Times smooth meshing against scikit-image, and writing OpenVDB against its own binding, at 256³.

Each ratio is of the best of three, in one run. It needs conda-forge's `openvdb` and `scikit-image`.
"""

import importlib
import os
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np

import lifecube

# Neither library has type hints.
openvdb = importlib.import_module("openvdb")
measure = importlib.import_module("skimage.measure")

SIDE = 256

# Each world is a rule, the density of its full soup, and the generations that it is stepped for.
WORLDS = {
    "A soup": ("4/4/5", 0.25, 0),
    "Clouds": ("13-26/13-14,17-19/2", 0.5, 30),
    "A vote of range 4": ("R4,C0,S194-388,B195-388,Nball", 0.5, 10),
}


def seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=3))


def report(name: str, ours: float, theirs: float) -> None:
    print(f"  {name}: {ours:.2f} s against {theirs:.2f} s, or {theirs / ours:.1f} times as fast")


def time_meshing(world: lifecube.World, folder: Path) -> None:
    """Both sides make vertices, normals and triangles. Ours also colours and encodes them."""
    filled = (world.to_numpy() > 0).astype(np.float32)
    nowhere = folder / "nowhere.glb"
    nowhere.symlink_to(os.devnull)
    ours = seconds(lambda: world.save(nowhere, shape="smooth"))
    report("Meshing", ours, seconds(lambda: measure.marching_cubes(filled, 0.5)))


def time_vdb(world: lifecube.World, folder: Path) -> None:
    """Both sides write the same five grids. The binding's arrays are made beforehand."""
    ours = seconds(lambda: world.save(folder / "ours.vdb"))
    arrays = []
    for grid in openvdb.readAll(str(folder / "ours.vdb"))[0]:
        channels = (3,) if grid.name == "color" else ()
        array = np.zeros((SIDE, SIDE, SIDE, *channels), np.float32)
        grid.copyToArray(array, (-SIDE // 2,) * 3)
        arrays.append((type(grid), array))

    def write() -> None:
        grids = [kind() for kind, _ in arrays]
        for grid, (_, array) in zip(grids, arrays, strict=True):
            grid.copyFromArray(array)
        openvdb.write(str(folder / "theirs.vdb"), grids)

    report("OpenVDB", ours, seconds(write))
    sizes = [(folder / name).stat().st_size // 10**6 for name in ("ours.vdb", "theirs.vdb")]
    print(f"  Its file: {sizes[0]} MB against {sizes[1]} MB")


def main() -> None:
    for name, (rule, density, generations) in WORLDS.items():
        world = lifecube.World(rule, (SIDE, SIDE, SIDE))
        world.sow("full", density)
        world.step(generations)
        print(name)
        with tempfile.TemporaryDirectory() as folder:
            time_meshing(world, Path(folder))
            time_vdb(world, Path(folder))


if __name__ == "__main__":
    main()
