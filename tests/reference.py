"""A second evaluator, on Fraction and mpmath, to set against the kernel's. It shares no arithmetic with it.

Every number is a matrix here, held as a list of rows. Derivatives are difference quotients, and a quantifier over
the reals is decided only where a tried value settles it.
"""

import operator
from fractions import Fraction
from functools import reduce
from itertools import combinations, islice, product
from math import factorial, prod

import mpmath

mp = mpmath.mp.clone()
mp.dps = 130
CLOSE = mp.mpf(10) ** -20
STEP = Fraction(1, 10**25)
TRIED = [Fraction(n) for n in (0, 1, -1, 2, "1/2", -3, 10, -1000, 1000)]


class NoValueError(Exception):
    """The term is undefined."""


class UnsureError(Exception):
    """This evaluator cannot tell."""


def rough(x):
    return mp.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def mixing(operation):
    def apply(a, b):
        return operation(a, b) if type(a) is type(b) else operation(rough(a), rough(b))

    return apply


plus, minus, times, over = map(mixing, (operator.add, operator.sub, operator.mul, operator.truediv))


def total(values):
    return reduce(plus, values, Fraction(0))


def sign(x):
    if not isinstance(x, Fraction) and abs(x) < CLOSE:
        raise UnsureError
    return (x > 0) - (x < 0)


def compare(a, b):
    gap = minus(a, b)
    return sign(gap if isinstance(gap, Fraction) else gap / (1 + abs(rough(a))))


def is_whole(x):
    return x.denominator == 1 if isinstance(x, Fraction) else sign(x - mp.nint(x)) == 0


def require(fact):
    if not fact:
        raise NoValueError


def entries(a):
    return [x for row in a for x in row]


def transpose(a):
    return [list(column) for column in zip(*a, strict=True)]


def each(operation, *matrices):
    return [[operation(*xs) for xs in zip(*rows, strict=True)] for rows in zip(*matrices, strict=True)]


def table(rows, cols, entry):
    return [[Fraction(entry(i, j)) for j in range(cols)] for i in range(rows)]


def eye(n):
    return table(n, n, operator.eq)


def scale(c, a):
    return each(lambda x: times(c, x), a)


def multiply(a, b):
    for one, other in ((a, b), (b, a)):
        if len(entries(one)) == 1:
            return scale(one[0][0], other)
    return [[total(map(times, row, column)) for column in transpose(b)] for row in a]


def trace(a):
    return total(a[i][i] for i in range(len(a)))


def without(a, i, j):
    return [row[:j] + row[j + 1 :] for row in a[:i] + a[i + 1 :]]


def det(a):
    if len(a) > 5:
        raise UnsureError
    cofactors = (times(Fraction((-1) ** j), det(without(a, 0, j))) for j in range(len(a)))
    return total(map(times, a[0], cofactors)) if a else Fraction(1)


def inverse(a):
    require(sign(determinant := det(a)))
    indices = range(len(a))
    return [
        [over(times(Fraction((-1) ** (i + j)), det(without(a, j, i))), determinant) for j in indices] for i in indices
    ]


def orthogonal_basis(vectors):
    """Gram-Schmidt. Its length is the rank."""
    if not all(isinstance(x, Fraction) for x in entries(vectors)):
        raise UnsureError
    basis = []
    for v in vectors:
        for b in basis:
            share = total(map(times, v, b)) / total(map(times, b, b))
            v = [x - share * y for x, y in zip(v, b, strict=True)]
        if any(v):
            basis.append(v)
    return basis


def projector(vectors):
    """A subspace is held as its orthogonal projector, which is unique."""
    result = scale(Fraction(0), eye(len(vectors[0])))
    for b in orthogonal_basis(vectors):
        result = each(plus, result, scale(1 / total(map(times, b, b)), multiply(transpose([b]), [b])))
    return result


def complement(p):
    return each(minus, eye(len(p)), p)


def pinv(a):
    return multiply(inverse(each(plus, multiply(transpose(a), a), complement(projector(a)))), transpose(a))


def equal(a, b):
    unsure = False
    for x, y in zip(entries(a), entries(b), strict=True):
        try:
            if compare(x, y):
                return False
        except UnsureError:
            unsure = True
    if unsure:
        raise UnsureError
    return True


