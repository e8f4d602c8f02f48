"""Rewrite a syntax tree so that it reports each value to a `Scope`.

`a + f(b)` becomes `see(3, see(0, a) + see(2, call(2, f)(see(1, b))))`, where each
number stands for a `Site`. The operations still run in the user's frame and in the same
order. Every loop keeps an unchanged copy of its body, for when it is not followed.
"""

import ast
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from leaklab.checks.audit.rows import Place
from leaklab.checks.audit.rules.names import MUTATORS

HOOK = "_leaklab_"
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Parts of an expression that are not values, and so cannot be arguments.
WRAPPERS = {"Starred", "keyword", "FormattedValue", "Interpolation"}
# Functions are rewritten when they are called; see `functions.py`.
LEFT_ALONE = (
    ast.FunctionDef,
    ast.AsyncFunctionDef,
    ast.ClassDef,
    ast.AsyncFor,
    ast.Assert,
)


@dataclass(eq=False)
class Site:
    number: int
    node: Any
    place: Place | None  # None outside the file that is being audited
    conditions: tuple["Site", ...]  # the tests of the `if` statements around it
    changes: set[str] = field(default_factory=set)  # variables that a test decides
    in_loop: bool = False
    turns: int = 0  # how often a loop or an assignment has been followed


class Rewriter:
    """`sites` is shared by one whole audit, and keyed both by node and by number."""

    def __init__(
        self, sites: dict[Any, Site], locate: Callable[[int], Place | None]
    ) -> None:
        self.sites, self.locate = sites, locate
        self.conditions: tuple[Site, ...] = ()
        self.loops: list[ast.AST] = []

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [new for old in statements for new in self._statement(old)]

    def _site(self, node: Any) -> Site:
        if node not in self.sites:
            located = node.iter if isinstance(node, ast.comprehension) else node
            site = Site(
                len(self.sites), node, self.locate(located.lineno), self.conditions
            )
            site.in_loop = bool(self.loops)
            self.sites[node] = self.sites[site.number] = site
        return self.sites[node]

    def _hook(self, name: str, node: Any, *arguments: ast.expr) -> ast.expr:
        method = ast.Attribute(ast.Name(HOOK, ast.Load()), name, ast.Load())
        call = ast.Call(method, [ast.Constant(self._site(node).number), *arguments], [])
        return ast.copy_location(call, node)

    def _after(self, name: str, node: Any, *targets: ast.expr) -> ast.stmt:
        # Not a bare expression, whose value a notebook would display.
        called = ast.List([self._hook(name, node, *_read(*targets))], ast.Load())
        return ast.copy_location(ast.If(called, [ast.Pass()], []), node)

    def _statement(self, node: Any) -> list[ast.stmt]:
        new = _shallow(node)
        match node:
            case _ if isinstance(node, LEFT_ALONE):
                pass
            case ast.For() | ast.While() if _declares(node):
                pass  # a second copy of the body would declare the name after its use
            case ast.Assign(targets=targets):
                new.value = self.expression(node.value)
                new.targets = [self._target(target) for target in targets]
                return [new, self._after("assigned", node, *targets)]
            case ast.AnnAssign(value=ast.expr()) | ast.AugAssign():
                new.value, new.target = (
                    self.expression(node.value),
                    self._target(node.target),
                )
                after = self._after("assigned", node, node.target)
                if isinstance(node, ast.AugAssign) and isinstance(
                    node.target, ast.Name
                ):
                    return [self._after("see", node.target, node.target), new, after]
                return [new, after]
            case ast.Expr(value=ast.Constant()):
                pass
            case ast.Expr() | ast.Return(value=ast.expr()):
                new.value = self._hook("finished", node, self.expression(node.value))
            case ast.If():
                new.test = self._test(node.test, node)
                self.conditions += (self._site(node),)
                new.body, new.orelse = self.block(node.body), self.block(node.orelse)
                self.conditions = self.conditions[:-1]
            case ast.For():
                rest = _shallow(node)
                new.iter = self._hook("first", node, self.expression(node.iter))
                new.body = [self._after("turn", node, node.target), *self._loop(node)]
                rest.iter, rest.orelse = (
                    self._hook("rest", node),
                    self.block(node.orelse),
                )
                new.orelse = [rest]
            case ast.While():
                test = self._guard(node)
                new.body = [
                    ast.copy_location(ast.If(test, self._loop(node), node.body), node)
                ]
                new.orelse = self.block(node.orelse)
                return [self._after("begin", node), new]
            case (
                ast.With()
                | ast.Try()
                | ast.TryStar()
                | ast.ExceptHandler()
                | ast.Match()
                | ast.match_case()
            ):
                for name in "body", "handlers", "orelse", "finalbody", "cases":
                    if hasattr(node, name):
                        setattr(new, name, self.block(getattr(node, name)))
        return [new]

    def _loop(self, node: ast.For | ast.While) -> list[ast.stmt]:
        self.loops.append(node)
        body = self.block(node.body)
        self.loops.pop()
        return body

    def _test(self, test: ast.expr, node: ast.If) -> ast.expr:
        leaves = any(isinstance(n, ast.Break | ast.Continue) for n in ast.walk(node))
        decided = self.loops[-1] if leaves and self.loops else node
        self._site(node).changes = set(names_changed(decided))
        return self._hook("tested", node, self.expression(test))

    def _guard(self, loop: Any, *targets: ast.expr) -> ast.expr:
        """`left[n] and turn(n, ...)`, which costs next to nothing once it is false."""
        left = ast.Attribute(ast.Name(HOOK, ast.Load()), "left", ast.Load())
        any_left = ast.Subscript(
            left, ast.Constant(self._site(loop).number), ast.Load()
        )
        return ast.BoolOp(
            ast.And(), [any_left, self._hook("turn", loop, *_read(*targets))]
        )

    def _target(self, node: Any) -> Any:
        new = _shallow(node)
        if isinstance(node, ast.Tuple | ast.List):
            new.elts = [self._target(each) for each in node.elts]
        elif isinstance(node, ast.Attribute | ast.Subscript):
            new.value = self.expression(node.value)
            if isinstance(node, ast.Subscript):
                new.slice = self.expression(node.slice)
        return new

    def expression(self, node: Any) -> Any:
        new = _shallow(node)
        if isinstance(node, ast.Constant):
            return node
        if isinstance(node, ast.Call):
            if isinstance(node.func, ast.Attribute):
                function = self._target(node.func)
            else:
                function = self.expression(node.func)
            new.func = self._hook("call", node, function)
            new.args = [self.expression(each) for each in node.args]
            new.keywords = [self.expression(each) for each in node.keywords]
        elif isinstance(node, COMPREHENSIONS):
            self._comprehension(node, new)
        elif isinstance(node, ast.NamedExpr):
            new.value = self.expression(node.value)
        elif not isinstance(node, ast.Lambda):
            for name, child in ast.iter_fields(node):
                if isinstance(child, ast.expr) and name != "format_spec":
                    setattr(new, name, self.expression(child))
                elif isinstance(child, list) and name != "ops":
                    setattr(
                        new, name, [each and self.expression(each) for each in child]
                    )
        return new if is_wrapper(node) else self._hook("see", node, new)

    def _comprehension(self, node: Any, new: Any) -> None:
        def guarded(part: ast.expr, depth: int) -> ast.expr:
            if isinstance(part, ast.Starred):
                inner = guarded(part.value, depth)
                return ast.copy_location(ast.Starred(inner, ast.Load()), part)
            guard = self._guard(
                node, *(each.target for each in node.generators[:depth])
            )
            followed = self._hook("produced", node, self.expression(part))
            return ast.copy_location(ast.IfExp(guard, followed, deepcopy(part)), part)

        self.loops.append(node)
        new.generators = [_shallow(each) for each in node.generators]
        first = new.generators[0]
        first.iter = self._hook("begin", node, self.expression(first.iter))
        for depth, each in enumerate(new.generators, 1):
            each.ifs = [guarded(test, depth) for test in each.ifs]
        part = item_field(node)
        setattr(new, part, guarded(getattr(node, part), len(node.generators)))
        self.loops.pop()


