"""Checks the light, colour, framing and motion of rendered pictures against known answers."""

import itertools
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import lifecube, write_cells

CLOUD = "--preset pyroclastic -n 20 --no-box"
# With no sun, the backdrop is the only light.
EVEN_SKY = "--sun off --glow 0 --no-box --resolution 64x64"


def render(arguments, name="a.png"):
    lifecube(f"render {arguments} -o {name}")
    return np.asarray(Image.open(name), float)


def film(arguments, frames):
    lifecube(f"render {arguments} --frames {frames} -o f.png")
    return [np.asarray(Image.open(f"f-{number:04}.png"), float) for number in range(1, frames + 1)]


def light(pixels):
    share = np.asarray(pixels, float) / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)


def extent(picture):
    """Returns the first and last opaque column and row, as fractions of the picture's width and height."""
    covered = picture[..., 3] > 127
    return np.array([np.flatnonzero(covered.any(axis))[[0, -1]] / covered.shape[1 - axis] for axis in (0, 1)])


@pytest.mark.parametrize("material", ["", "--metal", "--no-ground --blur 60"])
def test_a_white_world_vanishes_under_an_even_sky(material):
    world = f"--preset pyroclastic -n 20 {EVEN_SKY} --background a0a0a0 --trace 24 {material}"
    white = render(f"{world} --palette fff,fff,fff")[..., :3]
    # The deepest hollows lose a little light, since a path ends after 48 bounces.
    assert np.percentile(np.abs(white - 0xA0), 95) <= 1 and np.abs(white - 0xA0).max() <= 12
    assert render(f"{world} --palette ccc,ccc,ccc")[..., :3].min() < 0xA0 - 25


def test_a_lone_cube_sends_back_its_albedo_of_the_sky():
    write_cells([(0, 0, 1)])
    picture = render(f"in.csv {EVEN_SKY} --no-ground --background c0c0c0 --palette e08040 --camera 0,0,6 --trace 8")
    assert light(picture[28:36, 28:36, :3]).mean((0, 1)) == pytest.approx(light([0xE0, 0x80, 0x40]) * light(0xC0), rel=0.02)


def test_the_floor_of_a_dark_well_sees_the_sky_by_the_form_factor_of_its_mouth():
    side, depth = 9, 6
    walls = [(x, y, z, 2) for x, y, z in itertools.product(range(-5, 6), range(depth), range(-5, 6)) if 5 in (abs(x), abs(z))]
    floor = [(x, -1, z, 1) for x, z in itertools.product(range(-5, 6), repeat=2)]
    Path("in.csv").write_text("x,y,z,state\n" + "".join(f"{x},{y},{z},{state}\n" for x, y, z, state in walls + floor))
    view = "--isometric --camera 0,90,20 --target 0,0,0"
    picture = render(f"in.csv {EVEN_SKY} {view} --background c0c0c0 --palette fff,000,000 --trace 400")
    # The formula gives the form factor from a point to a parallel square that is centred over it.
    slope = side / 2 / np.hypot(side / 2, depth)
    form_factor = 4 / np.pi * slope * np.arctan(slope)
    assert light(picture[30:34, 30:34, :3]).mean() == pytest.approx(form_factor * light(0xC0), rel=0.03)


def test_glowing_cells_light_the_others_in_the_dark():
    Path("in.csv").write_text("x,y,z,state\n0,1,0,1\n" + "".join(f"{x},-1,{z},2\n" for x, z in itertools.product(range(-4, 5), repeat=2)))
    dark = "in.csv --sun off --background black --no-ground --no-box --camera 0,90,16 --target 0,0,0 --resolution 64x64 --trace 200"
    assert render(f"{dark} --glow 0")[..., :3].max() == 0
    lit = render(f"{dark} --glow 100")
    assert lit[32, 42, 0] > lit[32, 54, 0] > 5


def test_a_traced_picture_never_varies_has_no_seams_and_gets_cleaner():
    world = f"{CLOUD} --resolution 600x64 --target 0,0,0 --camera 0,20,3 --look studio"
    few, again, many = (render(f"{world} --trace {samples}") for samples in [2, 2, 12])
    assert np.array_equal(few, again)
    steps = np.abs(np.diff(many, axis=1)).mean((0, 2))
    assert steps[511] < 2 * steps[500:523].mean()
    assert steps.mean() < 0.8 * np.abs(np.diff(few, axis=1)).mean((0, 2)).mean()


@pytest.mark.parametrize("way", ["--no-shadows", "--shadows", "--trace 8"])
def test_the_shadow_on_the_ground_falls_away_from_the_sun(way):
    write_cells(itertools.product(range(4), range(10), range(4)))
    world = f"in.csv --background paper --glow 0 --no-box --camera 0,90,60 --resolution 96x96 {way}"
    from_left, from_right = (render(f"{world} --sun {around},45")[44:52, :, 1] for around in [-90, 90])
    assert from_left[:, 58:66].mean() < from_left[:, 30:38].mean() - 25
    assert from_right[:, 30:38].mean() < from_right[:, 58:66].mean() - 25


