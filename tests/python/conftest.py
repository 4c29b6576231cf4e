"""These tests run against the installed package, and beside the built program, which LANDER names."""
import os
import subprocess

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("DISPLAY", "WAYLAND_DISPLAY", "LANDER_DATA"):
        monkeypatch.delenv(variable, raising=False)
    for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "user"))


@pytest.fixture
def program():
    def run(*arguments, statuses=(0,)):
        result = subprocess.run([os.environ["LANDER"], *map(str, arguments)], capture_output=True, text=True,
                                timeout=120)
        assert result.returncode in statuses, result.stderr
        return result.stdout

    return run
