"""The examples run as they are written."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import lifecube

PYTHON = Path(__file__).parents[1]
MANUAL = (PYTHON.parent / "docs/python.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("program", re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL))
def test_a_program_in_the_manual_runs_and_prints_what_it_says(program):
    Path("program.py").write_text(program, encoding="utf-8")
    command = [sys.executable, "-W", "error::UserWarning", "program.py"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert printed.splitlines() == re.findall(r"# > (.*)", program)


def test_the_docstrings_are_right():
    outcome = doctest.testmod(lifecube)
    assert outcome.attempted > 5
    assert outcome.failed == 0


def test_everything_public_has_a_docstring_and_is_in_the_manual():
    members = {name: getattr(lifecube, name) for name in lifecube.__all__}
    members |= {name: it for name, it in inspect.getmembers(lifecube.World) if name[0] != "_"}
    for name, member in members.items():
        assert member.__doc__, name
        assert re.search(rf"[`.]{name}\b", MANUAL), name


def test_the_notebook_runs_and_shows_its_plot_and_its_worlds():
    notebook = nbformat.read(PYTHON / "examples/density.ipynb", as_version=4)
    NotebookClient(notebook, timeout=600).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    pictures = [it["data"]["text/plain"] for it in outputs if "image/png" in it.get("data", {})]
    assert any(text.startswith("<Figure") for text in pictures)
    assert any(text.startswith("<lifecube.World") for text in pictures)
