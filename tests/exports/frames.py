"""What the frames of an animation must hold, worked out with numpy from the cells alone."""

import numpy as np
from scipy import ndimage
from support import states

# The world spans several leaves and nodes of a VDB, wraps, and has fading cells.
WORLD = "--rule 4-9/5-6/4/M --size 20x14x140 --soup full --density 0.2 --seed 5"
FIRST, EVERY, COUNT = 3, 2, 3
ANIMATION = f"run {WORLD} -n {FIRST} --frames {COUNT} --every {EVERY}"


def expected_frames():
    """For each frame, a dictionary from a cell's place, with y up, to its state, age and neighbours."""
    ages = 0
    frames = []
    for generation in range(FIRST + EVERY * (COUNT - 1) + 1):
        cells = states(f"{WORLD} -n {generation}")
        alive = (cells == 1).astype(int)
        ages = (ages + 1) * alive
        neighbours = ndimage.convolve(alive, np.ones((3, 3, 3), int), mode="wrap") - alive
        places = np.argwhere(cells)
        facts = np.stack([cells, ages, neighbours], axis=-1)[cells > 0]
        frames.append(as_frame(places - np.array(cells.shape) // 2, *facts.T))
    return frames[FIRST::EVERY]


def as_frame(places, *attributes):
    assert len(places) > 0 and np.allclose(places, np.round(places), atol=1e-3)
    return dict(zip(map(tuple, np.round(places).astype(int).tolist()), zip(*(np.asarray(it).tolist() for it in attributes)), strict=True))


def y_up(places):
    x, y, z = np.asarray(places).T
    return np.stack([x, z, -y], axis=1)
