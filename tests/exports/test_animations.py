"""Reads animations with USD's and OpenVDB's own libraries, and PLY with trimesh."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import trimesh
from frames import ANIMATION, COUNT, as_frame, expected_frames, y_up
from pxr import Usd, UsdGeom
from support import LIFECUBE, assert_manifold, cells, lifecube

NAMES = ["state", "age", "neighbours"]
GOLD = [1, 0.552, 0.0296]

READ_VDB = """
import json, sys, openvdb
grids = openvdb.readAll(sys.argv[1])[0]
print(json.dumps({grid.name: [(grid.transform.indexToWorld(voxel.min), voxel.value) for voxel in grid.citerOnValues()] for grid in grids}))
"""


def vdb_grids(path):
    """OpenVDB's binding has an interpreter of its own, whose path is in the environment variable OPENVDB_PYTHON."""
    return json.loads(subprocess.check_output([os.environ["OPENVDB_PYTHON"], "-c", READ_VDB, path]))


def ply_vertices(path):
    return trimesh.load(path, process=False).metadata["_ply_raw"]["vertex"]["data"]


def test_usd_has_every_frame():
    lifecube(f"{ANIMATION} -o out.usda")
    stage = Usd.Stage.Open("out.usda")
    assert (UsdGeom.GetStageUpAxis(stage), stage.GetStartTimeCode(), stage.GetEndTimeCode()) == ("Y", 1, COUNT)
    points = UsdGeom.Points(stage.GetDefaultPrim())
    for number, expected in enumerate(expected_frames(), 1):
        state, age, neighbours, colour = (np.array(UsdGeom.PrimvarsAPI(points).GetPrimvar(name).Get(number)) for name in [*NAMES, "displayColor"])
        assert as_frame(np.array(points.GetPointsAttr().Get(number)), state, age, neighbours) == expected
        assert np.allclose(colour[state == 1], GOLD, atol=1e-3)


def test_ply_has_a_file_for_each_frame():
    lifecube(f"{ANIMATION} -o out.ply")
    for number, expected in enumerate(expected_frames(), 1):
        data = ply_vertices(f"out-{number:04}.ply")
        assert as_frame(y_up(np.stack([data[axis] for axis in "xyz"], axis=1)), *(data[name] for name in NAMES)) == expected
        assert set(data["green"][data["state"] == 1]) == {196}
    assert {tuple(cell[:3]): cell[3] for cell in cells("out-0003.ply --edges infinite")} == {place: facts[0] for place, facts in expected.items()}


def test_vdb_has_a_grid_for_each_attribute():
    lifecube(f"{ANIMATION} -o out.vdb")
    for number, expected in enumerate(expected_frames(), 1):
        grids = vdb_grids(f"out-{number:04}.vdb")
        values = {name: np.array([value for _, value in voxels]) for name, voxels in grids.items()}
        assert as_frame(y_up([place for place, _ in grids["density"]]), *(values[name] for name in NAMES)) == expected
        assert np.allclose(values["color"][values["state"] == 1], GOLD, atol=1e-3) and set(values["density"]) == {1}


def test_a_flat_world_lies_on_the_ground_and_far_cells_keep_their_places():
    Path("in.csv").write_text("x,y\n-5000,3\n70000,-9000\n")
    lifecube("run in.csv -o out.vdb")
    assert sorted(place for place, _ in vdb_grids("out.vdb")["state"]) == [[-5000, -3, 0], [70000, 9000, 0]]
    assert "limit for PLY" in lifecube("run --preset glider -n 1e12 -o out.ply", code=1)


def test_a_smooth_frame_is_a_mesh_with_the_attributes_of_its_cells():
    lifecube(f"{ANIMATION} --shape smooth -o out.usda")
    lifecube(f"{ANIMATION} --shape smooth -o out.ply")
    stage = Usd.Stage.Open("out.usda")
    mesh = UsdGeom.Mesh(stage.GetDefaultPrim())
    points = np.array(mesh.GetPointsAttr().Get(COUNT))
    solid = trimesh.Trimesh(points, np.reshape(mesh.GetFaceVertexIndicesAttr().Get(COUNT), (-1, 3)), process=False)
    assert_manifold(solid)
    assert solid.volume == pytest.approx(trimesh.load("out-0003.ply").volume, rel=1e-4) and solid.volume > 0
    expected = expected_frames()[-1]
    facts = zip(*(UsdGeom.PrimvarsAPI(mesh).GetPrimvar(name).Get(COUNT) for name in NAMES))
    for low, high, fact in zip(np.floor(points).tolist(), np.ceil(points).tolist(), facts, strict=True):
        assert fact == expected.get(tuple(low), expected.get(tuple(high)))


@pytest.mark.parametrize("shape", ["cubes", "smooth"])
def test_a_world_that_dies_has_empty_frames(shape):
    Path("in.csv").write_text("0,0,1\n")
    for name in ["out.usda", "out.ply", "out.vdb"]:
        lifecube(f"run in.csv --rule 4/4/2 --frames 2 --shape {shape} -o {name}")
    stage = Usd.Stage.Open("out.usda")
    assert len(stage.GetDefaultPrim().GetAttribute("points").Get(2)) == 0
    assert b"element vertex 0" in Path("out-0002.ply").read_bytes()
    assert vdb_grids("out-0002.vdb")["state"] == []


def test_ages_are_the_same_however_a_frame_is_reached():
    world = "run --rule B3/S23 --size 64x64 --soup full"
    lifecube(f"{world} --frames 3 --every 300 -o far.ply")
    lifecube(f"{world} -n 590 --frames 2 --every 10 -o near.ply")
    lifecube(f"{world} -n 599 -o saved.ron")
    lifecube("run saved.ron -n 1 -o saved.ply")
    far, near, saved = (np.sort(ply_vertices(name), order=["x", "y"]) for name in ["far-0003.ply", "near-0002.ply", "saved.ply"])
    assert np.array_equal(far, near) and np.array_equal(far, saved)
    assert far["age"].max() == 255 and far["age"].min() == 1


def test_frames_of_a_mesh_keep_their_place():
    for name in ["out.glb", "out.stl"]:
        lifecube(f"run --preset glider --frames 2 --every 40 --cell-size 1 -o {name}")
    assert (trimesh.load("out-0002.stl").bounds - trimesh.load("out-0001.stl").bounds).tolist() == [[10, -10, 0]] * 2
    assert (trimesh.load("out-0002.glb").bounds - trimesh.load("out-0001.glb").bounds).tolist() == [[10, 0, 10]] * 2


def test_ctrl_c_keeps_the_frames_so_far():
    run = subprocess.Popen([LIFECUBE, *["run", "--preset", "glider", "--frames", "1000000", "-o", "out.usda"]], stderr=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    spools = Path(f"/proc/{run.pid}/fd")
    while not any("deleted" in os.readlink(spool) and spool.stat().st_size > 9000 for spool in list(spools.iterdir()) if spool.exists()):
        time.sleep(0.01)
    run.send_signal(signal.SIGINT)
    said = run.communicate()[1]
    stage = Usd.Stage.Open("out.usda")
    frames = int(stage.GetEndTimeCode())
    assert run.returncode == 1 and f"Wrote {frames} frames" in said and "stopped by Ctrl+C" in said
    assert stage.GetDefaultPrim().GetAttribute("primvars:age").GetNumTimeSamples() == frames
    assert os.listdir() == ["out.usda"]
