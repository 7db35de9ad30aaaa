"""The options of a 3D model."""

from typing import TypedDict


class ModelOptions(TypedDict, total=False):
    """The keywords of `World.save`, `World.encode` and `World.save_frames`, which explain them."""

    shape: str | None
    palette: str | None
    colour_by: str | None
    solid: bool
    cell_size: float
    one_piece: bool
    join: bool
    base: bool


DEFAULTS = ModelOptions(
    shape=None,
    palette=None,
    colour_by=None,
    solid=False,
    cell_size=2.0,
    one_piece=False,
    join=False,
    base=False,
)


def completed(options: ModelOptions) -> dict[str, object]:
    """Checks the options' names, and adds the defaults."""
    for name in options.keys() - DEFAULTS.keys():
        raise TypeError(f"a model has no option {name!r}: its options are {', '.join(DEFAULTS)}")
    return {**DEFAULTS, **options}
