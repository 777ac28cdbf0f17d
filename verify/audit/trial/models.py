"""Gives a value to notation that has none of its own, by choosing one generic instance of it.

An unknown function becomes a rational function with no special property. All the probabilities `p(... | ...)` of a
page come from one joint law, so the product rule, Bayes' theorem and marginals hold. A sum or an integral over an
unnamed set runs over two points. What holds of such an instance holds, all but surely, of any.
"""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from random import Random

from flint import fmpq

from verify.algebra.replacing import rebuilt
from verify.audit.formulas import is_kind, is_name, letter_of, square
from verify.audit.knowledge.laws import is_infinite
from verify.audit.trial.events import (
    End,
    Interval,
    Liberty,
    Properties,
    inverted,
    simpler_events,
    solved,
    unsigned_factors,
)
from verify.audit.trial.limits import FAR, limit
from verify.kernel.build import TRUE, make, num, size_term, substitute, var
from verify.kernel.forms import ONE, add, div, mul, sub
from verify.kernel.operators.opaque import Over
from verify.kernel.terms import INT, Size, Term, Type
from verify.kernel.values import UndecidedError

MADE_UP = "⟨"  # starts the name of each variable that a model adds
_LINEAR = ("var", "add", "sub", "neg", "transpose", "entry", "sum", "tr", "mean", "block", "tabulate")
_MOST_SET_OPERATIONS = 7  # each union triples the terms
_SERIES_STEPS = (0, 2, 5)  # not 0 and 1 alone, where k, k^2 and k k! agree
_NEVER_NEGATIVE = ("f", "F", "p", "q", r"\phi", r"\Phi", r"\pi")
_WHOLE_SPACES = (r"\mathcal", r"\mathbb", r"\Theta", r"\Omega")
_PLACE = var(MADE_UP + "place", INT)

Ranges = Callable[[str], tuple[Term, Term] | None]


