"""Make a rewritten copy of one of the user's functions, for one followed call.

The function itself is never changed, so it still runs at full speed everywhere else,
and can still be pickled or compiled.
"""

import __future__

import ast
import dis
import linecache
import sysconfig
from collections.abc import Callable
from functools import cache
from types import CellType, CodeType, FunctionType
from typing import Any

from leaklab.checks.audit.cells import Cell
from leaklab.checks.audit.follow.rewrite import HOOK, Rewriter, Site
from leaklab.checks.audit.rows import Place

Locate = Callable[[int], Place | None]
DEFINITIONS = (ast.FunctionDef, ast.Lambda)
ARITHMETIC = {"BINARY_OP", "LOAD_CONST", "LOAD_SMALL_INT"}


def is_users(function: Any) -> bool:
    return isinstance(function, FunctionType) and not _installed(
        function.__code__.co_filename
    )


@cache
def _installed(filename: str) -> bool:
    inside = (sysconfig.get_path("stdlib"), "<frozen", __file__.rpartition("audit")[0])
    return filename.startswith(inside) or "-packages" in filename


class Functions:
    def __init__(self, sites: dict[Any, Site]) -> None:
        # Otherwise a step in another file is blamed on the line that called it.
        self.names_any_line = False
        self._sites = sites
        self._known: list[tuple[Any, Locate]] = []
        self._copies: dict[tuple[str, CodeType], CodeType | None] = {}

    def remember(self, tree: ast.AST, locate: Locate) -> None:
        """Keep the definitions in a script or cell, with where they stand."""
        self._known += [
            (n, locate) for n in ast.walk(tree) if isinstance(n, DEFINITIONS)
        ]

    def can_follow(self, function: Any) -> bool:
        return isinstance(function, FunctionType) and bool(self.copy(function, None))

    def copy(self, function: FunctionType, scope: object) -> FunctionType | None:
        """A function that does the same and reports to `scope`, given its source."""
        original = function.__code__
        key = original.co_filename, original
        if key not in self._copies:
            self._copies[key] = self._rewritten(original)
        if (code := self._copies[key]) is None:
            return None
        cells = dict(zip(original.co_freevars, function.__closure__ or (), strict=True))
        cells[HOOK] = CellType(scope)
        closure = tuple(cells[name] for name in code.co_freevars)
        copy = FunctionType(
            code, function.__globals__, None, function.__defaults__, closure
        )
        copy.__kwdefaults__ = function.__kwdefaults__
        return copy

    def _rewritten(self, code: CodeType) -> CodeType | None:
        try:
            for node, locate in self._candidates(code):
                # The source may have changed since, or hold two lambdas on one line.
                if _same(_compile(node, node.body, code), code):
                    rewriter = Rewriter(self._sites, locate)
                    return _compile(node, rewriter.block(_statements(node.body)), code)
        except SyntaxError:
            pass
        return None

    def _candidates(self, code: CodeType) -> Any:
        yield from (each for each in reversed(self._known) if _starts(each[0], code))
        file = Cell("".join(linecache.getlines(code.co_filename)))
        for node in ast.walk(ast.parse(file.source)):
            if isinstance(node, DEFINITIONS) and _starts(node, code):
                yield node, file.place if self.names_any_line else lambda line: None


def _starts(node: Any, code: CodeType) -> bool:
    first = [*getattr(node, "decorator_list", []), node][0]
    name = getattr(node, "name", "<lambda>")
    return (first.lineno, name) == (code.co_firstlineno, code.co_name)


def _statements(body: Any) -> list[ast.stmt]:
    return (
        body if isinstance(body, list) else [ast.copy_location(ast.Return(body), body)]
    )


def _compile(node: Any, body: Any, like: CodeType) -> CodeType:
    """Compile a function inside stand-ins for its class and its enclosing function."""
    owner = ["_", *like.co_qualname.split(".")][-2]
    module: Any = ast.parse(
        f"def _({', '.join([HOOK, *like.co_freevars])}):\n"
        f" class {owner if owner.isidentifier() and owner.strip('_') else '_'}:\n"
        "  def _(): pass"
    )
    holder = module.body[0].body[0]
    function = ast.copy_location(holder.body[0], node)
    function.args, function.body = node.args, _statements(body)
    if holder.name not in like.co_freevars:  # the stand-in must not hide the real class
        module.body[0].body.insert(0, ast.Global([holder.name]))
    lazy_annotations = like.co_flags & __future__.annotations.compiler_flag
    ast.fix_missing_locations(module)
    code = compile(module, like.co_filename, "exec", lazy_annotations)
    for _ in range(3):
        code = [each for each in code.co_consts if isinstance(each, CodeType)][-1]
    return code.replace(co_name=like.co_name, co_qualname=like.co_qualname)


def _same(one: CodeType, other: CodeType) -> bool:
    def outline(code: CodeType) -> tuple[Any, ...]:
        sums = [
            each.argval
            for each in dis.get_instructions(code)
            if each.opname in ARITHMETIC and isinstance(each.argval, int | float)
        ]
        places = {p for p in code.co_positions() if p[2] != p[3] and p[2] is not None}
        last = max(((p[1], p[3]) for p in places), default=None)
        return code.co_names, code.co_varnames, code.co_freevars, sums, last

    return outline(one) == outline(other)
