"""Put Python's commonest errors into a beginner's words. The error itself is shown under them."""

import re

_MEANINGS = {
    r"matmul.*enough dimensions|for @": (
        "On this line, `@` has a single number on one side. Multiply by a number with `*`."
    ),
    r"matmul|not aligned": (
        "The shapes in a matrix product do not fit on this line. "
        "The left side needs as many columns as the right side has rows."
    ),
    r"broadcast": (
        "Two arrays on this line have shapes that do not fit together. "
        "Check how each was made, and remember that `*` works entry by entry, unlike `@`."
    ),
    r"concatenation axis|same number of dimensions|inhomogeneous": (
        "This line joins pieces of different sizes. Check the shape of each piece."
    ),
    r"array element with a sequence": "This line puts a whole array where one number belongs.",
    r"truth value of an array": (
        "On this line, a whole array is used as one `True` or `False`. "
        "`if`, `and`, `or` and `max` do not work entry by entry."
    ),
    r"can be converted to Python scalars": (
        "This line gives an array to a function that takes one number. "
        "NumPy's functions, such as `np.exp`, take whole arrays."
    ),
    r"bitwise_xor|for \^": "In Python, `^` is not a power. Write `**`.",
    r"object is not callable": (
        "This line puts `( )` after something that is not a function. "
        "Multiply with `*`, and index with `[ ]`."
    ),
    r"method'|'function'": "This line uses a function without calling it. Are its `( )` missing?",
    r"interpreted as an integer|indices must be|valid indices|scalar index": (
        "This line needs a whole number, and gets something else."
    ),
    r"^IndexError.*(out of bounds|out of range)": (
        "An index on this line is past the end. Counting starts at 0, so the last is length − 1."
    ),
    r"too many indices|invalid index to scalar|^AxisError": (
        "This line asks for an axis that the array does not have. Check how that array was made."
    ),
    r"^(NameError|UnboundLocalError)": (
        "This line uses a name that has no value yet. Check its spelling, and that it is set first."
    ),
    r"^AttributeError: module": "This line uses a name that the module lacks. Check its spelling.",
    r"^ZeroDivisionError": "This line divides by zero.",
}


def meaning(error: str, has_line: bool) -> str:
    for pattern, words in _MEANINGS.items():
        if has_line and re.search(pattern, error):
            return words
    where = " on this line" if has_line else ""
    return f"It stops with an error{where}. Read Python's message below, and check each value used."
