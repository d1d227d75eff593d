"""Run a function on one case, record what happened, and put that into words."""

import sysconfig
import traceback
import warnings
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from typing import Any

import numpy as np

from helpers.exercises.declaration import Case, Exercise, Function, TextFile

_NOT_THE_LEARNERS = (
    str(Path(__file__).parents[1]),
    *map(sysconfig.get_path, ["stdlib", "purelib", "platlib"]),
)


@dataclass
class Attempt:
    result: Any = None
    error: BaseException | None = None
    modified: Case | None = None  # the arguments that changed, as they were left
    warned: bool = False


def attempt(exercise: Exercise, function: Function, case: Case) -> Attempt:
    arguments, outcome = deepcopy(case), Attempt()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, value in case.items():
            if isinstance(value, TextFile):
                arguments[name] = str(Path(folder, "points.txt"))
                Path(arguments[name]).write_text(value)
        with (
            warnings.catch_warnings(record=True) as caught,
            np.errstate(all="warn", under="ignore"),
        ):
            warnings.simplefilter("always")
            try:
                outcome.result = deepcopy(exercise.observe(function, *arguments.values()))
            except (Exception, SystemExit) as error:
                outcome.error = error
    outcome.warned = any(issubclass(warning.category, RuntimeWarning) for warning in caught)
    arrays = (name for name, value in case.items() if isinstance(value, np.ndarray))
    outcome.modified = {
        n: arguments[n] for n in arrays if not np.array_equal(arguments[n], case[n])
    }
    return outcome


def shape_of(result: Any) -> Any:
    """The shape of an array or number, a list of shapes for several, or None for anything else."""
    if isinstance(result, dict):
        return shape_of(tuple(result.values()))
    try:
        array = np.asarray(result)
    except ValueError:  # parts of unlike shape
        shapes = [shape_of(part) for part in result]
        return None if None in shapes else shapes
    return array.shape if array.dtype.kind in "biuf" else None


def agree(one: Any, other: Any, tolerance: float) -> bool:
    shape = shape_of(one)
    if (
        shape is None
        or shape != shape_of(other)
        or isinstance(one, dict) != isinstance(other, dict)
    ):
        return False
    if isinstance(one, dict):
        return all(agree(one[key], other[key], tolerance) for key in one)
    if isinstance(shape, list):
        return all(agree(a, b, tolerance) for a, b in zip(one, other, strict=True))
    return np.allclose(one, other, rtol=tolerance, atol=tolerance / 100, equal_nan=True)


def describe_error(error: BaseException) -> str:
    """The error, and the last line of the learner's own that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_NOT_THE_LEARNERS)]
    where = f"\nin {own[-1].name}, line {own[-1].lineno}:  {own[-1].line}" if own else ""
    return f"{type(error).__name__}: {error}{where}"


def lay_out(values: dict[str, Any]) -> str:
    width = max(map(len, values)) + 2
    rows = ((f"{name}:", indent(_spell(value), " " * width)) for name, value in values.items())
    return "\n".join(name + text[len(name) :] for name, text in rows)


def _spell(value: Any) -> str:
    if isinstance(value, TextFile):
        return "a file holding\n" + value.strip()
    if isinstance(value, dict):
        return "\n".join(f"{name}: {_spell(part)}" for name, part in value.items())
    if isinstance(shape_of(value), list):
        return "\n".join(map(_spell, value))
    if shape_of(value) is not None:
        number: Any = {"float_kind": "{:.6g}".format}
        return np.array2string(
            np.asarray(value), 88, separator=", ", formatter=number, threshold=60
        )
    return (value.__doc__ if callable(value) else None) or repr(value)[:300]
