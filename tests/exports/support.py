"""Helpers for running the program under test, whose path is in the environment variable LIFECUBE."""

import csv
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import trimesh

LIFECUBE = os.environ["LIFECUBE"]
REPOSITORY = Path(__file__).parents[2]


def lifecube(arguments, *more, code=0, **options):
    done = subprocess.run([LIFECUBE, *arguments.split(), *more], capture_output=True, text=True, check=False, **options)
    assert done.returncode == code, done.stderr
    return done.stdout + done.stderr


def write_cells(places):
    Path("in.csv").write_text("".join(f"{x},{y},{z}\n" for x, y, z in places))


def cells(world):
    lifecube(f"run {world} -o cells.csv")
    with open("cells.csv") as file:
        return np.array(list(csv.reader(file))[1:], dtype=int)


def assert_manifold(mesh):
    assert mesh.is_watertight and mesh.is_winding_consistent
    # The faces around each vertex must form a single fan.
    fans = trimesh.graph.connected_component_labels(
        [
            [3 * a + list(mesh.faces[a]).index(vertex), 3 * b + list(mesh.faces[b]).index(vertex)]
            for (a, b), edge in zip(mesh.face_adjacency, mesh.face_adjacency_edges)
            for vertex in edge
        ],
        node_count=3 * len(mesh.faces),
    )
    assert fans.max() + 1 == len(mesh.vertices)


def assert_valid_gltf(path):
    script = "require('gltf-validator').validateBytes(fs.readFileSync(process.argv[1])).then(r => console.log(JSON.stringify(r.issues)))"
    report = subprocess.check_output(["node", "-e", script, Path(path).resolve()], cwd=REPOSITORY / "tests/browser")
    assert json.loads(report)["messages"] == []


def states(world):
    """The states of a bounded world, indexed [x, y, z]."""
    lifecube(f"run {world} -o states.npy")
    return np.load("states.npy")


def normalised(places):
    """Places as a set, measured from their lowest corner."""
    places = np.asarray(places)[:, :3]
    return set(map(tuple, places - places.min(axis=0)))
