"""Helpers for running the program under test, whose path is in the environment variable LIFECUBE."""

import os
import subprocess
from pathlib import Path

LIFECUBE = os.environ["LIFECUBE"]


def lifecube(arguments, *more, code=0, **options):
    done = subprocess.run([LIFECUBE, *arguments.split(), *more], capture_output=True, text=True, check=False, **options)
    assert done.returncode == code, done.stderr
    return done.stdout + done.stderr


def write_cells(places):
    Path("in.csv").write_text("".join(f"{x},{y},{z}\n" for x, y, z in places))