class Model:
    """With `true_integrals` an integral or a series between stated limits is left for the kernel to compute.

    Otherwise it too is a weighted sum at two points: quick, and enough for any step that rewrites an integrand.
    A `wary` model takes no liberties with events, and its functions and points are not all positive.
    """

    def __init__(
        self,
        seed: int,
        rename: Callable[[Term], Term],
        ranges: Ranges,
        true_integrals: bool,
        properties: Properties,
        wary: bool,
    ) -> None:
        self._seed, self._rename, self._ranges, self._true_integrals = seed, rename, ranges, true_integrals
        self._properties, self._wary = properties, wary
        self.liberties: dict[Term, list[tuple[Liberty, Term]]] = {}  # taken with each event or outcome
        self._done: dict[Term, Term] = {}
        self._constants: dict[str, list[Term]] = {}

    def forget(self) -> None:
        self._done, self.liberties = {}, {}

    def instance(self, term: Term) -> Term:
        """Raises UndecidedError or ShapeError where there is none."""
        result = self._done.get(term)
        if result is None:
            result = self._done[term] = self._build(term)
        return result

    def _build(self, term: Term) -> Term:
        if term.op == "var":
            return self._rename(term)
        if is_kind(term, "conditional") and (moment := self._conditional(term)):
            return moment
        if is_kind(term, "function") and (integral := _information(term)):
            return self.instance(integral)
        if term.op == "apply":
            return self._probability(term) if term.data.kind == "probability" else self._function(term)
        if term.op == "over" and term.data.kind == "expectation" and (mean := self._normal_mean(*term.args[:2])):
            return mean
        args = [self.instance(arg) for arg in term.args]
        if term.op == "over":
            return self._over(term, *args)
        if term.op == "integral" and not self._true_integrals:
            return self._quadrature(*args)
        if term.op == "series" and not self._true_integrals:
            index, body, low = args
            terms = (substitute(body, {index: add(low, num(step))}) for step in _SERIES_STEPS)
            return add(*map(mul, self._numbers("series"), terms))
        return rebuilt(term, args)

    def _numbers(self, name: str) -> list[Term]:
        """Four numbers between 0 and 1, in rising order, that belong to this name."""
        if name not in self._constants:
            drawn = Random(f"{self._seed} {name}").sample(range(5, 60), 4)
            self._constants[name] = [num(fmpq(k, 64)) for k in sorted(drawn)]
        return self._constants[name]

    def _summary(self, term: Term, name: str) -> Term:
        """One number that depends on all of an instance's entries, or on all parts of a statement."""
        if term.op == "inf":
            return FAR
        if not term.type.is_numeric:
            return self._combined([*term.args] or [ONE], name + term.op)
        if term.type.is_scalar:
            return term
        rows, cols = (self._weights(size, f"{name} {side}") for side, size in enumerate(term.type.shape))
        return mul(make("transpose", rows), term, cols)

    def _weights(self, size: Size, name: str) -> Term:
        return make("tabulate", _PLACE, div(ONE, add(_PLACE, self._numbers(name)[0])), size_term(size))

    def _combined(self, args: list[Term], name: str) -> Term:
        parts = [mul(self._numbers(f"{name} {k}")[k % 4], self._summary(arg, name)) for k, arg in enumerate(args)]
        return add(*parts) if parts else ONE

    def _curve(self, place: Term, name: str) -> Term:
        """Smooth, and between 0 and 1."""
        a, b, c, _ = self._numbers(name)
        bend = square(add(place, b))
        return div(add(a, mul(c, bend)), add(ONE, bend))

    def _function(self, term: Term) -> Term:
        head, args = term.data, [self.instance(arg) for arg in term.args]
        if head.name in ("in", "notin") and args[0].type.is_scalar:
            return self._membership(term, args[0])
        if not head.type.is_numeric:
            raise UndecidedError(f"`{head.name}` is not a number")
        if head.type.is_whole:
            return add(ONE, *(arg for arg in args if arg.type.is_whole))
        if head.kind == "function" and head.type.is_scalar and len(args) == 1 and args[0].type.is_scalar:
            return self._of_one_number(head.name, args[0])
        name = f"{head.kind} {head.name} {head.given}"
        place = self._combined(args, name)
        if head.kind == "density" and term.args[0].op == "var":  # so that it integrates to 1
            others = [self._combined([point, *args[1:]], name) for point in self._points(args[0], "")]
            return div(self._curve(place, name), self._weighted("", [self._curve(other, name) for other in others]))
        if head.type.is_scalar:
            return self._curve(place, name)
        shape = Type("real", *head.type.shape)
        parts = [self._rename(var(f"{MADE_UP}{head.name} {k}", shape)) for k in range(3)]
        return add(parts[0], *(mul(self._curve(place, f"{name} {k}"), parts[k]) for k in (1, 2)))

    def _of_one_number(self, name: str, place: Term) -> Term:
        """`f_X` belongs with `F_X`, once the page says which kind of law X has."""
        letter = name.removeprefix("f_")
        if letter != name and "discrete" in self._properties(letter):
            return sub(self._invertible(f"F_{letter}", place), self._invertible(f"F_{letter}", sub(place, ONE)))
        if letter != name and "continuous" in self._properties(letter):
            a, c, b, d = self._numbers(f"F_{letter}")
            return div(sub(mul(b, d), mul(a, c)), square(add(mul(c, place), d)))
        plain = name.replace("^{-1}", "")
        is_open = plain.partition("_")[0] not in _NEVER_NEGATIVE and {"increasing", "decreasing"}.isdisjoint(
            self._properties(plain)
        )
        if self._wary and is_open:
            return (
                make("neg", self._invertible(name, place))
                if name == plain
                else self._invertible(name, make("neg", place))
            )
        return self._invertible(name, place)

    def _invertible(self, name: str, place: Term) -> Term:
        """(b x + a) / (c x + d) or, for `g^{-1}`, its inverse. It rises unless the page says that it falls."""
        a, c, b, d = self._numbers(name.replace("^{-1}", ""))
        if "decreasing" in self._properties(name.replace("^{-1}", "")):
            a, c, b, d = d, b, a, c
        if "^{-1}" in name:
            return div(sub(mul(d, place), a), sub(b, mul(c, place)))
        return div(add(mul(b, place), a), add(mul(c, place), d))

    def _membership(self, term: Term, element: Term) -> Term:
        """Only an interval says which numbers it holds."""
        container = term.args[1]
        if not is_kind(container, "function") or not container.data.name.startswith("interval"):
            raise UndecidedError("it is not known which numbers this set holds")
        met = TRUE
        for end, bracket in zip(container.args, container.data.name[-2:], strict=True):
            if not is_infinite(end):
                pair = (self.instance(end), element) if bracket in "[(" else (element, self.instance(end))
                met = make("and", met, make("le" if bracket in "[]" else "lt", *pair))
        return met if term.data.name == "in" else make("not", met)

    def _conditional(self, term: Term) -> Term | None:
        """A moment given Z is taken apart where Z is above its mean and where it is not. Z is drawn with two values."""
        *arguments, given = term.args
        if term.data.given != 1 or not given.varies or not given.type.is_scalar or not is_name(given):
            return None
        condition = self.instance(given)
        above = make("cases", make("lt", make("E", condition), condition), ONE, TRUE, num(0))

        def mean(value: Term) -> Term:
            halves = (above, sub(ONE, above))
            return add(*(mul(div(half, make("E", half)), make("E", mul(half, value))) for half in halves))

        values = [self.instance(argument) for argument in arguments]
        if term.data.name == "E":
            return mean(values[0])
        first, last = (sub(value, mean(value)) for value in (values[0], values[-1]))
        return mean(mul(first, last if last.type.is_scalar else make("transpose", last)))

    def _normal_mean(self, variable: Term, weighted: Term) -> Term | None:
        """An average under a normal density, from the body's value and curvature at the mean: exact up to cubics."""
        density, body = weighted.args if weighted.op == "mul" else (weighted, ONE)
        if not is_kind(density, "density") or density.data.name != "N" or len(density.args) != 3:
            return None
        if density.args[0] is not variable or variable.type.cols != 1 or not body.type.is_scalar:
            return None
        x, mean, spread, value = map(self.instance, (*density.args, body))
        if _degree(value, x) > 3:
            return None
        if x.type.is_scalar:
            bend = mul(spread, make("diff", x, make("diff", x, value, x), mean))
        else:
            bend = make("tr", mul(spread, make("hessian", x, value, mean)))
        return add(substitute(value, {x: mean}), div(bend, num(2)))

    def _probability(self, term: Term) -> Term:
        head = term.data
        law = "p" if head.name in ("p", "P", "Pr") else head.name
        if sum(is_kind(part, "function") or part.op in ("or", "not") for part in term.walk()) > _MOST_SET_OPERATIONS:
            raise UndecidedError("this event is too involved to take apart")
        given = term.args[len(term.args) - head.given :]
        return div(self._joint(law, term.args), self._joint(law, given)) if given else self._joint(law, term.args)

    def _joint(self, law: str, args: tuple[Term, ...]) -> Term:
        """A mixture of two laws, under each of which the arguments are independent."""
        for place, arg in enumerate(args):
            if solved(arg, self._properties) is None and (parts := simpler_events(arg)) is not None:
                rest = args[:place] + args[place + 1 :]
                terms = (mul(num(sign), self._joint(law, (*events, *rest))) for sign, events in parts)
                return add(num(0), *terms)
        if not args:
            return ONE
        weight = self._numbers(law)[1]
        first, second = (mul(*(self._marginal(f"{law} {k}", arg) for arg in dict.fromkeys(args))) for k in range(2))
        return add(mul(weight, first), mul(sub(ONE, weight), second))

    def _marginal(self, law: str, arg: Term) -> Term:
        if law.startswith("p ") and arg.type.kind == "bool" and (interval := solved(arg, self._properties)):
            factors = unsigned_factors(arg, interval.letter, self._properties)
            taken = [(Liberty.POSITIVE, factor) for factor in factors]
            taken += [(Liberty.WHOLE, interval.letter)] * ("discrete" in self._properties(interval.letter.data))
            if self._may_take(arg, taken):
                return self._chance(interval, is_first=law == "p 0")
        if arg.op in ("lt", "ne"):  # the complement of `le` or `eq`
            left, right = arg.args
            return sub(ONE, self._marginal(law, make("le", right, left) if arg.op == "lt" else make("eq", left, right)))
        arg = inverted(arg, self._properties)
        letter = letter_of(arg)
        name = f"{law} {letter} {arg.op == 'var'}"

        def height(place: Term) -> Term:
            return self._curve(self._summary(place, name), name)

        value = self.instance(arg)
        if arg.op == "var":
            return div(height(value), self._weighted("", [height(point) for point in self._points(value, "")]))
        indexed = arg.op == "entry" or is_kind(arg, "family")
        limits = self._ranges(letter) if indexed and len(arg.args) == 1 + (arg.op == "entry") else None
        if limits and self._may_take(arg, [(Liberty.EXHAUSTIVE, arg)]):
            each = self.instance(rebuilt(arg, [*arg.args[:-1], _PLACE]))
            return div(height(value), make("sum", self.instance(_PLACE), height(each), *map(self.instance, limits)))
        return height(value)

    def _may_take(self, event: Term, liberties: list[tuple[Liberty, Term]]) -> bool:
        self.liberties[event] = liberties
        return not (self._wary and liberties)

    def _chance(self, interval: Interval, is_first: bool) -> Term:
        """Under one of the two laws of the mixture. They lie either side of `F_X`, so that together they give it."""
        name = f"F_{interval.letter.data}"
        known = self._properties(interval.letter.data)
        weight = self._numbers("p")[1]
        share = sub(ONE, weight) if is_first else make("neg", weight)

        def up_to(end: End) -> Term:
            place = self.instance(end.place)
            if not end.is_included and "discrete" in known:
                place = sub(place, ONE)
            below = add(self._invertible(name, place), mul(share, self._curve(place, f"{name} apart")))
            if end.is_included or "discrete" in known or "continuous" in known:
                return below
            return sub(below, self._curve(place, f"{name} at a point {is_first}"))

        low, high = interval.low, interval.high
        inside = up_to(high) if high else ONE
        if low:
            inside = sub(inside, up_to(End(low.place, not low.is_included)))
        return sub(ONE, inside) if interval.is_outside else inside

    def _points(self, variable: Term, domain: str) -> list[Term]:
        if variable.type.is_whole:
            return [num(3), num(5)] if self._wary else [ONE, num(2)]
        if variable.type.is_scalar:
            first, second = self._numbers(f"points {domain}")[::2]
            return [make("neg", first) if self._wary and not domain else first, second]
        shape = Type("real", *variable.type.shape)
        return [self._rename(var(f"{MADE_UP}point {domain} {k}", shape)) for k in range(2)]

    def _weighted(self, measure: str, values: list[Term]) -> Term:
        return add(*(mul(weight, value) for weight, value in zip(self._numbers(measure)[2:], values, strict=True)))

    def _over(self, term: Term, variable: Term, body: Term, *outer: Term) -> Term:
        kind, domain = term.data
        if kind == "lim":
            if not outer or domain not in ("", "+", "-"):
                raise UndecidedError("it is not clear where this limit is taken")
            unknown = (
                part for part in term.args[1].walk() if part.op in ("apply", "entry") and term.args[0] in part.free
            )
            if is_infinite(outer[0]) and any(unknown):
                raise UndecidedError("the limit of an unknown function is not known")
            return limit(variable, body, outer[0], domain)
        domain = "" if any(space in domain for space in _WHOLE_SPACES) and "\\\\" not in domain else domain
        values = [substitute(body, {variable: point}) for point in self._points(variable, domain)]
        if kind in ("sum", "integral", "expectation"):
            return self._weighted(domain, values)
        if kind == "prod":
            weights = self._numbers(domain)[2:]
            return mul(*(make("pow", value, weight) for value, weight in zip(values, weights, strict=True)))
        if not term.type.is_scalar:
            raise UndecidedError(f"`{kind}` has no value that can be computed")
        return self._curve(self._combined(values, kind), kind + domain)

    def _quadrature(self, variable: Term, body: Term, low: Term, high: Term) -> Term:
        near, _, far, weight = self._numbers("quadrature")
        ends = [end for end in (low, high) if not is_infinite(end)]
        if not ends:
            return self._weighted("", [substitute(body, {variable: point}) for point in self._points(variable, "")])
        width = sub(high, low) if len(ends) == 2 else ONE if ends[0] is low else num(-1)
        first, second = (substitute(body, {variable: add(ends[0], mul(step, width))}) for step in (near, far))
        mean = add(mul(weight, first), mul(sub(ONE, weight), second))
        return mul(width if len(ends) == 2 else far, mean)


