"""Put Python's commonest errors into a beginner's words. The error itself is shown under them.

An error shows where a fault came to light, which may be after the slip. So these words say what
happened, and offer a cause only as something to check.
"""

import ast
import re
from typing import NamedTuple

import numpy as np

from coursekit.checker.declaration import Advice
from coursekit.checker.places import Place


class Meaning(NamedTuple):
    error: str  # a pattern in Python's message
    words: str  # {code} failed, Python quotes {name}, and {advice} is the exercise's own
    line: str = ""  # a pattern that the line must have, for the words to fit it


# These are slips in the line itself, whatever values reach it.
_OF_WRITING = [
    Meaning(
        r"^NameError: name '(e|exp|log|sqrt)'",
        "`{name}` has no value here. "
        "NumPy's mathematics needs `np.` in front, as in `np.exp(a)` for e to the power a.",
    ),
    Meaning(
        r"as a data type|stack\(\) takes",
        "In {code}, several values must go in as one argument. "
        "Give them brackets of their own, as in `np.zeros((2, 3))` or `np.column_stack([a, b])`.",
    ),
    Meaning(
        r"^NameError",
        "`{name}` has no value here. Check its spelling, set it first, "
        "or leave it out if the result should not depend on it.",
    ),
    Meaning(
        r"^UnboundLocalError",
        "This line uses `{name}` both for a function and for its result. Rename the result.",
        line=r"\b(\w+) *=.*(?<![.\w])\1\(",
    ),
    Meaning(r"^UnboundLocalError", "`{name}` has no value yet. Set it before this line."),
    Meaning(r"^AttributeError: module", "The module has no {code}. Check its spelling."),
    Meaning(r"bitwise_xor|for \^", "In Python, `^` is not a power. Write `**`."),
    Meaning(
        r"object is not callable",
        "{code} puts `( )` after something that is not a function. "
        "Multiply with `*`, and index with `[ ]`.",
    ),
    Meaning(
        r"method'|'function'|ufunc'",
        "{code} uses a function without calling it. Check that name, or call it with `( )`.",
    ),
    Meaning(
        r"truth value of an array|bitwise_(and|or)",
        "Python works out `&` and `|` before a comparison. "
        "Put brackets round each comparison, as in `(a == 1) & (b == 1)`.",
        line=r"[=<>]=? *[\w.]+ *[&|] *[\w.\[\]]+ *[=!<>]",
    ),
]

_ONE_TRUTH = "truth value of an array"
_MISCOUNTED = "(positional|required) argument"
_OF_VALUES = [
    Meaning(
        _ONE_TRUTH,
        "`and` and `or` do not work entry by entry. Use `&` or `|`, as in `(a == 1) & (b == 1)`.",
        line=r"\b(and|or)\b",
    ),
    Meaning(
        _ONE_TRUTH,
        "`if` needs one `True` or `False`, but gets a whole array. "
        "Test one entry at a time, or choose for them all with `np.where(test, a, b)`.",
        line=r"\b(el)?if\b",
    ),
    Meaning(
        _ONE_TRUTH,
        "Python's `max` and `min` cannot compare whole arrays. "
        "Use `np.maximum` for two arrays, or `np.max` within one, and likewise for `min`.",
        line=r"(?<![.\w])(max|min)\(",
    ),
    Meaning(_ONE_TRUTH, "{code} gets a whole array where it needs one value. Check each name."),
    Meaning(
        r"matmul.*enough dimensions|for @",
        "In {code}, one side is a single number, but `@` needs two arrays. "
        "Does an array belong there, or do you mean `*`?",
    ),
    Meaning(
        r"matmul|not aligned",
        "In {code}, the left side's columns do not match the right side's rows. {advice.product}",
    ),
    Meaning(
        r"broadcast together with shapes \((\d+),\d+\) \(\1,\)",
        "In {code}, a table meets a flat array with one number for each row. "
        "Make that a column, with `keepdims=True` beside `axis=1`.",
        line=r"axis ?= ?-?1\)",
    ),
    Meaning(
        r"broadcast together",
        "In {code}, the shapes do not fit. `*` after `.T` works entry by entry, "
        "so write `@` if you mean a matrix product.",
        line=r"\.T ?\*(?!\*)",
    ),
    Meaning(
        r"broadcast input array|array element with a sequence.$",
        "What is stored in {code} does not fit there. Check its shape, and how the array was made.",
    ),
    Meaning(
        r"broadcast",
        "In {code}, two arrays have shapes that do not fit. "
        "Check each name, and how its array was made.",
    ),
    Meaning(
        r"concatenation axis|same number of dimensions|inhomogeneous",
        "{code} joins pieces of different sizes. Check the shape of each piece.",
    ),
    Meaning(
        r"can be converted to Python scalars",
        "{code} gives an array to a function that takes one number. "
        "NumPy's functions, such as `np.exp`, take whole arrays.",
        line=r"\bmath\.",
    ),
    Meaning(
        r"can be converted to Python scalars",
        "{code} takes one number, but gets a whole array. "
        "To turn an array into whole numbers, use `.astype(int)`.",
        line=r"\bint\(",
    ),
    Meaning(
        r"can be converted to Python scalars|scalar index",
        "{code} needs one number, and gets a whole array. Check each value in it.",
    ),
    Meaning(
        r"'(numpy\.)?int\d*' object is not iterable",
        "This line loops over a single number. To count from 0 up to a number n, use `range(n)`.",
        line=r"\bfor\b(?!.*\b(enumerate|zip)\()",
    ),
    Meaning(
        r"not iterable|non-iterable|has no len|unsized|not subscriptable|index to scalar"
        r"|(int|float)\d*' object does not support item",
        "{code} needs a list or an array, and gets a single value. "
        "Check which name it uses, and how that was made.",
    ),
    Meaning(
        r"values to unpack",
        "The names before `=` or `in` do not match the number of pieces. "
        "An array comes apart into its rows, so check its shape.",
    ),
    Meaning(
        r"interpreted as an integer",
        "{code} needs a whole number as its size or count. "
        "Get one from an array with `len`, or from a decimal with `round`.",
    ),
    Meaning(
        r"indices must be|valid indices|must be of integer",
        "In {code}, what is inside `[ ]` must be whole numbers. Check how it was made.",
    ),
    Meaning(
        r"Cannot cast ufunc.* to dtype\('int",
        "This line stores decimals in an array of whole numbers. "
        "Make that array with decimals from the start, as `np.zeros` does.",
    ),
    Meaning(
        r"^IndexError.*(out of bounds|out of range)",
        "{code} asks for an entry that is not there. "
        "Check the index, which counts from 0, and the earlier line that made what it indexes.",
    ),
    Meaning(
        r"too many indices|^AxisError",
        "{code} asks for an axis that the array does not have. "
        "Check the axis, and how that array was made.",
    ),
    Meaning(
        r"could not convert string",
        "{code} meets text that is not one number. "
        "Check where the text is split: at each line, and at each delimiter, such as a comma.",
    ),
    Meaning(
        r"^LinAlgError.*(two-dimensional|must be square)",
        "{code} needs a square matrix as its first argument. "
        "Check the order of the arguments, and their shapes.",
    ),
    Meaning(
        _MISCOUNTED,
        "{code} has the wrong number of arguments. Compare it with what that function takes.",
    ),
    Meaning(r"^ZeroDivisionError", "{code} divides by zero. Check how the divisor was made."),
]

