"""Build a toy book in a fork of a process that has already imported Sphinx."""

import gc
import multiprocessing
import os
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import NamedTemporaryFile

from sphinx.application import builtin_extensions

from booktools.site import JOBS

IMPORTS = [
    "booktools.build",
    "booktools.kit",
    "jupyter_book.sphinx",
    "myst_nb.sphinx_ext",
    "sphinx_book_theme",
    "sphinx_design.extension",
    *builtin_extensions,
    *(f"booktools.site.{job}" for job in JOBS),
    __name__,
]


def forked_build(root: Path, **environment: str) -> CompletedProcess[str]:
    """As `fixtures.build`, but too late for settings that Python reads at its start."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(IMPORTS)
    environment = {**os.environ, "NO_COLOR": "1", **environment}
    with NamedTemporaryFile("r", encoding="utf-8") as log:
        process = context.Process(target=_build, args=(root, environment, log.name))
        process.start()
        process.join()
        assert process.exitcode is not None
        return CompletedProcess(["build", root], process.exitcode, log.read())


def _build(root: Path, environment: dict[str, str], log: str) -> None:
    from booktools.build import build

    gc.freeze()  # or the collector would copy the parent's memory
    os.environ.update(environment)
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    os.dup2(output, 1)
    os.dup2(output, 2)
    build([str(root)])
