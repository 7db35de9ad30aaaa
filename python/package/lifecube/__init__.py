"""Conway's Game of Life in a cube: exact, fast cellular automata in 3D and 2D.

>>> import lifecube
>>> world = lifecube.World("4/4/5", size=(60, 60, 60))
>>> world.sow(side=20, density=0.25, seed=7)
>>> world.step(100)
>>> world.to_numpy().shape
(60, 60, 60)
>>> lifecube.open("xq4_153").identify().period
4

What is refused raises ValueError, OSError or MemoryError, with a message that names the cause.
"""

from . import _native
from ._census import Sighting, census
from ._identity import Identity, Item
from ._notices import Notice
from ._opening import decode, open
from ._picture import Picture
from ._presets import Preset, presets
from ._world import World

__version__: str = _native.VERSION

__all__ = [
    "Identity",
    "Item",
    "Notice",
    "Picture",
    "Preset",
    "Sighting",
    "World",
    "census",
    "decode",
    "open",
    "presets",
]

# Pickles name a class by its module, and must still load if a private module is renamed.
for _name in __all__:
    globals()[_name].__module__ = __name__
