"""A stopped `make test-all` goes on where it ended."""

import json
import os
import subprocess
import sys

import pytest

from wattle.base.paths import ROOT

SUITE = """
import os, pathlib, pytest

@pytest.mark.parametrize("name", "abc")
def test(name):
    with pathlib.Path("out/ran").open("a") as ran:
        ran.write(name)
    assert name != os.environ["FAILING"]

def test_absent():
    pytest.skip("no file")
"""


@pytest.mark.parametrize("flags", [[], pytest.param(["-n", "1"], marks=pytest.mark.long)])
def test_only_what_passed_on_the_same_sources_is_left_out(tmp_path, flags):
    (tmp_path / "test_it.py").write_text(SUITE)
    (tmp_path / ".gitignore").write_text("out\n__pycache__\n.pytest_cache\n")
    (tmp_path / "out").mkdir()
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "All"]):
        subprocess.run(["git", *words], cwd=tmp_path, check=True)

    def outcome():
        record = json.loads((tmp_path / "record.json").read_text())
        return record["passed"], record["failed"], [*record["skipped"].values()], record["not_run"]

    def run(*more, failing=""):
        (tmp_path / "out" / "ran").write_text("")
        plugins = ["-p", "tests.resume", *["-p", "xdist.plugin"] * bool(flags)]
        command = [sys.executable, "-m", "pytest", *plugins, "--resume", "out", *flags, *more]
        command.append("--record=record.json")
        settings = {"PYTHONPATH": ROOT, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "FAILING": failing}
        status = subprocess.run(command, cwd=tmp_path, env=os.environ | settings).returncode
        return status, (tmp_path / "out" / "ran").read_text()

    assert run(failing="b") == (1, "abc")
    assert outcome() == (2, ["test_it.py::test[b]"], ["no file"], 0)
    assert run() == (0, "b")
    assert outcome() == (3, [], ["no file"], 0)
    assert run() == (0, "")
    (tmp_path / "new source.c").write_text("")
    assert run("--collect-only") == (0, "")
    assert outcome() == (0, [], [], 4)
    assert run() == (0, "abc")
    assert len(list(tmp_path.glob("out/*.txt"))) == 2
