"""Runs the gpu engine and `render` on a driver that skips work or loses its device."""

import itertools
import json
import os
import subprocess
from pathlib import Path

import pytest
from support import LIFECUBE, lifecube

SKIPS = ["skip-submission", "skip-commands"]
LOSSES = ["lose-in-submit", "lose-in-wait"]

SMALL = "--preset pyroclastic --size 20 -n 4 --resolution 40x30 --glow 50"
# The world is large enough to be drawn straight from GPU memory, with no read-back.
LARGE = "--rule 4-7/6-8/3 --size 250x200x170 --soup 20 -n 3 --resolution 32x24 --glow 0 --shadows"


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    """Compiles faulty_driver.c, and returns an environment in which Vulkan loads only that driver."""
    folder = tmp_path_factory.mktemp("driver")
    library, manifest = folder / "driver.so", folder / "driver.json"
    subprocess.run(["cc", "-Wall", "-Werror", "-shared", "-fPIC", "-o", library, Path(__file__).with_name("faulty_driver.c")], check=True)
    manifest.write_text(json.dumps({"file_format_version": "1.0.0", "ICD": {"api_version": "1.1.0", "library_path": str(library)}}))
    return {**os.environ, "VK_ICD_FILENAMES": str(manifest), "VK_DRIVER_FILES": str(manifest), "WGPU_BACKEND": "vulkan", "FAULT": "none"}


def with_each_fault(driver, kind, arguments, output):
    """Runs a command once for each point at which the fault can happen, and yields the point's number and the result."""
    for number in itertools.count(1):
        output.unlink(missing_ok=True)
        environment = {**driver, "FAULT": f"{kind} {number}"}
        done = subprocess.run([LIFECUBE, *arguments.split(), "-o", output], env=environment, capture_output=True, text=True, check=False)
        assert "panic" not in done.stderr, done.stderr
        if "The fault has happened" not in done.stderr:
            assert number > 2, done.stderr
            return
        yield number, done


@pytest.mark.parametrize("kind", SKIPS + LOSSES)
def test_a_run_gives_the_same_cells_and_counts_whatever_fails(driver, kind):
    run = "run --rule 4-7/6-8/4 --size 20 --soup 10 -n 3 --stats stats.csv"
    lifecube(f"{run} --engine chunked -o right.csv")
    right_stats = Path("stats.csv").read_text()
    output = Path("out.csv")
    for number, done in with_each_fault(driver, kind, f"{run} --engine gpu", output):
        assert done.returncode == 0, done.stderr
        assert output.read_text() == Path("right.csv").read_text(), number
        assert Path("stats.csv").read_text() == right_stats, number
        # Some command buffers hold only barriers, so skipping them changes nothing on lavapipe.
        assert kind == "skip-commands" or "so the processor steps the world" in done.stderr, number


@pytest.mark.parametrize("kind", SKIPS)
@pytest.mark.parametrize("look", ["--no-shadows", "--shadows", "--trace 2"])
def test_a_picture_is_the_same_whatever_is_skipped(driver, kind, look):
    lifecube(f"render {SMALL} {look} -o right.png", env=driver)
    output = Path("out.png")
    for number, done in with_each_fault(driver, kind, f"render {SMALL} {look}", output):
        assert done.returncode == 0, done.stderr
        assert output.read_bytes() == Path("right.png").read_bytes(), number


def test_a_picture_from_the_card_is_its_own_or_the_processors_whatever_is_skipped(driver):
    output = Path("out.png")
    right = []
    for engine in ["gpu", "chunked"]:
        lifecube(f"render {LARGE} --engine {engine} -o {output}", env=driver)
        right.append(output.read_bytes())
    for number, done in with_each_fault(driver, "skip-submission", f"render {LARGE} --engine gpu", output):
        assert done.returncode == 0, done.stderr
        assert output.read_bytes() in right, number


@pytest.mark.parametrize("kind", LOSSES)
@pytest.mark.parametrize("world", [SMALL, f"{SMALL} --shadows", f"{LARGE} --engine gpu"])
def test_render_says_only_that_the_device_is_lost_and_writes_nothing(driver, kind, world):
    output = Path("out.png")
    for number, done in with_each_fault(driver, kind, f"render {world}", output):
        if done.returncode == 0:
            # The device was lost after the picture was finished, so the CPU only had to make the picture's link.
            assert "so the processor steps the world" in done.stderr, number
            continue
        assert done.returncode == 1, done.stderr
        assert "error: cannot draw the picture: the graphics card has stopped answering" in done.stderr, number
        assert "This graphics driver cannot" not in done.stderr and "no room" not in done.stderr, number
        assert os.listdir() == [], number


def test_a_signal_stops_a_picture_whose_first_tile_would_take_minutes(driver):
    world = "--size 512 --soup full --density 0.001 --shadows --glow 0 --resolution 1024x1024"
    # The timeout only keeps a failure from hanging the tests.
    said = lifecube(f"render {world} -o out.png", code=1, env={**driver, "FAULT": "terminate 5"}, timeout=45)
    assert "stopped by SIGTERM" in said
    assert os.listdir() == []
