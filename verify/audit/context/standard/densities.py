"""Densities, distribution functions and probabilities of a quantity whose law is named."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from verify.audit.context.standard.distributed import Distributed, Known, Offer
from verify.audit.formulas import is_constant, is_kind, letter_of, names
from verify.audit.knowledge import Law, Support
from verify.audit.knowledge.laws import is_infinite
from verify.kernel.build import conjuncts, fresh, make, num, substitute, var
from verify.kernel.evaluate import evaluate
from verify.kernel.forms import ONE, sub
from verify.kernel.terms import INT, REAL, ShapeError, Term
from verify.kernel.values import Truth, UndecidedError, UndefinedError

Readings = Callable[[Term], Known]


def written_density(part: Term, known: Known) -> Iterator[Offer]:
    """`N(x; mu, s^2)`. One rule serves every use of the density with arguments of these shapes."""
    places = [var(f"argument {k}", arg.type._replace(kind="real")) for k, arg in enumerate(part.args)]
    for law in known.laws:
        with suppress(ShapeError):
            general = not law.whole_parameters(known.parameters) and not law.discrete
            x, *parameters = places if general else part.args
            pattern = make("apply", x, *parameters, data=part.data)
            yield Offer(pattern, law.density(x, parameters), f"the density of the {law.title}")


def functions_of_a_law(part: Term, distributed: Distributed) -> Iterator[Offer]:
    """`f_X(x)`, `F_X(x)`, `M_X(t)`, `p(x)` and `p(x | y)`."""
    function, known, x = part.data.name.partition("_")[0], law_behind(part, distributed), part.args[0]
    if known is None or (function == "p" and x.op != "var"):
        return
    for law in known.laws:
        if function in ("f", "p"):
            yield Offer(part, _density(law, x, known), f"the density of the {law.title}", known)
        elif function == "F" and (cdf := _up_to(law, x, known)):
            yield Offer(part, cdf, f"the distribution function of the {law.title}", known)
        elif function == "M" and (mgf := law.mgf(x, known.parameters)):
            yield Offer(part, mgf, f"the moment-generating function of the {law.title}", known)


def law_behind(function: Term, distributed: Distributed) -> Known | None:
    """That of the X in `f_X(x)`, `M_X(t)` or `p(x)`, or of `X | Y` in `p(x | y)`, with y in place of Y."""
    if len(function.args) != function.data.given + 1 or not function.args[0].type.is_numeric:
        return None
    name, _, subscript = function.data.name.replace(r"\mathrm", "").partition("_")
    x, *given = function.args
    own = letter_of(x)
    letters = [subscript.strip("{}").partition("|")[0]] if subscript else [_capital(own)] * (name in ("p", "f"))
    if given and name == "p" and not subscript:
        letters.append(own)
    for letter in letters:
        known = distributed.named(letter, [letter_of(each) for each in given])
        if known and not _is_one_among_others(known):
            values = {old: new for old, new in zip(known.given, given, strict=True) if old.op == "var"}
            return known._replace(parameters=tuple(substitute(each, values) for each in known.parameters))
    return None


def _is_one_among_others(known: Known) -> bool:
    """Whether it is the law of `X_1`, or of an `X_i` that differs with i, and so not that of any plain X."""
    indices = known.subject.args[known.subject.op == "entry" :]
    return any(index.op != "var" or any(index in each.free for each in known.parameters) for index in indices)


def _capital(letter: str) -> str:
    return letter.upper() if len(letter) == 1 else f"\\{letter[1:].capitalize()}"


def probability(part: Term, distributed: Distributed) -> Iterator[Offer]:
    """`Pr(X = 2)`, `Pr(X > t)` and `Pr(a < X <= b)`."""
    bounds = conjuncts(part.args[0])
    if len(bounds) > 2 or any(bound.op not in ("eq", "lt", "le") for bound in bounds):
        return
    knowns = {known for bound in bounds for side in bound.args if (known := distributed.of(side))}
    limits = [side for bound in bounds for side in bound.args if not any(side is each.subject for each in knowns)]
    if len(knowns) != 1 or len(limits) != len(bounds) or any(each.varies or not each.type.is_scalar for each in limits):
        return
    (known,) = knowns
    for law in known.laws:
        if law.support(known.parameters) and (value := _of_bounds(bounds, law, known)):
            yield Offer(part, value, f"the probabilities of the {law.title}", known)


def _of_bounds(bounds: list[Term], law: Law, known: Known) -> Term | None:
    ends: dict[bool, Term | None] = {}
    for bound in bounds:
        is_upper = bound.args[0] is known.subject
        limit = bound.args[is_upper]
        if bound.op == "eq":
            return None if len(bounds) > 1 else _density(law, limit, known) if law.discrete else num(0)
        if is_upper in ends or (law.discrete and not limit.type.is_whole):
            return None
        # Each end is stated as the probability of `X <= something`.
        steps_down = law.discrete and (bound.op == "lt") == is_upper
        ends[is_upper] = _up_to(law, sub(limit, ONE) if steps_down else limit, known)
    upper, lower = ends.get(True, ONE), ends.get(False, num(0))
    return upper and lower and sub(upper, lower)


def _density(law: Law, x: Term, known: Known) -> Term:
    """A letter is taken to lie in the support, as a page takes it; a number is looked at."""
    support = law.support(known.parameters)
    if support and (_is_surely("lt", x, support.low) or _is_surely("lt", support.high, x)):
        return num(0)
    return law.density(x, known.parameters)


def _up_to(law: Law, x: Term, known: Known) -> Term | None:
    support = law.support(known.parameters)
    if support is None or (support.discrete and not x.type.is_whole):
        return None
    if _is_surely("lt", x, support.low) or _is_surely("le", support.high, x):
        return num(int(_is_surely("le", support.high, x)))
    place = fresh(var("k", INT) if support.discrete else var("z", REAL), x, *known.parameters)
    return law.cdf(x, known.parameters) or total(place, law.density(place, known.parameters), support._replace(high=x))


def _is_surely(relation: str, small: Term, large: Term) -> bool:
    if is_infinite(small) or is_infinite(large) or not (is_constant(small) and is_constant(large)):
        return False
    try:
        return evaluate(make(relation, small, large), {}) is Truth.TRUE
    except (UndecidedError, UndefinedError):
        return False


def over_the_support(part: Term, distributed: Distributed, readings: Readings) -> Iterator[Offer]:
    """An integral or a sum that runs over every value of X, against its density, runs over its support."""
    x, body = part.args[:2]
    if part.op == "over" and (part.data.kind not in ("sum", "integral", "expectation") or len(part.args) > 2):
        return
    for factor in names(body).values():
        if factor.op != "apply" or factor.args[:1] != (x,):
            continue
        known = readings(factor) if is_kind(factor, "density") else law_behind(factor, distributed)
        for law in known.laws[:1] if known else ():
            support = known and law.support(known.parameters)
            counts = x.type.is_whole or (part.op == "over" and part.data.kind != "integral")
            if support and (counts if support.discrete else not x.type.is_whole) and (within := _within(part, support)):
                yield Offer(part, within, f"the support of the {law.title}", known)


def _within(part: Term, support: Support) -> Term | None:
    x, body, *limits = part.args
    if part.op == "over":
        place = var(x.data, INT) if support.discrete else x
        return total(place, substitute(body, {x: place}), support)
    if limits[0] is support.high or limits[1] is support.low:
        return num(0)
    low, high = (end if is_infinite(limit) else limit for limit, end in zip(limits, support[:2], strict=True))
    return make("integral", x, body, low, high) if [low, high] != limits else None


def total(x: Term, body: Term, support: Support) -> Term:
    if not support.discrete:
        return make("integral", x, body, support.low, support.high)
    if support.high.op == "inf":
        return make("series", x, body, support.low)
    return make("sum", x, body, support.low, support.high)
