"""Learners keep their own copies of the lessons, so every release's must run on today's code."""

import io
import subprocess
import sys
import zipfile

import pytest

from helpers.paths import COURSE
from tests.conftest import missing

RELEASES = {"1.0.0": "0fb5ab8", "2.0.0": "d412b51"}


@pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)
def test_the_lessons_of_a_release_still_run(release, tmp_path):
    command = ["git", "archive", "--format=zip", release, "notebooks", "data"]
    archive = subprocess.run(command, cwd=COURSE, capture_output=True)
    if archive.returncode:
        missing(f"this copy has no git history back to {release}")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(tmp_path)
    # Captions and feedback may be reworded, so outputs are not compared.
    options = [
        "-q",
        "--nbval-lax",
        "--nbval-current-env",
        "--tb=short",
        "--ignore=notebooks/homework",
    ]
    subprocess.run([sys.executable, "-m", "pytest", *options], cwd=tmp_path, check=True)
