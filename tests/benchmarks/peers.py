"""What an explorer is measured against. This runs inside the benchmark's kernel."""

import ipywidgets as widgets
import matplotlib.pyplot as plt

from helpers.plots.style import add_legend


def with_interact(explorer):
    """The same controls, computation and panels, on a new pyplot figure at every step."""
    for control in explorer.controls.values():
        control.unobserve(explorer.redraw, "value")

    def show(**values):
        figure = plt.figure(figsize=explorer.figure.get_size_inches(), dpi=100)
        draw = explorer.stage(figure, **{name: values.pop(name) for name in explorer.restage})
        add_legend(figure)
        print(draw(**values))
        plt.show()

    widgets.interact(show, **explorer.controls)


def ready_made(playground):
    """The floor: a slider that swaps in one of the playground's pictures, made beforehand."""
    pictures = []
    for progress in range(50, 100):
        playground.set(progress=progress)
        pictures.append(playground.image.value)
    slider = widgets.IntSlider(0, 0, 49, description="floor")
    image = widgets.Image(value=pictures[0], format="jpeg")
    slider.observe(lambda change: setattr(image, "value", pictures[change.new]), "value")
    return widgets.VBox([slider, image])
