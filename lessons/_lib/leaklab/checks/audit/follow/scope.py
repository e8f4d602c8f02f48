"""The hooks that rewritten code calls. Each takes the number of a `Site`."""

import ast
import functools
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from leaklab.checks.audit.follow.calling import stand_in
from leaklab.checks.audit.follow.expressions import evaluate
from leaklab.checks.audit.follow.functions import Functions, Locate
from leaklab.checks.audit.follow.loops import Loops
from leaklab.checks.audit.follow.rewrite import (
    Rewriter,
    Site,
    is_wrapper,
    item_field,
    names_changed,
    names_in,
    names_used,
)
from leaklab.checks.audit.record import Note, Record
from leaklab.checks.audit.rules import assigning, operators, scores, selecting
from leaklab.checks.audit.rules.call import Call
from leaklab.checks.audit.seen import Seen, remember
from leaklab.checks.audit.steps import NONE, Steps, learned, of_kind, union
from leaklab.checks.report import described


class Follower:
    """The state of one audit."""

    def __init__(self) -> None:
        self.record = Record()
        self.sites: dict[Any, Site] = {}
        self.functions = Functions(self.sites)
        self.scope = Scope(self)

    def rewrite(self, tree: ast.Module, locate: Locate) -> ast.Module:
        """A script or cell that reports to `scope`, which it knows as `HOOK`."""
        self.functions.remember(tree, locate)
        body = Rewriter(self.sites, locate).block(tree.body)
        return ast.fix_missing_locations(ast.Module(body, []))


def hook(method: Callable[..., Any]) -> Callable[..., Any]:
    """Run a method for a site, and hand the user's value back whatever happens."""

    @functools.wraps(method)
    def safely(scope: "Scope", number: int, *values: Any) -> Any:
        site = scope.enter(number)
        try:
            method(scope, site, *values)
        except Exception as error:
            scope.lose(site, values, error)
        return values[0] if values else None

    return safely


