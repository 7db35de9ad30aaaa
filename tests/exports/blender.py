"""Imports every model format into Blender, and compares what it sees with the cells.

Blender is too large for CI, so this file runs only by name, where `pip install bpy` has been added to the requirements:

    LIFECUBE=target/release/lifecube pytest tests/exports/blender.py
"""

import re
import runpy
from pathlib import Path

import bpy
import numpy as np
import pytest
from frames import ANIMATION, COUNT, as_frame, expected_frames, y_up
from PIL import Image
from support import REPOSITORY, cells, lifecube

NAMES = ["state", "age", "neighbours"]
GOLD = [1, 0.552, 0.0296]


@pytest.fixture(autouse=True)
def empty_scene():
    bpy.ops.wm.read_factory_settings(use_empty=True)


def imported(name):
    operators = {".usda": bpy.ops.wm.usd_import, ".ply": bpy.ops.wm.ply_import, ".stl": bpy.ops.wm.stl_import, ".glb": bpy.ops.import_scene.gltf}
    operators[Path(name).suffix](filepath=str(Path(name).resolve()))
    return next(it for it in bpy.context.selected_objects if it.data)


def at_frame(thing, number):
    bpy.context.scene.frame_set(number)
    return thing.evaluated_get(bpy.context.evaluated_depsgraph_get())


def attribute(geometry, name, field="value"):
    return np.array([getattr(item, field) for item in geometry.attributes[name].data])


def places_of(thing, geometry):
    matrix = np.array(thing.matrix_world)
    return y_up(attribute(geometry, "position", "vector") @ matrix[:3, :3].T + matrix[:3, 3])


def test_usd_points_play():
    lifecube(f"{ANIMATION} -o out.usda")
    points = imported("out.usda")
    assert bpy.context.scene.frame_end == COUNT
    for number, expected in enumerate(expected_frames(), 1):
        now = at_frame(points, number)
        assert as_frame(places_of(now, now.data), *(attribute(now.data, name) for name in NAMES)) == expected
        assert np.allclose(attribute(now.data, "displayColor", "color")[attribute(now.data, "state") == 1, :3], GOLD, atol=1e-3)


def test_a_smooth_usd_mesh_plays_as_the_ply_frames_do():
    lifecube(f"{ANIMATION} --shape smooth -o out.usda")
    lifecube(f"{ANIMATION} --shape smooth -o out.ply")
    mesh = imported("out.usda")
    for number in range(1, COUNT + 1):
        still = imported(f"out-{number:04}.ply")
        now = at_frame(mesh, number)
        assert len(now.data.polygons) == len(still.data.polygons) > 0
        assert np.allclose(places_of(now, now.data), places_of(still, still.data), atol=1e-3)
        assert all(np.array_equal(attribute(now.data, name), attribute(still.data, name)) for name in NAMES)
        assert np.allclose(attribute(now.data, "displayColor", "color"), attribute(still.data, "Col", "color"), atol=5e-3)


def test_ply_points_stand_upright():
    lifecube(f"{ANIMATION} -o out.ply")
    for number, expected in enumerate(expected_frames(), 1):
        points = imported(f"out-{number:04}.ply")
        assert as_frame(places_of(points, points.data), *(attribute(points.data, name) for name in NAMES)) == expected


def sampler_of(volume, name):
    """A mesh whose vertices take the values of one of a volume's grids, as the attribute `value`."""
    tree = bpy.data.node_groups.new(name, "GeometryNodeTree")
    for side in ["INPUT", "OUTPUT"]:
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    kinds = ["NodeGroupInput", "GeometryNodeObjectInfo", "GeometryNodeGetNamedGrid", "GeometryNodeSampleGrid", "GeometryNodeStoreNamedAttribute", "NodeGroupOutput"]
    source, info, grid, sample, store, sink = map(tree.nodes.new, kinds)
    info.inputs["Object"].default_value = volume
    grid.inputs["Name"].default_value = name
    store.inputs["Name"].default_value = "value"
    for start, end in [
        (info.outputs["Geometry"], grid.inputs["Volume"]),
        (grid.outputs["Grid"], sample.inputs["Grid"]),
        (tree.nodes.new("GeometryNodeInputPosition").outputs[0], sample.inputs["Position"]),
        (sample.outputs["Value"], store.inputs["Value"]),
        (source.outputs[0], store.inputs["Geometry"]),
        (store.outputs[0], sink.inputs[0]),
    ]:
        tree.links.new(start, end)
    sampler = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    bpy.context.collection.objects.link(sampler)
    sampler.modifiers.new(name, "NODES").node_group = tree
    return sampler


def test_a_vdb_sequence_plays():
    lifecube(f"{ANIMATION} -o out.vdb")
    bpy.ops.object.volume_import(directory=str(Path.cwd()), files=[{"name": path.name} for path in sorted(Path().glob("*.vdb"))])
    volume = bpy.context.object
    samplers = [sampler_of(volume, name) for name in NAMES]
    everywhere = np.argwhere(np.ones((24, 144, 18))) - [12, 72, 9]
    for sampler in samplers:
        sampler.data.from_pydata(everywhere.tolist(), [], [])
    for number, expected in enumerate(expected_frames(), 1):
        values = np.round([attribute(at_frame(sampler, number).data, "value") for sampler in samplers])
        assert as_frame(y_up(everywhere[values[0] > 0]), *values[:, values[0] > 0]) == expected
        assert {grid.name for grid in at_frame(volume, number).data.grids} == {"density", "color", *NAMES}


@pytest.mark.parametrize("name", ["out.glb", "out.stl"])
@pytest.mark.parametrize("shape", ["cubes", "spheres", "smooth"])
def test_a_mesh_stands_upright(name, shape):
    world = "--rule 4/4/5 --size 5x19x9 --soup full --density 0.6"
    lifecube(f"run {world} --shape {shape} --colour-by position --cell-size 1 -o {name}")
    mesh = imported(name)
    assert np.ptp(places_of(mesh, mesh.data), axis=0) == pytest.approx(np.ptp(cells(world)[:, :3], axis=0) + 1, abs=0.6)
    assert len(mesh.data.color_attributes) == (name == "out.glb")


def test_the_manuals_recipe_renders():
    page = (REPOSITORY / "docs/blender.md").read_text()
    lifecube(re.search(r"^lifecube (run .*)", page, re.MULTILINE)[1])
    bpy.ops.wm.read_factory_settings()
    Path("recipe.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    runpy.run_path("recipe.py")
    assert np.asarray(Image.open("render.png").convert("RGB")).std() > 20
