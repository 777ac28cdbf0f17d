"""The equations that a page has stated so far, filed for use by later links."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from verify.audit.context.rules import Rule, rule_key
from verify.audit.formulas import WHOLES, Key, defined_name, is_constant, is_kind, is_logarithm, is_name, keys, names
from verify.audit.notation.model import Chain, Link
from verify.kernel.build import is_zero, make, var
from verify.kernel.derivatives import DERIVATIVES
from verify.kernel.terms import Term

Kind = Literal["definition", "premise", "step", "standard"]

_VERSIONS = 8  # of one quantity's value, which keeps the time for a link independent of the page's length
_EQUATIONS = 12


@dataclass(eq=False, slots=True)
class Fact:
    left: Term
    right: Term
    kind: Kind
    source: str  # for the reader: "the definition on line 12"
    links: tuple[Link, Link] | None = None  # whose left and right sides these are
    origin: Chain | None = None
    labels: tuple[str, ...] = ()
    scope: int = -1
    named_as: Term | None = None  # the definition from which its derivation set out
    proviso: str = ""  # a condition on which it rests, and which the page does not give
    special: bool = False  # it was said of one case only
    case: int | None = None  # it lapses when the page turns to another case
    turn: int = 0  # that of its place
    proportional: bool = False  # its sides are equal only up to a factor
    implied: bool = False  # other facts give it, so as an equation to solve it adds nothing
    laid_down: bool = False  # by words such as "let" or "with"
    claimed: bool = False  # a theorem states it and no proof has reached it, so no proof may use it
    unsure: bool = False  # it neither follows from the page nor is laid down by it
    wrong_since: int | None = None  # the line of the wrong row that it repeats
    order: int = 0
    rules: list[Rule] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rules = list(_rules(self.left, self.right))

    @property
    def is_equation(self) -> bool:
        """Whether it ties quantities together, rather than only naming one."""
        if self.proportional or self.implied or is_kind(self.right, "law"):
            return False
        if any(rule.key[0] == "letter" and rule.pattern in (self.left, self.right) for rule in self.rules):
            return False
        return is_constant(self.right) or not (self.left.op in DERIVATIVES or (self.rules and defined_name(self.left)))


class Step(NamedTuple):
    """One use of a fact."""

    fact: Fact
    rule: Rule

    @property
    def solved(self) -> bool:
        """Whether the rule comes of solving the fact for one of its letters."""
        return self.fact.is_equation and all(self.rule.key != own.key for own in self.fact.rules)

    @property
    def is_particular(self) -> bool:
        """Such a step can hide a slip, as `mu = 0` hides any in a multiple of `mu`."""
        is_branch = "cases" in (self.fact.right.op, self.fact.left.op) and self.rule.body.op != "cases"
        return self.fact.special or is_branch or (self.rule.key[0] == "letter" and is_constant(self.rule.body))


class Facts:
    def __init__(self) -> None:
        self._steps: dict[Key, deque[Step]] = defaultdict(lambda: deque(maxlen=_VERSIONS))
        self._labelled: dict[str, list[Fact]] = defaultdict(list)
        self._count = 0
        self.equations: deque[Fact] = deque(maxlen=_EQUATIONS)  # the latest first
        self.mentioned: set[Key] = set()
        self.by_left_side: dict[Term, Fact] = {}  # every equation that is sure, however long ago it was stated
        self.has_wrong = False
        self.evaluated: set[tuple[int, Term]] = set()  # what has been given a number, with its scope

    def add(self, fact: Fact) -> None:
        self._count += 1
        fact.order = self._count
        self.has_wrong |= fact.wrong_since is not None
        self.mentioned.update(names(fact.left, fact.right))
        if is_constant(fact.right):
            self.evaluated.add((fact.scope, fact.left))
        for label in fact.labels:
            self._labelled[label].append(fact)
        for rule in fact.rules:
            versions = self._steps[rule.key]
            for repeated in [s for s in versions if (s.rule.pattern, s.rule.body) == (rule.pattern, rule.body)]:
                versions.remove(repeated)
            versions.appendleft(Step(fact, rule))
        if fact.is_equation:
            for earlier in [other for other in self.equations if (other.left, other.right) == (fact.left, fact.right)]:
                self.equations.remove(earlier)
            self.equations.appendleft(fact)
            if not (fact.unsure or fact.special or is_constant(fact.left)):
                self.by_left_side[fact.left] = fact

    def drop_worked_equations(self) -> None:
        """An equation with a number on one side belongs to its own example."""
        general = [fact for fact in self.equations if not is_constant(fact.right) or is_zero(fact.right)]
        self.equations = deque(general, maxlen=_EQUATIONS)

    def take_up_again(self, left: Term) -> None:
        """A value from one case is no equation to solve, once the page derives that quantity anew."""
        is_piecewise = is_kind(left, "function") and left.data.name.startswith("F_")
        kept = (fact for fact in self.equations if not (fact.left is left and (fact.special or is_piecewise)))
        self.equations = deque(kept, maxlen=_EQUATIONS)

    def forget(self, key: Key) -> None:
        """The page has said something of this quantity that we could not read, so its old values may be stale."""
        self._steps.pop(key, None)

    def has_value(self, name: Term) -> bool:
        return any(rule.apply(name) is not name for _, rule in self.steps(rule_key(name) or ()))

    def steps(self, key: Key) -> deque[Step] | tuple[()]:
        """The latest first."""
        return self._steps.get(key, ())

    def labelled(self, label: str) -> list[Fact]:
        return self._labelled.get(label, [])[-_VERSIONS:]


def _rules(left: Term, right: Term) -> Iterator[Rule]:
    """What is defined is a name on the left; failing that, one on the right, or a whole such as `E(X)`."""
    for pattern, body in ((left, right), (right, left)):
        if is_name(pattern) and not is_kind(pattern, "law") and pattern is not body and _is_explicit(pattern, body):
            yield from (Rule(pattern, branch) for branch in reversed(body.args[1::2] * (body.op == "cases")))
            yield Rule(pattern, body)
            if is_kind(pattern, "function") and pattern.args and all(arg in body.walk() for arg in pattern.args):
                yield Rule(var(pattern.data.name, pattern.type), body)  # as in `dL/dx`, for `L(x)`
            if not is_name(body):
                break
    if is_logarithm(left) and _is_explicit(left.args[0], right):
        yield Rule(left.args[0], make("exp", right))
    for pattern, body in ((left, right), (right, left)):
        if pattern.op in WHOLES and pattern not in body.walk() and (pattern is left or not is_name(body)):
            yield Rule(pattern, body)


def _is_explicit(pattern: Term, body: Term) -> bool:
    """`x = 2 - x` defines nothing, while `f(x + 1) = x f(x)` can be used once."""
    key = rule_key(pattern)
    return key not in keys(body) or (pattern.op == "apply" and pattern not in body.walk())


def core(left: Term, right: Term) -> tuple[Term, Term]:
    """The one place where two terms differ: what an unexplained step takes for granted."""
    while (left.op, left.data, len(left.args)) == (right.op, right.data, len(right.args)) and left.op != "apply":
        differing = [pair for pair in zip(left.args, right.args, strict=True) if pair[0] is not pair[1]]
        if len(differing) != 1 or differing[0][0].type.shape != differing[0][1].type.shape:
            break
        if left.op in ("E", "Var", "Cov", "integral", "over", "entry", "tr", "det") or is_name(left):
            break
        left, right = differing[0]
    return left, right
