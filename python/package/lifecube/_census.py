"""Counts what soups leave."""

import json
from dataclasses import dataclass, fields
from typing import Any

from . import _native
from ._arguments import PathOrText, Whole, as_options, whole_number
from ._identity import Shift, with_shift_as_tuple
from ._notices import tell


@dataclass(frozen=True)
class Sighting:
    """One kind of object in a census. The kind "unknown" counts the soups that were cut off.

    Attributes:
        kind: "still-life", "oscillator", "spaceship", "gun", "puffer" or "unknown".
        count: How many there were.
        name: Its everyday name, if it is a common object of Conway's Life.
        code: Its code, which `open` takes with the rule.
        period: The generations after which it repeats.
        shift: How far it moves in a period, as (x, y, z).
        cells: How many cells `pattern` has.
        pattern: The text of an RLE or RLE3 file, which `decode` takes.
        side: With `density` and `seed`, what `World.sow` needs to make the first soup that had it.
    """

    kind: str
    count: int
    name: str | None
    code: str | None
    period: int | None
    shift: Shift | None
    cells: int | None
    pattern: str | None
    side: int
    density: float
    seed: int


def census(
    rule: PathOrText,
    count: Whole = 5000,
    *,
    side: Whole | None = None,
    density: float | None = None,
    seed: Whole | None = None,
    symmetry: str | None = None,
    dimensions: int | None = None,
    threads: Whole | None = None,
) -> list[Sighting]:
    """Runs `count` soups in infinite worlds, and lists what they leave, commonest first.

    The soups are by default the largest of which most settle, and `seed` picks the whole series.
    The result does not depend on `threads`, which is by default one for each core.
    """
    soup = as_options(rule, soup=side, density=density, seed=seed, symmetry=symmetry)
    lines, notices = _native.census(
        soup + as_options(dimensions=dimensions),
        whole_number(count, "count", 1, 2**50),
        0 if threads is None else whole_number(threads, "threads", 1, 1024),
    )
    tell(notices)
    return [read_sighting(name, line) for name, line in json.loads(lines)]


def read_sighting(name: str | None, line: dict[str, Any]) -> Sighting:
    known: dict[str, Any] = with_shift_as_tuple(line) | {"name": name, "side": line["soup"]}
    return Sighting(**{field.name: known[field.name] for field in fields(Sighting)})
