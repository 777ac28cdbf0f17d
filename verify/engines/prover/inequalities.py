"""Inequalities as goals: linear arithmetic, sums of squares, signs of factors and completed squares."""

from __future__ import annotations

from collections import Counter
from functools import partial, reduce
from itertools import combinations, combinations_with_replacement

from verify.engines.prover import library
from verify.engines.prover.bounds import Bound, add_up, bound_of, known_bounds, product, square
from verify.engines.prover.connectives import by_contradiction
from verify.engines.prover.equations import by_equations, complete
from verify.engines.prover.hooks import Effort, decision, tactic
from verify.engines.prover.overlaps import without
from verify.engines.prover.search import Search
from verify.engines.prover.squares import Signs, Squares
from verify.engines.prover.steps import follows
from verify.kernel.build import make, num
from verify.kernel.forms import ONE, ZERO, eq, inner, le, lt, mul, ne, sub, vanishes
from verify.kernel.proof import arithmetic as laws
from verify.kernel.proof.factors import factorise
from verify.kernel.proof.polynomials import Poly
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import Term

_MAX_PRODUCTS = 400


def slack(search: Search, goal: Term) -> Poly:
    return search.algebra.constant(0) if goal.op not in ("le", "lt") else search.gap(goal)


def _signed_monomials(signs: Signs, polys: list[Poly]) -> list[Bound]:
    monomials = dict.fromkeys(scalars for poly in polys for scalars, _ in poly.terms)
    return list(filter(None, map(signs.of_monomial, monomials)))


def linear_bounds(search: Search, signs: Signs, gap: Poly) -> list[Bound]:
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
    return search.recall(goal) or add_up(search, goal, linear_bounds(search, Signs(search), gap))


def _products(search: Search, signs: Signs, gap: Poly) -> list[Bound]:
    """Products of two facts, and of a fact and a monomial that lifts it to the goal or to another fact."""
    facts = [bound for bound in signs.facts if search.ideal.reduce(bound.poly).number is None]
    found = [product(a, b) for a, b in combinations_with_replacement(facts[-16:], 2)]
    wanted = dict.fromkeys(
        s for poly in (gap, search.ideal.reduce(gap), *(b.poly for b in facts)) for s, _ in poly.terms
    )
    for fact in facts:
        lifts = (without(scalars, own) for scalars in wanted for own, _ in fact.poly.terms)
        multipliers = map(signs.of_product, dict.fromkeys(filter(None, lifts)))
        found += [product(fact, multiplier) for multiplier in multipliers if multiplier]
    return found[:_MAX_PRODUCTS]


def gather(search: Search, signs: Signs, goal: Term) -> Squares:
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
    squares = gather(search, signs, goal)
    bounds = [*linear_bounds(search, signs, gap), *squares.singles(), *squares.completed(reduced)]
    if found := add_up(search, goal, bounds):
        return found
    context = [reduced, *(search.ideal.reduce(bound.poly) for bound in signs.facts)]
    bounds += [*squares.pairs(context), *_products(search, signs, gap)]
    return add_up(
        search, goal, [*bounds, *_signed_monomials(signs, [search.ideal.reduce(b.poly) for b in bounds[-40:]])]
    )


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
        for sign in [1 if is_positive else -1] if is_last else [1, -1]:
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
    unequal = search.using(weak, ne(low, high))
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
            pieces = [
                coefficient(poly, scalar, k) * value ** (k // 2) * algebra.scalar(scalar) ** (k % 2) for k in powers
            ]
            poly = algebra.total(pieces)
    return poly


@tactic("le", "lt", "false", effort=Effort.FULL)
def _longer_roots(search: Search, goal: Term) -> Theorem | None:
    signs, gap = Signs(search), slack(search, goal)
    reduced = search.ideal.reduce(gap)
    squares = gather(search, signs, goal)
    matrices = [search.algebra.letter(atom) for atom in search.atoms if 1 not in atom.type.shape]
    squares.extend(set(reduced.terms), list(dict.fromkeys("".join(c + search.algebra.turn(c) for c in matrices))))
    context = [reduced, *(search.ideal.reduce(bound.poly) for bound in signs.facts)]
    context += [rule.poly for rule in search.ideal.rules if rule.poly.is_scalar]
    guessed = [*squares.completed(reduced), *squares.pairs(context)]
    for fact in signs.facts[-6:]:
        guessed += squares.completed(reduced - search.ideal.reduce(fact.poly))
    bounds = [*linear_bounds(search, signs, gap), *squares.singles(), *guessed, *_products(search, signs, gap)]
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
