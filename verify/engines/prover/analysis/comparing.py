"""Comparing values of functions: by taking logarithms, exponentials or squares, and by the sign of a derivative."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations

from verify.algebra.replacing import mapped
from verify.engines.prover.analysis.signs import plainly
from verify.engines.prover.analysis.tools import (
    factors_of,
    first,
    for_all,
    letters,
    monomials,
    need,
    outside_binders,
    part,
    proved,
    right,
    shown,
    use,
)
from verify.engines.prover.hooks import Effort, consequences, preparation, tactic
from verify.engines.prover.search import Search
from verify.engines.prover.steps import applied, chain, detach, follows, hole_for
from verify.kernel.build import conjuncts, make, num
from verify.kernel.definedness import defined
from verify.kernel.forms import ONE, ZERO, add, eq, iff, le, lt, mul, ne, neg, not_, power, sub
from verify.kernel.proof import functions as laws
from verify.kernel.proof.arithmetic import algebra, trichotomy
from verify.kernel.proof.functions import exp
from verify.kernel.proof.limits import mean_value
from verify.kernel.proof.logic import tautology
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import REAL, Term

RELATIONS = ("eq", "le", "lt", "ne")
_TRANSCENDENTAL = {"exp", "pow", "log", "sin", "cos", "arctan", "arcsin", "erf"}
_MOST_DERIVATIVES = 4
_BOUND_STEPS, _RESTATED_STEPS, _SLOPE_STEPS = 10_000, 25_000, 100_000


def _atoms(search: Search, relation: Term) -> list[Term]:
    """Those of a relation between numbers, and of its divisors."""
    if not relation.args[0].type.is_scalar:
        return []
    found = letters(search.gap(relation))
    return found + [inner for atom in found if atom.op == "div" for inner in letters(search.poly(atom.args[1]))]


def _balanced(search: Search, relation: Term) -> tuple[Term, Term]:
    """Its sides, once each monomial is on the side where it is added."""
    gap, spell = search.gap(relation), search.algebra.term
    above = gap.with_terms({monomial: c for monomial, c in gap.terms.items() if c > 0})
    return spell(above - gap), spell(above)


def _through(search: Search, op: str, relation: Term, sides: tuple[Term, ...]) -> Theorem:
    """`relation <-> the same between the values of an increasing function`."""
    a, b = sides
    order = use(search, laws.increasing(make(op, a), b))
    images = make(op, a), make(op, b)
    return tautology(order, trichotomy(a, b), trichotomy(*images), iff(relation, make(relation.op, *images)))


def _restatements(search: Search, relation: Term) -> Iterator[Theorem | None]:
    """Without its logarithms; or without its exponentials, if both sides are positive."""
    atoms, gap = _atoms(search, relation), search.gap(relation) if relation.args[0].type.is_scalar else None
    if gap and any(atom.op == "log" and atom.free for atom in atoms):
        yield search.session.attempt(lambda: _through(search, "exp", relation, _balanced(search, relation)))
    if gap and any(atom.op in ("exp", "pow") and atom.free for atom in atoms):
        ways = dict.fromkeys([_balanced(search, relation), relation.args])
        yield first(search, *(partial(_through, search, "log", relation, sides) for sides in ways))


@consequences(*RELATIONS, effort=Effort.FULL)
def _restated_fact(search: Search, fact: Theorem) -> Iterator[Theorem]:
    if search.is_given(fact) and search.once("restated", fact.hypotheses):
        yield from (detach(change, fact) for change in _restatements(search, fact.statement) if change)


@tactic("eq")
def _cancels(search: Search, goal: Term) -> Theorem | None:
    """Clear the divisors that are plainly not 0. The facts about atoms, such as sqrt(x)^2 = x, may do the rest."""
    if all(atom.op not in ("exp", "pow", "sqrt", "gamma") for atom in _atoms(search, goal)):
        return None
    gap, inverses = -search.gap(goal), [ONE]
    known: list[Theorem] = []
    for code, divisor in reversed(list(search.algebra.divisors.items())):
        cleared, times = search.algebra.cleared(gap, code)
        if times and (nonzero := plainly(search, ne(search.algebra.term(divisor), ZERO))):
            gap, known, inverses = cleared, [nonzero, *known], inverses + [search.algebra.letters[code].term] * times
    found = need(search.ideal.prove(eq(search.algebra.term(gap), ZERO)) if known else None)
    hole = hole_for(found)
    return algebra(found, *known, goal, mul(*inverses, hole), hole)


@tactic("eq", effort=Effort.STEADY)
def _by_exponents(search: Search, goal: Term) -> Theorem | None:
    """Products of powers are equal if their logarithms are, which may take cancelling or the facts at hand."""
    if not any(atom.op in ("exp", "pow") for atom in _atoms(search, goal)):
        return None
    pieces = [_growing_part(piece) for piece in monomials(search.gap(goal))]
    products = list(dict.fromkeys(product for _, product in pieces))
    if not 2 <= len(products) <= 4:
        return None

    def work(inner: Search) -> Theorem | None:
        for a, b in combinations(products, 2):
            if logs := inner.session.attempt(partial(_equal_logs, inner, a, b)):
                change = applied(logs, partial(_with_product, pieces, a))
                rest = proved(inner, eq(right(change), ZERO))
                return rest and follows(goal, chain(change, rest))
        return None

    return search.nested("exponents", 2, partial(work, search))


def _with_product(pieces: list[tuple[Term, Term]], old: Term, new: Term) -> Term:
    return add(*(mul(rest, new if product is old else product) for rest, product in pieces))


def _growing_part(monomial: Poly) -> tuple[Term, Term]:
    (coefficient,) = monomial.terms.values()
    powers = [(factor.op in ("exp", "pow"), power(factor, num(times))) for factor, times in factors_of(monomial)]
    return mul(num(coefficient), *(p for grows, p in powers if not grows)), mul(
        ONE, *(p for grows, p in powers if grows)
    )


def _equal_logs(search: Search, a: Term, b: Term) -> Theorem:
    change = _through(search, "log", eq(a, b), (a, b))
    return follows(eq(a, b), change, need(shown(search, right(change))))


def _learn_about(search: Search, goal: Term, name: str, supply: Callable[[Search, Term], Iterable[Theorem]]) -> None:
    """Facts of order, about the atoms of the goal and of what is given. An equation has no use for them."""
    statements = [goal, *(fact.statement for fact in search.facts_of(*RELATIONS) if search.is_given(fact))]
    atoms = [atom for statement in statements if statement.op in RELATIONS for atom in _atoms(search, statement)]
    for atom in dict.fromkeys(atoms):
        if atom.free and atom.type.is_scalar and search.once(name, atom):
            for fact in search.session.attempt(lambda: list(supply(search, atom)), _BOUND_STEPS) or ():  # noqa: B023
                search.learn(fact)


@preparation("le", "lt", "ne", effort=Effort.STEADY)
def _signs_and_ranges(search: Search, goal: Term) -> None:
    _learn_about(search, goal, "range", _sign_and_range)


@preparation("le", "lt", "ne", "false", effort=Effort.FULL)
def _finer_bounds(search: Search, goal: Term) -> None:
    _learn_about(search, goal, "range", _sign_and_range)
    _learn_about(search, goal, "bound", _bounds)


def _sign_and_range(search: Search, atom: Term) -> Iterator[Theorem]:
    if atom.op in ("log", "arctan", "erf"):  # the sign of the argument's distance from where the function is 0
        yield from _ordered(search, atom, ONE if atom.op == "log" else ZERO)
    if atom.op in ("sin", "cos", "erf", "arctan", "arcsin"):
        yield laws.function_range(atom)
    if atom.op in ("sin", "cos"):
        above = part(laws.unit_circle(atom.args[0]), 1 + (atom.op == "cos"))
        if within := shown(search, above.statement.args[0]):
            yield detach(above, within)
    if atom.op == "exp":
        yield from _ordered(search, atom, ZERO)
    if atom.op == "pow" and shown(search, lt(ZERO, atom)):
        for relation in (lt(ONE, atom), lt(atom, ONE), le(ONE, atom), le(atom, ONE)):
            change = _through(search, "log", relation, relation.args)
            if found := shown(search, right(change)):
                yield follows(relation, change, found)
                return


def _bounds(search: Search, atom: Term) -> Iterator[Theorem]:
    """exp lies above its tangent, so 1 - 1 / x <= log(x) <= x - 1; and increasing functions keep order."""
    if atom.op in ("exp", "log"):
        sides = atom.args if atom.op == "exp" else (atom, neg(atom))
        yield from (part(laws.function_range(exp(side)), 1) for side in sides)
    if atom.op in ("exp", "log", "sqrt", "arctan", "erf"):
        for other in search.stated(atom.op)[:4]:
            if other is not atom and search.once("ordered", *sorted((atom, other), key=search.atoms.index)):
                yield from _ordered(search, atom, other.args[0])


def _ordered(search: Search, atom: Term, other: Term) -> list[Theorem]:
    (a,) = atom.args
    for relation in (lt(a, other), lt(other, a), le(a, other), le(other, a), ne(a, other)):
        if found := search.recall(relation) if relation.op == "ne" else shown(search, relation):
            return [detach(_through(search, atom.op, relation, relation.args), found)]
    return []


@tactic("eq", "le", "lt")
def _by_slope(search: Search, goal: Term) -> Theorem | None:
    """The goal holds at some place, and the gap between its sides does not fall from there to here.

    It comes early, as clearing divisors would make the derivative harder.
    """
    if search.effort < Effort.FULL:
        return None
    atoms = [atom for atom in _atoms(search, goal) if atom.op in _TRANSCENDENTAL and not atom.varies]
    names = [name for atom in atoms for name in _unknowns(atom)]
    is_wanted = goal.op != "eq" or any(atom.op in ("arctan", "arcsin") for atom in atoms)
    if not is_wanted:
        return None
    gap = sub(*reversed(goal.args))
    for x in list(dict.fromkeys(names))[:2]:
        others = [name for name in _unknowns(goal) if name is not x]
        for start in (ZERO, ONE, *others[:2]):
            if at_start := search.session.attempt(partial(_is_tight, search, mapped(gap, {x: start}.get))):
                if found := shown(search, make(goal.op, ZERO, gap)):
                    return follows(goal, found)
                work = partial(_from_start, goal, x, start, at_start, search)
                return search.session.attempt(partial(search.nested, "slope", _MOST_DERIVATIVES, work), _SLOPE_STEPS)
    return None


def _unknowns(term: Term) -> list[Term]:
    return [node for node in outside_binders(term) if node.op in ("var", "entry") and node.type == REAL]


def _is_tight(search: Search, gap: Term) -> Theorem | None:
    return shown(search, defined(gap)) and shown(search, eq(gap, ZERO))


def _from_start(goal: Term, x: Term, start: Term, at_start: Theorem, search: Search) -> Theorem | None:
    gap = sub(*reversed(goal.args))
    if goal.op == "eq":
        ways = [le(*goal.args), le(*reversed(goal.args))]
        zero = [at_start, follows(eq(neg(mapped(gap, {x: start}.get)), ZERO), at_start)]
        both = [need(_from_start(way, x, start, known, search)) for way, known in zip(ways, zero, strict=True)]
        return tautology(*both, trichotomy(*goal.args), goal)
    t = search.session.fresh("t", REAL)
    curve = mapped(gap, {x: t}.get)

    def rising(function: Term, low: Term, high: Term, inner: Search) -> Theorem | None:
        law = mean_value(function, t, low, high)
        rise = use(inner, part(use(inner, law), goal.op == "lt"), _slope_condition)
        value = applied(at_start, lambda hole: make(goal.op, hole, gap))
        return follows(goal, rise, value)

    side = le(start, x)
    cases = []
    for case, way in ((side, (curve, start, x)), (not_(side), (neg(curve), x, start))):
        opposite = shown(search, not_(case) if case is side else side)
        cases.append(opposite or need(search.suppose(case, partial(rising, *way))))
    return tautology(*cases, goal)


def _slope_condition(search: Search, condition: Term) -> Theorem | None:
    order, slopes = conjuncts(condition)
    return tautology(need(shown(search, order)), need(for_all(search, slopes, proved)), condition)


@tactic(*RELATIONS, effort=Effort.FULL)
def _restated(search: Search, goal: Term) -> Theorem | None:
    if any(atom.op in ("sum", "prod") for atom in _atoms(search, goal)):
        return None
    for change in _restatements(search, goal):
        if found := change and search.nested("restated", 1, partial(_briefly, search, right(change))):
            return follows(goal, change, found)
    return None


def _briefly(search: Search, goal: Term) -> Theorem | None:
    return search.trying(Effort.FULL, partial(proved, search, goal), _RESTATED_STEPS)
