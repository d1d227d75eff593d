import os
from pathlib import Path

import numpy as np
import pytest

from helpers.datasets import Dataset, load_dataset
from tests import lab

SHARED = Path(__file__).parents[2] / "shared"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers and kernels, which share the cores


def missing(reason):
    """Skip for want of something outside the project, except in CI, where nothing may skip."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def chips():
    return load_dataset("chips")


@pytest.fixture
def shared():
    """Other people's files, which the project does not ship."""
    if not SHARED.is_dir():
        missing("the classic course files are not in ../shared")
    return SHARED


@pytest.fixture
def classic(shared):
    def load(name):
        table = np.loadtxt(shared / "data" / f"{name}.txt", delimiter=",")
        return Dataset(table[:, :2], table[:, 2])

    return load


@pytest.fixture(scope="module")
def browser():
    if not lab.CHROMIUM:
        missing(lab.NO_CHROMIUM)
    with lab.chromium() as chromium:
        yield chromium
