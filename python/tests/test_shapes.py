"""Tests ages, neighbours, solid letters, confined worlds, models and animations."""

import itertools
import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest

import lifecube
from lifecube import World


def live_neighbours(cells, reach=1):
    shifts = itertools.product(range(-reach, reach + 1), repeat=cells.ndim)
    alive = (cells == 1).astype(np.int32)
    return sum(np.roll(alive, shift, range(cells.ndim)) for shift in shifts) - alive


def soup(shape):
    return (np.random.default_rng(1).random(shape) < 0.3).astype(np.uint8)


@pytest.mark.parametrize("source", ["soup", "array"])
@pytest.mark.parametrize(("rule", "shape"), [("4-9/5-7/4", (70, 9, 11)), ("B3/S23", (40, 90))])
def test_ages_and_neighbours_match_numpy(source, rule, shape):
    world = World.from_numpy(soup(shape), rule) if source == "array" else World(rule, shape)
    if source == "soup":
        world.sow("full")
    ages = 0
    for generation in range(20):
        cells = world.to_numpy()
        ages = (ages + 1) * (cells == 1)
        if generation in (0, 7, 8, 19):
            assert np.array_equal(world.ages(), ages)
            assert np.array_equal(world.copy().ages(), ages)
            assert np.array_equal(world.neighbours(), live_neighbours(cells))
        world.step()
    world.replace_cells(soup(shape))
    assert np.array_equal(world.ages(), soup(shape))


def test_neighbours_cover_a_rules_range_and_any_box():
    world = World.from_numpy(soup((30, 20)), "R3,C0,S10-20,B12-16,NM")
    assert np.array_equal(world.neighbours(), live_neighbours(soup((30, 20)), 3))
    block = World.from_preset("block")
    block.step(10**12)
    low, high = np.array(block.bounds)
    assert block.ages().tolist() == [[255, 255], [255, 255]]
    assert block.neighbours((low - 1, high + 1))[0].tolist() == [1, 2, 2, 1]
    assert World("B3/S23").ages().shape == (0, 0)


def test_a_world_grows_inside_letters_and_its_pickle_does_too():
    word = World.from_text("HI", "4/4/5", voxels=40)
    assert word.bounds[1][0] - word.bounds[0][0] + 1 == 40
    with warnings.catch_warnings(action="ignore"):
        world = World.from_preset("coral", inside=word)
    copy = pickle.loads(pickle.dumps(world))
    for each in (world, copy):
        each.step(30)
        assert each.alive > 100
        assert not (each.to_numpy().astype(bool) & (word.to_numpy() == 0)).any()
    world.replace_cells(np.ones(world.size, bool))
    assert np.array_equal(world.to_numpy(), word.to_numpy())


def test_a_model_takes_its_options_and_opens_again():
    hollow = np.ones((5, 5, 5), bool)
    hollow[2, 2, 2] = False
    world = World.from_numpy(hollow, "4/4/5", "infinite")
    with pytest.warns(UserWarning) as notices:
        world.save("hollow.3mf", shape="smooth")
    assert "1 sealed void" in str(notices[-1].message) and "solid=True" in str(notices[-1].message)
    with warnings.catch_warnings(action="ignore"):
        assert lifecube.open("hollow.3mf").alive == 124
        assert lifecube.decode(world.encode("stl", solid=True), voxels=10).alive == 1000
    with pytest.raises(ValueError, match="cubes, spheres or smooth"):
        world.encode("glb", shape="round")
    with pytest.raises(TypeError, match="no option 'color'"):
        world.encode("glb", color="red")


def test_frames_are_the_models_of_their_generations():
    world = World.from_preset("ice fern")
    later = world.copy()
    world.save_frames("fern.ply", 3, every=2)
    later.step(4)
    assert world.generation == 4
    assert Path("fern-0003.ply").read_bytes() == later.encode("ply")
    world.save_frames("fern.usda", 2, shape="smooth")
    assert "endTimeCode = 2" in Path("fern.usda").read_text()
