"""Runs the wattle command as a user would."""

import json
import os
import subprocess
import sys

from wattle.paths import ROOT


def wattle(*arguments, stdin=b"", env=None, cwd=ROOT):
    finished = subprocess.run(
        [sys.executable, "-m", "wattle", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
        check=False,
    )
    finished.stdout, finished.stderr = finished.stdout.decode(), finished.stderr.decode()
    assert "Traceback" not in finished.stderr, finished.stderr
    return finished


def wattle_json(*arguments, status=0, **options):
    finished = wattle(*arguments, "--json", **options)
    assert finished.returncode == status, finished.stdout + finished.stderr
    return json.loads(finished.stdout)
