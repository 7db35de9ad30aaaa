"""Gives each test a folder of its own, with no display and no settings."""

import json
import os
import subprocess

import pytest


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("LIFECUBE_SITE", raising=False)


@pytest.fixture
def command_line():
    """Runs the program that LIFECUBE names, and returns its lines of JSON."""

    def run(*arguments):
        command = [os.environ["LIFECUBE"], *arguments, "--json"]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        return [json.loads(line) for line in printed.splitlines()]

    return run
