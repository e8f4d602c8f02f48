"""The kernel in which the tests run a page."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from unittest.mock import patch

from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel

from booktools.forking import kernels_for
from booktools.pages import BookError, Page
from booktools.recorded import COLOUR_CODE
from booktools.runs import KERNEL_ENVIRONMENT


class Kernel(RunningKernel):
    def __init__(self, folder: Path | str, sources: Iterable[str] = ()) -> None:
        """`sources` is the code that it will run."""
        # On a new machine matplotlib prints a warning while it lists the fonts.
        import matplotlib.font_manager  # noqa: F401

        with patch.dict(os.environ, KERNEL_ENVIRONMENT), kernels_for(sources):
            try:
                super().__init__(CURRENT_ENV_KERNEL_NAME, cwd=str(folder))
            except RuntimeError:  # kernels that start together can pick the same port
                super().__init__(CURRENT_ENV_KERNEL_NAME, cwd=str(folder))

    def run(self, source: str, **options: Any) -> list[Any]:
        """Run code that must not fail, and give the contents of its messages."""
        messages: list[Any] = []
        reply = self.kc.execute_interactive(
            source, output_hook=messages.append, timeout=300, **options
        )["content"]
        if reply["status"] != "ok":
            raise BookError(COLOUR_CODE.sub("", "\n".join(reply["traceback"])))
        return [message["content"] for message in messages]

    def watch(self) -> None:
        """Call this before a page's cells, and `save` after them."""
        self._call("watch")

    def save(self, file: Path, page: Page, outputs: list[list[Any]]) -> None:
        """Write what `Snapshot.load` reads."""
        sources = {
            cell.figure_name or f"cell {index}": cell.source
            for index, cell in enumerate(page.code_cells)
        }
        streams = (o for cell in outputs for o in cell if o.get("name") == "stdout")
        file.parent.mkdir(parents=True, exist_ok=True)
        self._call("save", str(file), sources, "".join(o["text"] for o in streams))

    def _call(self, function: str, *arguments: Any) -> None:
        """In a way that adds nothing to the page's variables or its history."""
        module = "__import__('booktools.snapshot').snapshot"
        self.run(f"{module}.{function}(*{arguments!r})", silent=True)
