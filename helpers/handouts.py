"""Export this course as a website: python -m helpers.handouts."""

from pathlib import Path

from coursekit.site.command import main
from coursekit.site.course import Course, code_of
from helpers.paths import COURSE

# Named one by one, so that a lecturer's own files in these folders stay private.
SHIPPED = {
    ".": "run.py pyproject.toml requirements.txt README.md CHANGELOG.md LICENSE",
    "data": """README.md generate.py chips.txt ring.txt ellipse.txt moons.txt xor.txt spiral.txt
        cancer.txt cancer30.csv penguins.txt penguins_measured.csv penguins_table.csv
        penguins_unknown.csv""",
    "docs": """contributing.md exercises.md explorers.md helpers.md install.md notation.md
        performance.md server.md tables.md teaching.md troubleshooting.md website.md""",
}
START = """You need [Python](https://www.python.org/downloads/) 3.15 or later. Open a terminal in
the folder `curved-boundaries`, and run:

```sh
python run.py
```

On macOS or Linux the command may be `python3 run.py`, and on Windows `py run.py`. The first time,
it installs the libraries into that folder, which takes a few minutes. Then it opens the first
lesson in your browser. Run it again whenever you come back.
"""


def _files() -> dict[str, Path]:
    paths = [Path(folder, name) for folder, names in SHIPPED.items() for name in names.split()]
    code = code_of(Path(__file__).parent)
    # A wheel keeps the course's files inside the package.
    code = {name: path for name, path in code.items() if not name.startswith("helpers/course/")}
    return code | {path.as_posix(): COURSE / path for path in paths}


DESCRIPTION = Course(
    name="curved-boundaries",
    folder=COURSE,
    start=START,
    files=_files(),
    glossary="docs/notation.md",
    routine_headings=("Recap", "Check your understanding", "Further reading"),
)

if __name__ == "__main__":
    main(DESCRIPTION, "python -m helpers.handouts")
