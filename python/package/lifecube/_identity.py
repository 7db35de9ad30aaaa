"""What `World.identify` answers."""

import json
from dataclasses import dataclass
from typing import Any, TypeAlias

Shift: TypeAlias = tuple[int, int, int]


@dataclass(frozen=True)
class Item:
    """One kind of object that a pattern leaves or fires, and how many there are of it."""

    kind: str
    period: int
    shift: Shift
    cells: int
    count: int
    code: str | None


@dataclass(frozen=True)
class Identity:
    """What a pattern is. A field that does not apply is None.

    Attributes:
        kind: "still-life", "oscillator", "spaceship", "gun", "puffer", "methuselah", "settles",
            "dies", "growing" or "unknown".
        period: The generations after which it repeats.
        shift: How far it moves in a period, as (x, y, z).
        settles_at: How many generations from now it settles or dies.
        code: The code of a still life, an oscillator or a spaceship, which `open` takes.
        contents: What it settles into.
        emits: What a gun fires, or a puffer leaves, in a period.
        in_catalogue: Whether a 3D object is among the built-in ones.
        description: All of that in words, which is also what `print` shows.
    """

    kind: str
    period: int | None
    shift: Shift | None
    settles_at: int | None
    code: str | None
    contents: tuple[Item, ...] | None
    emits: tuple[Item, ...] | None
    in_catalogue: bool | None
    description: str

    def __str__(self) -> str:
        return self.description


def with_shift_as_tuple(fields: dict[str, Any]) -> dict[str, Any]:
    shift = fields["shift"]
    return fields | {"shift": shift and tuple(shift)}


def read_identity(report: str, description: str) -> Identity:
    fields = with_shift_as_tuple(json.loads(report))
    for name in ("contents", "emits"):
        if fields[name] is not None:
            fields[name] = tuple(Item(**with_shift_as_tuple(item)) for item in fields[name])
    return Identity(**fields, description=description)
