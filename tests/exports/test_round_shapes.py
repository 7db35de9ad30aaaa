"""Checks the smooth shape, spheres, voids and colours of models with trimesh, scipy and lib3mf."""

import itertools
import re
from pathlib import Path

import lib3mf
import numpy as np
import pytest
import trimesh
from PIL import Image
from scipy import ndimage
from support import (
    assert_manifold,
    assert_valid_gltf,
    cells,
    lifecube,
    states,
    write_cells,
)

ALL_CORNERS = np.ones((3, 3, 3))


def smooth(places, more=""):
    write_cells(places)
    lifecube(f"run in.csv --rule 4/4/5 --edges infinite --shape smooth --cell-size 1 {more} -o out.stl")
    return trimesh.load("out.stl")


def shell_volumes(mesh):
    labels = trimesh.graph.connected_component_labels(mesh.face_adjacency, len(mesh.faces))
    return np.bincount(labels, np.linalg.det(mesh.triangles) / 6)


def test_a_ball_has_its_volume_and_area():
    grid = np.indices((50, 50, 50)) - 24.5
    mesh = smooth(np.argwhere((grid**2).sum(axis=0) <= 25**2))
    assert_manifold(mesh)
    assert mesh.volume == pytest.approx(4 / 3 * np.pi * 25**3, rel=0.01)
    assert mesh.area == pytest.approx(4 * np.pi * 25**2, rel=0.01)


