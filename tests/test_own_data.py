"""Drawing and saving, without a browser."""

import csv

import numpy as np
import pytest

from helpers.classifier import fit
from helpers.datasets import Dataset
from helpers.explorers.drawing import sketchpad
from helpers.plots import plot_model
from helpers.saving import save_figure, save_points, save_predictions
from helpers.tables import read_table


def test_drawn_points_survive_everything(tmp_path):
    pad = sketchpad()
    pad.add(0, 0)
    pad.pen.value = 1
    pad.add(0.6, 0.7)
    assert "2 of 2 right" in pad.text and "unsaved" in pad.saved.value
    assert "cannot be drawn" not in pad.set(lam=0, degree=12).text
    pad.clear()
    assert "Points: 0" in pad.text
    pad.close()  # as running its cell again does
    pad = sketchpad(resume=pad)
    pad.undo()
    pad.add(-0.5, 0.1)
    pad.add(-0.2, -0.4)
    pad.file_name.value = str(tmp_path / "mine.xlsx")
    pad.save()
    assert "Not saved" in pad.saved.value
    pad.file_name.value = str(tmp_path / "mine.csv")
    pad.save()
    assert "Saved as" in pad.saved.value
    assert np.array_equal(read_table(tmp_path / "mine.csv").points, pad.dataset.points)
    assert list(pad.dataset.labels) == [0, 1, 0, 0]
    pad.add(0.9, 0.9)
    assert "unsaved" in pad.saved.value


def test_a_drawing_from_the_first_release_opens_even_with_one_class(tmp_path):
    (tmp_path / "old.csv").write_bytes("x₁,x₂,label\r\n-1.12,1.119,1\r\n".encode("utf-8-sig"))
    (tmp_path / "pay.csv").write_text("age,pay,label\n30,5000,1\n")
    pad = sketchpad()
    pad.file_name.value = str(tmp_path / "new.csv")
    pad.files.value = tmp_path / "old.csv"
    pad.add(0, 0)
    pad.load(tmp_path / "pay.csv")
    assert "not a saved drawing" in pad.saved.value
    assert pad.dataset.points.tolist() == [[-1.12, 1.119], [0, 0]]
    assert list(pad.dataset.labels) == [1, 0]


def test_after_a_restart_the_menu_lists_every_drawing_and_nothing_else(
    chips, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    save_predictions(fit(chips), chips, [[0, 0]], "results/predictions.csv")
    pad = sketchpad()
    pad.add(0.1, 0.2)
    pad.save()
    pad.file_name.value = "island"
    pad.save()
    pad = sketchpad()
    assert [path.name for _, path in pad.files.options[1:]] == ["island.csv", "drawn_points.csv"]
    pad.files.label = "island.csv"
    assert pad.dataset.points.tolist() == [[0.1, 0.2]]


@pytest.mark.parametrize("suffix", ["csv", "png", "pdf", "svg"])
def test_saving_never_overwrites(chips, tmp_path, suffix):
    path = tmp_path / f"mine.{suffix}"
    path.write_text("precious")
    if suffix == "csv":
        used = save_points(chips, path)
    else:
        used = save_figure(plot_model(fit(chips), chips), path)
    assert (path.read_text(), used.name) == ("precious", f"mine-2.{suffix}")
    assert used.stat().st_size > 1000


def test_predictions_keep_names_from_becoming_formulas(chips, tmp_path):
    data = Dataset(chips.points, chips.labels, ("=1+1", "密度"), ("-1", "@sum"))
    model = fit(data)
    path = save_predictions(model, data, [[0, 0], [-1, -1]], tmp_path / "new" / "p")
    header, inside, outside = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert header[:2] == ["'=1+1", "密度"]
    assert (inside[3], outside[0], outside[3]) == ("'@sum", "-1.0", "-1")
    assert float(inside[2]) == pytest.approx(model.probability([[0, 0]])[0])
