"""The look that every picture shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from warnings import catch_warnings, filterwarnings

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D
from matplotlib.text import Text

# Okabe and Ito's palette, which readers with colour blindness can tell apart.
BLUE, ORANGE, GREEN, PURPLE, INK, GREY = "#0072B2", "#D55E00", "#009E73", "#A0508C", "#222", "#777"
CLASS_COLOURS, CLASS_MARKERS = (BLUE, ORANGE), ("^", "o")
FONT_SIZE = 12
CHINESE_FONTS = [
    *["Microsoft YaHei", "SimHei", "PingFang SC", "Hiragino Sans GB", "Heiti TC"],
    *["Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans SC"],
    *["WenQuanYi Zen Hei", "WenQuanYi Micro Hei", "Arial Unicode MS"],
]


def write(text: Text, words: str, longest: int = 60) -> None:
    """Set text exactly as typed: a `$` starts no formula, and Chinese finds a font."""
    fonts = ["DejaVu Sans"]
    if any(ord(letter) >= 0x2E80 for letter in words):
        installed = set(fontManager.get_font_names())
        fonts += [name for name in CHINESE_FONTS if name in installed][:1]
    words = words if len(words) <= longest else words[: longest - 1] + "…"
    text.set(text=words, parse_math=False, fontfamily=fonts, fontsize=FONT_SIZE)


@contextmanager
def quiet_fonts() -> Iterator[None]:
    """A letter that no font has shows as a box. That needs no warning as well."""
    with catch_warnings():
        filterwarnings("ignore", "Glyph .* missing")
        yield


def label_axes(ax: Axes, across: str, up: str, title: str = "") -> Axes:
    write(ax.xaxis.label, across)
    write(ax.yaxis.label, up, longest=34)
    write(ax.title, title)
    ax.xaxis.labelpad = 1  # leaves an explorer's lowest label clear of the picture's edge
    ax.tick_params(labelsize=FONT_SIZE - 1)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def moving_line(ax: Axes, **style: Any) -> Line2D:
    """An empty line, marked as one of the things that an explorer redraws."""
    return ax.add_line(Line2D([], [], animated=True, **style))


def add_legend(figure: Figure) -> None:
    """One key along the top, for every labelled line in the figure."""
    lines = [line for ax in figure.axes for line in ax.lines]
    named = {name: line for line in lines if not (name := str(line.get_label())).startswith("_")}
    if not named:
        return
    legend = figure.legend(
        list(named.values()),
        [""] * len(named),
        loc="outside upper center" if figure.get_layout_engine() else "upper center",
        ncols=min(len(named), int(figure.get_figwidth() / 1.4)),
        frameon=False,
        handlelength=1.6,
        handletextpad=0.4,
        columnspacing=1.2,
        borderaxespad=0.2,
    )
    for text, name in zip(legend.get_texts(), named, strict=True):
        write(text, name.strip(), longest=26)
