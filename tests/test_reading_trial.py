"""The packet gives no answer away, and only a right repair that the message led to counts."""

import json
import re

from coursekit.checker import running
from tests import reading_trial
from tests.answers import worked_solutions


def test_the_packet_and_its_score(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.5)  # an answer may never end
    folder = tmp_path / "packet"
    reading_trial.write(folder, seed=0)
    text = "".join(page.read_text("utf-8") for page in sorted(folder.glob("[0-9]*.md")))
    wrong = dict(re.findall(r"(?s)## Answer (\d+)\n\n```python\n(.*?)```", text))
    assert len(wrong) == len(re.findall("```text\n(?:Not yet|Fragile): ", text)) == 100
    assert not re.search("Hint [12]|Worked solution|declare\\(", text)

    index, right = json.loads((folder / "index.json").read_text("utf-8")), dict(worked_solutions())
    first, second = (right[index[number]["exercise"]] for number in "12")
    repairs = f"## 1 led: yes\n{first}\n## 2 led: no\n{second}\n## 3 led: yes\n{wrong['3']}"
    (folder / "repairs.txt").write_text(repairs, "utf-8")
    reading_trial.score(folder)
    assert "repair in 1 of 100" in capsys.readouterr().out


def test_the_seed_chooses_the_mutants():
    first, again, other = (reading_trial.wrong_mutants(3, seed) for seed in (1, 1, 2))
    assert first == again != other
