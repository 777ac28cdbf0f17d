"""What a link asks, as two terms to compare."""

from __future__ import annotations

from typing import NamedTuple

from verify.audit.context.routes import MAX_NODES, Route
from verify.audit.context.rules import Rule
from verify.audit.formulas import is_kind, keys, operators, replaced
from verify.audit.trial.bench import NO_VALUE, Agreement, Bench
from verify.audit.trial.models import MADE_UP
from verify.kernel.build import is_zero, make, substitute, var
from verify.kernel.derivatives import DERIVATIVES
from verify.kernel.forms import add, mul
from verify.kernel.operators.opaque import Head
from verify.kernel.terms import REAL, Term, Type


class Goal(NamedTuple):
    """The sides are equal or, where some letters are `varying`, their ratio does not depend on those."""

    left: Term
    right: Term
    varying: tuple[Term, ...] = ()

    def sides(self, route: Route, bench: Bench) -> tuple[Term, Term]:
        """Two terms that are equal if the goal is met by this route."""
        left, right = route.apply(self.left), route.apply(self.right)
        for rule in _dependences(left, right):
            left, right = rule.apply(left), rule.apply(right)
        left, right = _with_roots_named(left, right, bench)
        if not self.varying:
            return left, right
        left, right = bench.instance(left, route.mode), bench.instance(right, route.mode)
        letters = [bench.instance(letter) for letter in self.varying]
        moved = {letter: var(letter.data.replace("\0", "\0'", 1), letter.type) for letter in letters}
        return mul(left, substitute(right, moved)), mul(right, substitute(left, moved))

    def agreement(self, route: Route, bench: Bench) -> Agreement:
        try:
            left, right = self.sides(route, bench)
        except NO_VALUE:
            return Agreement.SILENT
        if left.nodes + right.nodes > MAX_NODES:
            return Agreement.SILENT
        return bench.agreement(left, right, route.mode)

    def holds(self, route: Route, bench: Bench) -> bool:
        return self.agreement(route, bench) is Agreement.HOLDS


def _with_roots_named(left: Term, right: Term, bench: Bench) -> tuple[Term, Term]:
    """`V^{1/2}` has no exact value, so it is what is drawn, and `V` is its square."""
    for side in (left, right):
        root = keys(side).get(("function", "matrix root", 1))
        if root is not None and (matrix := root.args[0]).op == "var":
            drawn = var(f"{matrix.data}^{{1/2}}", matrix.type)
            bench.learn(drawn.data, {"pd"})
            squared = Rule(matrix, mul(drawn, drawn))
            left, right = (squared.apply(replaced(each, root, drawn)) for each in (left, right))
            return _with_roots_named(left, right, bench)
    return left, right


def _dependences(left: Term, right: Term) -> list[Rule]:
    """Whoever writes `dy/dx` has a `y` that depends on `x`, though the page may not have said how."""
    if (operators(left) | operators(right)).isdisjoint(DERIVATIVES) or is_zero(right):
        return []
    derivatives = [part for side in (left, right) for part in side.walk() if part.op in DERIVATIVES]
    independent = {part.args[0] for part in derivatives}
    pairs = {
        (letter, part.args[0]): None
        for part in derivatives
        if part.args[0] not in part.args[1].free and "apply" not in operators(part.args[1])
        for letter in part.args[1].free
        if not letter.type.is_whole and letter not in independent
    }
    return [Rule(y, _depending_on(x, y)) for y, x in pairs]


def _depending_on(x: Term, y: Term) -> Term:
    scaled = mul(make("apply", x, data=Head("function", y.data, REAL)), y)
    if x.type.is_scalar or y.type.is_scalar or (x.type.cols, y.type.cols) != (1, 1):
        return scaled
    # Between vectors a mere multiple would have a singular Jacobian.
    return add(scaled, mul(var(f"{MADE_UP}slopes of {y.data}", Type("real", y.type.rows, x.type.rows)), x))


def arguments(head: Term) -> tuple[Term, ...]:
    """What `p(x | y)` or `f(x)` is a function of, for the purpose of a proportion."""
    if not is_kind(head, "probability", "function"):
        return ()
    own = head.args[: len(head.args) - head.data.given]
    return tuple({v: None for arg in own for v in arg.free if not v.type.is_whole or v is arg})
