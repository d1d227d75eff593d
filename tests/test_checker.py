"""The checker itself: awkward answers, its hosts, and exercises that a lecturer declares."""

import bdb
import re
import subprocess
import sys
import threading
import time
import tracemalloc

import numpy as np
import pytest
from nbclient import NotebookClient

from coursekit.checker import Checker, case, running
from helpers.exercises import EXERCISES
from helpers.paths import COURSE
from tests.answers import define
from tests.lab import notebook_of
from tests.test_capstone import PROGRAM

checker = Checker(EXERCISES)  # its own, so that what is declared here reaches no other test
check, declare = checker.check, checker.declare


class Awkward(Exception):
    def refuse(self, *_, **__):
        raise RuntimeError

    __repr__ = __str__ = __array__ = __eq__ = __len__ = refuse


def raises(error):
    raise error


def holds_itself():
    (items := [1]).append(items)
    return items


ODD_RESULTS = [
    *([], [[]], [[], [1]], [None], [1, [2, [3]]], ([1, 2], "a"), {1}, {"a": 1}, b"1", 1j, 10**400),
    *(
        np.nan,
        np.zeros((0, 2)),
        np.zeros((2, 0)),
        np.ones((2, 2, 2)),
        np.array(None),
        np.broadcast_to(0, 10**12),
    ),
    *(np.ma.masked, np.zeros(2, "i4,f4"), np.datetime64(0, "s"), print, Awkward(), holds_itself()),
]


@pytest.mark.parametrize("name", ["sigmoid", "loss", "load_points", "split_rows", "map_features"])
def test_no_result_or_error_crashes_the_checker(name):
    for result in ODD_RESULTS:
        assert "Not yet" in check(name, lambda *_, result=result: result).html()
    for error in (SystemExit(), MemoryError(), Awkward()):
        assert type(error).__name__ in check(name, lambda *_, error=error: raises(error)).evidence


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while steps: print(steps)",
        "while True:\n        try: steps += 1\n        except: pass",
        "while True: time.sleep(0.01)",
        "while True:\n        from scipy.special import expit\n        expit(y)",
        "while True: y / 0",
    ],
)
def test_an_endless_loop_is_stopped(body, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.2)
    before = threading.active_count(), sys.stdout
    answer = define(f"def descend(X, y, lam, rate, steps):\n    {body}", time=time)
    feedback = check("gradient_descent", answer)
    assert re.search(r"does not finish.*\nLine [234]", feedback.message)
    assert (threading.active_count(), sys.stdout) == before


def test_a_slow_import_is_not_taken_for_an_endless_loop(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.3)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "slow_to_load.py").write_text("import time\ntime.sleep(0.8)\nONE = 1")
    assert check("c_from_lam", lambda lam: __import__("slow_to_load").ONE / lam).passed


def test_a_kernel_survives_an_endless_loop_and_exit():
    notebook = notebook_of(
        "from helpers.exercises import check\nkept = 7",
        "def f(lam):\n    while True: pass\ncheck('c_from_lam', f)",
        "check('c_from_lam', lambda lam: exit())",
        "import time\ntime.sleep(0.3)\nkept",
    )
    cells = NotebookClient(notebook).execute().cells
    said = [output.data["text/plain"] for cell in cells for output in cell.outputs]
    assert "does not finish" in said[0] and "SystemExit" in said[1] and said[2:] == ["7"]


@pytest.mark.parametrize("body", ["1 / lam", "lam", "inverse(lam)", "inverse(lam, 2)"])
def test_type_hints_that_name_nothing_change_no_verdict(body):
    source = f"def inverse(lam@): return lam[0]\ndef f(lam@):\n    return {body}"
    plain, hinted = (define(source.replace("@", hint)) for hint in ("", ": Vector"))
    expected = check("c_from_lam", plain)
    assert check("c_from_lam", hinted).message.replace(": Vector", "") == expected.message


def test_only_the_case_on_show_prints(capsys):
    check("c_from_lam", lambda lam: print("trying", lam) or lam)
    assert re.findall("trying.*", capsys.readouterr().out) == ["trying 0.1"]


def test_feedback_keeps_text_as_text():
    html = check("sigmoid", lambda z: print("<script>") or raises(ValueError("<script>"))).html()
    assert "<script>" not in html and html.count("&lt;script&gt;") >= 2


def test_an_endless_loop_that_prints_takes_little_memory(monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.3)
    tracemalloc.start()
    feedback = check("c_from_lam", define("def f(lam):\n    while True: print('x' * 100_000)"))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "does not finish" in feedback.diagnosis and peak < 5e6


def test_a_pause_in_a_debugger_is_not_taken_for_an_endless_loop(monkeypatch):
    class Learner(bdb.Bdb):
        def user_line(self, frame):
            time.sleep(0.8)
            self.set_continue()

    def answer(lam):
        if debuggers:
            debuggers.pop().set_trace()
        return 1 / lam

    debuggers = [Learner()]
    monkeypatch.setattr(running, "SECONDS", 0.3)
    assert check("c_from_lam", answer).passed


def test_the_learner_can_interrupt_a_check():
    before = threading.active_count(), sys.stdout
    with pytest.raises(KeyboardInterrupt):
        check("sigmoid", lambda z: raises(KeyboardInterrupt()))
    assert (threading.active_count(), sys.stdout) == before


def test_a_bug_hunt_says_what_to_do_and_runs_nothing():
    feedback = check("accuracy", lambda *_: raises(KeyboardInterrupt()), repaired=False)
    assert feedback.status == "Not attempted" and "repaired=False" in feedback.diagnosis


