"""How wrong numbers stand to the right ones. A relation is named only if it holds for them all."""

from typing import Any

import numpy as np

from coursekit.checker.results import agree

_POWERS_OF_M = {
    1: "is m times too large, as if not divided by m",
    2: "is multiplied by m, where it should be divided",
    -1: "is divided by m once too often",
}
_FACTORS = {"2": "is twice what it should be", "0.5": "is half what it should be"}


def relation(yours: Any, expected: Any, m: Any, tolerance: float) -> str:
    """The rest of a sentence, or nothing. The three arrays have an entry for every number."""
    if _is_constant(expected):  # then any factor would fit
        return f"is {_spell(yours)}, but should be {_spell(expected)}" * _is_constant(yours)
    if _is_constant(yours):
        return f"is always {_spell(yours)}"
    if agree(yours, 1 - expected, tolerance):
        return "is 1 minus what it should be"
    if agree(yours, 1 / expected, tolerance):
        return "is upside down, like b/a for a/b"
    if words := _wrong_factor(yours, expected, m, tolerance):
        return words
    gaps = yours - expected
    if _is_constant(gaps) and _spell(gaps) != "0":
        return f"is too {'large' if gaps[0] > 0 else 'small'} by {_spell(abs(gaps))}"
    return ""


def _wrong_factor(yours: Any, expected: Any, m: Any, tolerance: float) -> str:
    factor = _factor(yours, expected, tolerance)
    if factor < 0:
        return "has the wrong sign"
    if factor and f"{factor:.4g}" != "1":
        return _FACTORS.get(f"{factor:.4g}", f"is {factor:.4g} times what it should be")
    for power, words in _POWERS_OF_M.items():
        if not factor and _factor(yours, expected * m**power, tolerance):
            return words
    return ""


def _factor(yours: Any, expected: Any, tolerance: float) -> float:
    """The number that turns `expected` into `yours`, or 0 if there is none."""
    factor = yours @ expected / (expected @ expected)
    return float(factor) if agree(yours / factor, expected, tolerance) else 0


def _is_constant(numbers: Any) -> bool:
    return bool(np.ptp(numbers) < 1e-9 * (1 + abs(numbers[0])))


def _spell(numbers: Any) -> str:
    return f"{numbers[0].round(9) + 0:.6g}"
