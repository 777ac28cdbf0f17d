"""Functions whose names have a standard meaning: entropy, divergence, mode, correlation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from verify.audit.context.standard.densities import Readings, total
from verify.audit.context.standard.distributed import Distributed, Known, Offer
from verify.audit.formulas import is_kind
from verify.audit.knowledge import Law, Support
from verify.audit.notation.model import Symbol
from verify.kernel.build import fresh, make, num, size_term, var
from verify.kernel.forms import add, div, mul, sub
from verify.kernel.operators.opaque import Head, Over
from verify.kernel.terms import INT, REAL, Term

_DIVERGENCES = ("KL", "DKL")
_RANDOM_LETTERS = tuple("UVWXYZ")
_DEVIATIONS = ("SD", "sd", "Std", "std")
_CORRELATIONS = ("Corr", "corr", "Cor", "cor")


def named_functions(part: Term, distributed: Distributed, readings: Readings) -> Iterator[Offer]:
    name, args = re.sub(r"\\mathrm|[{}_]", "", part.data.name), part.args
    is_entropy = name == "H" or part.data.name == r"\mathrm{h}"  # an italic h is any function
    if is_entropy and (joint := _joint_of(part, distributed)):
        chance = make("apply", *joint.args, data=joint.data._replace(given=part.data.given))
        yield Offer(
            part, make("neg", _integrated(mul(joint, make("log", chance)), joint)), "the meaning of the entropy"
        )
    if part.data.given:
        return
    if len(args) == 2 and name in _DIVERGENCES:
        yield from _in_either_unit(part, _divergences(*args, readings), "the Kullback-Leibler divergence")
    elif len(args) == 1 and is_entropy:
        yield from _in_either_unit(part, _entropies(args[0], distributed), "the entropy")
    elif len(args) == 1 and name.lower() in ("mode", "median") and (known := distributed.of(args[0])):
        for law in known.laws:
            if value := (law.mode if name.lower() == "mode" else law.median)(known.parameters):
                yield Offer(part, value, f"the {name.lower()} of the {law.title}", known)
    elif all(arg.varies and arg.type.is_scalar for arg in args):
        spreads = [make("sqrt", make("Var", arg)) for arg in args]
        if len(args) == 1 and name in _DEVIATIONS:
            yield Offer(part, spreads[0], "the meaning of a standard deviation")
        elif len(args) == 2 and name in _CORRELATIONS:
            yield Offer(part, div(make("Cov", *args), mul(*spreads)), "the meaning of a correlation")


def standard_normal(part: Term, normal: Law) -> Iterator[Offer]:
    """`\\Phi` and `\\phi`, on a page that speaks of the normal distribution."""
    place, standard = var("argument", REAL), (num(0), num(1))
    pattern = make("apply", place, data=part.data)
    if part.data.name == r"\Phi" and (cdf := normal.cdf(place, standard)):
        yield Offer(pattern, cdf, r"`\Phi` as the standard normal distribution function")
    elif part.data.name in (r"\phi", r"\varphi"):
        yield Offer(pattern, normal.density(place, standard), f"`{part.data.name}` as the standard normal density")


def _in_either_unit(part: Term, values: Iterator[tuple[Term, Known | None]], what: str) -> Iterator[Offer]:
    for value, known in values:
        yield Offer(part, value, f"the meaning of {what}", known)
        yield Offer(part, div(value, make("log", num(2))), f"the meaning of {what}, in bits", known)


def _joint_of(entropy: Term, distributed: Distributed) -> Term | None:
    """The `p(x, y)` behind `H(X, Y)` or `H(X | Y)`, where no law is named."""
    letters = [arg.data for arg in entropy.args if arg.op == "var" and arg.data in _RANDOM_LETTERS]
    if len(set(letters)) != len(entropy.args) or any(map(distributed.named, letters)):
        return None
    return make("apply", *(var(letter.lower(), REAL) for letter in letters), data=Head("probability", "p", REAL))


def between_random_names(letter: Term, symbols: Mapping[str, Symbol]) -> Iterator[Offer]:
    """`\\Sigma_{XY}` and `\\sigma_{XY}`, for random X and Y."""
    written = re.fullmatch(r"\\[sS]igma_\{([A-Z]),?([A-Z])\}", letter.data)
    pair = [symbols[name].term if name in symbols else None for name in written.groups()] if written else []
    if pair and pair[0] and pair[1] and pair[0].varies and pair[1].varies:
        yield Offer(letter, make("Cov", pair[0], pair[1]), f"`{letter.data}` as a covariance")


def _entropies(of: Term, distributed: Distributed) -> Iterator[tuple[Term, Known | None]]:
    if is_kind(of, "probability") and _variables(of):
        yield make("neg", _integrated(mul(of, make("log", of)), of)), None
    elif known := distributed.of(of):
        for law in known.laws:
            if support := law.support(known.parameters):
                x = _place(support, *known.parameters)
                density = law.density(x, known.parameters)
                yield make("neg", total(x, mul(density, make("log", density)), support)), known


def _divergences(first: Term, second: Term, readings: Readings) -> Iterator[tuple[Term, Known | None]]:
    if is_kind(first, "law", "density") and is_kind(second, "law", "density"):
        p, q = readings(first), readings(second)
        for law in (law for law in p.laws if law in q.laws):
            support = law.support(p.parameters)
            if support and support == law.support(q.parameters):
                x = _place(support, first, second)
                top, bottom = law.density(x, p.parameters), law.density(x, q.parameters)
                yield total(x, mul(top, make("log", div(top, bottom))), support), None
            elif "N" in law.names and not support:
                yield _between_normal_vectors(*p.parameters, *q.parameters), None
    elif _variables(first) and _variables(first) == _variables(second):
        yield _integrated(mul(first, make("log", div(first, second))), first), None


def _between_normal_vectors(mean: Term, spread: Term, other_mean: Term, other_spread: Term) -> Term:
    gap, precision = sub(other_mean, mean), make("inv", other_spread)
    distance = add(mul(make("transpose", gap), precision, gap), make("tr", mul(precision, spread)))
    volumes = make("log", div(make("det", spread), make("det", other_spread)))
    return div(sub(distance, add(volumes, size_term(mean.type.rows))), num(2))


def _variables(density: Term) -> tuple[Term, ...]:
    """The x of `p(x | y)`."""
    is_density = is_kind(density, "probability", "function") and density.type.is_scalar
    own = density.args[: len(density.args) - density.data.given] if is_density else ()
    return own if all(each.op == "var" and not each.varies for each in own) else ()


def _integrated(body: Term, density: Term) -> Term:
    for variable in _variables(density):
        body = make("over", variable, body, data=Over("integral"))
    return body


def _place(support: Support, *avoid: Term) -> Term:
    return fresh(var("x", INT if support.discrete else REAL), *avoid)