WITH_ONLY_NUMPY = """
import sys
from contextlib import nullcontext

class OnlyNumPy:
    def find_spec(self, name, *_):
        allowed = {"numpy", "helpers", "coursekit", "tests", *sys.stdlib_module_names}
        if name.split(".")[0] not in allowed and not name.startswith("_sysconfig"):
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyNumPy())
import threading
del threading.Thread.start

from coursekit.checker.hosts import use_host
from helpers.exercises import EXERCISES, capstone, check
from helpers.exercises.final import PARTS

class Page:
    draws, watch, show = False, nullcontext, staticmethod(print)

use_host(Page())
for name, exercise in EXERCISES.items():
    assert check(name, exercise.reference).passed
    assert not any(check(name, mistake).passed for mistake in exercise.mistakes.values())
import numpy as np
exec(sys.argv[1])
assert capstone(*map(globals().get, PARTS)) is None
"""


def test_every_exercise_and_the_capstone_need_only_numpy():
    command = [sys.executable, "-X", "utf8", "-c", WITH_ONLY_NUMPY, PROGRAM]
    done = subprocess.run(command, cwd=COURSE, capture_output=True, encoding="utf-8")
    assert not done.stderr and "Correct: capstone" in done.stdout


def test_an_exercise_declared_in_a_notebook():
    with pytest.raises(ValueError, match="run that cell first.*gradient_descent"):
        check("spread", print)
    for _ in range(2):
        declare(
            "spread",
            lambda x, ddof: (x.mean(), x.std(ddof=ddof)),
            [case(x=[1.0, 3], ddof=0)],
            random=lambda rng: case(x=rng.normal(size=5), ddof=int(rng.integers(2))),
        )
    assert "spread" not in EXERCISES
    assert check("spread", lambda x, k: [sum(x) / len(x), np.std(x, ddof=k)]).passed
    assert "never uses `ddof`" in check("spread", lambda x, k: (x.mean(), x.std())).message


def test_a_saved_lesson_may_declare_one_of_the_courses_exercises_again():
    mine = Checker(EXERCISES)
    mine.declare("softmax", np.exp, [case(Z=[1.0])], random=lambda rng: case(Z=rng.random(2)))
    assert mine.check("softmax", np.exp).passed and not check("softmax", np.exp).passed


def test_finer_parts_and_advice():
    finer = {"Its first entry": lambda f, x: f(x)[0], "Its last entry": lambda f, x: f(x)[-1]}
    declare(
        "square",
        np.square,
        [case(x=[-2.0, 3])],
        random=lambda rng: case(x=rng.normal(size=3)),
        parts={"The result for sizes": (lambda f, x: f(abs(x)), finer)},
        advice="Square each entry.",
    )
    feedback = check("square", lambda x: np.r_[x[:-1] ** 2, -(x[-1] ** 2)])
    assert feedback.diagnosis == "Its last entry has the wrong sign. Square each entry."
    assert feedback.evidence.startswith("x:        [2, 3]")


@pytest.mark.parametrize(
    "answer, words",
    [
        (lambda x: -np.exp(x), "has the wrong sign"),
        (lambda x: np.exp(x) / 2, "is half"),
        (lambda x: 1 - np.exp(x), "is 1 minus"),
        (lambda x: np.exp(x) - 3, "is too small by 3"),
        (lambda x: 0 * x + 4, "is always 4"),
        (lambda x: np.exp(x) * len(x), "is m times too large"),
        (lambda x: np.exp(x) * (2 if len(x) == 2 else 3), "is wrong. Work"),
    ],
)
def test_a_relation_is_named_only_if_it_holds_on_every_case(answer, words):
    def random(rng):
        return case(x=rng.normal(size=rng.integers(2, 6)))

    declare("grow", np.exp, [case(x=[0.5, 2])], random=random, rows="x")
    assert check("grow", answer).diagnosis.startswith(f"Your result {words}")


def test_the_documented_declaration():
    page = (COURSE / "docs" / "exercises.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names := {})
    check = names["check"]
    assert check("odds", lambda h: 1 / (1 - h) - 1).passed
    assert "against" in check("odds", lambda h: 1 / h - 1).diagnosis
    assert "0.5 is 0.25, but should be 1" in check("odds", lambda h: h / (1.5 + h)).diagnosis


def test_a_declared_exercise_whose_results_differ_in_shape():
    def cut(x, k):
        return x[:k], x[k:]

    def random(rng):
        return case(x=rng.normal(size=4), k=int(rng.integers(1, 4)))

    declare("cut", cut, [case(x=[1.0, 2], k=1)], random=random)
    assert check("cut", cut).passed
    assert "wrong sign" in check("cut", lambda x, k: (-x[:k], -x[k:])).diagnosis
    assert not check("cut", lambda x, k: (np.exp(x[:k]), np.exp(x[k:]))).passed


@pytest.mark.parametrize(
    "name, reference, cases, words",
    [
        ("size", abs, [], "at least one case"),
        ("size", abs, [[1]], "at least one case"),
        ("size", str, [case(x=1)], "returns text"),
        ("size", lambda x: 1 / x, [case(x=0)], "ZeroDivisionError"),
    ],
)
def test_a_bad_declaration_says_why(name, reference, cases, words):
    with pytest.raises(ValueError, match=words):
        declare(name, reference, cases, random=lambda rng: case(x=2))