def test_every_way_for_cells_to_meet_at_a_corner_is_manifold_and_one_piece():
    corners = np.array(list(itertools.product([0, 1], repeat=3)))
    chosen = [corners[[bool(case >> bit & 1) for bit in range(8)]] + [4 * (case % 16), 4 * (case // 16), 0] for case in range(1, 256)]
    mesh = smooth(np.concatenate(chosen))
    assert_manifold(mesh)
    volumes = shell_volumes(mesh)
    assert len(volumes) == 255 and volumes.min() > 0.2


def test_lone_cells_lines_and_sheets_keep_their_size():
    assert smooth([(0, 0, 0)]).extents == pytest.approx([1.3] * 3, abs=0.1)
    assert smooth([(x, 0, 0) for x in range(30)]).volume == pytest.approx(30, rel=0.35)
    assert smooth(itertools.product(range(30), [0], range(30))).volume == pytest.approx(900, rel=0.35)
    assert len(shell_volumes(smooth([(at, at, at) for at in range(60)]))) == 1


@pytest.mark.parametrize("density", [0.1, 0.5, 0.8])
def test_a_smooth_soup_is_manifold_across_blocks_with_its_pieces_and_voids(density):
    world = f"--rule 4/4/5 --size 70x9x52 --soup full --density {density}"
    filled = np.pad(states(world) > 0, 1)
    said = lifecube(f"run {world} --shape smooth -o out.stl")
    mesh = trimesh.load("out.stl")
    assert_manifold(mesh)
    pieces, voids = ndimage.label(filled, ALL_CORNERS)[1], ndimage.label(~filled)[1] - 1
    volumes = shell_volumes(mesh)
    assert ((volumes > 0).sum(), (volumes < 0).sum()) == (pieces, voids)
    assert (f"{pieces} loose pieces" if pieces > 1 else "is 1 piece") in said
    assert (f"{voids} sealed void" in said) == (voids > 0)


def test_caves_reports_its_voids_and_solid_fills_them():
    world = "--preset caves -n 40 --shape cubes --cell-size 1"
    assert "515 sealed voids, which would trap resin or powder. Add --solid" in lifecube(f"run {world} -o out.stl")
    assert (shell_volumes(trimesh.load("out.stl")) < 0).sum() == 515
    assert "void" not in lifecube(f"run {world} --solid -o out.stl")
    mesh = trimesh.load("out.stl")
    assert shell_volumes(mesh).min() > 0
    assert mesh.volume == pytest.approx(ndimage.binary_fill_holes(states("--preset caves -n 40")).sum(), rel=0.001)


def test_a_base_seals_a_cup_that_stands_upside_down():
    write_cells(place for place in itertools.product(range(3), range(2), range(3)) if place != (1, 0, 1))
    assert "void" not in lifecube("run in.csv -o out.stl")
    assert "1 sealed void," in lifecube("run in.csv --base -o out.stl")


def test_each_cell_gets_a_ball():
    world = "--rule 4/4/5 --soup 6"
    said = lifecube(f"run {world} --shape spheres --cell-size 1 -o out.stl")
    mesh = trimesh.load("out.stl")
    assert_manifold(mesh)
    assert shell_volumes(mesh) == pytest.approx([np.pi / 6] * len(cells(world)), rel=0.15)
    assert "The balls do not touch" in said
    assert "is 1 piece" in lifecube(f"run {world} --shape spheres --one-piece -o out.stl")
    assert trimesh.load("out.stl").volume > 0.8 * len(shell_volumes(trimesh.load("out.stl"))) * 2**3


@pytest.mark.parametrize("shape", ["cubes", "spheres", "smooth"])
def test_3mf_is_a_valid_solid_in_the_looks_colours(shape):
    world = f"--preset coral -n 6 --shape {shape} --base"
    lifecube(f"run {world} -o out.3mf")
    lifecube(f"run {world} -o out.stl")
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile("out.3mf")
    meshes = model.GetMeshObjects()
    assert reader.GetWarningCount() == 0 and meshes.MoveNext()
    mesh = meshes.GetCurrentMeshObject()
    assert mesh.IsManifoldAndOriented()
    points = [list(vertex.Coordinates) for vertex in mesh.GetVertices()]
    faces = [list(triangle.Indices) for triangle in mesh.GetTriangleIndices()]
    assert trimesh.Trimesh(points, faces).volume == pytest.approx(trimesh.load("out.stl").volume)
    groups = model.GetColorGroups()
    assert groups.MoveNext()
    group = groups.GetCurrentColorGroup()
    colours = {(it.Red, it.Green, it.Blue) for it in map(group.GetColor, group.GetAllPropertyIDs())}
    assert {(255, 196, 48), (158, 160, 166)} <= colours


@pytest.mark.parametrize("shape", ["cubes", "spheres", "smooth"])
def test_ice_ferns_gradient_reaches_gltf(shape):
    lifecube(f"run --preset ice-fern -n 8 --shape {shape} -o out.glb")
    assert_valid_gltf("out.glb")
    parts = trimesh.load("out.glb", process=False).geometry.values()
    colours = np.unique(np.concatenate([part.visual.vertex_attributes["color"] for part in parts]), axis=0)
    assert len(colours) > 3 and (colours[:, 2] >= colours[:, 0]).all()


@pytest.mark.parametrize("colouring", ["state", "position", "distance", "age", "neighbours"])
@pytest.mark.parametrize("palette", ["gold", "ice"])
def test_a_models_colours_are_those_on_screen(colouring, palette):
    """Flat shading multiplies a cube's top by 0.95, so a layer seen from above shows each cell's own colour."""
    world = f"--rule 2-5/3/6/M --size 24x1x24 --edges dead --soup full --seed 2 -n 9 --colour-by {colouring} --palette {palette}"
    lifecube(f"render {world} --flat --no-box --transparent --isometric --camera 0,89 --resolution 400x400 -o out.png")
    pixels = np.asarray(Image.open("out.png"))
    is_even = (ndimage.maximum_filter(pixels, (5, 5, 1)) == ndimage.minimum_filter(pixels, (5, 5, 1))).all(axis=2)
    shown = np.unique(pixels[is_even & (pixels[..., 3] == 255), :3], axis=0)
    lifecube(f"run {world} -o out.ply")
    saved = np.unique(trimesh.load("out.ply").colors[:, :3], axis=0) * 0.95 ** (1 / 2.3)
    distances = np.abs(shown[:, None] - saved[None]).max(axis=2)
    assert len(saved) > 3
    assert distances.min(axis=0).max() < 3 and distances.min(axis=1).max() < 3

    lifecube(f"run {world} -o out.vox")
    data = Path("out.vox").read_bytes()
    palette = np.frombuffer(data, np.uint8, 1024, data.index(b"RGBA") + 12).reshape(-1, 4)[:, :3]
    indices = np.frombuffer(data, np.uint8, 4 * len(cells(world)), re.search(b"XYZI", data).end() + 12)[3::4]
    assert np.abs(saved[:, None] - palette[indices - 1][None] * 0.95 ** (1 / 2.3)).max(axis=2).min(axis=1).max() < 8


@pytest.mark.parametrize("more", ["", "--shadows", "--trace 2", "--cut z=0", "--frames 2 --every 0.5"])
def test_round_shapes_cover_about_what_cubes_cover(more):
    def covered(shape):
        lifecube(f"render --preset veils -n 8 --shape {shape} {more} --transparent --camera 30,20,150 --target 0,0,0 --resolution 160x120 -o out.png")
        return np.asarray(Image.open("out-0002.png" if "frames" in more else "out.png"))

    cubes = covered("cubes")
    for shape in ["spheres", "smooth"]:
        image = covered(shape)
        [before, after] = [it[..., 3] > 127 for it in (cubes, image)]
        assert 0.85 < (before & after).sum() / (before | after).sum() < 1
