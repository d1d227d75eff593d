"""Who runs the checks. Judging needs only NumPy; stopping a loop and showing belong to a host."""

from contextlib import AbstractContextManager
from typing import Protocol

from coursekit.checker.feedback import Feedback


class Host(Protocol):
    draws: bool  # whether it can show a matplotlib picture

    def watch(self) -> AbstractContextManager[object]:
        """Surrounds judging. It may stop a call of the answer by raising `Endless` in it."""

    def show(self, feedback: Feedback) -> None: ...


_host: Host | None = None


def use_host(host: Host | None) -> None:
    """None goes back to the notebook's."""
    global _host
    _host = host


def current_host() -> Host:
    if _host is not None:
        return _host
    from coursekit.checker.notebook import NOTEBOOK  # here, for it needs threads and IPython

    return NOTEBOOK
