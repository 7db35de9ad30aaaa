"""Arrays in and out, against a step that numpy takes."""

import itertools

import numpy as np
import pytest

import lifecube
from lifecube import World

TYPES = ["bool", "u1", "i1", "u2", "i2", ">i2", "u4", ">u4", "i4", "u8", "i8"]


def noise(shape, states, seed=1):
    random = np.random.default_rng(seed)
    return (random.integers(states, size=shape) * (random.random(shape) < 0.6)).astype(np.uint8)


def naive_step(cells, survive, birth, states, edges):
    alive = np.pad(cells == 1, 1, "wrap" if edges == "wrap" else "constant").astype(int)
    windows = np.lib.stride_tricks.sliding_window_view(alive, (3,) * cells.ndim)
    counts = windows.sum(axis=tuple(range(cells.ndim, 2 * cells.ndim))) - (cells == 1)
    following = np.where(cells > 0, (cells.astype(int) + 1) % states, np.isin(counts, birth))
    following[(cells == 1) & np.isin(counts, survive)] = 1
    return following


@pytest.mark.parametrize("edges", ["wrap", "dead"])
@pytest.mark.parametrize(
    ("rule", "survive", "birth", "states", "shape"),
    [
        ("B3/S23", [2, 3], [3], 2, (131, 70)),
        ("B2/S/C3", [], [2], 3, (5, 200)),
        ("4/4/5", [4], [4], 5, (66, 9, 71)),
        ("0-3/1,2/256", [0, 1, 2, 3], [1, 2], 256, (7, 65, 34)),
    ],
)
def test_a_world_steps_as_numpy_does(rule, survive, birth, states, shape, edges):
    cells = noise(shape, states)
    cells[noise(shape, 2, seed=2) == 1] = 1
    world = World.from_numpy(cells, rule, edges=edges)
    assert world.size == shape
    for _ in range(4):
        cells = naive_step(cells, survive, birth, states, edges)
        world.step()
        assert np.array_equal(world.to_numpy(), cells)
        assert world.alive == (cells == 1).sum()
        assert world.fading == (cells > 1).sum()


@pytest.mark.parametrize("dtype", TYPES)
def test_every_type_and_order_gives_the_same_world(dtype):
    cells = noise((67, 5, 66), 2 if dtype == "bool" else 5)
    typed = cells.astype(dtype)
    views = [
        np.ascontiguousarray(typed.transpose(axes)).transpose(np.argsort(axes))
        for axes in itertools.permutations(range(3))
    ]
    views += [typed[::-1].copy()[::-1], typed.repeat(2, axis=2)[:, :, ::2]]
    for view in views:
        view.flags.writeable = False
        assert np.array_equal(World.from_numpy(view, "4/4/5").to_numpy(), cells)


@pytest.mark.parametrize("shape", [(1, 1), (1, 70), (70, 1), (1, 1, 70), (1, 70, 1), (70, 3, 1)])
@pytest.mark.parametrize("order", "CF")
def test_a_side_may_be_one_cell(shape, order):
    cells = np.array(noise(shape, 3), order=order)
    assert np.array_equal(World.from_numpy(cells, "B2/S/C3").to_numpy(), cells)


def test_the_first_index_is_x_and_coordinates_count_from_the_centre():
    cells = np.zeros((4, 6, 9), dtype=int)
    cells[3, 0, 5] = 2
    world = World.from_numpy(cells, "4/4/5")
    assert world.encode("csv") == b"x,y,z,state\n1,-3,1,2\n"
    assert world.bounds == ((1, -3, 1), (1, -3, 1))
    assert world.to_numpy(world.bounds).tolist() == [[[2]]]


def test_any_byte_of_a_boolean_is_alive():
    cells = np.array([[0, 2], [255, 1]], dtype=np.uint8).view(bool)
    assert World.from_numpy(cells, "B2/S/C3").to_numpy().tolist() == [[0, 1], [1, 1]]


def test_a_world_shares_no_memory_with_its_arrays():
    cells = np.ones((3, 3), dtype=np.uint8)
    world = World.from_numpy(cells, "B3/S23")
    cells[:] = 0
    world.to_numpy()[:] = 0
    assert world.alive == 9


