"""The `curved-boundaries` command, which `python run.py` also uses."""

from coursekit.launch import launch
from helpers.paths import COURSE


def main() -> None:
    launch("curved-boundaries", COURSE, "00_start_here.ipynb")


if __name__ == "__main__":
    main()
