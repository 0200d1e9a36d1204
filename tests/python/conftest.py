import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Command:
    """The command that pip has installed."""

    path = Path(sys.executable).with_name("pentago")

    def __call__(self, *words):
        return subprocess.run([self.path, *map(str, words)], capture_output=True, text=True)

    def json(self, *words):
        finished = self(*words, "--json")
        assert finished.returncode == 0, finished.stderr
        return json.loads(finished.stdout)


@pytest.fixture
def command():
    return Command()