def test_a_box_may_reach_past_the_walls():
    cells = noise((70, 9), 2)
    box = World.from_numpy(cells, "B3/S23").to_numpy([(-40, -5), (99, 4)])
    assert np.array_equal(box, np.pad(cells, [(5, 65), (1, 0)]))


def test_a_small_array_goes_in_the_middle_of_a_larger_world():
    world = World.from_numpy([[1, 1, 1]], "B3/S23", size=5)
    assert np.argwhere(world.to_numpy()).tolist() == [[2, 1], [2, 2], [2, 3]]


def test_an_infinite_world_gives_the_box_around_its_cells():
    world = World.from_numpy(np.pad([[1, 1, 1]], 4), "B3/S23", edges="infinite")
    world.step()
    assert world.size is None
    assert world.to_numpy().tolist() == [[1], [1], [1]]
    empty = World("4/4/5", edges="infinite")
    assert empty.bounds is None
    assert empty.to_numpy().shape == (0, 0, 0)
    assert World.from_numpy(empty.to_numpy(), "4/4/5", edges="infinite").alive == 0


def test_a_box_of_a_vast_world_is_read_in_deep_time():
    gun = World.from_preset("gosper glider gun")
    box = gun.bounds
    gun.step(300)
    expected = gun.to_numpy(box)
    gun.step(3e12)
    assert np.array_equal(gun.to_numpy(box), expected)
    assert gun.alive > 5 * 10**11


def test_coordinates_cross_both_ways():
    cells = noise((70, 5, 8), 5)
    places, states = World.from_numpy(cells, "4/4/5").to_coordinates()
    assert len(places) == np.count_nonzero(cells)
    assert np.array_equal(cells[tuple((places + [35, 2, 4]).T)], states)
    again = World.from_coordinates(places[::-1], "4/4/5", states=states[::-1], size=cells.shape)
    assert np.array_equal(again.to_numpy(), cells)
    far = [[-(10**18), 0], [10**18, 7]]
    assert World.from_coordinates(far, "B3/S23").to_coordinates()[0].tolist() == far


def test_populations_are_the_published_ones_of_the_r_pentomino():
    world = lifecube.decode("b2o$2o$bo!", rule="B3/S23")
    populations = world.record_populations(1103)
    assert populations.dtype == np.int64
    assert populations.shape == (1104, 2)
    assert populations[:4, 0].tolist() == [5, 6, 7, 9]
    assert populations[821].tolist() == [319, 0]
    assert populations[-1].tolist() == [116, 0]
    assert world.generation == 1103


@pytest.mark.parametrize(
    "rule", ["B2/S/C3", "B4/S4/C5", "B2/S1/C4V", "B2/S3/C4H", "B3/S23:K40*,30", "B3/S23:T0,30"]
)
def test_a_worlds_rule_makes_the_same_kind_of_world(rule):
    assert repr(World(World(rule).rule)) == repr(World(rule))
    world = World.from_numpy(noise((20, 20), 2), rule)
    twin = World.from_numpy(world.to_numpy(), world.rule)
    assert np.array_equal(twin.record_populations(80), world.record_populations(80))


def test_the_size_in_a_rules_suffix_holds_and_twisted_edges_are_not_taken_for_plain_ones():
    bottle = World.from_numpy([[1]], "B3/S23:K40*,30")
    assert bottle.size == (40, 30)
    assert bottle.edges == "twisted"


@pytest.mark.parametrize("size", [None, 200])
def test_cells_are_edited_in_their_place_and_generation(size):
    world = World.from_preset("glider", size=size)
    world.step(100)
    lowest, _ = world.bounds
    world.replace_cells(np.asarray(world))
    assert world.bounds[0] == lowest
    world.replace_cells([[1, 1, 1]], corner=(7, -9))
    world.step()
    assert world.generation == 101
    assert world.bounds == ((6, -8), (8, -8))
    assert repr(lifecube.open(world.link())) == repr(world)


def test_numbers_and_cells_may_come_as_people_have_them():
    world = World("B3/S23", size=(np.int8(9), 50 / 2), max_memory=4e3)
    world.sow(np.uint8(5), np.float32(0.5), np.uint64(2**64 - 1))
    world.step(np.float32(8))
    assert world.size == (9, 25)
    assert world.generation == 8
    assert World.from_coordinates({(0, 0), (1, 5)}, "B2/S/C3", states=2).fading == 2
