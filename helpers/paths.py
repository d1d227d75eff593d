"""Where the course's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them beside it.
COURSE = _PACKAGE / "course" if (_PACKAGE / "course").is_dir() else _PACKAGE.parent
DATA = COURSE / "data"
NOTEBOOKS = COURSE / "notebooks"
