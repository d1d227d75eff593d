"""Copy the course into a folder, keeping any file already there, and open it in JupyterLab."""

import argparse
import shutil
import sys
from pathlib import Path

from helpers.inputs import MAX_FILE_BYTES
from helpers.paths import COURSE


def copy_course(folder: Path) -> list[Path]:
    """Copy the files that `folder` lacks, and return them."""
    copied = []
    for part in ["notebooks", "data", "docs"]:
        for source in sorted((COURSE / part).glob("*.*")):
            target = folder / part / source.name
            if source.is_file() and not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                copied.append(shutil.copyfile(source, target))
    return copied


def main() -> None:
    parser = argparse.ArgumentParser(
        "curved-boundaries", description=__doc__, epilog="Other options go to Jupyter."
    )
    parser.add_argument("folder", type=Path, help="where your copy of the course lives")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    options, for_jupyter = parser.parse_known_args()
    try:
        copied = copy_course(options.folder)
    except OSError as error:
        sys.exit(f"Cannot copy the course into {options.folder}: {error.strerror}.")
    if copied:
        print(f"Copied {len(copied)} files into {options.folder}.", flush=True)
    if options.copy_only:
        return

    from jupyterlab.labapp import LabApp

    settings = [
        f"--ServerApp.root_dir={options.folder.resolve()}",
        "--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb",
        # Jupyter drops uploads above 10 MB in silence. Let through enough for us to answer.
        f"--ServerApp.tornado_settings={ {'websocket_max_message_size': 5 * MAX_FILE_BYTES} }",
    ]
    # Jupyter refuses a setting given twice, so the user's own takes the place of ours.
    ours = [one for one in settings if one.split("=")[0] not in " ".join(for_jupyter)]
    LabApp.launch_instance(argv=ours + for_jupyter)


if __name__ == "__main__":
    main()
