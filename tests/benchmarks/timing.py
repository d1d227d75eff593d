"""Timing and reporting shared by the benchmarks."""

import time
import tracemalloc
from statistics import median


def side_by_side(*works, seconds=3.0, least=3):
    """Median seconds of each piece of work. They take turns, so that noise falls on all alike."""
    times = [[] for _ in works]
    deadline = time.perf_counter() + seconds
    while len(times[0]) < least or time.perf_counter() < deadline:
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [median(taken) for taken in times]


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def report(work, ours, peer, *, faster=None, within=None, note=""):
    """Print a table row, against a target of `faster` times the peer or `within` times its time."""
    ratio = peer / ours if faster else ours / peer
    met = ratio >= faster if faster else ratio <= within
    result = f"{ratio:.1f}x faster" if faster else f"{ratio:.2f}x its time"
    target = f"{faster or within}x, {'met' if met else 'MISSED'}"
    cells = [work, f"{ours * 1e3:,.1f}", f"{peer * 1e3:,.1f}", result, target, note]
    print("| " + " | ".join(cells) + " |", flush=True)