def definite(a, least):
    subsets = [rows for k in range(len(a)) for rows in combinations(range(len(a)), k + 1)]
    return equal(a, transpose(a)) and all(sign(det([[a[i][j] for j in s] for i in s])) >= least for s in subsets)


def real(function, x):
    if abs(x) > 10**4:
        raise UnsureError
    return function(rough(x))


def power(x, p):
    if abs(p) > 200:
        raise UnsureError
    if is_whole(p):
        require(p >= 0 or sign(x))
        return x ** int(p)
    require(sign(x) > 0 or (sign(x) == 0 and p > 0))
    return rough(x) ** rough(p) if sign(x) else Fraction(0)


def gamma(x):
    require(sign(x) > 0 or not is_whole(x))
    return Fraction(factorial(int(x) - 1)) if x < 200 and isinstance(x, Fraction) and is_whole(x) else real(mp.gamma, x)


def binomial(top, count):
    if not is_whole(count) or count > 200 or (count < 0 and top < 0):
        raise UnsureError
    falling = reduce(times, (minus(top, Fraction(k)) for k in range(int(count))), Fraction(1))
    return over(falling, Fraction(factorial(int(count)))) if count >= 0 else Fraction(0)


def restricted(function, allowed):
    return lambda x: require(allowed(x)) or real(function, x)


def within_one(x):
    return compare(abs(x), Fraction(1)) <= 0


ON_NUMBERS = {
    **{name: restricted(getattr(mp, name), lambda x: True) for name in ("exp", "sin", "cos", "tan", "erf")},
    **{name: restricted(getattr(mp, name), lambda x: True) for name in ("sinh", "cosh", "tanh")},
    "arctan": restricted(mp.atan, lambda x: True),
    "arcsin": restricted(mp.asin, within_one),
    "arccos": restricted(mp.acos, within_one),
    "log": restricted(mp.log, lambda x: sign(x) > 0),
    "sqrt": lambda x: power(x, Fraction(1, 2)),
    "abs": abs,
    "pi": lambda: +mp.pi,
    "gamma": gamma,
    "factorial": lambda x: gamma(plus(x, Fraction(1))),
    "beta": lambda a, b: over(times(gamma(a), gamma(b)), gamma(plus(a, b))),
    "binomial": binomial,
}


def place(index, size):
    require(1 <= index[0][0] <= size)
    return int(index[0][0]) - 1


def entry(a, i, j=None):
    return [[entries(a)[place(i, len(entries(a)))] if j is None else a[place(i, len(a))][place(j, len(a[0]))]]]


def matrix_power(a, p):
    if len(a) == 1:
        return [[power(a[0][0], p[0][0])]]
    return reduce(multiply, [a if p[0][0] >= 0 else inverse(a)] * abs(int(p[0][0])), eye(len(a)))


def size(n):
    return int(n[0][0])


ON_MATRICES = {
    "add": lambda a, b: each(plus, a, b),
    "sub": lambda a, b: each(minus, a, b),
    "neg": lambda a: each(operator.neg, a),
    "mul": multiply,
    "div": lambda a, b: multiply(a, inverse(b)),
    "pow": matrix_power,
    "zero": lambda r, c: table(size(r), size(c), lambda i, j: 0),
    "eye": lambda n: eye(size(n)),
    "ones": lambda n: table(size(n), 1, lambda i, j: 1),
    "entry": entry,
    "transpose": transpose,
    "inv": inverse,
    "pinv": pinv,
    "tr": lambda a: [[trace(a)]],
    "det": lambda a: [[det(a)]],
    "rank": lambda a: [[Fraction(len(orthogonal_basis(a)))]],
    "norm": lambda a: [[power(trace(multiply(transpose(a), a)), Fraction(1, 2))]],
    "kron": lambda a, b: [[times(x, y) for x in upper for y in lower] for upper in a for lower in b],
    "vec": lambda a: transpose([entries(transpose(a))]),
    "diag": lambda v: [[v[i][0] if i == j else Fraction(0) for j in range(len(v))] for i in range(len(v))],
    "mean": lambda v: [[over(total(entries(v)), Fraction(len(v)))]],
    "null": lambda a: complement(projector(a)),
    "range": lambda a: projector(transpose(a)),
    "perp": complement,
    "zerospace": lambda n: table(size(n), size(n), lambda i, j: 0),
    "in": lambda v, p: equal(multiply(p, v), v),
    "eq": equal,
    "ne": lambda a, b: not equal(a, b),
    "lt": lambda a, b: compare(a[0][0], b[0][0]) < 0,
    "integer": lambda a: is_whole(a[0][0]),
    "symmetric": lambda a: equal(a, transpose(a)),
    "psd": lambda a: definite(a, 0),
    "pd": lambda a: definite(a, 1),
    "invertible": lambda a: sign(det(a)) != 0,
    "orthogonal": lambda a: equal(multiply(a, transpose(a)), eye(len(a))),
    "true": lambda: True,
    "false": lambda: False,
    "not": operator.not_,
    "or": operator.or_,
    "iff": operator.eq,
}


