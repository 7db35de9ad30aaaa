"""Checks that the gpu engine gives the same cells and pictures as the chunked engine."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import lifecube

# The world is large enough to be drawn straight from GPU memory, with no read-back.
WORLD = "--size 250x200x170 --soup 60 --density 0.3 -n 5"


def test_a_run_saves_the_same_cells():
    for engine in ["gpu", "chunked"]:
        printed = lifecube(f"run --rule 4-7/6-8/10 {WORLD} --engine {engine} --json -o {engine}.csv")
        assert json.loads(printed.splitlines()[0])["engine"] == engine
    assert Path("gpu.csv").read_bytes() == Path("chunked.csv").read_bytes()


@pytest.mark.parametrize("states", [2, 3, 10, 40])
def test_rays_see_the_same_cells(states):
    pictures = []
    for engine in ["gpu", "chunked"]:
        lifecube(f"render --rule 4-7/6-8/{states} {WORLD} --shadows --resolution 160x120 --engine {engine} -o a.png")
        pictures.append(np.asarray(Image.open("a.png"), float))
    assert pictures[0].std() > 10
    # The two engines' pictures have different origins, so a pixel on a cube's edge can differ.
    assert (np.abs(pictures[0] - pictures[1]).max(axis=2) > 8).mean() < 0.01
