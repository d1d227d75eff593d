"""Labels and legends that are legible, and that show a user's names as they were typed."""

from textwrap import fill
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.font_manager import fontManager
from matplotlib.legend import Legend
from matplotlib.text import Text

FONT_SIZE = 12
CHINESE_FONTS = [
    *["Microsoft YaHei", "SimHei", "PingFang SC", "Hiragino Sans GB", "Heiti TC"],
    *["Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans SC"],
    *["WenQuanYi Zen Hei", "WenQuanYi Micro Hei", "Arial Unicode MS"],
]


def write(text: Text, words: str, width: int = 40) -> None:
    """Set text as typed: a `$` starts no formula, Chinese finds a font, and long lines wrap."""
    fonts = ["DejaVu Sans"]
    if any(ord(letter) >= 0x2E80 for letter in words):
        installed = set(fontManager.get_font_names())
        fonts += [name for name in CHINESE_FONTS if name in installed][:1]
        width //= 2
    lines = fill(words, width, max_lines=4, placeholder="…")
    text.set(text=lines, parse_math=False, fontfamily=fonts, fontsize=FONT_SIZE)


def label_axes(ax: Axes, across: str, up: str, title: str = "") -> Axes:
    write(ax.xaxis.label, across)
    write(ax.yaxis.label, up, width=30)
    write(ax.title, title)
    ax.tick_params(labelsize=FONT_SIZE - 1)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def name_ticks(ax: Axes, which: str, places: list[float], names: tuple[str, str]) -> None:
    """Put the class names along the "x" or the "y" axis."""
    axis = ax.xaxis if which == "x" else ax.yaxis
    for tick, name in zip(axis.set_ticks(places), names, strict=False):
        write(tick.label1, name, width=12)
    axis.set_ticklabels([tick.label1.get_text() for tick in axis.get_major_ticks()])


def legend_entries(figure: Any) -> dict[str, Artist]:
    """All that has a label, on the axes that have no legend of their own."""
    entries = {}
    for ax in figure.axes:
        if not ax.get_legend():
            artists, labels = ax.get_legend_handles_labels()
            entries.update(dict(zip(labels, artists, strict=True)))
    return entries


def add_legend(figure: Any) -> Legend | None:
    """One key along the top, unless the figure has one already, or needs none."""
    named = legend_entries(figure)
    if not named or figure.legends:
        return None
    legend_width = sum(0.45 + 0.1 * len(name) for name in named)  # in inches
    rows = 1 + int(legend_width * figure.dpi / figure.bbox.width)
    legend = figure.legend(
        list(named.values()),
        [""] * len(named),
        loc="outside upper center",
        ncols=max(1, len(named) // rows),
        frameon=False,
        handlelength=1.4,
        handletextpad=0.5,
        columnspacing=0.9,
        borderaxespad=0.1,
        labelspacing=0.2,
    )
    for text, name in zip(legend.get_texts(), named, strict=True):
        write(text, name.strip(), width=36)
    return legend
