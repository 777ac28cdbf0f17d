"""Equations as facts and as goals."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from verify.engines.prover import library
from verify.engines.prover.hooks import Effort, consequences, decision, facts_about, preparation, tactic
from verify.engines.prover.rewriting import each_term
from verify.engines.prover.search import Search
from verify.engines.prover.steps import chain, detach, flipped, follows, hole_for
from verify.kernel.build import FALSE, make, substitute
from verify.kernel.forms import ONE, ZERO, div, eq, inner, mul, ne, sub, turned, vanishes
from verify.kernel.proof.arithmetic import algebra, inequality, reciprocal, square_zero
from verify.kernel.proof.logic import congruence
from verify.kernel.proof.polynomials import UNIT, Poly
from verify.kernel.proof.theorem import Theorem, is_infinite
from verify.kernel.terms import BINDERS, Term

# How far past the degree of the problem completion goes, and for how many steps.
_REACH = {Effort.QUICK: (0, 1_500), Effort.STEADY: (2, 15_000), Effort.FULL: (4, 60_000), Effort.LAST: (6, 90_000)}


def complete(search: Search, *polys: Poly, until: Poly | None = None) -> None:
    """Draw the consequences of the equations, as far as the present effort allows."""
    ideal, (extra, steps) = search.ideal, _REACH[search.effort]
    scalars = (scalar for poly in (*polys, *(rule.poly for rule in ideal.rules)) for s, _ in poly.terms for scalar in s)
    letters = search.algebra.letters
    traces = any(letters[scalar[0]].rows != 1 for scalar in scalars) or (not polys and search.effort > Effort.QUICK)
    traces = traces or any(letters[s[0]].term.op == "rank" for poly in polys for m, _ in poly.terms for s in m)
    ideal.complete(ideal.degree(*polys) + extra, steps, traces=traces, until=until)
    if ideal.absurdity is not None and search.contradiction is None:
        search.contradiction = follows(FALSE, ideal.absurdity.proof(search.session))


def is_zero(search: Search, poly: Poly) -> bool:
    return not search.ideal.reduce(poly)


def by_equations(search: Search, goal: Term) -> Theorem | None:
    """The goal, if the equations at hand reduce it to nothing."""
    return search.ideal.prove(goal)


@consequences("eq")
def _remember(search: Search, fact: Theorem) -> Iterator[Theorem]:
    definition = _as_definition(search, fact)
    if definition is None:
        search.ideal.add(fact)
        return
    name = definition.statement.args[0]
    if name in search.atoms:
        search.ideal.add(fact)
    search.definitions[name] = definition
    for old in list(search.facts):
        if old is not fact and name in old.statement.free and old.statement.op not in ("exists", "implies", "or"):
            hole = hole_for(definition)
            yield detach(congruence(definition, substitute(old.statement, {name: hole}), hole), old)


def _as_definition(search: Search, fact: Theorem) -> Theorem | None:
    """`name = value`, where putting the value in the name's place loses nothing."""
    sides = fact.statement.args
    for name, value in (sides, sides[::-1]):
        is_plain = name.op == "var" and name not in value.free and not fact.statement.varies
        fits = name.type.kind == "real" or (name.type.kind == "int" and value.type.is_whole)
        if is_plain and fits and name not in search.definitions:
            return fact if name is sides[0] else flipped(fact)
    return None


@decision("eq")
def _reduces(search: Search, goal: Term) -> Theorem | None:
    gap = search.gap(goal)
    if remainder := search.ideal.reduce(gap):
        if found := _in_lowest_terms(search, goal):
            return found
        complete(search, gap, until=remainder)
    return by_equations(search, goal) or search.recall(goal)


def nonzero_divisors(search: Search, term: Term) -> list[Theorem]:
    """`f != 0` for each divisor in the term of which that is known, inner ones first."""
    nodes = reversed(list(term.walk()))
    divisors = [node.args[node.op == "div"] for node in nodes if node.op == "div" or _is_negative_power(node)]
    usable = [d for d in divisors if d.op != "num" and not d.varies and all(v in term.free for v in d.free)]
    proofs = (search.prove(ne(divisor, ZERO), Effort.QUICK) for divisor in sorted(usable, key=lambda d: d.nodes))
    return list(dict.fromkeys(filter(None, proofs)))


def _is_negative_power(term: Term) -> bool:
    return term.op == "pow" and term.type.is_scalar and term.args[1].op == "num" and term.args[1].data < 0


