"""Pictures for notebooks."""


class Picture(bytes):
    """The bytes of a PNG file, which a notebook shows as a picture."""

    def _repr_png_(self) -> bytes:
        return bytes(self)

    def __repr__(self) -> str:
        return f"<lifecube.Picture: a PNG of {len(self):,} bytes>"

    __str__ = __repr__
