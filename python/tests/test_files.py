"""Files, links, codes and pictures."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import lifecube
from lifecube import World

GOLD = [255, 196, 48]


def grown(rule, size):
    world = World(rule, size)
    world.sow(seed=7)
    world.step(9)
    return world


def pixels(picture):
    return np.array(Image.open(io.BytesIO(picture))).astype(int)


@pytest.mark.parametrize(
    ("rule", "size", "extensions"),
    [
        ("B2/S/C3", (30, 25), ["ron", "rle", "RLE.gz", "mc", "png"]),
        ("4/4/5", (30, 25, 22), ["ron", "rle3", "ron.gz", "png"]),
    ],
)
def test_a_saved_world_opens_as_it_was(rule, size, extensions):
    sown = grown(rule, size)
    for world in (sown, World.from_numpy(sown.to_numpy(), rule)):
        for extension in extensions:
            path = Path(f"wörld.{extension}")
            world.save(path)
            assert path.read_bytes() == world.encode(extension)
            again = lifecube.open(path)
            assert repr(again) == repr(world)
            assert np.array_equal(again.to_numpy(), world.to_numpy())


@pytest.mark.parametrize(("extension", "mark"), [("glb", b"glTF"), ("vox", b"VOX ")])
def test_a_model_is_written(extension, mark):
    assert grown("4/4/5", 30).encode(extension).startswith(mark)


def test_a_link_replays_a_soup_and_carries_other_cells(monkeypatch):
    world = grown("4/4/5", 30)
    assert world.link("https://example.org/life/").startswith("https://example.org/life/#v=1&")
    assert "soup=20,0.25,7" in world.link()
    world.sow(side=5, seed=8)
    world.step(3)
    monkeypatch.setenv("LIFECUBE_SITE", "https://example.org/")
    assert world.link().startswith("https://example.org/#")
    again = lifecube.open(world.link())
    assert again.generation == 12
    assert np.array_equal(again.to_numpy(), world.to_numpy())


def test_a_soup_is_added_to_what_is_there():
    world, first, second = (World("B3/S23", 30) for _ in range(3))
    first.sow(seed=1)
    second.sow(seed=2)
    world.sow(seed=1)
    world.sow(seed=2)
    assert np.array_equal(world.to_numpy(), first.to_numpy() | second.to_numpy())


def test_a_code_opens_and_is_identified():
    identity = lifecube.open("xq4_153").identify()
    assert identity.kind == "spaceship"
    assert identity.period == 4
    assert identity.code == "xq4_153"
    assert "glider" in str(identity)


def test_a_sighting_leads_back_to_its_object_and_its_soup():
    ship = next(it for it in lifecube.census("5-7/6/2", 300) if it.kind == "spaceship")
    assert lifecube.decode(ship.pattern).identify().code == ship.code
    assert lifecube.open(ship.code, rule="5-7/6/2").identify().period == ship.period
    world = World("5-7/6/2", edges="infinite")
    world.sow(ship.side, ship.density, ship.seed)
    assert ship.code in [item.code for item in world.identify().contents]


def test_a_rule_table_is_found_by_its_path_and_beside_a_pattern():
    Path("own").mkdir()
    table = (
        "@RULE Flip\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    )
    Path("own/Flip.rule").write_text(table)
    Path("own/cell.rle").write_text("x = 1, y = 1, rule = Flip\nA!")
    for world in (
        World.from_numpy([[1]], Path("own/Flip.rule"), "dead"),
        lifecube.open("own/cell.rle"),
    ):
        world.step()
        assert world.to_numpy().tolist() == [[2]]


def test_a_notice_is_a_warning_from_the_callers_line():
    with pytest.warns(lifecube.Notice, match="names no rule") as caught:
        lifecube.decode("3o!")
    assert caught[0].filename == __file__


def test_a_census_says_that_it_drops_a_rules_grid():
    with pytest.warns(lifecube.Notice, match=":T30,30"):
        sightings = lifecube.census("B3/S23:T30,30", 5)
    assert sightings == lifecube.census("B3/S23", 5)


def test_a_2d_picture_shows_each_cell_where_it_is():
    cells = np.random.default_rng(1).integers(2, size=(40, 25))
    picture = pixels(World.from_numpy(cells, "B3/S23").picture(416))
    middles = picture[12:-8:10, 12:-8:10]
    assert np.array_equal((middles == GOLD).all(axis=2).T, cells)


def test_a_3d_picture_from_the_front_shows_the_shadow_of_the_cells():
    cells = np.random.default_rng(1).random((23, 23, 4)) < 0.15
    picture = pixels(World.from_numpy(cells, "4/4/5").picture(250, yaw=0, pitch=0))
    middles = picture[15:-10:10, 15:-10:10]
    is_gold = middles[..., 0] > middles[..., 2] + 40
    assert np.array_equal(is_gold[::-1].T, cells.any(axis=2))


@pytest.mark.parametrize("rule", ["B3/S23", "4/4/5", "B3/S23:T0,9"])
@pytest.mark.parametrize("edges", [None, "infinite"])
def test_an_empty_world_has_a_picture(rule, edges):
    picture = pixels(World(rule, edges=edges)._repr_png_())
    assert not (picture == GOLD).all(axis=2).any()


def test_a_presets_rule_makes_a_world_of_its_dimensions():
    presets = {preset.name: preset for preset in lifecube.presets()}
    assert presets["Brian's Brain"].rule == "B2/S/C3"
    for preset in presets.values():
        assert World(preset.rule).dimensions == preset.dimensions, preset.name


@pytest.mark.parametrize(("rule", "size"), [("B2/S/C3", (70, 25)), ("4/4/5", (30, 67, 22))])
def test_an_array_file_is_the_one_that_numpy_writes_and_reads(rule, size):
    world = grown(rule, size)
    states = world.to_numpy()
    np.save("theirs.npy", states)
    with pytest.warns(lifecube.Notice, match="An array leaves out the rule"):
        world.save("ours.npy")
    assert Path("ours.npy").read_bytes() == Path("theirs.npy").read_bytes()
    for kind in ["u1", "i1", ">i2", "u4", "i8", "f4", ">f8"]:
        for order in "CF":
            np.save("theirs.npy", states.astype(kind, order=order))
            again = lifecube.open("theirs.npy", rule=rule, edges="wrap")
            assert np.array_equal(again.to_numpy(), states)


def test_layers_that_numpy_prints_are_upright():
    layers = np.random.default_rng(1).integers(0, 2, (4, 5, 6))
    for text in [str(layers), repr(layers > 0), str(layers.tolist())]:
        world = lifecube.decode(text, rule="B6/S567", size=(6, 5, 4))
        assert np.array_equal(world.to_numpy(), layers[:, ::-1].T)


def test_coordinates_from_0_fit_a_world_of_their_size():
    states = grown("5766", (22, 23, 24)).to_numpy()
    states[-1, -1, -1] = 1
    with pytest.warns(lifecube.Notice, match="numbered from 0"):
        world = World.from_coordinates(np.argwhere(states), "5,7,6,6", size=states.shape)
    assert np.array_equal(world.to_numpy(), states)
