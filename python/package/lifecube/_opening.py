"""Worlds from files, links and codes."""

from . import _native
from ._arguments import PathOrText, Size, Whole, as_options, text_of
from ._world import World, opened, shape_options


def open(
    source: PathOrText,
    *,
    rule: PathOrText | None = None,
    size: Size | None = None,
    edges: str | None = None,
    dimensions: int | None = None,
    table: str | None = None,
    entry: str | None = None,
    inside: World | PathOrText | None = None,
    voxels: Whole | None = None,
    max_memory: Whole | None = None,
) -> World:
    """Opens a file of any format that Lifecube reads, a link, or a code such as "xq4_153".

    Args:
        source: The path of a pattern or a mesh, a link or an object's code.
        rule: With `size`, `edges`, `dimensions`, `inside`, `voxels` and `max_memory`, it is as for
            `World`, and overrules what the source says.
        table: Reads a table of numbers as a "list" of cells or as a "matrix", instead of guessing.
        entry: The pattern to take from a zip archive, in place of its first.
    """
    world = as_options(rule, size, edges=edges, dimensions=dimensions, max_memory=max_memory)
    reading = as_options(table=table, entry=entry) + shape_options(inside, voxels)
    return opened(World, _native.World.open(world + reading, text_of(source, "a source")))


def decode(
    data: bytes | str,
    *,
    rule: PathOrText | None = None,
    size: Size | None = None,
    edges: str | None = None,
    dimensions: int | None = None,
    table: str | None = None,
    entry: str | None = None,
    inside: World | PathOrText | None = None,
    voxels: Whole | None = None,
    max_memory: Whole | None = None,
) -> World:
    """Reads the contents of a file, such as RLE that was pasted. The options are those of `open`.

    >>> decode("bo$2bo$3o!", rule="B3/S23").alive
    5
    """
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise TypeError(f"the data is bytes or a string, not {type(data).__name__}")
    contents = data.encode() if isinstance(data, str) else bytes(data)
    world = as_options(rule, size, edges=edges, dimensions=dimensions, max_memory=max_memory)
    reading = as_options(table=table, entry=entry) + shape_options(inside, voxels)
    return opened(World, _native.World.decode(world + reading, contents))
