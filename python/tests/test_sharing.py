"""Copies, pickles, threads, processes and Ctrl+C."""

import copy
import multiprocessing
import os
import pickle
import signal
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import lifecube
from lifecube import World

FIXTURES = Path(__file__).parents[2] / "tests/fixtures"
FOR_EVER = 10**15


def soup(rule="4-7/6-8/10", size=128, side="full", **options):
    world = World(rule, size, **options)
    world.sow(side)
    return world


def after_ten(world):
    world.step(10)
    return world


def deep_gun():
    gun = World.from_preset("gosper glider gun")
    gun.step(10**12)
    return gun


@pytest.mark.parametrize(
    "duplicate", [World.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
@pytest.mark.parametrize(
    "make",
    [
        lambda: soup(size=20, edges="dead"),
        lambda: soup("B3/S23:K20*,20", None),
        lambda: soup("B0134/S2", None, 9),
        lambda: soup("R1/T3/C4/NM", 20),
        lambda: World.from_numpy([[1, 2, 3, 3, 3, 3]], "WireWorld"),
        lambda: World("4/4/5"),
        deep_gun,
    ],
)
def test_a_duplicate_has_the_same_future_and_steps_on_its_own(make, duplicate):
    world = make()
    world.step(3)
    world.label = ["mine"]
    before = repr(world)
    twin = after_ten(duplicate(world))
    assert repr(world) == before
    assert twin.label == ["mine"]
    assert (twin.label is world.label) == (duplicate in (World.copy, copy.copy))
    assert repr(after_ten(world)) == repr(twin)
    box = [(-10,) * world.dimensions, (10,) * world.dimensions]
    assert np.array_equal(twin.to_numpy(box), world.to_numpy(box))


def test_a_pickle_keeps_the_memory_limit():
    world = pickle.loads(pickle.dumps(World("B3/S23", max_memory=7)))
    with pytest.raises(MemoryError, match="7 MB"):
        world.sow(100_000)


def test_a_stored_pickle_still_opens():
    world, identity = pickle.loads((FIXTURES / "v1-additions/world.pickle").read_bytes())
    expected = soup("4/4/5", 12)
    expected.step(5)
    assert world.generation == 5
    assert np.array_equal(world.to_numpy(), expected.to_numpy())
    assert identity == lifecube.open("xq4_153").identify()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_worlds_step_in_other_processes_after_this_one_has_used_its_threads(method):
    world = soup(size=192)
    expected = after_ten(world.copy())
    with multiprocessing.get_context(method).Pool(1) as pool:
        result = pool.apply_async(after_ten, [world]).get(timeout=300)
    assert np.array_equal(result.to_numpy(), expected.to_numpy())


def test_steps_from_many_threads_add_up():
    world = soup(size=64)
    expected = world.copy()
    expected.step(400)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda _: after_ten(world).to_numpy(), range(40)))
    assert np.array_equal(world.to_numpy(), expected.to_numpy())


@contextmanager
def ctrl_c_once(is_ready):
    """Another thread presses it, which it can do only while the GIL is released."""

    def press():
        while not is_ready():
            threading.Event().wait(0.005)
        os.kill(os.getpid(), signal.SIGINT)

    # A job in the background inherits a Ctrl+C that is ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        yield


def after_a_moment():
    return not threading.Event().wait(0.3)


@pytest.mark.parametrize(
    "run", [lambda it: it.step(FOR_EVER), lambda it: it.record_populations(10**8)]
)
@pytest.mark.parametrize("make", [soup, lambda: soup("B2/S", None, 8)])
def test_ctrl_c_leaves_a_whole_world(make, run):
    world = make()
    with ctrl_c_once(lambda: world.generation > 0):
        run(world)
    expected = make()
    expected.step(world.generation)
    assert np.array_equal(world.to_numpy(), expected.to_numpy())


def test_ctrl_c_stops_a_census_an_identify_and_a_link_that_is_replayed():
    chaos = soup("B2/S", 512)
    with ctrl_c_once(after_a_moment):
        chaos.identify(10**8)
    with ctrl_c_once(after_a_moment):
        lifecube.census("B3/S23", FOR_EVER)
    fields = f"v=1&d=2&rule=B2/S&size=512,512,1&edges=wrap&soup=full,0.25,1&gen={FOR_EVER}"
    far_link = f"#{fields}&sum={zlib.crc32(fields.encode()):08x}"
    with ctrl_c_once(after_a_moment):
        lifecube.open(far_link)
    assert after_ten(chaos).generation == 10


def test_ctrl_c_during_a_save_leaves_the_old_file():
    Path("cells.csv").write_text("old")
    world = soup(size=512)
    with ctrl_c_once(lambda: len(os.listdir()) > 1):
        world.save("cells.csv")
    assert Path("cells.csv").read_text() == "old"
