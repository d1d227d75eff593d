"""run.py and the `curved-boundaries` command."""

import inspect
import json
import os
import subprocess
import sys
import time
from importlib import import_module
from unittest.mock import Mock
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

import run
from coursekit import launch
from coursekit.launch import copy_course
from helpers.launch import main
from helpers.paths import COURSE, NOTEBOOKS


def test_copying_keeps_edits_and_restores_what_is_missing(tmp_path):
    copy_course(COURSE, tmp_path)
    edited, deleted, *_ = sorted(tmp_path.glob("notebooks/*.ipynb"))
    edited.write_text("my work")
    deleted.unlink()
    assert copy_course(COURSE, tmp_path) == [deleted]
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


@pytest.mark.parametrize(
    "words",
    ["--port 9000 mine", "mine --port 9000", "--no-browser mine", "--ServerApp.ip a --debug mine"],
)
def test_the_folder_may_stand_anywhere_among_the_options(words, tmp_path, monkeypatch):
    given = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["curved-boundaries", *words.split()])
    monkeypatch.setattr(launch.LabApp, "launch_instance", lambda argv: given.extend(argv))
    main()
    assert os.listdir() == ["mine"]
    assert " ".join(given).replace("=", " ").endswith(words.replace("mine", "").strip())


@pytest.fixture
def pip(tmp_path, monkeypatch):
    """Points run.py at an empty checkout, with real environments and a pip that only listens."""
    (tmp_path / "pyproject.toml").write_text("older")
    pip = Mock(return_value=0)
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run.subprocess, "call", pip)
    monkeypatch.setattr(run.venv.EnvBuilder, "_setup_pip", Mock())
    return pip


def test_an_environment_that_the_user_made_is_left_alone(pip, tmp_path):
    theirs = tmp_path / ".venv"
    run.venv.create(theirs)
    before = {path: path.lstat().st_mtime_ns for path in theirs.rglob("*")}
    assert run.install() == run.install() == tmp_path / ".venv-2" / run.PYTHON
    assert {path: path.lstat().st_mtime_ns for path in theirs.rglob("*")} == before


def test_a_failed_upgrade_loses_nothing_and_is_tried_again(pip, tmp_path):
    python = run.install()
    (tmp_path / ".venv" / "added").touch()
    (tmp_path / "pyproject.toml").write_text("newer")
    pip.side_effect = [1, 0]
    with pytest.raises(SystemExit, match="again to retry"):
        run.install()
    assert run.install() == run.install() == python
    assert pip.call_count == 3 and (tmp_path / ".venv" / "added").exists()


def test_an_environment_whose_python_has_gone_is_kept_and_passed_over(pip, tmp_path):
    run.install().unlink()
    assert run.install().exists() and (tmp_path / ".venv" / "pyvenv.cfg").exists()


def test_an_environment_of_an_older_python_is_kept_and_passed_over(pip, tmp_path):
    old = run.install()
    [packages] = (tmp_path / ".venv").rglob("site-packages")
    (packages / "older.pth").write_text("import sys; sys.version_info = (3, 11)")
    assert run.install() == run.install() == tmp_path / ".venv-2" / run.PYTHON
    assert old.exists()


def test_each_task_installs_only_what_it_needs_and_only_once(pip):
    for extra in ["", "website", "test", "", "website", "test"]:
        run.install(extra)
    assert [call.args[0][-1] for call in pip.call_args_list] == [".", ".[website]", ".[test]"]


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), PermissionError(13, "Permission denied")])
def test_a_set_up_that_cannot_finish_ends_in_one_line(pip, fault):
    pip.side_effect = fault
    with pytest.raises(SystemExit, match=r"^(Stopped|Cannot set up in).*\Z"):
        run.main([])


def test_a_copy_that_was_cut_short_is_completed(tmp_path, monkeypatch):
    def disk_fills(source, target):
        target.write_text("{")
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(launch.shutil, "copyfile", disk_fills)
        copy_course(COURSE, tmp_path)
    first = copy_course(COURSE, tmp_path)[0]
    assert (
        first.name.startswith("00") and first.read_bytes() == (NOTEBOOKS / first.name).read_bytes()
    )


def test_an_old_python_gets_a_plain_message():
    pretend = "import runpy, sys; sys.version_info = (3, 14); "
    pretend += "runpy.run_path(sys.argv[1], None, '__main__')"
    done = subprocess.run(
        [sys.executable, "-c", pretend, run.__file__], capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr.startswith("This course needs Python 3.15")


@pytest.mark.parametrize("part", ["", ".plots", ".explorers", ".exercises", ".tables"])
def test_jupyter_can_show_the_signature_of_every_public_function(part):
    functions = inspect.getmembers(import_module(f"helpers{part}"), inspect.isfunction)
    signatures = [inspect.signature(function) for _, function in functions]  # looks up each hint
    assert signatures