def _in_lowest_terms(search: Search, goal: Term) -> Theorem | None:
    if not search.atoms_of("div") and not any(node.op in BINDERS for node in goal.walk()):
        return None
    spelt = search.algebra.term(search.gap(goal))
    known = nonzero_divisors(search, sub(sub(*goal.args), spelt))
    if not known or not search.once("cancel", goal, len(known)):
        return None
    search.session.spend(3 * goal.nodes)
    refusals = len(search.session.refusals)
    found = search.session.attempt(partial(algebra, *known, goal))
    del search.session.refusals[refusals:]
    return found


@facts_about("div")
def _divisor(search: Search, atom: Term) -> Iterator[Theorem]:
    divisor = atom.args[1]
    yield reciprocal(divisor)
    yield library.RECIPROCAL_SIGN(search, a=divisor)
    yield library.RECIPROCAL_SIGN(search, a=make("neg", divisor))


@preparation("eq", "false", "ne", effort=Effort.FULL)
def _divide_by_what_is_not_zero(search: Search, goal: Term) -> None:
    """Only a factor of some equation's greatest term can be cancelled from it."""
    leads = {scalar for rule in search.ideal.rules for scalar in rule.lead[0]}
    for fact in search.facts_of("ne", "lt"):
        gap = search.gap(fact.statement)
        if gap.is_scalar and any(leads.intersection(scalars) for scalars, _ in search.ideal.reduce(gap).terms):
            search.notice(div(ONE, search.algebra.term(gap)))
    for atom in search.atoms_of("var"):
        if atom.type.kind == "dim" and search.algebra.letter(atom) in leads:
            search.notice(div(ONE, atom))


@tactic("eq", effort=Effort.STEADY)
def _without_divisors(search: Search, goal: Term) -> Theorem | None:
    """Multiply out the divisors, which spares completion from finding that it should."""
    gap, factors = -search.gap(goal), []
    known: list[Theorem] = []
    for code, divisor in [*reversed(search.algebra.divisors.items())]:
        cleared, times = search.algebra.cleared(gap, code)
        if times and (nonzero := search.prove(ne(search.algebra.term(divisor), ZERO), Effort.QUICK)):
            gap = cleared
            known.insert(0, nonzero)
            factors += [search.algebra.letters[code].term] * times
    found = by_equations(search, vanishes(search.algebra.term(gap))) if known else None
    if found is None:
        return None
    hole = hole_for(found)
    return algebra(found, *known, goal, mul(*factors, hole), hole)


def zero_by_its_square(search: Search, poly: Poly) -> Theorem | None:
    """E = 0, if the equations give tr(E'E) = 0."""
    square = poly.turned() * poly
    if is_zero(search, square) or is_zero(search, poly * poly.turned()) or is_zero(search, square.trace()):
        term = search.algebra.term(poly)
        forms = (mul(turned(term), term), mul(term, turned(term)), inner(term, term))
        found = next(filter(None, (by_equations(search, vanishes(form)) for form in forms)))
        hole = hole_for(found)
        total = algebra(found, vanishes(inner(term, term)), make("tr", hole), hole)
        return detach(square_zero(term), search.noted(_weakened(total), ""))
    return None


def _weakened(equation: Theorem) -> Theorem:
    return inequality(equation, make("le", *equation.statement.args), ONE)


@tactic("eq", effort=Effort.STEADY)
def _square_vanishes(search: Search, goal: Term) -> Theorem | None:
    gap = search.ideal.reduce(search.gap(goal))
    if not search.ideal.rules or len(gap.terms) > 12:
        return None
    search.learn(zero_by_its_square(search, gap))
    return by_equations(search, goal)


@preparation(effort=Effort.STEADY)
def _cancel_transposes(search: Search, goal: Term) -> None:
    """From A'A K = 0 comes A K = 0. The same goes for a one-sided inverse, which is the other side's too."""
    if search.ideal.rules:
        complete(search, *([search.gap(goal)] if goal.op in ("eq", "le", "lt") else []))
    for _ in range(4):
        before = len(search.facts)
        for rule in list(search.ideal.rules):
            if not rule.poly.is_scalar and search.once("cancelled", rule.equation, rule.is_turned):
                for rest in stripped(search, rule.poly):
                    if len(rest.terms) <= 8 and not is_zero(search, rest):
                        search.learn(zero_by_its_square(search, rest))
                search.learn(_other_side(search, rule.poly))
        if len(search.facts) == before:
            return
        complete(search)


def stripped(search: Search, poly: Poly) -> Iterator[Poly]:
    """K, for each way of writing the polynomial as a word times K."""
    words = [word for _, word in poly.terms]
    for k in range(1, min(map(len, words)) + 1):
        if len({word[:k] for word in words}) > 1:
            return
        rows = search.algebra.letters[words[0][k - 1]].cols
        yield Poly(search.algebra, rows, poly.cols, {(s, word[k:]): c for (s, word), c in poly.terms.items()})


