"""python run.py bench [sliders] [fits] [tables] [lessons] [classroom]. See docs/performance.md."""

import sys
from importlib import import_module

for part in sys.argv[1:] or ["sliders", "fits", "tables", "lessons"]:
    print(
        f"\n| {part} | Ours (ms) | Peer (ms) | Ratio | Target | Note |\n|---|--:|--:|---|---|---|"
    )
    import_module(f"tests.benchmarks.{part}").main()
