"""Checks Lifecube's models, pictures and films with independent readers, and runs the recipes in the docs."""

import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image, ImageSequence
from scipy import ndimage
from support import (
    LIFECUBE,
    REPOSITORY,
    assert_manifold,
    assert_valid_gltf,
    cells,
    lifecube,
    write_cells,
)


def gold_share(image):
    red, green, blue = np.moveaxis(np.asarray(image.convert("RGB"), dtype=int), 2, 0)
    return ((red > 150) & (red > green) & (green > 100) & (blue < red / 2)).mean()


def test_a_solid_block_is_one_shell():
    write_cells(itertools.product(range(3), repeat=3))
    assert "15 x 15 x 15 mm, and is 1 piece" in lifecube("run in.csv --cell-size 5 -o out.stl")
    mesh = trimesh.load("out.stl")
    assert (mesh.body_count, len(mesh.faces)) == (1, 108)
    assert mesh.volume == pytest.approx(15**3)


def test_every_way_for_cells_to_meet_at_a_corner_is_manifold():
    corners = list(itertools.product(range(2), repeat=3))
    write_cells(
        (3 * (case % 16) + x, 3 * (case // 16) + y, z)
        for case in range(256)
        for bit, (x, y, z) in enumerate(corners)
        if case >> bit & 1
    )
    lifecube("run in.csv -o out.stl")
    assert_manifold(trimesh.load("out.stl"))


@pytest.mark.parametrize("density", [0.25, 0.5, 0.75])
def test_a_soup_prints_with_its_volume_and_pieces(density):
    world = f"--rule 4/4/5 --soup 11 --density {density}"
    places = cells(world)[:, :3] + 5
    grid = np.zeros((11, 11, 11), bool)
    grid[tuple(places.T)] = True
    said = lifecube(f"run {world} --cell-size 1 -o out.stl")
    assert int(re.search(r"(\d+) (loose )?piece", said)[1]) == ndimage.label(grid)[1]
    mesh = trimesh.load("out.stl")
    assert_manifold(mesh)
    assert mesh.volume == pytest.approx(len(places), rel=0.03)

    largest = np.bincount(ndimage.label(grid)[0].ravel())[1:].max()
    said = lifecube(f"run {world} --cell-size 1 --one-piece -o out.stl")
    assert "is 1 piece" in said and f"{len(places) - largest} of {len(places)} cells" in said
    mesh = trimesh.load("out.stl")
    assert_manifold(mesh)
    assert mesh.volume == pytest.approx(largest, rel=0.03)


def test_joined_cells_hold_together_wherever_they_touch():
    world = "--rule 4/4/5 --soup 11 --density 0.12"
    places = cells(world)[:, :3] + 5
    grid = np.zeros((11, 11, 11), bool)
    grid[tuple(places.T)] = True
    labels, count = ndimage.label(grid, np.ones((3, 3, 3)))
    assert f"from {ndimage.label(grid)[1]} to {count}" in lifecube(f"run {world} -o out.stl")
    assert f"{count} loose pieces" in lifecube(f"run {world} --join -o out.stl")
    said = lifecube(f"run {world} --cell-size 1 --join --one-piece -o out.stl")
    largest = np.bincount(labels.ravel())[1:].argmax() + 1
    assert "is 1 piece" in said and f"{len(places) - (labels == largest).sum()} of {len(places)} cells" in said
    mesh = trimesh.load("out.stl")
    assert_manifold(mesh)
    assert mesh.body_count == 1
    # Joining grows each cell by 0.15 on every side, which is 3 voxels on a grid 20 times as fine.
    fine = np.pad(np.kron(labels == largest, np.ones((20, 20, 20), bool)), 3)
    assert mesh.volume == pytest.approx(ndimage.maximum_filter(fine, 7).sum() / 20**3, rel=1e-3)


def test_a_base_holds_what_stands_on_it():
    write_cells([(0, 0, 1), (0, 1, 1), (4, 0, 2), (2, 5, 1)])
    said = lifecube("run in.csv --base --one-piece --cell-size 3 -o out.stl")
    assert "21 x 12 x 9 mm, and is 1 piece" in said and "1 of 4 cells" in said
    assert trimesh.load("out.stl").volume == pytest.approx(27 * (7 * 4 + 3))
    assert "is 1 piece" in lifecube("run --preset pulsar --base --join -o out.stl")


@pytest.mark.parametrize("join", ["", "--join"])
@pytest.mark.parametrize("world", ["--rule B3/S23 --soup 14", "--rule 4/4/5 --soup 9"])
@pytest.mark.parametrize("density", [0.15, 0.5, 1])
def test_a_base_is_one_shell_with_what_stands_on_it(world, density, join):
    world = f"{world} --density {density}"
    places = cells(world)[:, :3]
    places = (places - places.min(axis=0))[:, [0, 1, 2] if "B3" in world else [0, 2, 1]]
    grid = np.zeros(places.max(axis=0) + (3, 3, 4), bool)
    grid[:, :, :3] = True
    grid[tuple((places + (1, 1, 3)).T)] = True
    said = lifecube(f"run {world} --cell-size 1 --base {join} -o out.stl")
    pieces = ndimage.label(grid, np.ones((3, 3, 3)) if join else None)[1]
    assert int(re.search(r"(\d+) (loose )?piece", said)[1]) == pieces
    mesh = trimesh.load("out.stl")
    assert_manifold(mesh)
    assert mesh.area_faces.min() > 0
    assert sum(body.volume > 0 for body in mesh.split(repair=False)) == pieces
    stated_normals = np.fromfile("out.stl", [("normal", "<f4", 3), ("rest", "V38")], offset=84)["normal"]
    assert (stated_normals * trimesh.triangles.normals(mesh.triangles)[0]).sum(axis=1).min() > 0.99
    fine = np.pad(np.kron(grid, np.ones((20, 20, 20), bool)), 3)
    assert mesh.volume == pytest.approx(ndimage.maximum_filter(fine, 7 if join else 1).sum() / 20**3, rel=1e-3 if join else 0.01)


@pytest.mark.parametrize("join", ["", "--join"])
def test_a_base_takes_no_more_triangles_for_being_wide_or_thick(join):
    counts = []
    for far, cell_size in [(3, 3), (19_999, 0.01)]:
        write_cells([(0, 0, 0), (far, 0, far)])
        assert "is 1 piece" in lifecube(f"run in.csv --edges infinite --base {join} --cell-size {cell_size} -o out.stl")
        mesh = trimesh.load("out.stl")
        assert_manifold(mesh)
        assert mesh.body_count == 1
        counts.append(len(mesh.faces))
    assert counts[0] == counts[1]


def test_the_width_limit_is_for_the_piece_that_is_kept():
    write_cells([(0, 0, 0), (0, 0, 1), (10**15, -(10**15), 7)])
    assert "the limit for STL is 20000" in lifecube("run in.csv --edges infinite -o out.stl", code=1)
    assert "2 x 4 x 2 mm, and is 1 piece" in lifecube("run in.csv --edges infinite --one-piece -o out.stl")
    assert trimesh.load("out.stl").volume == pytest.approx(16)
    write_cells([(x, 0, 0) for x in range(20_001)] + [(90_000, 0, 1)])
    assert "20001 cells across" in lifecube("run in.csv --edges infinite --one-piece -o out.stl", code=1)


def test_gltf_is_valid_upright_and_coloured_with_no_inner_faces():
    Path("in.csv").write_text("0,0,1,1\n0,1,1,1\n0,2,1,2\n1,0,1,4\n")
    lifecube("run in.csv -o out.glb")
    assert_valid_gltf("out.glb")
    scene = trimesh.load("out.glb")
    whole = scene.to_mesh()
    assert (whole.volume, whole.area) == pytest.approx((4, 18))
    assert whole.bounds.tolist() == [[-1, 0, -0.5], [1, 3, 0.5]]
    colours = {part.visual.material.name: part.visual.material.baseColorFactor[:3].astype(int) for part in scene.geometry.values()}
    assert colours["Alive"][0] > 240 and colours["Alive"][2] < 20
    assert np.ptp(colours["Fading 2"]) < 12 and colours["Fading 2"][0] > 2 * colours["Fading 4"][0]


def test_a_tower_exports_with_its_past_downward():
    lifecube("run --preset glider -n 19 --tower --cell-size 1 -o out.stl")
    mesh = trimesh.load("out.stl")
    assert mesh.extents[2] == pytest.approx(20)
    assert mesh.volume == pytest.approx(100, rel=0.03)


def test_vox_splits_past_256_and_reads_back():
    world = "--rule 4/4/2 --size 300x7x5 --soup full"
    before = cells(world)
    lifecube(f"run {world} -o out.vox")
    data = Path("out.vox").read_bytes()
    sizes = [np.frombuffer(data, "<i4", 3, found.end() + 8).tolist() for found in re.finditer(b"SIZE", data)]
    assert sizes == [[256, 5, 7], [44, 5, 7]]
    assert data[data.index(b"RGBA") + 12 :][:4] == bytes([255, 196, 48, 255])
    assert np.array_equal(cells("out.vox --size 300x7x5"), before)


def test_a_picture_is_framed_tiled_without_seams_and_brings_its_world_back():
    lifecube("render --preset clouds -n 30 --no-shadows --no-box --resolution 2300x1300 -o large.png")
    lifecube("render --preset clouds -n 30 --no-shadows --no-box --resolution 1150x650 -o small.png")
    large, small = Image.open("large.png"), Image.open("small.png")
    assert large.size == (2300, 1300) and gold_share(large) > 0.08
    assert np.abs(np.asarray(large.resize(small.size, Image.BOX), float) - np.asarray(small)).mean() < 1.5
    assert large.text["Lifecube"].startswith("#v=1&")
    assert np.array_equal(cells("large.png"), cells("--preset clouds -n 30"))


def test_marched_rays_with_shadows_cover_what_cubes_cover():
    for name, look in [("cubes", "--no-shadows"), ("rays", "--shadows")]:
        lifecube(f"render --preset pyroclastic -n 30 --resolution 400x300 --transparent --glow 0 --no-box {look} -o {name}.png")
    cubes, rays = (np.asarray(Image.open(f"{name}.png"), float) for name in ["cubes", "rays"])
    assert cubes[0, 0, 3] == 0 and cubes[150, 200, 3] == 255 and ((cubes[..., 3] % 255) > 0).any()
    assert np.abs(cubes[..., 3] - rays[..., 3]).mean() < 1
    assert 0.5 < np.abs(cubes - rays).mean() < 10


def test_films_have_their_frames_and_do_not_vary():
    film = "render --preset crystal --look classic -n 8 --frames 5 --orbit 90 --resolution 160x120 -o"
    for name in ["a.gif", "b.gif", "frame.png", "$(touch hacked); -x.mp4"]:
        lifecube(film, name)
    assert (Image.open("a.gif").n_frames, Image.open("a.gif").size) == (5, (160, 120))
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()
    shares = [gold_share(Image.open(f"frame-{number:04}.png")) for number in range(1, 6)]
    assert shares[-1] > shares[0] > 0
    probe = "ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0"
    assert subprocess.check_output([*probe.split(), "./$(touch hacked); -x.mp4"], text=True).strip() == "160,120,5"
    assert not Path("hacked").exists()


@pytest.mark.parametrize(("fps", "milliseconds"), [(40, 200), (25, 320), (100, 160)])
def test_a_gif_keeps_its_rate_or_says_why_not(fps, milliseconds):
    said = lifecube(f"render --frames 8 --fps {fps} --resolution 32x32 -o a.gif")
    assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(Image.open("a.gif"))) == milliseconds
    assert ("note: A GIF" in said) == (fps != 25)


def test_a_film_is_h264_or_the_missing_encoder_is_named():
    lifecube("render --frames 2 --resolution 32x32 -o a.mp4")
    probe = "ffprobe -v error -show_entries stream=codec_name -of csv=p=0 a.mp4"
    assert subprocess.check_output(probe.split(), text=True).strip() == "h264"
    # The wrapper script runs the real ffmpeg, but replaces libx264 with an encoder that does not exist.
    Path("ffmpeg").write_text(f'#!/bin/bash\nexec {shutil.which("ffmpeg")} "${{@/libx264/absent}}"\n')
    Path("ffmpeg").chmod(0o755)
    said = lifecube("render --frames 2 --resolution 32x32 -o b.mp4", code=1, env={**os.environ, "PATH": os.getcwd()})
    assert "lacks the encoder libx264" in said


def test_a_picture_brings_its_world_back_after_imagemagick():
    lifecube("render --preset gosper-glider-gun -n 90 --resolution 64x64 -o a.png")
    subprocess.run(["convert", "a.png", "-resize", "50%", "b.png"], check=True)
    assert np.array_equal(cells("b.png"), cells("--preset gosper-glider-gun -n 90"))


def test_refused_or_stopped_work_leaves_no_file():
    assert "needs the program ffmpeg" in lifecube("render --frames 2 -o out.mp4", code=1, env={"PATH": ""})
    write_cells([(0, 0, 1), (5000, 0, 0)])
    assert "the limit for MagicaVoxel is 2000" in lifecube("run in.csv --edges infinite -o out.vox", code=1)
    os.remove("in.csv")
    for name in ["out.gif", "out.mp4"]:
        with subprocess.Popen([LIFECUBE, "render", "--frames", "100000", "--every", "0", "--resolution", "320x240", "-o", name]) as film:
            while not any(path.stat().st_size for path in Path().iterdir()):
                assert film.poll() is None
                time.sleep(0.05)
            film.send_signal(signal.SIGINT)
        assert film.returncode == 1
    assert os.listdir() == []


def run_recipe(page, start):
    """Runs the line or block of a docs page that begins with `start`."""
    recipe = re.search(rf"^{start}.*?(?=\n(lifecube r|```))", (REPOSITORY / "docs" / page).read_text(), re.DOTALL | re.MULTILINE)[0]
    path = f"{Path(LIFECUBE).parent}:{os.environ['PATH']}"
    subprocess.run(["bash", "-ec", recipe], env={**os.environ, "PATH": path}, check=True)


def test_the_docs_make_a_4k_picture_a_film_and_a_model_of_one_preset():
    for start in ["lifecube render --preset coral -n", "lifecube render --preset coral --frames"]:
        run_recipe("pictures.md", start)
    run_recipe("models.md", "lifecube run --preset coral -n")
    assert Image.open("coral.png").size == (3840, 2160) and gold_share(Image.open("coral.png")) > 0.02
    assert Image.open("coral.gif").n_frames == 45
    assert trimesh.load("coral.stl").is_watertight


def test_the_docs_collect_the_populations_of_100_seeds():
    run_recipe("command-line.md", "for seed")
    runs = [json.loads(line) for line in Path("populations.jsonl").read_text().splitlines()]
    assert [run["seed"] for run in runs] == list(range(1, 101))
    assert len({run["alive"] for run in runs}) > 50


def test_the_documented_gnu_parallel_recipe_equals_one_run():
    run_recipe("search.md", "parallel")
    whole = subprocess.check_output([LIFECUBE, "search", "soups", "--rule", "5-7/6/2", "--count", "4000", "--json"], text=True)
    assert Path("census.jsonl").read_text() == whole and "spaceship" in whole
