"""The package and the command line give the same answers."""

import dataclasses
import json
from pathlib import Path

import numpy as np
import pytest

import lifecube
from lifecube import World

FIXTURES = Path(__file__).parents[2] / "tests/fixtures"


def as_json(record, *left_out):
    fields = json.loads(json.dumps(dataclasses.asdict(record)))
    return {name: value for name, value in fields.items() if name not in left_out}


@pytest.mark.parametrize(
    ("rule", "world", "soup"),
    [
        ("4/4/5", {}, {}),
        ("4/4/5", {"size": "40x30x20", "edges": "dead"}, {"density": 0.3, "seed": 2**64 - 1}),
        ("4/4/5", {"edges": "infinite"}, {"side": 9, "symmetry": "full", "seed": 7}),
        ("23/3/2", {"dimensions": 2}, {"seed": 3}),
        ("B3/S23:K30*,20", {}, {"side": "full"}),
        ("R2,C0,M1,S5..9,B7..8,NM", {"size": "90x90"}, {}),
        ("R1/T3/C4/NM", {}, {"seed": 5}),
    ],
)
def test_a_soup_has_the_same_cells_populations_and_link(command_line, rule, world, soup):
    options = {"rule": rule, **world, **soup}
    flags = [f"--{name.replace('side', 'soup')}={value}" for name, value in options.items()]
    outputs = ["-o", "cells.csv", "--stats", "stats.csv", "--link"]
    [report] = command_line("run", "-n", "30", *flags, *outputs)
    ours = World(rule, **world)
    ours.sow(**soup)
    stats = np.loadtxt("stats.csv", delimiter=",", skiprows=1, dtype=int)
    assert np.array_equal(ours.record_populations(30), stats[:, 1:])
    assert ours.encode("csv") == Path("cells.csv").read_bytes()
    [respelled] = command_line("run", "--rule", ours.rule)
    assert respelled["rule"] == report["rule"]
    assert ours.link() == report["link"]


def test_every_preset_opens_at_the_same_generation(command_line):
    presets = lifecube.presets()
    assert len(presets) > 50
    for preset in presets:
        [report] = command_line("run", "--preset", preset.name, "-n", "2")
        world = World.from_preset(preset)
        world.step(2)
        for field in ("dimensions", "edges", "generation", "alive", "fading"):
            assert getattr(world, field) == report[field], (preset.name, field)
        # The two may spell a rule differently, so the command line reads Python's spelling.
        [respelled] = command_line("run", "--rule", world.rule)
        assert respelled["rule"] == report["rule"], preset.name


def test_stored_worlds_and_links_go_on_the_same_way(command_line):
    stored = [path for path in FIXTURES.glob("*/*.ron") if "origin" in path.read_text()]
    stored += FIXTURES.glob("*/*link*.txt")
    assert len(stored) > 8
    for path in stored:
        command_line("run", path, "-n", "40", "-o", "expected.ron")
        world = lifecube.open(path)
        world.step(40)
        assert world.encode("ron") == Path("expected.ron").read_bytes(), path


@pytest.mark.parametrize("preset", ["glider", "gosper glider gun", "r-pentomino", "diehard"])
def test_identify_says_the_same(command_line, preset):
    world = World.from_preset(preset)
    assert [as_json(world.identify(), "description")] == command_line(
        "identify", "--preset", preset
    )
    assert world.generation == 0


@pytest.mark.parametrize(("rule", "threads"), [("B3/S23", 3), ("5-7/6/2", 1), ("4/4/5", 2)])
def test_a_census_counts_the_same(command_line, rule, threads):
    lines = command_line("search", "soups", "--rule", rule, "--count", "150", "--seed", "9")
    sightings = lifecube.census(rule, 150, seed=9, threads=threads)
    assert len(sightings) == len(lines) > 1
    for sighting, line in zip(sightings, lines, strict=True):
        assert as_json(sighting, "name", "side").items() <= line.items()
        assert sighting.side == line["soup"]
