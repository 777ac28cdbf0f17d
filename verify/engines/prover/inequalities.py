"""Inequalities as facts and as goals, and the contradictions and equations that they yield."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce
from itertools import combinations, combinations_with_replacement

from verify.engines.prover import library
from verify.engines.prover.bounds import Bound, add_up, bound_of, known_bounds, product, square, squeezed
from verify.engines.prover.connectives import by_contradiction
from verify.engines.prover.equations import by_equations, complete, stripped
from verify.engines.prover.hooks import Effort, consequences, decision, facts_about, preparation, tactic, unfolding
from verify.engines.prover.overlaps import without
from verify.engines.prover.search import Search
from verify.engines.prover.squares import Signs, Squares
from verify.engines.prover.steps import detach, follows, hole_for
from verify.kernel.build import FALSE, make, num
from verify.kernel.proof import arithmetic as laws
from verify.kernel.proof.factors import factorise, quotient
from verify.kernel.proof.forms import ONE, ZERO, add, div, eq, inner, le, lt, mul, ne, not_, or_, sub, vanishes
from verify.kernel.proof.logic import assume, discharge, evaluation
from verify.kernel.proof.matrices import norm_square
from verify.kernel.proof.normal import exact_value
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term
from verify.kernel.values import arb

_MAX_PRODUCTS = 400


def slack(search: Search, goal: Term) -> Poly:
    return search.algebra.constant(0) if goal.op not in ("le", "lt") else search.gap(goal)


@facts_about("var")
def _size(search: Search, atom: Term) -> Iterator[Theorem]:
    if atom.type.kind == "dim":
        yield laws.size_sign(atom)


@facts_about("abs")
def _absolute_value(search: Search, atom: Term) -> Iterator[Theorem]:
    (inside,) = atom.args
    yield laws.absolute_value(inside)
    yield library.ABSOLUTE_VALUE(search, a=inside)


@facts_about("sqrt")
def _square_root(search: Search, atom: Term) -> Iterator[Theorem]:
    yield laws.square_root(atom.args[0])


@facts_about("norm")
def _norm(search: Search, atom: Term) -> Iterator[Theorem]:
    yield norm_square(atom.args[0])


@facts_about()
def _enclosure(search: Search, atom: Term) -> Iterator[Theorem]:
    """A constant such as pi lies between two fractions."""
    value = None if atom.free or atom.op == "div" else exact_value(atom)
    if type(value) is arb and abs(value) < 10**12:
        nearest = (value.mid() * 10**6).floor().unique_fmpz()
        low, high = (div(num(nearest + step), num(10**6)) for step in (-1, 2))
        yield evaluation(make("and", lt(low, atom), lt(atom, high)))


@unfolding("rounds")
def _rounding(search: Search, statement: Term) -> Theorem:
    return laws.rounding(statement)


@consequences("lt")
def _next_whole_number(search: Search, fact: Theorem) -> Iterator[Theorem]:
    low, high = fact.statement.args
    if low.type.is_whole and high.type.is_whole:
        yield follows(le(add(low, ONE), high), laws.discreteness(low, high), fact)


@consequences("le", "lt", effort=Effort.STEADY)
def _without_divisors(search: Search, fact: Theorem) -> Iterator[Theorem]:
    """The same fact, multiplied by those of its divisors whose signs are known."""
    bound = bound_of(search, fact)
    if not search.is_given(fact) or len(bound.poly.terms) == 1:
        return
    poly = bound.poly
    for code, divisor in [*reversed(search.algebra.divisors.items())]:
        cleared, times = search.algebra.cleared(poly, code)
        for sign in (1, -1) if times else ():
            if positive := search.prove(lt(ZERO, search.algebra.term(divisor.scaled(sign))), Effort.QUICK):
                poly, bound = cleared.scaled(sign**times), reduce(product, [bound, *[bound_of(search, positive)] * times])
                break
    claim = make(fact.statement.op, ZERO, search.algebra.term(poly))
    if poly is not bound.poly and (same := search.prove(eq(bound.slack, claim.args[1]))):
        yield laws.inequality(bound.theorem, same, claim, ONE, ONE)


@consequences("ne")
def _not_zero(search: Search, fact: Theorem) -> Iterator[Theorem]:
    left, right = fact.statement.args
    gap = left if vanishes(left).args[1] is right else sub(left, right)
    if not gap.type.is_scalar:
        yield follows(lt(ZERO, inner(gap, gap)), laws.square_zero(gap), fact)


@consequences("ne", effort=Effort.STEADY)
def _strictly(search: Search, fact: Theorem) -> Iterator[Theorem]:
    left, right = fact.statement.args
    if left.type.is_scalar:
        law = laws.trichotomy(left, right)
        for low, high in ((left, right), (right, left)):
            yield follows(make("implies", le(low, high), lt(low, high)), law, fact)


def _signed_monomials(signs: Signs, polys: list[Poly]) -> list[Bound]:
    monomials = dict.fromkeys(scalars for poly in polys for scalars, _ in poly.terms)
    return list(filter(None, map(signs.of_monomial, monomials)))


def _linear_bounds(search: Search, signs: Signs, gap: Poly) -> list[Bound]:
    polys = [gap, *(bound.poly for bound in signs.facts)]
    polys += [search.ideal.reduce(poly) for poly in polys]
    polys += [rule.poly for rule in search.ideal.rules if rule.poly.is_scalar]
    return [*signs.facts, *_signed_monomials(signs, polys)]


@decision("le", "lt", "false")
def _linear(search: Search, goal: Term) -> Theorem | None:
    gap = slack(search, goal)
    if found := add_up(search, goal, known_bounds(search)):
        return found
    complete(search, *([gap] if gap else []))
    return search.recall(goal) or add_up(search, goal, _linear_bounds(search, Signs(search), gap))


@decision("false")
def _denied_equation(search: Search, goal: Term) -> Theorem | None:
    for fact in search.facts_of("ne"):
        if equation := by_equations(search, eq(*fact.statement.args)):
            return follows(FALSE, fact, equation)
    return None


@decision("ne")
def _factor_by_factor(search: Search, goal: Term) -> Theorem | None:
    """A number is not 0 if it has a sign, or divides one that is not 0, or is a product of such numbers."""
    left, right = goal.args
    if not left.type.is_scalar or not (gap := search.gap(goal)):
        return None
    for fact in search.facts_of("ne"):
        if fact.statement.args[0].type.is_scalar and (ratio := quotient(search.gap(fact.statement), gap)):
            hole = hole_for(equal := assume(eq(left, right)))
            other = laws.algebra(equal, eq(*fact.statement.args), mul(search.algebra.term(ratio), hole), hole)
            return follows(goal, discharge(other, equal.statement), fact)
    for low, high in ((right, left), (left, right)):
        if strict := search.prove(lt(low, high), Effort.QUICK):
            return follows(goal, laws.trichotomy(left, right), strict)
    factors = {factor.key(): factor for factor in factorise(gap)[1]}
    inverses = [search.algebra.term(search.algebra.reciprocal(factor)) for factor in factors.values()]
    if len(factors) == 1 and gap.monic() in factors.values() and inverses[0].op == "div":
        return None
    terms = [i if i.op != "div" else search.algebra.term(f) for i, f in zip(inverses, factors.values(), strict=True)]
    known = [search.prove(ne(term, ZERO)) for term in terms]
    if not all(known):
        return None
    hole = hole_for(equal := assume(eq(left, right)))
    inverse = mul(div(ONE, sub(left, right)), hole)
    absurd = laws.algebra(equal, *filter(None, known), eq(ONE, ZERO), inverse, hole)
    return follows(goal, discharge(absurd, equal.statement))


@tactic("ne", effort=Effort.QUICK)
def _cannot_be_equal(search: Search, goal: Term) -> Theorem | None:
    if search.effort == Effort.QUICK and not (search.ideal.rules and search.facts_of("ne")):
        return None
    return by_contradiction(search, goal)


def _products(search: Search, signs: Signs, gap: Poly) -> list[Bound]:
    """Products of two facts, and of a fact and a monomial that lifts it to the goal or to another fact."""
    facts = [bound for bound in signs.facts if search.ideal.reduce(bound.poly).number is None]
    found = [product(a, b) for a, b in combinations_with_replacement(facts[-16:], 2)]
    wanted = dict.fromkeys(s for poly in (gap, search.ideal.reduce(gap), *(b.poly for b in facts)) for s, _ in poly.terms)
    for fact in facts:
        lifts = (without(scalars, own) for scalars in wanted for own, _ in fact.poly.terms)
        multipliers = map(signs.of_product, dict.fromkeys(filter(None, lifts)))
        found += [product(fact, multiplier) for multiplier in multipliers if multiplier]
    return found[:_MAX_PRODUCTS]


def _gather(search: Search, signs: Signs, goal: Term) -> Squares:
    squares = Squares(search, signs)
    gap = slack(search, goal)
    facts = [fact.statement for fact in search.facts_of("le", "lt", "eq") if fact.statement.args[0].type.is_scalar]
    for poly in (gap, search.ideal.reduce(gap), *map(search.gap, reversed(facts))):
        squares.add_halves(poly)
    for term in (goal, *reversed(facts)):
        squares.add_written(term)
    for side in goal.args if search.ideal.rules else ():  # each side may be a square that the equations would hide
        for bound in squares.completed(search.poly(side), is_free=True):
            if bound.root is not None and len(bound.root.terms) > 1:
                squares.add(bound.root)
    return squares


@tactic("le", "lt", effort=Effort.STEADY)
def _sum_of_squares(search: Search, goal: Term) -> Theorem | None:
    signs, gap = Signs(search), slack(search, goal)
    reduced = search.ideal.reduce(gap)
    squares = _gather(search, signs, goal)
    bounds = [*_linear_bounds(search, signs, gap), *squares.singles(), *squares.completed(reduced)]
    if found := add_up(search, goal, bounds):
        return found
    context = [reduced, *(search.ideal.reduce(bound.poly) for bound in signs.facts)]
    bounds += [*squares.pairs(context), *_products(search, signs, gap)]
    return add_up(search, goal, [*bounds, *_signed_monomials(signs, [search.ideal.reduce(b.poly) for b in bounds[-40:]])])


@tactic("le", "lt", effort=Effort.STEADY)
def _signs_of_factors(search: Search, goal: Term) -> Theorem | None:
    """Clear the divisors whose signs are known, and then take each factor by itself."""
    gap = search.gap(goal)
    for poly in {p.key(): p for p in (gap, search.ideal.reduce(gap)) if p}.values():
        outside: list[Poly] = []
        for code, divisor in [*reversed(search.algebra.divisors.items())]:
            cleared, times = search.algebra.cleared(poly, code)
            if times and search.prove(ne(search.algebra.term(divisor), ZERO), Effort.QUICK):
                poly, outside = cleared, outside + [search.algebra.scalar(code)] * times
        number, factors = factorise(poly) if poly else (0, [])
        factors += outside
        if len(factors) < 2 or not (bounds := _factor_bounds(search, factors, number > 0, goal.op == "lt")):
            continue
        whole = reduce(product, bounds)
        scaled = mul(num(abs(number)), whole.slack)
        if same := search.prove(eq(scaled, sub(goal.args[1], goal.args[0])), Effort.STEADY):
            return laws.inequality(whole.theorem, same, goal, num(abs(number)), ONE)
    return None


def _factor_bounds(search: Search, factors: list[Poly], is_positive: bool, is_strict: bool) -> list[Bound] | None:
    """Bounds whose product is that of the factors, or its negative if that is what is wanted."""
    counts = Counter(factor.key() for factor in factors)
    distinct = sorted({factor.key(): factor for factor in factors}.values(), key=lambda f: len(f.terms))
    relation, found = (lt if is_strict else le), []
    odd = [factor for factor in distinct if counts[factor.key()] % 2]
    for factor in distinct:
        term = search.algebra.term(factor)
        if counts[factor.key()] > 1:
            even = square(search, factor)
            if is_strict:
                if (nonzero := search.prove(ne(term, ZERO), Effort.STEADY)) is None:
                    return None
                even = bound_of(search, follows(lt(ZERO, mul(term, term)), laws.square_zero(term), nonzero))
            found += [even] * (counts[factor.key()] // 2)
    for factor in odd:
        is_last = factor is odd[-1]  # its sign is forced, so it is worth all the effort
        for sign in ([1 if is_positive else -1] if is_last else [1, -1]):
            claim = relation(ZERO, search.algebra.term(factor.scaled(sign)))
            if proof := search.prove(claim, Effort.FULL if is_last else Effort.STEADY):
                found.append(bound_of(search, proof))
                is_positive = is_positive == (sign > 0)
                break
        else:
            return None
    return found if is_positive else None


@tactic("lt", effort=Effort.STEADY)
def _at_least_and_not_equal(search: Search, goal: Term) -> Theorem | None:
    low, high = goal.args
    weak = search.prove(le(low, high))
    if weak is None:
        return None
    unequal = search.within(lambda inner: inner.learn(weak) or inner.prove(ne(low, high)))
    return unequal and follows(goal, laws.trichotomy(low, high), weak, unequal)


@tactic("le", effort=Effort.STEADY)
def _below_the_next_whole_number(search: Search, goal: Term) -> Theorem | None:
    low, high = goal.args
    if not (low.type.is_whole and high.type.is_whole):
        return None
    return search.trying(Effort.QUICK, partial(by_contradiction, search, goal))


@tactic("le", "lt", "eq", effort=Effort.FULL)
def _compare_squares(search: Search, goal: Term) -> Theorem | None:
    """Squaring both sides takes out a norm, a root or an absolute value."""
    algebra, gap = search.algebra, search.gap(goal)
    roots = [s for scalars, _ in gap.terms for s in scalars if algebra.letters[s[0]].term.op in ("norm", "sqrt", "abs")]
    if not gap.is_scalar or not roots:
        return None
    high = algebra.term(gap.with_terms({monomial: c for monomial, c in gap.terms.items() if c > 0}))
    low = algebra.term(gap.with_terms({monomial: -c for monomial, c in gap.terms.items() if c < 0}))
    for a, b in dict.fromkeys((goal.args, (low, high))):
        if ZERO in (a, b) or not (sign := search.prove(le(ZERO, b), Effort.STEADY)):
            continue
        spelt = algebra.term(_roots_squared(search, search.gap(le(mul(a, a), mul(b, b)))))
        if goal.op == "eq":
            other = search.prove(le(ZERO, a), Effort.STEADY)
            squares = other and search.prove(vanishes(spelt), Effort.STEADY)
            search.learn(squares)
            squares = squares and by_equations(search, eq(mul(a, a), mul(b, b)))
            if other and squares:
                both = [library.SQUARES_IN_ORDER(search, a=x, b=y) for x, y in ((a, b), (b, a))]
                orders = laws.trichotomy(a, b), laws.trichotomy(mul(a, a), mul(b, b))
                return follows(goal, *both, *orders, sign, other, squares)
            continue
        if squares := search.nested("squared", 3, partial(search.prove, make(goal.op, ZERO, spelt))):
            law = library.SQUARES_IN_ORDER if goal.op == "le" else library.SQUARES_STRICTLY
            moved = add_up(search, make(goal.op, mul(a, a), mul(b, b)), [bound_of(search, squares)])
            return moved and follows(goal, law(search, a=a, b=b), sign, moved)
    return None


def _roots_squared(search: Search, poly: Poly) -> Poly:
    """With the square of each norm, root or absolute value written out."""
    algebra = search.algebra
    for scalar in dict.fromkeys(s for scalars, _ in poly.terms for s in scalars):
        atom = algebra.letters[scalar[0]].term
        if atom.op in ("norm", "sqrt", "abs"):
            value = search.poly(atom.args[0] if atom.op == "sqrt" else inner(atom.args[0], atom.args[0]))
            powers = range(1 + max((scalars.count(scalar) for scalars, _ in poly.terms), default=0))
            pieces = [coefficient(poly, scalar, k) * value ** (k // 2) * algebra.scalar(scalar) ** (k % 2) for k in powers]
            poly = algebra.total(pieces)
    return poly


@tactic("le", "lt", "false", effort=Effort.FULL)
def _longer_roots(search: Search, goal: Term) -> Theorem | None:
    signs, gap = Signs(search), slack(search, goal)
    reduced = search.ideal.reduce(gap)
    squares = _gather(search, signs, goal)
    matrices = [search.algebra.letter(atom) for atom in search.atoms if 1 not in atom.type.shape]
    squares.extend(set(reduced.terms), list(dict.fromkeys("".join(c + search.algebra.turn(c) for c in matrices))))
    context = [reduced, *(search.ideal.reduce(bound.poly) for bound in signs.facts)]
    context += [rule.poly for rule in search.ideal.rules if rule.poly.is_scalar]
    guessed = [*squares.completed(reduced), *squares.pairs(context)]
    for fact in signs.facts[-6:]:
        guessed += squares.completed(reduced - search.ideal.reduce(fact.poly))
    bounds = [*_linear_bounds(search, signs, gap), *squares.singles(), *guessed, *_products(search, signs, gap)]
    if found := add_up(search, goal, bounds):
        return found
    plain = [square(search, root) for root in _differences(search, context)]
    products = [product(a, b) for a in plain for b in signs.facts[-8:]]
    products += [product(product(a, b), c) for a, b, c in combinations_with_replacement(signs.facts[-6:], 3)]
    return add_up(search, goal, [*bounds, *plain, *products[:_MAX_PRODUCTS]])


def _differences(search: Search, polys: list[Poly]) -> list[Poly]:
    """Each plain number that the problem mentions, and the sum and the difference of each two."""
    algebra = search.algebra
    scalars = dict.fromkeys(s for poly in polys for scalars, _ in poly.terms for s in scalars)
    numbers = [*map(algebra.scalar, list(scalars)[:6]), algebra.constant(1)]
    return [*numbers[:-1], *(a + b.scaled(sign) for a, b in combinations(numbers, 2) for sign in (-1, 1))]


@tactic("le", "lt", effort=Effort.FULL)
def _discriminant(search: Search, goal: Term) -> Theorem | None:
    """Complete the square in one number, where the coefficient of its square need not be a constant."""
    algebra, gap = search.algebra, search.ideal.reduce(search.gap(goal))
    for scalar in list(dict.fromkeys(s for scalars, _ in gap.terms for s in scalars))[:6]:
        if max(scalars.count(scalar) for scalars, _ in gap.terms) != 2:
            continue
        c, b, a = (algebra.term(coefficient(gap, scalar, power)) for power in range(3))
        if b is ZERO or not (positive := search.prove(lt(ZERO, a), Effort.STEADY)):
            continue
        if rest := search.prove(make(goal.op, mul(b, b), mul(num(4), a, c))):
            law = library.COMPLETED_SQUARE(search, a=a, b=b, c=c, t=algebra.term(algebra.scalar(scalar)))
            whole = follows(make(goal.op, ZERO, algebra.term(gap)), law, positive, rest)
            return add_up(search, goal, [bound_of(search, whole)])
    return None


def coefficient(poly: Poly, scalar: str, power: int) -> Poly:
    kept = {(s, word): c for (s, word), c in poly.terms.items() if s.count(scalar) == power}
    return poly.with_terms({(tuple(x for x in s if x != scalar), word): c for (s, word), c in kept.items()})


@preparation("eq", "false", effort=Effort.STEADY)
def _squeeze(search: Search, goal: Term) -> None:
    """Squares and other bounds that add up to 0 are each 0."""
    if goal.op == "eq" and (not search.ideal.reduce(search.gap(goal))):
        return
    for _ in range(3):
        if search.contradiction or not (news := squeezed(search, _suspects(search, goal))):
            return
        for theorem in news:
            search.learn(theorem)
        complete(search)
        if goal.op == "eq" and not search.ideal.reduce(search.gap(goal)):
            return


def _suspects(search: Search, goal: Term) -> list[Bound]:
    algebra, signs = search.algebra, Signs(search)
    squares = _gather(search, signs, FALSE)
    unknowns = [search.gap(f.statement) for f in search.facts_of("ne")] + ([search.gap(goal)] if goal.op == "eq" else [])
    equations = [-search.gap(fact.statement) for fact in search.facts_of("eq")]
    for unknown in unknowns:
        for side in {p.key(): p for p in (unknown, unknown.turned()) if p.rows != 1 or p.is_scalar}.values():
            products = [(side.turned() * e).trace() for e in equations if e.shape == side.shape and not e.is_scalar]
            for poly in products:
                squares.add_halves(poly)
            squares.add_everywhere(side)
            for word in dict.fromkeys(w[k:-1] for e in equations for _, w in e.terms for k in range(len(w) - 1)):
                if len(word) <= 3 and algebra.letters[word[-1]].cols == side.rows != 1:
                    squares.add_everywhere(algebra.word(word) * side)
    for word in dict.fromkeys(word for e in equations if e.cols == 1 for _, word in e.terms if len(word) > 1):
        squares.add_everywhere(algebra.word(word[-1]))
    for rule in search.ideal.rules if search.facts_of("psd") else ():
        for rest in stripped(search, rule.poly):
            if len(rest.terms) <= 4 and search.ideal.reduce(rest):
                squares.add(rest)
    for fact in search.facts_of("psd") if goal is FALSE or goal.args[0].type.cols != 1 else ():
        squares.add(algebra.constant(1, fact.statement.args[0].type.rows))
    bounds = [*_linear_bounds(search, signs, algebra.constant(0)), *squares.singles()]
    scalar_facts = [fact.statement for fact in search.facts_of("eq", "le") if fact.statement.args[0].type.is_scalar]
    for poly in map(search.gap, scalar_facts[-6:]):
        if len(poly.terms) > 1:
            bounds += [*squares.completed(poly, is_free=True), *squares.completed(-poly, is_free=True)]
    return bounds


@tactic("eq", effort=Effort.STEADY)
def _neither_is_less(search: Search, goal: Term) -> Theorem | None:
    left, right = goal.args
    if not left.type.is_scalar or not search.facts_of("le", "lt"):
        return None
    below = search.prove(le(left, right), Effort.QUICK)
    above = search.prove(le(right, left), Effort.STEADY if below else Effort.QUICK)
    below = above and (below or search.prove(le(left, right), Effort.STEADY))
    return below and above and follows(goal, laws.trichotomy(left, right), below, above)


def sign_cases(term: Term) -> Theorem:
    """`0 <= term or term <= 0`."""
    weak = laws.inequality(assume(lt(term, ZERO)), le(term, ZERO), ONE)
    return follows(or_(le(ZERO, term), le(term, ZERO)), discharge(weak, lt(term, ZERO)))