_ENTRY_BY_ENTRY = (
    "In {code}, `*` works entry by entry, and the shapes do not fit. "
    "A matrix product, here or earlier, needs `@`."
)
_UNUSED = (
    "{code} stops with an error, and your function never uses `{name}`. "
    "Check each name there, and on the lines before."
)
_UNKNOWN = "{code} stops with an error. Read Python's message below, and check each value used."


def meaning(error: str, places: list[Place], unused: list[str], advice: Advice) -> str:
    """`unused` holds the arguments that a right answer needs, and that this one never names."""
    if not places:
        return "It stops with an error. Read Python's message below, and check each value used."
    place = places[-1]
    words = _look_up(_OF_WRITING, error, place)
    if not words:
        clue = (
            _miscounted_call(error, place, advice)
            or _holds_nothing(place)
            or _unused(unused, place)
            or _inside_a_call(places)
        )
        if clue:
            return clue
        words = _of_values(error, place)
    quoted = re.search(r"'(\w+)'", error)
    return _fill(words, place, name=quoted[1] if quoted else "", advice=advice)


def _fill(words: str, place: Place, **others: object) -> str:
    """A long piece is not quoted, for it is most of the line that is shown below."""
    code = f"`{place.code}`" if len(place.code.split()) <= 7 else "this line"
    text = words.format(code=code, **others)
    return text[0].upper() + text[1:]


def _look_up(meanings: list[Meaning], error: str, place: Place) -> str:
    for one in meanings:
        if re.search(one.error, error) and re.search(one.line, place.line):
            return one.words
    return ""


def _of_values(error: str, place: Place) -> str:
    match place.operation:
        case ast.BinOp(op=ast.Mult()) if re.search(r"broadcast together.*\d,\d", error):
            return _ENTRY_BY_ENTRY
    return _look_up(_OF_VALUES, error, place) or _UNKNOWN


def _unused(unused: list[str], place: Place) -> str:
    if not unused:
        return ""
    return _fill(_UNUSED, place, name=unused[0])


def _miscounted_call(error: str, place: Place, advice: Advice) -> str:
    if not place.callee or not re.search(_MISCOUNTED, error):
        return ""
    return f"Your call has the wrong number of arguments for `{place.callee}`. {advice.wrong}"


def _holds_nothing(place: Place) -> str:
    for name, value in place.variables.items():
        if name not in re.findall(r"\w+", place.code):
            continue
        if value is None:
            return (
                f"`{name}` is `None`, so check the line that sets it. "
                "Methods such as `append` and `shuffle` work in place, and return `None`."
            )
        if isinstance(value, np.ndarray) and not value.size:
            return f"`{name}` is empty when this line uses it. Check the line that makes `{name}`."
    return ""


def _inside_a_call(places: list[Place]) -> str:
    for place in reversed(places):
        if place.callee:
            return (
                f"The error comes from inside a function whose right form is `{place.callee}`. "
                "Compare your call with that, and check how each argument was made."
            )
    return ""
