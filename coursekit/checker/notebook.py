"""The default host: a Jupyter kernel, or a plain Python program."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from IPython.core.getipython import get_ipython
from IPython.display import display

from coursekit.checker.feedback import Feedback
from coursekit.checker.watchdog import Watchdog


class Notebook:
    draws = True

    def __init__(self) -> None:
        self._last_shown: tuple[Feedback, int] | None = None  # and in which run of a cell

    @contextmanager
    def watch(self) -> Iterator[None]:
        with _exit_spares_the_kernel(), Watchdog():
            yield

    def show(self, feedback: Feedback) -> None:
        shell = get_ipython()
        if shell is None:
            print(feedback.message)
            return
        display({"text/html": feedback.html(), "text/plain": feedback.message}, raw=True)
        self._last_shown = feedback, shell.execution_count

    def show_unless_just_shown(self, feedback: Feedback) -> None:
        shell = get_ipython()
        if shell is None or self._last_shown != (feedback, shell.execution_count):
            self.show(feedback)


@contextmanager
def _exit_spares_the_kernel() -> Iterator[None]:
    """IPython's exit() ends the kernel. In an answer, let it raise SystemExit as Python's does."""
    shell = get_ipython()
    if shell is None:
        yield
        return
    vars(shell)["ask_exit"] = sys.exit
    try:
        yield
    finally:
        vars(shell).pop("ask_exit", None)


NOTEBOOK = Notebook()
