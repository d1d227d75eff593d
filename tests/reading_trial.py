"""Does a message lead to the repair? A trial for a reader who has seen no hints or solutions.

`python -m tests.reading_trial write FOLDER --seed N` makes a packet of 100 wrong answers.
`python -m tests.reading_trial score FOLDER` runs the repairs that the reader has put there.

Answers that have been used to improve the messages measure nothing. After such a change, take a new
seed for the mutants, and write beginners.txt afresh.
"""

import argparse
import json
import random
import re
from itertools import cycle, islice
from pathlib import Path

from coursekit.checker.hosts import current_host
from coursekit.checker.judging import judge
from helpers.exercises import EXERCISES
from tests.answers import answers_in, define, lessons, worked_solutions
from tests.mutants import mutants
from tests.oracle import is_right

INSTRUCTIONS = """# Does the message lead to the repair?

Each other `.md` file here is a lesson, without its hints and solutions, and then some wrong answers
to its exercises, each with the message that a learner would get. Read only these files, and run
no code.

For each answer, be a beginner who has read the lesson. Follow the message and the case under it,
and change only what they point to. Do not rewrite the function, and do not mend anything that they
do not point to. If they point nowhere, leave the function as it is.

Then say whether the message led you there. Say `no` if you found the fault only by checking the
code against what you already knew, or if the message was false or sent you to the wrong place.

Write all the answers into `repairs.txt` in this folder, in this form:

    ## 17 led: yes
    def my_function(x):
        return ...

    ## 18 led: no
    # One line on what the message lacked.
    def my_function(x):
        return ...
"""
FOLD = re.compile(r"<details>\s*<summary>(Hint|Worked solution).*?</details>", re.S)
REPAIR = re.compile(r"^## (\d+) led: (yes|no) *\n(.*?)(?=^## |\Z)", re.S | re.M)


def feedback_on(name, source):
    with current_host().watch():
        return judge(name, EXERCISES[name], define(source))


def wrong_mutants(count, seed):
    """Single slips, from each exercise in turn."""
    pool = list(mutants(1))
    rng = random.Random(seed)
    rng.shuffle(pool)

    def wrong_ones(exercise):
        for name, original, mutant in pool:
            if name == exercise and not is_right(name, define(mutant), define(original)):
                yield name, mutant

    sources = [wrong_ones(name) for name in rng.sample([*EXERCISES], len(EXERCISES))]
    return [next(source) for source in islice(cycle(sources), count)]


def beginners():
    return list(answers_in(Path(__file__).with_name("beginners.txt").read_text("utf-8")))


def lesson_of(name):
    for title, cells in lessons().items():
        if any(f'check("{name}"' in cell.source for cell in cells):
            return title
    raise LookupError(f"No lesson checks {name}.")


def text_without_answers(cells):
    shown = []
    for cell in cells:
        if cell.cell_type == "markdown":
            shown.append(FOLD.sub("", cell.source).strip())
        elif not cell.metadata.get("jupyter", {}).get("source_hidden"):
            shown.append(f"```python\n{cell.source}\n```")
    return "\n\n".join(filter(None, shown))


def write(folder, seed):
    answers = [("mutant", *one) for one in wrong_mutants(50, seed)]
    answers += [("beginner", *one) for one in beginners()]
    random.Random(seed).shuffle(answers)
    answers.sort(key=lambda answer: lesson_of(answer[1]))
    pages, index = {}, {}
    for number, (kind, name, source) in enumerate(answers, 1):
        title, message = lesson_of(name), feedback_on(name, source).message
        page = pages.setdefault(title, [text_without_answers(lessons()[title]), "# Wrong answers"])
        page.append(f"## Answer {number}\n\n```python\n{source}\n```\n\n```text\n{message}\n```")
        index[number] = {"kind": kind, "exercise": name}
    folder.mkdir(parents=True)  # never over a reader's work
    for title, page in pages.items():
        (folder / f"{title}.md").write_text("\n\n".join(page) + "\n", "utf-8")
    (folder / "README.md").write_text(INSTRUCTIONS, "utf-8")
    (folder / "index.json").write_text(json.dumps(index), "utf-8")


def is_repaired(name, source):
    """By the checker, which can stop a loop, and then by the oracle."""
    try:
        function = define(source)
    except SyntaxError:
        return False
    solution = define(dict(worked_solutions())[name])
    return feedback_on(name, source).passed and is_right(name, function, solution)


def score(folder):
    """An answer counts if its repair is right, and the reader says that the message led there."""
    index = json.loads((folder / "index.json").read_text("utf-8"))
    found = REPAIR.findall((folder / "repairs.txt").read_text("utf-8"))
    repairs = {number: (led == "yes", source) for number, led, source in found}
    counted = []
    for number, answer in index.items():
        if number not in repairs:
            print(f"{number}, {answer['exercise']}: no repair")
            continue
        led, source = repairs[number]
        repaired = is_repaired(answer["exercise"], source)
        if led and repaired:
            counted.append(answer["kind"])
        else:
            print(f"{number}, {answer['exercise']}: led {led}, repaired {repaired}")
    print(
        f"The message led to the repair in {len(counted)} of {len(index)}: "
        f"{counted.count('mutant')} mutants, and {counted.count('beginner')} beginners' answers."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["write", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="chooses the mutants to write")
    options = parser.parse_args()
    if options.step == "write":
        write(options.folder, options.seed)
    else:
        score(options.folder)