class Scope:
    """Follows the top level of a file, or one call of a function."""

    def __init__(
        self,
        follower: Follower,
        caller: "Scope | None" = None,
        code: CodeType | None = None,
    ) -> None:
        self.follower, self.record = follower, follower.record
        self.caller, self.code, self.place = caller, code, follower.record.place
        self.variables: dict[str, Note] = {}
        self.calls: dict[Any, Call] = {}  # those under way
        self.returned: Seen | None = None
        self.loops = Loops(self.record)
        self.left = self.loops.left  # read by the rewritten code
        self._waiting: dict[Any, Seen] = {}  # values that their parent has yet to use
        self._decided: dict[Site, Steps] = {}

    def enter(self, number: int) -> Site:
        site = self.follower.sites[number]
        self.record.place = site.place or self.place
        return site

    def take(self, node: Any) -> Seen:
        """The value of an expression that has just been computed, if it was."""
        if is_wrapper(node):
            node = node.value
        value = node.value if isinstance(node, ast.Constant) else None
        return self._waiting.pop(node, None) or Seen(self.record, value)

    def lose(self, site: Site, values: tuple[Any, ...], error: Exception) -> None:
        """A value that we failed to follow matters only if it reaches a score."""
        lost = frozenset([self.record.step("lost", described(error))])
        if isinstance(site.node, ast.expr):
            self._waiting[site.node] = Seen(
                self.record, values[0] if values else None, lost
            )
        for node in ast.walk(site.node):
            if isinstance(node, ast.Name) and node.lineno == site.node.lineno:
                self.note(node.id).carried |= lost

    # Variables

    def note(self, name: str) -> Note:
        code = self.code
        if (
            code is None
            or name in self.variables
            or name in code.co_varnames + code.co_cellvars
        ):
            return self.variables.setdefault(name, Note())
        # The function that made a closure is nearly always among its callers.
        outer = self.caller if name in code.co_freevars else None
        return (outer or self.follower.scope).note(name)

    def bind(
        self,
        target: Any,
        seen: Seen,
        values: dict[str, Any],
        extra: Steps,
        adds: bool = False,
    ) -> None:
        """`values` has what each plain variable among the targets now holds."""
        if isinstance(target, ast.Name):
            remember(self.note(target.id), seen, extra)
        elif isinstance(target, ast.Attribute):
            assigning.set_attribute(
                self.take(target.value), target.attr, seen, extra, adds
            )
        elif isinstance(target, ast.Subscript):
            assigning.set_item(
                self.take(target.value), self.take(target.slice), seen, extra, adds
            )
        elif isinstance(target, ast.Starred):
            self.bind(target.value, seen, values, extra)
        elif seen.kind == "list" and len(seen.value) == len(target.elts):
            shared = NONE if seen.parts else seen.trace.all
            for each, item in zip(target.elts, seen.items(), strict=True):
                self.bind(each, item, values, extra | shared)
        else:
            self._bind_items(target, seen, values, extra)

    def _bind_items(
        self, target: Any, source: Seen, values: dict[str, Any], extra: Steps
    ) -> None:
        for name in names_in(target):
            remember(
                self.note(name.id), selecting.item_of(source, values[name.id]), extra
            )

    def _bind_turn(self, target: Any, source: Seen, values: dict[str, Any]) -> None:
        """In a loop over `zip(a, b)`, each variable comes from its own argument."""
        targets = getattr(target, "elts", ())
        if source.kind == "object" and 0 < len(source.parts) == len(targets):
            for each, part in zip(targets, source.parts, strict=True):
                self._bind_turn(each, part, values)
        else:
            self._bind_items(target, source, values, NONE)

    @hook
    def see(self, site: Site, value: Any) -> None:
        self._waiting[site.node] = evaluate(self, site, value)

    @hook
    def assigned(self, site: Site, *values: Any) -> None:
        node, adds = site.node, isinstance(site.node, ast.AugAssign)
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        seen, extra = self.take(node.value), self.decided(site)
        if adds and values:
            seen = operators.operate(node.op, values[0], [self.take(node.target), seen])
        for target in targets:
            self.bind(target, seen, _by_name(targets, values), extra, adds)
        site.turns += 1
        self._tidy(site)

    @hook
    def finished(self, site: Site, value: Any) -> None:
        """A `return`, or an expression that stands alone."""
        seen = self.take(site.node.value)
        if isinstance(site.node, ast.Return):
            self.returned = Seen(self.record, value, seen.carried | self.decided(site))
            self.returned.parts = [] if site.conditions else seen.parts
        elif self.code is None and not site.in_loop:
            scores.show(seen.steps)  # a notebook displays it
        self._tidy(site)

    def _tidy(self, site: Site) -> None:
        if self.code is None and not site.in_loop:
            self.record.release()

    # Branches

    def decided(self, site: Site) -> Steps:
        """What the tests of the `if` statements around a site depend on."""
        return union(self._decided.get(test, NONE) for test in site.conditions)

    @hook
    def tested(self, site: Site, value: Any) -> None:
        steps = self._decided[site] = learned(self.take(site.node.test).steps)
        for name in site.changes:  # keeping the old value is a choice too
            self.note(name).carried |= of_kind(steps, "choice")

    # Loops

    @hook
    def begin(self, site: Site, iterable: Any = None) -> None:
        header = _header(site.node)
        self.loops.begin(site, header and self.take(header.iter))

    def first(self, number: int, iterable: Any) -> Iterator[Any]:
        """The items for the turns of a `for` loop that are followed."""
        __tracebackhide__ = True
        self.begin(number, iterable)
        iterator = iter(iterable)
        for item in iterator:
            yield item
            if not self.left[number]:
                break
        self.loops.leave(self.follower.sites[number])
        self._rest = iterator

    def rest(self, number: int) -> Iterator[Any]:
        return self.__dict__.pop("_rest")

    def _assume_rare_branches(self, loop: Site) -> None:
        """A branch that has not been taken yet may be, once we have stopped looking."""
        for site in filter(None, map(self.follower.sites.get, ast.walk(loop.node))):
            for name in site.changes:
                self.note(name).carried |= self._decided.get(site, NONE)
            if isinstance(site.node, ast.Assign) and not site.turns:
                # A fill, such as `X[i, j] = mean[j]`.
                used = union(
                    self.note(name).summary for name in names_used(site.node.value)
                )
                for name in names_changed(site.node):
                    self.note(name).carried |= of_kind(used, "statistic")

    def turn(self, number: int, *values: Any) -> bool:
        self._turn(number, *values)
        return True

    @hook
    def _turn(self, site: Site, *values: Any) -> None:
        source, header = self.loops.turn(site), _header(site.node)
        if source and header:
            named = _by_name([header.target], values)
            if header is not site.node:  # a comprehension has variables of its own
                self.variables |= {
                    name: Note() for name in named if name not in self.variables
                }
            self._bind_turn(header.target, source, named)
        if not self.left[site.number]:
            self._assume_rare_branches(site)

    @hook
    def produced(self, site: Site, value: Any) -> None:
        """One item of a comprehension, or the result of one of its tests."""
        node = site.node
        tests = [self.take(test) for each in node.generators for test in each.ifs]
        item = self.take(getattr(node, item_field(node)))
        # The items of a list keep their own traces, but those of a generator are gone.
        steps = item.steps if isinstance(node, ast.GeneratorExp) else item.carried
        self.loops.produced[node] |= steps.union(
            *(learned(test.steps) for test in tests)
        )

    # Calls

    def call(self, number: int, function: Any) -> Any:
        """What to call in the place of `function`. Mostly that is `function` itself."""
        site = self.enter(number)
        named = site.node.func
        if isinstance(named, ast.Attribute):
            call = Call(self.record, function, self.take(named.value), named.attr)
        else:
            self.take(named)
            call = Call(self.record, function)
        call.decided, self.calls[site.node] = self.decided(site), call
        return stand_in(self, site, call) or function


def _header(loop: Any) -> Any:
    """The part of a loop that has its `target` and `iter`. A `while` has none."""
    if isinstance(loop, ast.While):
        return None
    return loop if isinstance(loop, ast.For) else loop.generators[0]


def _by_name(targets: list[ast.expr], values: tuple[Any, ...]) -> dict[str, Any]:
    return dict(zip((name.id for name in names_in(*targets)), values, strict=False))
