"""Run a page's cells in this process, to read the variables that they leave."""

import contextlib
import io
import re
import tempfile
from typing import Any

from booktools.pages import Page, Section

MAGIC = re.compile(r"^[%!].*", re.MULTILINE)  # for a kernel only


def variables_of(page: Page, through: Section | None = None) -> dict[str, Any]:
    """As they stand at the end of that section, or of the page."""
    import matplotlib  # here, as most builds have no need of it

    matplotlib.use("agg")  # so that `plt.show()` opens no window
    names: dict[str, Any] = {"__name__": "__main__", "display": print}
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for cell in page.code_cells:
            if through and cell.line >= through.lines.stop:
                break
            if not {"raises-exception", "skip-execution"} & set(cell.tags):
                source = MAGIC.sub("", cell.source)
                exec(compile(source, f"{page.file}:{cell.line}", "exec"), names)
    return names
