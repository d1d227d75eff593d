"""Show the real code of a helper, so that a lesson cannot drift from it."""

import inspect
from collections.abc import Callable

from IPython.display import display


def show_source(*functions: Callable[..., object]) -> None:
    code = "\n".join(map(inspect.getsource, functions))
    display({"text/markdown": f"```python\n{code}```", "text/plain": code}, raw=True)
