"""Run the notebooks and store their outputs: python run.py refresh [number ...]."""

import sys

import nbformat
from nbclient import NotebookClient
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, NbvalKernelspecManager

from helpers.paths import NOTEBOOKS
from tests.lab import KERNEL


def execute(notebook, folder=NOTEBOOKS, timed=False):
    """Run in place, on this Python, whatever other kernels the user has installed."""
    client = NotebookClient(
        notebook,
        kernel_name=CURRENT_ENV_KERNEL_NAME,
        resources={"metadata": {"path": str(folder)}},
        record_timing=timed,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
    )
    client.create_kernel_manager().kernel_spec_manager = NbvalKernelspecManager()
    return client.execute(cleanup_kc=True)


def refresh(path):
    notebook = execute(nbformat.read(path, 4))
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # Without its kernel a widget shows as an error. Keep only its still.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        if path.name.startswith(tuple(sys.argv[1:]) or ""):
            print(path.name, flush=True)
            refresh(path)
