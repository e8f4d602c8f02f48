"""Data that a function reads from outside its arguments, out of a check's reach."""

import dis
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType
from typing import Any

from leaklab.checks.report import quoted
from leaklab.checks.rerun.libraries import row_count


class OutsideData:
    """The tables and columns, of the `given` length, that a function reads by name."""

    def __init__(self, function: Callable[..., Any], *given: Any) -> None:
        self.names: list[str] = []
        self.has_given = False  # a global variable is the very data that was passed
        rows = row_count(given[0])
        functions = [inspect.unwrap(function)]
        for current in functions:  # which grows, as helpers from its module turn up
            for name, value, is_global in _variables(current):
                if inspect.isfunction(value):
                    if (
                        value.__globals__ is current.__globals__
                        and value not in functions
                    ):
                        functions.append(value)
                elif any(value is data for data in given):
                    self.names.append(name)
                    self.has_given |= is_global
                elif isinstance(shape := getattr(value, "shape", 0), tuple):
                    self.names += [name] if shape[:1] == (rows,) else []

    def reason(self, who: str, evidence: str) -> str:
        """Why a check is inconclusive."""
        source = (
            f"reads {quoted(dict.fromkeys(self.names))} from outside"
            if self.names
            else "may read a global variable, or a model that is already fitted"
        )
        return (
            f"{evidence} {who} {source}, which the check cannot change. Make it use "
            "only its arguments, and fit every step inside it."
        ).lstrip()


def _variables(function: Any) -> Iterator[tuple[str, Any, bool]]:
    if not inspect.isfunction(function):
        return
    code = function.__code__
    for name in _global_names(code):
        if name in function.__globals__:
            yield name, function.__globals__[name], True
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # a variable that has no value yet
            yield name, cell.cell_contents, False


def _global_names(code: CodeType) -> Iterator[str]:
    # inspect.getclosurevars would take the y of `table.y` for a global variable.
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _global_names(instruction.argval)
