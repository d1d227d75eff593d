"""One line that shows how far slow work has got. Quick work prints nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

QUIET_SECONDS = 1.5
Report = Callable[..., None]


@contextmanager
def progress(task: str) -> Iterator[Report]:
    """Gives a function to call with news. The line is rubbed out when the work ends."""
    due, width = monotonic() + QUIET_SECONDS, 0

    def report(*news: str) -> None:
        nonlocal due, width
        if monotonic() > due:
            line = f"{task}: {' '.join(news)}. Interrupt to stop.".ljust(width)
            print("\r" + line, end="", flush=True)
            due, width = monotonic() + 0.25, len(line)

    try:
        yield report
    finally:
        if width:
            print("\r" + " " * width + "\r", end="", flush=True)