def _information(term: Term) -> Term | None:
    """`KL[p(x) || q(x)]` and the entropy `h[p(x)]`, as the integrals that they stand for."""
    name, laws = term.data.name, term.args
    if not laws or not all(is_kind(law, "probability", "density") for law in laws):
        return None
    points = [law.args[: 1 if is_kind(law, "density") else len(law.args) - law.data.given] for law in laws]
    if points[0] != points[-1] or any(point.op != "var" for point in points[0]):
        return None
    if "KL" in name and len(laws) == 2:
        integral = mul(laws[0], make("log", div(*laws)))
    elif name in ("h", "H", r"\mathrm{h}", r"\mathrm{H}") and len(laws) == 1:
        integral = make("neg", mul(laws[0], make("log", laws[0])))
    else:
        return None
    for point in points[0]:
        integral = make("over", point, integral, data=Over("integral"))
    return integral


def _degree(term: Term, variable: Term) -> float:
    """As a polynomial in the variable, and infinite if it is none."""
    if variable not in term.free:
        return 0
    degrees = [_degree(arg, variable) for arg in term.args]
    if term.op == "mul":
        return sum(degrees)
    if term.op == "pow" and term.args[1].op == "num" and term.args[1].data.q == 1 and term.args[1].data > 0:
        return degrees[0] * int(term.args[1].data)
    if term.op == "log":  # of a product of powers and exponentials, as a density is
        return _degree_of_logarithm(term.args[0], variable)
    is_linear = term.op in _LINEAR or (term.op == "div" and not degrees[1])
    return max(degrees, default=1) if is_linear else inf


def _degree_of_logarithm(term: Term, variable: Term) -> float:
    if variable not in term.free:
        return 0
    if term.op == "exp":
        return _degree(term.args[0], variable)
    if term.op in ("mul", "div", "sqrt", "prod") and term.args[-1].type.is_scalar:
        return max(_degree_of_logarithm(arg, variable) for arg in term.args)
    return inf