def factorings(search: Search, poly: Poly) -> list[tuple[Poly, Poly]]:
    """The ways to write it as a product in which one factor is a word."""
    algebra, found = search.algebra, []
    for is_turned, side in ((False, poly), (True, poly.turned())):
        word = next(iter(side.terms), ((), ""))[1]
        for k, rest in enumerate(stripped(search, side) if side else (), 1):
            first = algebra.word(word[:k])
            if any(word for _, word in rest.terms):
                found.append((rest.turned(), first.turned()) if is_turned else (first, rest))
    return list({(a.key(), b.key()): (a, b) for a, b in found}.values())


def _other_side(search: Search, poly: Poly) -> Theorem | None:
    """What A B = I says: that B A = I, or else that A is at least as wide as it is tall."""
    constant = poly.terms.get(UNIT)
    if constant is None or len(poly.terms) == 1:
        return None
    product = poly.with_terms({m: -c / constant for m, c in poly.terms.items() if m != UNIT})
    word = next(iter(product.terms))[1]
    for k, rest in enumerate(stripped(search, product), 1):
        first = search.algebra.word(word[:k])
        factors = {"A": search.algebra.term(first), "B": search.algebra.term(rest)}
        if rest.rows != rest.cols and _compares_sizes(search):
            return library.RIGHT_INVERSE_IS_WIDE(search, **factors)
        if rest.rows == rest.cols and not is_zero(search, rest * first - search.algebra.constant(1, rest.rows)):
            return library.ONE_SIDED_INVERSE(search, **factors)
    return None


def _compares_sizes(search: Search) -> bool:
    facts = [fact.statement for fact in search.facts_of("le", "lt", "ne") if not search.generation(fact)]
    return any(all(variable.type.kind == "dim" for variable in statement.free) for statement in facts)


@preparation(effort=Effort.STEADY)
def _equal_atoms(search: Search, goal: Term) -> None:
    """Atoms are equal when their arguments are."""
    if not search.ideal.rules:
        return
    atoms = [atom for atom in search.atoms if atom.args and atom.op not in ("ones", "block", "div")]
    if not search.once("congruence", search.ideal.version, len(atoms)):
        return
    classes: dict[tuple[object, ...], Term] = {}
    for atom in atoms:
        args = reduced_arguments(search, atom)
        first = classes.setdefault((atom.op, atom.data, *args), atom)
        if first is not atom:
            search.learn(same_arguments(search, atom, first.args))
        elif args != atom.args and atom.op not in ("inv", "pinv") and search.generation(atom) <= 3:
            search.learn(same_arguments(search, atom, args))


def reduced_arguments(search: Search, atom: Term) -> tuple[Term, ...]:
    start = 2 if atom.op in BINDERS else 1 if atom.op == "unit" else 0
    args = list(atom.args)
    for k, arg in enumerate(args[start:], start):
        if arg.type.is_numeric and not is_infinite(arg):
            poly = search.poly(arg)
            if (reduced := search.ideal.reduce(poly)) != poly:
                args[k] = search.algebra.term(reduced)
    return tuple(args)


def same_arguments(search: Search, atom: Term, args: tuple[Term, ...]) -> Theorem | None:
    template, equations, holes = list(atom.args), [], []
    for k, (old, new) in enumerate(zip(atom.args, args, strict=True)):
        if old is not new:
            if old.type.shape != new.type.shape or not old.type.is_numeric:
                return None
            if (same := by_equations(search, eq(old, new))) is None:
                return None
            equations.append(same)
            holes.append(hole_for(same, k))
            template[k] = holes[-1]
    if not equations:
        return None
    return search.session.attempt(lambda: congruence(*equations, make(atom.op, *template, data=atom.data), *holes))


@preparation("eq", "le", "lt", effort=Effort.FULL)
def _equal_binders(search: Search, goal: Term) -> None:
    """Sums and the like over one range are equal when their bodies are."""
    binders = [atom for atom in search.atoms if atom.op in BINDERS]
    for a, b in combinations(binders[:6], 2):
        alike = (a.op, a.args[2:], a.args[0], a.args[1].type) == (b.op, b.args[2:], b.args[0], b.args[1].type)
        if alike and search.once("termwise", a, b):
            search.learn(search.trying(Effort.STEADY, partial(_termwise, search, a, b), 10_000))


def _termwise(search: Search, a: Term, b: Term) -> Theorem | None:
    def change(inner: Search, body: Term) -> Theorem | None:
        bound = next((v for v in body.free if v not in a.free), None)
        return None if bound is None else inner.prove(eq(body, substitute(b.args[1], {b.args[0]: bound})))

    found = each_term(search, a, change)
    return found and chain(found, algebra(eq(found.statement.args[1], b)))
