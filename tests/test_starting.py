"""run.py and the `curved-boundaries` command."""

import json
import os
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

import run
from helpers.launch import copy_course
from helpers.paths import NOTEBOOKS


def test_copying_keeps_edits_and_restores_what_is_missing(tmp_path):
    copy_course(tmp_path)
    edited, deleted, *_ = sorted(tmp_path.glob("notebooks/*.ipynb"))
    edited.write_text("my work")
    deleted.unlink()
    assert copy_course(tmp_path) == [deleted]
    assert edited.read_text() == "my work"
    assert deleted.read_bytes() == (NOTEBOOKS / deleted.name).read_bytes()


def test_the_command_opens_the_first_lesson_behind_a_token(tmp_path):
    command = [sys.executable, "-m", "helpers.launch", tmp_path / "my course", "--no-browser"]
    env = os.environ | dict.fromkeys(["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR"], str(tmp_path))
    server = subprocess.Popen([*command, "--allow-root", "--ip", "127.0.0.1"], env=env)
    try:
        deadline = time.monotonic() + 90
        while not list(tmp_path.glob("jpserver-*.html")):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        info = json.loads(next(tmp_path.glob("jpserver-*.json")).read_text())
        lesson = "notebooks/00_start_here.ipynb"
        assert f"lab/tree/{lesson}" in next(tmp_path.glob("jpserver-*.html")).read_text()
        assert urlopen(f"{info['url']}api/contents/{lesson}?token={info['token']}").status == 200
        with pytest.raises(HTTPError, match="403"):
            urlopen(f"{info['url']}api/contents/{lesson}")
    finally:
        server.terminate()
        server.wait(30)


def test_an_install_is_repeated_until_it_succeeds_and_then_skipped(tmp_path, monkeypatch):
    results = [1, 0]
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run.venv, "create", lambda *_, **__: run.PYTHON.touch())
    monkeypatch.setattr(run.subprocess, "call", lambda *_, **__: results.pop(0))
    with pytest.raises(SystemExit, match="again to retry"):
        run.install()
    run.install()
    assert not results
    run.install()  # a third pip would find no result to take


def test_an_old_python_gets_a_plain_message():
    pretend = "import runpy, sys; sys.version_info = (3, 9); "
    pretend += "runpy.run_path(sys.argv[1], None, '__main__')"
    done = subprocess.run(
        [sys.executable, "-c", pretend, run.__file__], capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr.startswith("This course needs Python 3.11")
