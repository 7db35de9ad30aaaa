"""Bad input raises an exception that names the cause, and nothing is lost."""

import os
from pathlib import Path

import numpy as np
import pytest

import lifecube
from lifecube import World

VAST = np.broadcast_to(np.uint8(0), (10**5,) * 3)


def life():
    return World.from_preset("glider")


def deep_gun():
    gun = World.from_preset("gosper glider gun")
    gun.step(10**12)
    return gun


def one_cell(state, dtype):
    return np.array([[0, 0, 0], [0, 0, state]], dtype=dtype)


REFUSALS = [
    (lambda: World("4/29/5"), ValueError, "0 to 26"),
    (lambda: World(None), TypeError, "a rule is a string"),
    (lambda: World("4/4/5", size=(0, 4, 4)), ValueError, "sides from 1 to"),
    (lambda: World("4/4/5", size=(-1, 4, 4)), ValueError, "-1x4x4"),
    (lambda: World("4/4/5", size=(4, 4, 4, 4)), ValueError, "one to three sides"),
    (lambda: World("4/4/5", size=2.5), ValueError, "2.5"),
    (lambda: World("4/4/5", size=10**30), ValueError, "sides from 1 to"),
    (lambda: World("4/4/5", size=2**32 - 1), MemoryError, "2000 MB"),
    (lambda: World("4/4/5", size=300, max_memory=1), MemoryError, "300x300x300"),
    (lambda: World("4/4/5", max_memory=0), ValueError, "max_memory"),
    (lambda: World("4/4/5", edges="round"), ValueError, "wrap, dead or infinite"),
    (lambda: World("4/4/5", 9, "infinite"), ValueError, "has no size"),
    (lambda: World("4/4/5", (9, 9), dimensions=3), ValueError, "the size is 2D"),
    (lambda: World("4/4/5", dimensions=4), ValueError, "2 or 3"),
    (lambda: World.from_preset("glidr"), ValueError, "Glider"),
    (lambda: World.from_numpy([1, 0], "B3/S23"), ValueError, r"shape is \(2,\)"),
    (lambda: World.from_numpy(np.ones((2,) * 4, int), "4/4/5"), ValueError, "2 or 3 axes"),
    (lambda: World.from_numpy(np.ones((0, 3), int), "B3/S23"), ValueError, r"\(0, 3\) has no room"),
    (lambda: World.from_numpy(np.ones((3, 3)), "B3/S23"), ValueError, "float64"),
    (lambda: World.from_numpy([["o"]], "B3/S23"), ValueError, "integers or booleans"),
    (lambda: World.from_numpy(one_cell(2, "u1"), "B3/S23"), ValueError, r"2 at \[1, 2\]"),
    (lambda: World.from_numpy(one_cell(257, "i8"), "B3/S23"), ValueError, "state 257"),
    (lambda: World.from_numpy(one_cell(-1, "i1"), "B2/S/C256"), ValueError, "state -1"),
    (lambda: World.from_numpy(one_cell(2**63, "u8"), "B3/S23"), ValueError, "from 0 to 1"),
    (lambda: World.from_numpy(one_cell(1, "u1"), "B3/S23", size=2), ValueError, "does not fit"),
    (lambda: World.from_numpy(np.ones((2,) * 3, int), "WireWorld"), ValueError, "2D"),
    (lambda: World.from_numpy(VAST, "4/4/5"), MemoryError, "too large"),
    (lambda: World.from_numpy(VAST, "4/4/5", "infinite"), MemoryError, "max_memory"),
    (lambda: World.from_coordinates([1, 2], "B3/S23"), ValueError, r"\(n, 2\)"),
    (lambda: World.from_coordinates([[2**62, 0]], "B3/S23"), ValueError, "too far"),
    (lambda: World.from_coordinates([[-(2**63), 0]], "B3/S23"), ValueError, "too far"),
    (lambda: World.from_coordinates([[9, 0]], "B3/S23", size=4), ValueError, "does not fit"),
    (lambda: World.from_coordinates([[0, 0]], "B3/S23", states=[1, 1]), ValueError, "1 cells"),
    (lambda: World.from_coordinates([[0, 0]], "B3/S23", states=[256]), ValueError, "state 256"),
    (lambda: World.from_numpy([[1]], "4/4/5", size=(9, 9, 9)), ValueError, "array's shape"),
    (lambda: life().replace_cells([[[1]]]), ValueError, "the world is 2D"),
    (lambda: life().replace_cells([[1]], (0, 0, 0)), ValueError, "2 coordinates"),
    (lambda: life().replace_cells([[1]], (2 * 10**18, 0)), ValueError, "too far"),
    (lambda: World("B3/S23", 4).replace_cells([[1, 1]], (0, 1)), ValueError, "outside the 4x4"),
    (lambda: life().save("glider.gif"), ValueError, ".vdb, .png"),
    (lambda: life().sow(density=25), ValueError, "from 0 to 1"),
    (lambda: life().sow(density=float("nan")), ValueError, "from 0 to 1"),
    (lambda: life().sow(seed=-1), ValueError, "a seed"),
    (lambda: life().sow(side="full"), ValueError, "bounded world"),
    (lambda: life().sow(side=10**9), MemoryError, "too large"),
    (lambda: life().sow(symmetry="D4"), ValueError, "mirror"),
    (lambda: World("4/4/5").sow(side=61), ValueError, "60x60x60"),
    (lambda: life().step(-1), ValueError, "not -1"),
    (lambda: life().step(1.5), ValueError, "whole number"),
    (lambda: life().step("1"), TypeError, "whole number"),
    (lambda: life().step(2**64), ValueError, "whole number"),
    (lambda: deep_gun().step(2**64 - 1), ValueError, "counter stops"),
    (lambda: life().step(2**64 - 1), ValueError, "edge of space"),
    (lambda: life().record_populations(10**12), MemoryError, "max_memory"),
    (lambda: life().to_numpy((0, 0, 5, 5)), ValueError, "two corners"),
    (lambda: life().to_numpy([(0, 0, 0), (5, 5, 5)]), ValueError, "in 2D"),
    (lambda: life().to_numpy([(5, 0), (0, 5)]), ValueError, "lowest"),
    (lambda: life().to_numpy([(0, 0), (2**63, 0)]), ValueError, "a coordinate"),
    (lambda: deep_gun().to_numpy(), MemoryError, "max_memory"),
    (lambda: deep_gun().to_coordinates(), MemoryError, "max_memory"),
    (lambda: deep_gun().identify(), ValueError, "too many"),
    (lambda: deep_gun().encode("rle"), ValueError, ".mc or .ron"),
    (lambda: life().picture(10**6), ValueError, "32 to 2048"),
    (lambda: life().picture(yaw=float("inf")), ValueError, "degrees"),
    (lambda: life().save("glider.rle3"), ValueError, "holds a 3D world"),
    (lambda: life().save("nowhere/glider.rle"), FileNotFoundError, "nowhere"),
    (lambda: life().save(7), TypeError, "a string or a path"),
    (lambda: lifecube.open("missing.rle"), FileNotFoundError, "missing.rle"),
    (lambda: lifecube.open("."), OSError, "cannot open"),
    (lambda: lifecube.open("https://example.org/#v=1&d=3"), ValueError, "link"),
    (lambda: lifecube.decode(b""), ValueError, "empty"),
    (lambda: lifecube.decode("x = 1, y = 1\n3q?!"), ValueError, "line 2"),
    (lambda: lifecube.census("B3/S23", 0), ValueError, "count"),
    (lambda: lifecube.census("B3/S23", side="full"), ValueError, "bounded"),
    (lambda: lifecube.census("R1/T3/C4/NM", side=10**6), MemoryError, "too large"),
]


