"""Warnings for what the command line prints as notes."""

import inspect
import warnings


class Notice(UserWarning):
    """Something to know about how a world was read or written, such as what a format left out."""


def tell(notices: list[str]) -> None:
    """Warns from the nearest line outside this package."""
    level = 1
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    for notice in notices:
        warnings.warn(notice, Notice, stacklevel=level)
