"""Opens meshes that trimesh writes, whole and damaged, and compares the cells with the shapes' own formulas."""

import zipfile
from pathlib import Path

import numpy as np
import pytest
import trimesh
from support import cells, lifecube, normalised, states

Z_UP = trimesh.transformations.rotation_matrix(np.pi / 2, [1, 0, 0])


def ball(radius=1, centre=(0, 0, 0)):
    return trimesh.creation.icosphere(4, radius).apply_translation(centre)


def opened(mesh, voxels):
    mesh.export("in.obj")
    return normalised(cells(f"in.obj --voxels {voxels}"))


def likeness(one, other):
    return len(one & other) / len(one | other)


def cells_where(is_inside, low, high, cell):
    axes = [np.arange(start + cell / 2, end, cell) for start, end in zip(low, high)]
    return normalised(np.argwhere(is_inside(*np.meshgrid(*axes, indexing="ij"))))


BALL = cells_where(lambda x, y, z: x * x + y * y + z * z < 1, [-1] * 3, [1] * 3, 2 / 30)


@pytest.mark.parametrize("name", ["in.stl", "text.stl", "in.obj", "in.glb", "in.gltf", "in.ply", "text.ply", "in.zip"])
def test_every_format_opens_upright_as_exact_cells(name):
    """An L of two boxes, which overlap: 6 wide, 12 high and 3 deep."""
    parts = [trimesh.creation.box(bounds=bounds) for bounds in ([[0, 0, 0], [2, 12, 3]], [[0, 0, 0], [6, 4, 3]])]
    mesh = trimesh.util.concatenate(parts).apply_scale(0.37).apply_translation([100, -7, 3])
    if name.endswith(".stl"):
        mesh.apply_transform(Z_UP).export(name, "stl_ascii" if "text" in name else "stl")
    elif name == "in.zip":
        with zipfile.ZipFile(name, "w") as archive:
            for part, data in trimesh.exchange.gltf.export_gltf(mesh.scene()).items():
                archive.writestr(f"statue/{part}", data)
    else:
        mesh.export(name, **({"encoding": "ascii"} if "text" in name else {}))
    expected = cells_where(lambda x, y, z: (x < 2) | (y < 4), [0, 0, 0], [6, 12, 3], 0.5)
    assert normalised(cells(f"{name} --voxels 24")) == expected


def test_a_gltf_scene_places_its_instances():
    scene = trimesh.Scene()
    bar = trimesh.creation.box(bounds=[[0, 0, 0], [4, 1, 1]])
    scene.add_geometry(bar, node_name="bar")
    scene.add_geometry(bar, parent_node_name="bar", transform=trimesh.transformations.rotation_matrix(np.pi / 2, [0, 0, 1]))
    scene.export("in.glb")
    assert normalised(cells("in.glb --voxels 5")) == {(x, 0, 0) for x in range(5)} | {(0, y, 0) for y in range(4)}


def without(mesh, is_removed):
    return trimesh.Trimesh(mesh.vertices, mesh.faces[~is_removed], process=False)


def flipped(mesh, is_flipped):
    return trimesh.Trimesh(mesh.vertices, np.where(is_flipped[:, None], mesh.faces[:, ::-1], mesh.faces), process=False)


def cracked(mesh):
    corners = mesh.triangles * 0.97 + mesh.triangles_center[:, None] * 0.03
    return trimesh.Trimesh(corners.reshape(-1, 3), np.arange(3 * len(corners)).reshape(-1, 3), process=False)