class Reference:
    """`values` maps each fixed name to a matrix; `outcomes` holds probabilities, with values for the random names."""

    def __init__(self, values, outcomes=()):
        self.values, self.outcomes = values, outcomes

    @classmethod
    def of(cls, case):
        def table_of(values):
            return {name: from_kernel(value) for name, value in values.items()}

        return cls(table_of(case.values), [(from_kernel(p)[0][0], table_of(values)) for p, values in case.outcomes])

    def where(self, **values):
        return Reference(self.values | values, self.outcomes)

    def value(self, term):
        if special := getattr(self, f"on_{term.op}", None):
            return special(term, *term.args)
        args = [self.value(arg) for arg in term.args]
        if term.op in ON_NUMBERS:
            return [[ON_NUMBERS[term.op](*(arg[0][0] for arg in args))]]
        if term.op not in ON_MATRICES:
            raise UnsureError
        return ON_MATRICES[term.op](*args)

    def number(self, term):
        return self.value(term)[0][0]

    def shape(self, term):
        return [side if isinstance(side, int) else int(self.number(side)) for side in term.type.shape]

    def at(self, variable, value, body):
        return self.where(**{variable.data: value}).value(body)

    def on_var(self, term):
        return self.values[term.data]

    def on_num(self, term):
        return from_kernel(term.data)

    def on_and(self, term, left, right):
        return self.value(left) and self.value(right)

    def on_implies(self, term, left, right):
        return not self.value(left) or self.value(right)

    def on_le(self, term, left, right):
        a, b = self.value(left), self.value(right)
        return equal(multiply(b, a), a) if left.type.kind == "space" else compare(a[0][0], b[0][0]) <= 0

    def on_rounds(self, term, left, right):
        gaps = entries(each(minus, self.value(left), self.value(right)))
        return all(compare(abs(gap), Fraction(10) ** -term.data / 2) <= 0 for gap in gaps)

    def on_block(self, term, *blocks):
        values, across = [self.value(block) for block in blocks], term.data[1]
        bands = [values[k : k + across] for k in range(0, len(values), across)]
        return [entries(pieces) for band in bands for pieces in zip(*band, strict=True)]

    def terms_of(self, index, body, low, high):
        first, last = int(self.number(low)), int(self.number(high))
        if last - first > 200:
            raise UnsureError
        return [self.at(index, [[Fraction(k)]], body) for k in range(first, last + 1)]

    def on_sum(self, term, *parts):
        return reduce(ON_MATRICES["add"], self.terms_of(*parts), table(*self.shape(term), lambda i, j: 0))

    def on_prod(self, term, *parts):
        return reduce(multiply, self.terms_of(*parts), eye(1))

    def on_integral(self, term, variable, body, low, high):
        """Only for a smooth integrand on a finite range."""
        if any(part.op in ("diff", "grad", "hessian") for part in body.walk()):
            raise UnsureError  # the quadrature keeps too few digits for a difference quotient
        ends = [rough(self.number(low)), rough(self.number(high))]
        with mp.workdps(30):
            area, error = mp.quad(lambda t: rough(self.at(variable, [[t]], body)[0][0]), ends, error=True, maxdegree=5)
        if error > CLOSE / 1000:
            raise UnsureError
        return [[area]]

    def slope(self, function, point, direction):
        """Where the slopes from the two sides differ, or one is missing, it does not say which it is."""
        here = function(point)
        try:
            up, down = (function(each(plus, point, scale(step, direction))) for step in (STEP, -STEP))
        except NoValueError:
            raise UnsureError from None
        slope = each(lambda a, b: rough(over(minus(a, b), 2 * STEP)), up, down)
        bends = entries(each(lambda a, b, c: rough(over(minus(plus(a, b), plus(c, c)), STEP)), up, down, here))
        if any(abs(bend) > 1e-15 for bend in bends) or any(abs(x) > 10**6 for x in entries(slope)):
            raise UnsureError
        return slope

    def gradient(self, function, point):
        rows, cols = len(point), len(point[0])

        def along(*where):
            return self.slope(function, point, table(rows, cols, lambda *here: here == where))

        return [[along(i, j) for j in range(cols)] for i in range(rows)]

    def on_diff(self, term, variable, body, point):
        return self.slope(lambda x: self.at(variable, x, body), self.value(point), eye(1))

    def on_grad(self, term, variable, body, point):
        return each(lambda x: x[0][0], self.gradient(lambda x: self.at(variable, x, body), self.value(point)))

    def on_hessian(self, term, variable, body, point):
        def first(x):
            return each(lambda y: y[0][0], self.gradient(lambda y: self.at(variable, y, body), x))

        return [entries(row[0]) for row in self.gradient(first, self.value(point))]

    def is_shown_by_a_value(self, variable, body, wanted):
        if variable.type.kind != "real":
            raise UnsureError
        rows, cols = self.shape(variable)
        for tried in islice(product(TRIED if rows * cols == 1 else TRIED[:3], repeat=rows * cols), 12):
            try:
                if self.at(variable, [list(tried[k * cols : (k + 1) * cols]) for k in range(rows)], body) == wanted:
                    return True
            except NoValueError:
                break
        raise UnsureError

    def on_forall(self, term, variable, body):
        return not self.is_shown_by_a_value(variable, body, False)

    def on_exists(self, term, variable, body):
        return self.is_shown_by_a_value(variable, body, True)

    def on_unique(self, term, variable, body):
        raise UnsureError

    def law(self, *terms):
        outcomes = self.outcomes or [(Fraction(1), {})]
        return [(p, [self.where(**values).value(term) for term in terms]) for p, values in outcomes]

    def on_E(self, term, inner):
        return reduce(ON_MATRICES["add"], (scale(p, value) for p, (value,) in self.law(inner)))

    def on_Cov(self, term, left, right):
        """Half the expected product of the differences between two independent draws."""
        pairs = product(self.law(left, right), repeat=2)
        parts = (
            scale(p * q / 2, multiply(each(minus, u, s), transpose(each(minus, v, t))))
            for (p, (u, v)), (q, (s, t)) in pairs
        )
        return reduce(ON_MATRICES["add"], parts)

    def on_Var(self, term, inner):
        return self.on_Cov(term, inner, inner)

    def on_independent(self, term, *parts):
        law = self.law(*parts)
        for choice in product(*([values[k] for _, values in law] for k in range(len(parts)))):
            together = sum(p for p, values in law if all(map(equal, values, choice)))
            apart = [sum(p for p, values in law if equal(values[k], value)) for k, value in enumerate(choice)]
            if together != prod(apart):
                return False
        return True


def from_kernel(value):
    """A ball becomes its midpoint."""
    if hasattr(value, "tolist"):
        return [[from_kernel(x)[0][0] for x in row] for row in value.tolist()]
    if hasattr(value, "mid"):
        return [[mp.ldexp(*map(int, value.mid().man_exp()))]]
    return [[Fraction(int(value.p), int(value.q))]]


def are_close(a, b):
    """Two exact values must be equal; others must agree to many digits."""
    return len(a) == len(b) and all(
        x == y if type(x) is type(y) is Fraction else abs(rough(x) - rough(y)) <= 1e-12 * (1 + abs(rough(x)))
        for x, y in zip(entries(a), entries(b), strict=True)
    )
