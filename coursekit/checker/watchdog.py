"""Stop an answer that does not finish. It uses a thread, for Windows has no alarm signal."""

import ctypes
import sys
import threading
import time
import traceback
from types import FrameType

from coursekit.checker import running

TICK = 0.01  # seconds between looks
LONGEST_TICK = 0.25  # a longer one means that the whole process was paused
LOADING = {"create_module", "exec_module"}  # the methods of importlib's loaders
DEBUGGERS = {"bdb", "pdb", "pydevd"}


class Watchdog:
    """While open, raises `Endless` in any one call of an answer that lasts `running.SECONDS`."""

    def __init__(self) -> None:
        self._watched = threading.get_ident()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._patrol, daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._thread.join()

    def _patrol(self) -> None:
        timed_call, spent, before = None, 0.0, time.monotonic()
        while not self._closed.wait(TICK):
            now = time.monotonic()
            tick, before = min(now - before, LONGEST_TICK), now
            frames = self._frames_of_the_answer()
            if not frames or any(map(_is_excused, frames)):
                continue
            if frames[-1] is not timed_call:
                timed_call, spent = frames[-1], 0.0
            spent += tick
            if spent > running.SECONDS:  # at every tick, for a bare `except:` may swallow it
                self._interrupt()

    def _frames_of_the_answer(self) -> list[FrameType]:
        """From the innermost out to the checker's call, or none between calls."""
        frames = []
        for frame, _ in traceback.walk_stack(sys._current_frames()[self._watched]):
            frames.append(frame)
            if frame.f_code is running.call_answer.__code__:
                return frames
        return []

    def _interrupt(self) -> None:
        thread, error = ctypes.c_ulong(self._watched), ctypes.py_object(running.Endless)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


def _is_excused(frame: FrameType) -> bool:
    """Time does not count while a module loads, or while a debugger waits for the learner."""
    return frame.f_code.co_name in LOADING or frame.f_globals.get("__name__") in DEBUGGERS