CHANCE = np.random.default_rng(1).random(len(ball().faces))
DAMAGED = {
    "whole": ball(),
    "inside out": flipped(ball(), CHANCE < 1),
    "half flipped": flipped(ball(), CHANCE < 0.5),
    "a large hole": without(ball(), ball().triangles_center[:, 0] > 0.92),
    "a slanting hole": without(ball(), ball().triangles_center.sum(axis=1) > 1.55),
    "a tenth missing": without(ball(), CHANCE < 0.1),
    "missing and flipped": without(flipped(ball(), CHANCE > 0.6), CHANCE < 0.2),
    "cracked": cracked(ball()),
    "two-sided with a hole": without(ball() + flipped(ball(), CHANCE < 1), np.tile(ball().triangles_center[:, 1] < -0.92, 2)),
    "hollow": ball() + flipped(ball(0.7), CHANCE < 1),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_ball_is_a_ball(damage):
    mesh = DAMAGED[damage].copy()
    # Two specks at the ends of each axis keep the bounding box, whatever is missing.
    for end in np.vstack([np.eye(3), -np.eye(3)]):
        mesh += trimesh.Trimesh([end, end * 0.999 + 0.0001, end * 0.999 - 0.0001], [[0, 1, 2]], process=False)
    assert likeness(opened(mesh, 30), BALL) > 0.97


def test_overlapping_parts_are_united_and_a_ring_keeps_its_hole():
    pair = cells_where(lambda x, y, z: (abs(x) - 0.5) ** 2 + y * y + z * z < 1, [-1.5, -1, -1], [1.5, 1, 1], 0.1)
    assert likeness(opened(ball(1, (-0.5, 0, 0)) + ball(1, (0.5, 0, 0)), 30), pair) > 0.99
    ring = cells_where(lambda x, y, z: (np.hypot(x, y) - 3) ** 2 + z * z < 1, [-4, -4, -1], [4, 4, 1], 0.2)
    torus = trimesh.creation.torus(3, 1, 64, 64)
    assert likeness(opened(without(torus, np.arange(len(torus.faces)) % 11 == 0), 40), ring) > 0.98


def test_a_cup_stays_empty_and_thin_parts_stay():
    profile = [[0, 0], [5, 0], [5, 20], [4, 20], [4, 1], [0, 1]]
    assert (5, 5, 10) not in opened(trimesh.creation.revolve(profile), 20)
    assert len(opened(trimesh.Trimesh([[0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]], [[0, 1, 2], [0, 2, 3]]), 10)) == 100
    wire = trimesh.creation.cylinder(0.001, segment=[[0, 0, 0], [1, 0.37, 0.21]])
    assert {x for x, _, _ in opened(wire, 40)} == set(range(40))


@pytest.mark.parametrize("shape", ["cubes", "spheres", "smooth"])
@pytest.mark.parametrize("output", ["out.glb", "out.ply", "out.stl", "out.stl --join --cell-size 0.7", "out.3mf --cell-size 3"])
def test_our_own_models_open_as_their_cells(shape, output):
    world = "--rule 4/4/5 --size 9x12x7 --soup full --density 0.7 --seed 3"
    lifecube(f"run {world} --shape {shape} -o {output}")
    assert normalised(cells(output.split()[0])) == normalised(cells(world))


def test_a_world_grows_inside_a_mesh_and_a_word():
    ball().export("ball.stl")
    inside = states("ball.stl --voxels 30 --size 40") > 0
    grown = states("--preset coral --inside ball.stl --voxels 30 --size 40 -n 80") > 0
    assert not (grown & ~inside).any() and grown.sum() > 0.3 * inside.sum()

    lifecube("run --text HI --voxels 50 -o word.rle3")
    word = cells("word.rle3")
    assert np.ptp(word[:, 0]) + 1 == 50
    grown = cells("--preset coral --inside word.rle3 -n 40")
    assert set(map(tuple, grown[:, :3])) <= set(map(tuple, word[:, :3]))
    assert np.ptp(grown[:, 0]) > 45


@pytest.mark.parametrize(
    "content, cause",
    [
        ("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "not among its 3"),
        ("v 0 0 0\nv 1 0 0\nv 0 1 0\n", "no faces"),
        ("v 0 0 0\nv 1 0 0\nv 0 1e99 0\nf 1 2 3\n", "a vertex of the mesh is at"),
        ("v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n", "in one place"),
        ("solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n", "cut off"),
        ('{"asset": {"version": "2.0"}, "buffers": [{"uri": "../secret.bin"}]}', "not beside it"),
        ('{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"]}', "without compression"),
    ],
)
def test_a_bad_mesh_is_refused_with_its_cause(content, cause):
    Path("in").write_text(content)
    assert cause in lifecube("run ./in", code=1)


def test_a_format_that_is_not_read_is_named():
    lifecube("run -o out.usda")
    Path("in.fbx").write_bytes(b"Kaydara FBX Binary  \0")
    for name in ["out.usda", "in.fbx"]:
        assert f"does not read {Path(name).suffix} files" in lifecube(f"run {name}", code=1)


def test_a_single_seed_is_planted_in_every_letter():
    lifecube("run --text LIFE --voxels 90 -o word.rle3")
    assert len(cells("--preset ice-fern --inside word.rle3")) == 4
    grown = cells("--preset ice-fern --inside word.rle3 -n 60")
    assert np.ptp(grown[:, 0]) > 85 and len(grown) < len(cells("word.rle3")) / 2


def test_a_cut_off_or_vast_mesh_is_refused():
    ball().export("in.stl")
    assert "ask for fewer voxels" in lifecube("run in.stl --voxels 2048", code=1)
    Path("in.stl").write_bytes(Path("in.stl").read_bytes()[:-70])
    assert "it has 5118 of its 5120 triangles" in lifecube("run in.stl", code=1)