@pytest.mark.parametrize(("call", "kind", "cause"), REFUSALS)
def test_a_refusal_names_its_cause(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


def test_a_world_that_outgrows_its_memory_stays_whole():
    worlds = [World("4/4/5", edges="infinite", max_memory=limit) for limit in (3, 2000)]
    for world in worlds:
        world.sow(seed=7)
    cramped, roomy = worlds
    with pytest.raises(MemoryError, match="3 MB") as refusal:
        cramped.step(10**6)
    assert f"stopped at generation {cramped.generation}:" in str(refusal.value)
    roomy.step(cramped.generation)
    assert cramped.encode("mc3") == roomy.encode("mc3")


def test_a_file_that_outgrows_the_memory_is_saved_but_not_encoded():
    world = World("4/4/5", 100, max_memory=5)
    world.sow("full", 0.5)
    with pytest.raises(MemoryError, match=r"max_memory, so use save: .*more than 5 MB"):
        world.encode("csv")
    with pytest.warns(lifecube.Notice, match="leaves out"):
        world.save("cells.csv")
    assert Path("cells.csv").stat().st_size > 5_000_000


def test_a_failed_save_leaves_the_old_file():
    Path("gun.rle").write_text("old")
    with pytest.raises(ValueError):
        deep_gun().save("gun.rle")
    assert os.listdir() == ["gun.rle"]
    assert Path("gun.rle").read_text() == "old"


def test_a_recorded_edit_that_fails_is_refused_once_and_the_world_goes_on():
    blinker = """(dimensions: 2, rule: "B3/S23", size: (20, 20, 1), edges: dead, generation: 0,
        start: Cells(corner: (-1, 0, 0), runs: "3o!"))"""
    outside = """Edit(erased: (corner: (0, 0, 0), runs: "!"),
        added: (corner: (99, 0, 0), runs: "o!"))"""
    world = lifecube.decode(
        f"""// A Lifecube world.
        (version: 1, title: "Blinker", origin: {blinker}, changes: [], now: {blinker},
        later: [(3, {outside})])"""
    )
    with pytest.raises(ValueError, match="stopped at generation 3"):
        world.step(10)
    world.step(7)
    assert world.generation == 10
    assert world.alive == 3
    assert b"Edit" not in world.encode("ron")