def is_wrapper(node: Any) -> bool:
    return type(node).__name__ in WRAPPERS  # by name, as older Pythons lack some


def item_field(comprehension: Any) -> str:
    """The field that gives its items. In `{**a for ...}`, `a` is held as the key."""
    if isinstance(comprehension, ast.DictComp):
        return "value" if comprehension.value else "key"
    return "elt"


def names_in(*targets: ast.expr) -> Iterator[ast.Name]:
    """The plain variables among some assignment targets, from left to right."""
    for target in targets:
        if isinstance(target, ast.Name):
            yield target
        elif isinstance(target, ast.Starred):
            yield from names_in(target.value)
        elif isinstance(target, ast.Tuple | ast.List):
            yield from names_in(*target.elts)


def _read(*targets: ast.expr) -> list[ast.expr]:
    return [ast.Name(name.id, ast.Load()) for name in names_in(*targets)]


def names_used(expression: ast.AST) -> Iterator[str]:
    return (node.id for node in ast.walk(expression) if isinstance(node, ast.Name))


def names_changed(statement: ast.AST) -> Iterator[str]:
    """The variables that a statement assigns to, or changes in place."""
    for node in ast.walk(statement):
        method = getattr(node, "attr", None)
        if isinstance(getattr(node, "ctx", None), ast.Store) or method in (
            *MUTATORS,
            "partial_fit",
        ):
            while isinstance(node, ast.Subscript | ast.Attribute):
                node = node.value
            if isinstance(node, ast.Name):
                yield node.id


def _declares(node: ast.AST) -> bool:
    if isinstance(node, LEFT_ALONE):
        return False
    is_declaration = isinstance(node, ast.Global | ast.Nonlocal)
    return is_declaration or any(map(_declares, ast.iter_child_nodes(node)))


def _shallow(node: Any) -> Any:
    return ast.copy_location(type(node)(**dict(ast.iter_fields(node))), node)
