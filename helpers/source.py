"""Show the real code of a helper, so that a lesson cannot drift from it."""

import inspect
from collections.abc import Callable


def show_source(*functions: Callable[..., object], folded: bool = False) -> None:
    """Fold code that would give away the answer to an exercise."""
    from IPython.display import display  # here, so that the method loads only NumPy

    code = "\n\n".join(map(inspect.getsource, functions))
    shown = f"```python\n{code}```"
    if folded:
        shown = f"<details><summary>The course's code</summary>\n\n{shown}\n\n</details>"
    display({"text/markdown": shown, "text/plain": code}, raw=True)
