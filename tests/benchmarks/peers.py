"""What an explorer is measured against. This runs inside the benchmark's kernel."""

import ipywidgets as widgets
import matplotlib.pyplot as plt

from coursekit.explorers.controls import row
from coursekit.lettering import add_legend


def with_interact(explorer):
    """The same controls, computation and panels, on a new pyplot figure at pyplot's defaults."""
    plt.switch_backend("inline")  # a lesson that ran in this kernel will have changed it
    size = explorer.figure.get_size_inches()

    def show(**values):
        figure = plt.figure(figsize=size)
        print(explorer.set_stage(figure, values)(values))
        for column in figure.subfigs:
            add_legend(column)
        plt.show()

    *_, output = widgets.interactive(show, **explorer.controls).children
    return widgets.VBox([row(*explorer.controls.values()), output])


def ready_made(playground):
    """The bare round trip: a slider that swaps in a picture which was made beforehand."""
    pictures = []
    for progress in range(50, 100):
        playground.set(progress=progress).paint(playground.position)
        pictures.append(playground._picture.render("jpeg", dpi=100))
    slider = widgets.IntSlider(0, 0, 49, description="round trip")
    image = widgets.Image(value=pictures[0], format="jpeg", width=940)
    slider.observe(lambda change: setattr(image, "value", pictures[change.new]), "value")
    return widgets.VBox([slider, image])