def test_live_cells_have_a_halo_and_fading_ones_none():
    for state, has_halo in [(1, True), (2, False)]:
        Path("in.csv").write_text(f"x,y,z,state\n0,0,1,{state}\n")
        picture = render("in.csv --background black --no-ground --no-box --glow 80 --camera 0,0,8 --resolution 96x96")
        assert (picture[48, 63, 0] > 20) == has_halo


@pytest.mark.parametrize("colouring", ["state", "position", "distance", "age", "neighbours"])
def test_every_colouring_follows_the_palette(colouring):
    picture = render(f"--preset crystal -n 14 --colour-by {colouring} --palette ice --transparent --glow 0 --resolution 96x96")
    red, _, blue, _ = picture[picture[..., 3] == 255].T
    assert (blue > red).mean() > 0.8


def test_rays_show_as_many_shades_of_a_long_fade_as_cubes():
    Path("in.csv").write_text("x,y,z,state\n" + "".join(f"{x},0,1,{x + 2}\n" for x in range(38)))
    world = "in.csv --rule 4/4/40 --edges infinite --palette fff,fff,000 --isometric --camera 0,0 --resolution 400x100 --no-ground"
    cubes, rays = (render(f"{world} --glow 0 {way}")[50, 29:372:9, 1] for way in ["", "--shadows"])
    assert len(set(rays)) > 30 and len(set(cubes)) > 30


@pytest.mark.parametrize("camera", ["--no-shadows", "--lens 20", "--isometric", "--cut y=0", "--camera 200,-30"])
def test_the_cells_fill_the_picture_and_sit_in_its_middle(camera):
    across, down = extent(render(f"{CLOUD} {camera} --transparent --glow 0 --resolution 300x200"))
    assert max(np.ptp(across), np.ptp(down)) > 0.8 and min(across[0], down[0]) > 0.03 and max(across[1], down[1]) < 0.97
    assert abs(across.mean() - 0.5) < 0.03 and abs(down.mean() - 0.5) < 0.03


@pytest.mark.parametrize("way", ["", "--shadows"])
def test_an_isometric_cube_is_a_regular_hexagon_at_any_depth(way):
    write_cells([(0, 0, 1)])
    view = f"in.csv --isometric --transparent --no-box --glow 0 --camera 45,35.264,5 --resolution 120x120 {way}"
    near, far = (render(f"{view} --target {target}")[..., 3].sum() / 255 for target in ["-20,-20,-19", "20,20,21"])
    assert near == pytest.approx(np.sqrt(3) * 40**2, rel=0.01) and far == pytest.approx(near, rel=0.01)


@pytest.mark.parametrize("way", ["", "--shadows", "--trace 2"])
def test_cubes_grow_in_and_shrink_away_between_generations(way):
    # The three cells of a row die, and the ring around its middle is born.
    write_cells([(-1, 0, 0), (0, 0, 0), (1, 0, 0)])
    world = f"in.csv --rule /3/2 --dimensions 3 --transparent --no-box --glow 0 --isometric --camera 0,0,10 --target 0,0,0 --resolution 60x60 {way}"
    frames = film(f"{world} --every 0.25", 5)
    dying, born = (np.array([frame[area][..., 3].sum() / 255 for frame in frames]) for area in [np.s_[25:35, 15:25], np.s_[15:25, 25:35]])
    assert dying[[0, 2, 4]] == pytest.approx([100, 25, 0], abs=6) and (np.diff(dying) <= 0).all()
    assert born[[0, 2, 4]] == pytest.approx([0, 25, 100], abs=6) and (np.diff(born) >= 0).all()
    assert np.array_equal(frames[4], render(f"{world} -n 1"))


def test_a_loop_rewinds_through_the_same_frames():
    frames = film("--preset crystal -n 4 --every 1.5 --loop --resolution 64x64", 6)
    assert np.array_equal(frames[1], frames[5]) and np.array_equal(frames[2], frames[4])
    assert len({frame.tobytes() for frame in frames}) == 4


def test_a_picture_with_no_cells_says_why():
    assert "empty at generation 200" in lifecube("render --preset diehard -n 200 --resolution 32x32 -o a.png")
    assert "hides every cell" in lifecube("render --cut x=-29 --resolution 32x32 -o a.png")
    assert "note" not in lifecube("render --cut x=0 --slice --no-fading --resolution 32x32 -o a.png")


def test_a_picture_keeps_its_look_and_is_drawn_again_from_itself():
    flags = "--look neon --palette 0f8,f80 --background 123 --sun 40,20 --lens 85 --metal --cut z=2 --colour-by age"
    first = render(f"{CLOUD} {flags} --resolution 96x96")
    assert np.abs(render("a.png --resolution 96x96", "b.png") - first).mean() < 0.3
