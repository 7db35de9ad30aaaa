"""The built-in rules and patterns."""

import json
from dataclasses import dataclass

from . import _native


@dataclass(frozen=True)
class Preset:
    """A built-in rule or pattern, which `World.from_preset` opens by its name."""

    name: str
    rule: str
    dimensions: int
    description: str
    credit: str


def presets() -> list[Preset]:
    """Lists the built-in rules and patterns."""
    return [Preset(**fields) for fields in json.loads(_native.presets())]
