"""Uploading, drawing and saving, without a browser."""

import csv
from datetime import UTC, datetime

import numpy as np
import pytest

from helpers.classifier import fit
from helpers.datasets import Dataset
from helpers.explorers.drawing import sketchpad
from helpers.explorers.uploading import uploader
from helpers.paths import DATA
from helpers.plots import plot_model
from helpers.saving import save_figure, save_points, save_predictions
from helpers.tables import read_table


def upload(form, content):
    file = {"name": "<i>.csv", "type": "", "size": len(content), "content": memoryview(content)}
    form.button.value = [file | {"last_modified": datetime.now(UTC)}]


def test_pickers_settle_what_the_file_leaves_open():
    form = uploader()
    upload(form, (DATA / "penguins_table.csv").read_bytes())
    with pytest.raises(ValueError, match="Which column is the label"):
        _ = form.dataset
    assert "Use the menus to set label." in form.status.value
    form.pickers["label"].value = 0
    form.pickers["positive"].value = "Chinstrap"
    assert (len(form.dataset), form.dataset.labels.sum()) == (342, 68)
    assert uploader(resume=form).dataset is form.dataset
    upload(form, b"<img src=x>,b,c\n1,2,<b>\n3,4,y\n5,6,y\n")
    assert len(form.dataset) == 3
    assert {picker.label for picker in form.pickers.values()} == {"(work it out)"}
    assert not any(tag in form.preview.value + form.status.value for tag in ("<img", "<b>", "<i>"))
    upload(form, b"")
    with pytest.raises(ValueError, match="empty"):
        _ = form.dataset


def test_drawn_points_survive_everything(tmp_path):
    pad = sketchpad()
    pad.click(233, 197)
    pad.click(700, 200)  # outside the plane
    pad.pen.value = 1
    pad.click(300, 100)
    assert pad.dataset.points[0] == pytest.approx([0, 0], abs=0.01)
    assert (pad.dataset.points[1] > 0.5).all() and "2 of 2 right" in pad.text
    pad.set(lam=0, degree=12)
    assert pad.failure is None
    pad.clear()
    assert "Points: 0" in pad.text
    pad = sketchpad(resume=pad)
    pad.undo()
    pad.click(150, 280)
    pad.click(200, 300)
    pad.file_name.value = str(tmp_path / "mine.xlsx")
    pad.save()
    assert "Not saved" in pad.saved.value
    pad.file_name.value = str(tmp_path / "mine.csv")
    pad.save()
    assert np.array_equal(read_table(tmp_path / "mine.csv").points, pad.dataset.points)
    assert list(pad.dataset.labels) == [0, 1, 0, 0]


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
