"""The look that every picture shares."""

from coursekit.lettering import label_axes as label_axes

# Okabe and Ito's palette, which readers with colour blindness can tell apart.
BLUE, ORANGE, GREEN, PURPLE, INK, GREY = "#0072B2", "#D55E00", "#009E73", "#A0508C", "#222", "#777"
CLASS_COLOURS, CLASS_MARKERS = (BLUE, ORANGE), ("^", "o")
