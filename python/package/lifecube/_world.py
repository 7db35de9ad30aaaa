"""A world of cells."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sized
from copy import deepcopy
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arguments import (
    Box,
    Options,
    PathOrText,
    Size,
    Whole,
    as_options,
    check_room,
    corners_of,
    padded,
    place_of,
    text_of,
    whole_number,
)
from ._arrays import check_states, flattened, integer_array, places_in_3d
from ._identity import Identity, read_identity
from ._model import ModelOptions, completed
from ._notices import tell
from ._picture import Picture
from ._presets import Preset

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

AnyWorld = TypeVar("AnyWorld", bound="World")

LAST_GENERATION = 2**64 - 1
MAX_FRAMES = 10**6


class World:
    """Cells that step under a rule, in 2D or 3D. A new world is empty.

    A cell's state is 0 if it is empty, 1 if it is alive, and 2 or more as it fades.
    Coordinates count from the world's centre. A notebook shows a world as a picture.

    Args:
        rule: A rule as the command line takes it, such as "4/4/5" (survive/birth/states) or
            "B3/S23", or the path of a .rule file. The name of a preset gives only its rule.
        size: One side for all, or (x, y), or (x, y, z). The default in 3D is 60.
        edges: "wrap", "dead" or "infinite". The default is "wrap" in 3D or with a size, and
            otherwise "infinite".
        dimensions: 2 or 3, where neither the rule nor the size says.
        inside: A shape to confine the world to: another world, or anything that `lifecube.open`
            takes. The cells outside it stay empty.
        voxels: The cells along the longest side of a mesh. The default is 48.
        max_memory: The megabytes that its cells may take, and so may any one array that is made
            from them. The default is 2,000.
    """

    def __init__(
        self,
        rule: PathOrText,
        size: Size | None = None,
        edges: str | None = None,
        dimensions: int | None = None,
        *,
        inside: World | PathOrText | None = None,
        voxels: Whole | None = None,
        max_memory: Whole | None = None,
    ) -> None:
        rule = text_of(rule, "a rule")
        options = as_options(rule, size, edges=edges, dimensions=dimensions, max_memory=max_memory)
        self._take(_native.World.empty(options + shape_options(inside, voxels)))

    def _take(self, native: _native.World) -> None:
        self._native = native
        generations_owed, notices = native.opening()
        tell(notices)
        self.step(generations_owed)

    @classmethod
    def from_numpy(
        cls,
        array: ArrayLike,
        rule: PathOrText,
        edges: str | None = None,
        *,
        size: Size | None = None,
        max_memory: Whole | None = None,
    ) -> Self:
        """Copies an array of states, indexed [x, y] or [x, y, z], of any integer or boolean type.

        The world has the array's size and wraps. With a larger `size`, or with infinite `edges`,
        the array goes in its centre.
        """
        cells = integer_array(array, "the states")
        if cells.ndim not in (2, 3):
            raise ValueError(f"the array must have 2 or 3 axes, and its shape is {cells.shape}")
        if isinstance(size, Sized) and not isinstance(size, str) and len(size) != cells.ndim:
            raise ValueError(f"the array's shape is {cells.shape}, and the size is {size}")
        spelling = text_of(rule, "a rule")
        has_grid = ":" in spelling and not spelling.endswith((".rule", ".table", ".tree"))
        if size is None and str(edges).lower() != "infinite" and not has_grid:
            if cells.size == 0:
                raise ValueError(f"an array of shape {cells.shape} has no room for a cell")
            size = cells.shape
        world = cls(rule, size, edges, cells.ndim, max_memory=max_memory)
        world.replace_cells(cells, [-(length // 2) for length in cells.shape])
        return world

    @classmethod
    def from_coordinates(
        cls,
        coordinates: ArrayLike | Iterable[Iterable[int]],
        rule: PathOrText,
        edges: str | None = None,
        *,
        states: ArrayLike | None = None,
        size: Size | None = None,
        max_memory: Whole | None = None,
    ) -> Self:
        """Puts a cell at each row of `coordinates`, which count from the world's centre.

        Coordinates that fit `size` only if they count from its lowest corner are read that way.
        The cells are alive, unless `states` has one state for all, or one for each.
        """
        rows = integer_array(coordinates, "coordinates")
        places = places_in_3d(rows)
        values = integer_array(1 if states is None else states, "states")
        if values.ndim == 0:
            values = np.broadcast_to(values, len(rows))
        if values.shape != (len(rows),):
            raise ValueError(f"there are {len(rows)} cells, and states of shape {values.shape}")
        rule = text_of(rule, "a rule")
        options = as_options(
            rule, size, edges=edges, dimensions=rows.shape[1], max_memory=max_memory
        )
        check_states(values, *_native.World.empty(options).rule())
        return opened(cls, _native.World.of_cells(options, places.ravel(), values.astype(np.uint8)))

    @classmethod
    def from_preset(
        cls,
        name: str | Preset,
        *,
        rule: PathOrText | None = None,
        size: Size | None = None,
        edges: str | None = None,
        side: Whole | str | None = None,
        density: float | None = None,
        seed: Whole | None = None,
        symmetry: str | None = None,
        inside: World | PathOrText | None = None,
        voxels: Whole | None = None,
        max_memory: Whole | None = None,
    ) -> Self:
        """Opens one of `lifecube.presets()`. Options of `World` and `sow` overrule its own."""
        world = as_options(rule, size, edges=edges, max_memory=max_memory)
        world += shape_options(inside, voxels)
        soup = as_options(soup=side, density=density, seed=seed, symmetry=symmetry)
        text = name.name if isinstance(name, Preset) else str(name)
        return opened(cls, _native.World.of_preset(world + soup, text))

    @classmethod
    def from_text(
        cls,
        text: str,
        rule: PathOrText | None = None,
        *,
        voxels: Whole | None = None,
        size: Size | None = None,
        edges: str | None = None,
        dimensions: int | None = None,
        max_memory: Whole | None = None,
    ) -> Self:
        """Makes solid, upright letters that are `voxels` wide. They are flat under a 2D rule."""
        world = as_options(rule, size, edges=edges, dimensions=dimensions, max_memory=max_memory)
        return opened(cls, _native.World.of_text(world + as_options(voxels=voxels), text))

    @property
    def rule(self) -> str:
        """The rule, with the grid of a tube or a twisted world, as in "B3/S23:K40*,30"."""
        return self._native.rule()[0]

    @property
    def states(self) -> int:
        """How many states a cell can be in, with the empty one."""
        return self._native.rule()[1]

    @property
    def dimensions(self) -> int:
        """2 or 3."""
        return self._native.topology()[0]

    @property
    def size(self) -> tuple[int, ...] | None:
        """The sides, or None if the world is infinite. The one infinite side of a tube is 0."""
        dimensions, sides, edges, _ = self._native.topology()
        return None if edges == "infinite" else tuple(sides[:dimensions])

    @property
    def edges(self) -> str:
        """What lies past the sides: "wrap", "dead", "infinite", or "twisted" as `rule` says."""
        return self._native.topology()[2]

    @property
    def generation(self) -> int:
        """The number of the present generation."""
        return self._native.generation()

    @property
    def alive(self) -> int:
        """The cells in state 1. Under a cyclic rule or a table, all that are not empty."""
        return int(self._native.population()[0])

    @property
    def fading(self) -> int:
        """The cells that are neither alive nor empty."""
        return int(self._native.population()[1])

    @property
    def bounds(self) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
        """The lowest and highest corners of the box around all cells, or None if there are none."""
        corners = self._native.bounds()
        if corners is None:
            return None
        lowest, highest = (tuple(corner[: self.dimensions]) for corner in corners)
        return lowest, highest

    def sow(
        self,
        side: Whole | str | None = None,
        density: float | None = None,
        seed: Whole | None = None,
        symmetry: str | None = None,
    ) -> None:
        """Adds random live cells to any that are there. A seed always gives the same soup.

        Args:
            side: Of a centred cube or square, or "full" for all of a bounded world. The default is
                20, or more under a range or cyclic rule.
            density: The chance that a cell is alive. The default is 0.25, or a range rule's 0.5.
            seed: From 0 to 2**64 - 1. The default is 1.
            symmetry: "none", "mirror", "rotate" or "full".
        """
        self._native.sow(as_options(soup=side, density=density, seed=seed, symmetry=symmetry))

    def replace_cells(self, array: ArrayLike, corner: Iterable[Whole] | None = None) -> None:
        """Empties the world and copies in an array of states. Its rule, edges and generation stay.

        Args:
            array: As for `from_numpy`.
            corner: Where its first cell goes. The default is where that of `to_numpy()` is now.
        """
        cells = integer_array(array, "the states")
        if cells.ndim != self.dimensions:
            raise ValueError(f"the world is {self.dimensions}D, and the array is {cells.shape}")
        sides = self.size or (0,) * cells.ndim
        if any(0 < side < length for side, length in zip(sides, cells.shape, strict=True)):
            raise ValueError(f"an array of {cells.shape} does not fit in a world of {sides}")
        check_room(f"an array of {cells.shape}", cells.size // 8, self._native.max_memory())
        check_states(cells, self.rule, self.states)
        first = self._native.array_bounds()[0] if corner is None else place_of(corner, cells.ndim)
        last = [at + length - 1 for at, length in zip(first, padded(cells.shape, 1), strict=True)]
        self._native.load([first, last], *flattened(cells))

    def step(self, generations: Whole = 1) -> None:
        """Advances the world. A regular pattern in an infinite world can go 10**18 at once.

        After Ctrl+C, or a MemoryError, the world is whole at the last generation that it reached.
        """
        left = whole_number(generations, "the number of generations", 0, LAST_GENERATION)
        while left > 0:
            left -= self._native.step_a_while(left)

    def record_populations(self, generations: Whole) -> NDArray[np.int64]:
        """Advances the world, and returns a row of [alive, fading] for each generation.

        The first row is the present one, so there are `generations + 1`.
        """
        steps = whole_number(generations, "the number of generations", 0, LAST_GENERATION)
        check_room(f"the populations of {steps} generations", 16 * steps, self._native.max_memory())
        counts = np.empty((steps + 1, 2), dtype=np.uint64)
        counts[0] = [min(int(count), 2**64 - 1) for count in self._native.population()]
        done = 1
        while done < len(counts):
            done += self._native.count_a_while(counts[done:].ravel())
        if counts.max() >= 2**63:
            raise ValueError("a population is too large for int64: read alive after each step")
        return counts.view(np.int64)

    def to_numpy(self, box: Box | None = None) -> NDArray[np.uint8]:
        """Copies states into a new array, indexed [x, y] or [x, y, z].

        Args:
            box: The lowest and the highest corner, both included, as in `bounds`. The default is
                all of a bounded world, from -(side // 2), or the `bounds` of an infinite one.
        """
        corners, shape = self._array_of(box, bytes_per_cell=1)
        states = np.empty(shape, dtype=np.uint8)
        if states.size > 0:
            self._native.copy_states(corners, states.ravel())
        return states

    def ages(self, box: Box | None = None) -> NDArray[np.uint8]:
        """The generations in a row that each cell has been alive, in the layout of `to_numpy`.

        A newborn is 1, any cell that is not alive is 0, and ages stop at 255. They are counted by
        replaying the world from its start, or from the last call.
        """
        corners, shape = self._array_of(box, bytes_per_cell=1)
        if 0 in shape:
            return np.zeros(shape, dtype=np.uint8)
        return self._native.ages(corners).reshape(shape)

    def neighbours(self, box: Box | None = None) -> NDArray[np.int32]:
        """Every cell's live neighbours as the rule counts them, in the layout of `to_numpy`."""
        corners, shape = self._array_of(box, bytes_per_cell=4)
        if 0 in shape:
            return np.zeros(shape, dtype=np.int32)
        return self._native.neighbours(corners).reshape(shape)

    def _array_of(
        self, box: Box | None, bytes_per_cell: int
    ) -> tuple[list[list[int]], tuple[int, ...]]:
        """The corners and the shape of an array, after checking that there is room for it."""
        corners = self._native.array_bounds() if box is None else corners_of(box, self.dimensions)
        shape = tuple(high - low + 1 for low, high in zip(*corners, strict=True))[: self.dimensions]
        needed = bytes_per_cell * math.prod(shape)
        check_room(f"an array of {shape}", needed, self._native.max_memory())
        return corners, shape

    def to_coordinates(self) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
        """Lists the cells that are not empty, as rows of coordinates and as states."""
        axes = self.dimensions
        count = sum(int(count) for count in self._native.population())
        check_room(f"a list of {count:,} cells", count * (8 * axes + 1), self._native.max_memory())
        places, states = self._native.cells(axes)
        return places.reshape(-1, axes), states

    def identify(self, max_generations: Whole | None = None) -> Identity:
        """Runs a copy of the world, within the same edges, until it can say what the pattern is.

        The kind is "unknown" after `max_generations`, which is 50,000 in 2D and 5,000 in 3D.
        """
        if max_generations is not None:
            max_generations = whole_number(max_generations, "max_generations", 0, 10**8)
        return read_identity(*self._native.identify(max_generations))

    def save(self, path: PathOrText, **model: Unpack[ModelOptions]) -> None:
        """Writes a file in the format of its extension, which .gz may follow.

        The formats are ron, rle, rle3, mc, mc3, cells, csv, npy, png, and the models glb, vox, stl,
        3mf, usda, ply and vdb. Only ron keeps everything. A save that fails leaves any old file as
        it was. The keywords are for a model, whose shape and colours are otherwise the preset's.

        Args:
            shape: "cubes", "spheres" or "smooth".
            palette: A name such as "ice", or hex colours for live, fading and faded cells.
            colour_by: "state", "position", "distance", "age" or "neighbours".
            solid: Fills the sealed voids.
            cell_size: The side of a cell in stl and 3mf, in millimetres. The default is 2.
            one_piece: Leaves all but the largest piece out of stl and 3mf.
            join: Makes the cells of stl and 3mf larger, so that those that only touch hold.
            base: Stands stl and 3mf on a plate.
        """
        tell(self._native.save(text_of(path, "a file's name"), completed(model)))

    def save_frames(
        self, path: PathOrText, frames: Whole, every: Whole = 1, **model: Unpack[ModelOptions]
    ) -> None:
        """Writes an animation from the present generation, and leaves the world at its last frame.

        One .usda holds all the frames, and other formats are numbered, as in NAME-0001.ply. After
        Ctrl+C, the frames so far are kept. The keywords are those of `save`.
        """
        count = whole_number(frames, "the number of frames", 1, MAX_FRAMES)
        gap = whole_number(every, "every", 0, LAST_GENERATION)
        name = text_of(path, "a file's name")
        animation = _native.Animation.start(self._native, name, count, completed(model))
        try:
            for frame in range(count):
                self.step(gap if frame > 0 else 0)
                animation.add(self._native)
        finally:
            tell(animation.finish())

    def encode(self, extension: str, **model: Unpack[ModelOptions]) -> bytes:
        """What `save` would write to a file with this extension, such as "rle"."""
        contents, notices = self._native.encode(f".{extension}", completed(model))
        tell(notices)
        return contents

    def link(self, site: str | None = None) -> str:
        """A link that opens the world in the browser, and that `lifecube.open` takes.

        Args:
            site: The address at which Lifecube's page is hosted. The default is the environment's
                LIFECUBE_SITE, or else the site in the window's Link dialog.
        """
        link, notices = self._native.link(site)
        tell(notices)
        return link

    def picture(
        self, pixels: Whole = 480, box: Box | None = None, *, yaw: float = 35, pitch: float = 24
    ) -> Picture:
        """Draws the world as a PNG, with no graphics driver.

        Args:
            pixels: The most on each side, from 32 to 2048.
            box: The part to show, as for `to_numpy`. The default suits the cells.
            yaw: How far round the y axis a 3D world is seen from, in degrees.
            pitch: How far above it is seen from, in degrees.
        """
        corners = None if box is None else corners_of(box, self.dimensions)
        side = whole_number(pixels, "pixels", 32, 2048)
        return Picture(self._native.picture(side, corners, [yaw, pitch]))

    def copy(self) -> Self:
        """A world with the same cells, which steps on its own."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__, _native=self._native.copy())
        return copy

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        twin = memo[id(self)] = self.copy()
        own = {name: value for name, value in self.__dict__.items() if name != "_native"}
        twin.__dict__.update(deepcopy(own, memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        megabytes = self._native.max_memory() // 10**6
        return self.__dict__ | {"_native": (self._native.pickled(), megabytes)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        saved_world, megabytes = state["_native"]
        self.__dict__.update(state)
        self._take(_native.World.decode(as_options(max_memory=megabytes), saved_world))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a world keeps its cells as bits, so an array of them is a copy")
        return np.asarray(self.to_numpy(), dtype=dtype)

    def _repr_png_(self) -> bytes:
        return bytes(self.picture())

    def __repr__(self) -> str:
        dimensions, _, _, topology = self._native.topology()
        alive, fading = self._native.population()
        return (
            f"<lifecube.World {self.rule} ({dimensions}D), {topology}, "
            f"generation {self.generation}: {alive} alive, {fading} fading>"
        )


def opened(kind: type[AnyWorld], native: _native.World) -> AnyWorld:
    world = object.__new__(kind)
    world._take(native)
    return world


def shape_options(inside: World | PathOrText | None, voxels: Whole | None) -> Options:
    if isinstance(inside, World):
        return as_options(inside_world=inside._native.pickled().decode(), voxels=voxels)
    source = None if inside is None else text_of(inside, "a shape that is not a World")
    return as_options(inside=source, voxels=voxels)
