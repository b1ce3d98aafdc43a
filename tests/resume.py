"""`pytest --resume FOLDER` keeps a journal of what passed, one for each state of the sources, and
leaves out the tests that the journal has. `--record FILE` sums the journal up after each run."""

import hashlib
import json
import platform
import subprocess
from datetime import UTC, datetime

import pytest

_PASSED, _NOTE = "passed ", "# "


def pytest_addoption(parser):
    parser.addoption("--resume", metavar="FOLDER", help="skip what passed on the same sources")
    parser.addoption("--record", metavar="FILE", help="with --resume: write the outcome there")


def pytest_configure(config):
    if folder := config.getoption("--resume"):
        config.pluginmanager.register(Journal(config, config.rootpath / folder))


def _git(root, *words):
    finished = subprocess.run(["git", *words], cwd=root, capture_output=True, text=True)
    if finished.returncode:
        raise pytest.UsageError(f"--resume needs a git checkout: {finished.stderr}")
    return finished.stdout


def sources_digest(root, record):
    """Of every file but the record that git tracks or would track, and the version of Python."""
    state = hashlib.sha256(platform.python_version().encode())
    for name in sorted(_git(root, "ls-files", "-zco", "--exclude-standard").split("\0")):
        if (root / name).is_file() and root / name != record:
            state.update(
                name.encode() + b"\0" + hashlib.sha256((root / name).read_bytes()).digest()
            )
    return state.hexdigest()[:16]


class Journal:
    def __init__(self, config, folder):
        # Under xdist, the workers leave tests out and the controller writes.
        self.is_worker = hasattr(config, "workerinput")
        self.root = config.rootpath
        self.record = (name := config.getoption("--record")) and self.root / name
        if self.is_worker:
            digest = config.workerinput["sources"]
        else:
            digest = sources_digest(self.root, self.record)
        self.path = folder / f"{digest}.txt"
        self.passed = set(self.entries(_PASSED))
        self.called, self.due, self.failed, self.skipped = set(), set(), set(), {}

    def entries(self, start):
        lines = self.path.read_text().split("\n")[:-1] if self.path.exists() else []
        return [line.removeprefix(start) for line in lines if line.startswith(start)]

    def write(self, line):
        if not self.is_worker:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a") as journal:
                journal.write(line + "\n")

    def note(self, text):
        self.write(f"{_NOTE}{datetime.now(UTC):%Y-%m-%d %H:%M} UTC: {text}")

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node):
        node.workerinput["sources"] = self.path.stem

    def pytest_sessionstart(self):
        if not self.is_worker:
            commit = _git(self.root, "describe", "--always", "--dirty").strip()
            self.note(f"started on {commit}, with Python {platform.python_version()}")

    def pytest_collection_modifyitems(self, config, items):
        config.hook.pytest_deselected(items=[item for item in items if item.nodeid in self.passed])
        items[:] = [item for item in items if item.nodeid not in self.passed]

    def pytest_collection_finish(self, session):
        self.due.update(item.nodeid for item in session.items)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids):
        self.due.update(ids)

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.failed.add(report.nodeid)
        if report.skipped:
            self.skipped[report.nodeid] = report.longrepr[2].removeprefix("Skipped: ")
        if not report.passed:
            self.write(f"{report.outcome} {report.nodeid}")
        elif report.when == "call":
            self.called.add(report.nodeid)
        elif report.when == "teardown" and report.nodeid in self.called:
            self.write(_PASSED + report.nodeid)

    def pytest_sessionfinish(self, session):
        if self.is_worker:
            return
        if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and self.passed:
            session.exitstatus = pytest.ExitCode.OK
        self.note(f"ended with status {int(session.exitstatus)}")
        if self.record:
            self.record.write_text(json.dumps(self.summary(), indent=2) + "\n")

    def summary(self):
        """Whatever did not pass in an earlier run was due again in this one."""
        passed = set(self.entries(_PASSED))
        return {
            "sources": self.path.stem,
            "runs": self.entries(_NOTE),
            "passed": len(passed),
            "failed": sorted(self.failed),
            "skipped": dict(sorted(self.skipped.items())),
            "not_run": len(self.due - passed - self.failed - set(self.skipped)),
        }

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.line(f"{len(self.passed)} passed earlier on these sources: {self.path}")
