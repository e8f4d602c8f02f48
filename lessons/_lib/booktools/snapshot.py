"""Carry a page's variables and figures out of its kernel, for tests to look at.

`watch` and `save` run in the kernel, so this module imports little.
"""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cloudpickle
from IPython import get_ipython

_values: dict[str, Any] = {}  # of each cell's last expression, by the cell's source


@dataclass
class Snapshot:
    """A page after all its cells have run. Its variables are attributes."""

    names: dict[str, Any]
    figures: dict[str, Any]  # by label
    printed: str

    @classmethod
    def load(cls, file: Path) -> "Snapshot":
        return cls(*pickle.loads(file.read_bytes()))

    def __getattr__(self, name: str) -> Any:
        try:
            return self.names[name]
        except KeyError:
            raise AttributeError(f"the page left no {name!r} to copy") from None


def watch() -> None:
    get_ipython().events.register(
        "post_run_cell", lambda ran: _values.update({ran.info.raw_cell: ran.result})
    )


def save(file: str, sources: dict[str, str], printed: str) -> None:
    """`sources` has the source of each cell, by the name to give its figure."""
    from matplotlib.figure import Figure

    shell = get_ipython()
    names = {
        name: value
        for name, value in shell.user_ns.items()
        if name not in shell.user_ns_hidden and _can_be_copied(value)
    }
    figures = {
        name: _values[source]
        for name, source in sources.items()
        if isinstance(_values.get(source), Figure)
    }
    draft = Path(f"{file}.part")  # so that no other process reads half a file
    draft.write_bytes(cloudpickle.dumps((names, figures, printed)))
    draft.replace(file)


def _can_be_copied(value: Any) -> bool:
    try:
        cloudpickle.dumps(value)
    except (TypeError, pickle.PicklingError):  # a generator, or an open file
        return False
    return True
