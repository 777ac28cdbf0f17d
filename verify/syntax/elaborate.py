"""From the untyped tree to a typed term: names are looked up, definitions expanded and shapes checked."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from decimal import Decimal
from functools import reduce
from typing import NoReturn

from flint import fmpq

from verify.diagnostics import MAX_NESTING, MAX_TERM_NODES, FormulaError
from verify.kernel.build import OPERATORS, conjunction, fresh, make, num, size_term, substitute, var
from verify.kernel.derivatives import DERIVATIVES
from verify.kernel.terms import INT, REAL, ShapeError, Size, Term, Type
from verify.syntax import fitting
from verify.syntax.fitting import IDENTITY, Operand, alike, connective, settled, sized
from verify.syntax.hints import name_hint
from verify.syntax.scope import Definition, Scope, as_declared, is_built_in_function
from verify.syntax.tree import Node

_RELATIONS = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "lt", ">=": "le"}
_MAX_DIGITS = 4000


def elaborate(node: Node, scope: Scope) -> Term:
    """Raises FormulaError, with the place in the formula."""
    return settled(Elaborator(scope).term(node))


def exact_number(written: str) -> Term:
    if len(written) > _MAX_DIGITS:
        raise ShapeError(f"a number has more than {_MAX_DIGITS:,} digits")
    return num(fmpq(*Decimal(written).as_integer_ratio()))


class Elaborator:
    """A node of kind `k` is handled by the method `on_k`, so a subclass can add kinds."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.locals: Mapping[str, Term | Definition | None] = {}  # bound names and arguments, which hide the scope's
        self._shared: Mapping[str, Term | Definition | None] = {}  # those of them that definitions follow
        self._held: tuple[Term, ...] = ()  # their terms, hidden ones too: a new bound name must not capture these
        self._steps = 0
        self._expanding = 0

    def term(self, node: Node) -> Term:
        operand = self.operand(node)
        with self.located(node):
            return sized(operand)

    def operand(self, node: Node) -> Operand:
        self._steps += 1
        try:
            result: Operand = getattr(self, f"on_{node.kind}")(node)
        except ShapeError as error:
            raise FormulaError(str(error), node.start, node.end, error.hint) from None
        if self._steps > MAX_TERM_NODES or (isinstance(result, Term) and result.nodes > MAX_TERM_NODES):
            self.refuse(node, f"with its definitions written out, this has more than {MAX_TERM_NODES:,} parts")
        return result

    def refuse(self, node: Node, message: str, hint: str | None = None) -> NoReturn:
        raise FormulaError(message, node.start, node.end, hint)

    @contextmanager
    def located(self, node: Node) -> Iterator[None]:
        try:
            yield
        except ShapeError as error:
            raise FormulaError(str(error), node.start, node.end, error.hint) from None

    # Names

    def meaning(self, name: str) -> Term | Definition | None:
        return self.locals[name] if name in self.locals else self.scope.names.get(name)

    @contextmanager
    def meanings(self, names: Mapping[str, Term | Definition | None], private: Container[str] = ()) -> Iterator[None]:
        saved = self.locals, self._shared, self._held
        self.locals = {**self.locals, **names}
        self._shared = {**self._shared, **{name: names[name] for name in names if name not in private}}
        self._held += tuple(meaning for meaning in names.values() if isinstance(meaning, Term))
        try:
            yield
        finally:
            self.locals, self._shared, self._held = saved

    def inside(self, definition: Definition, arguments: Sequence[Term]) -> AbstractContextManager[None]:
        """What names mean in a definition's body."""
        given = dict(zip(definition.parameters, arguments, strict=True))
        private = [name for name in given if not self.scope.is_followed(name, INT if definition.indexed else None)]
        hidden = {name: self._shared.get(name, self.scope.names.get(name)) for name in self.locals}
        return self.meanings({**hidden, definition.name: definition.earlier, **given}, private)

    def _is_private(self, name: str) -> bool:
        return name in self.locals and self.locals[name] is not self._shared.get(name)

    def bind(self, name: str, type_: Type, body: Node, *avoid: Term, private: bool = False) -> tuple[Term, Term]:
        """A new bound variable, and the body in which `name` means it."""
        variable = self.new_variable(name, type_, *avoid)
        with self.meanings({name: variable}, [name] * private):
            return variable, self.term(body)

    def new_variable(self, name: str, type_: Type, *avoid: Term) -> Term:
        variable = fresh(var(name, type_), *self._held, *avoid)
        # It may share a name with the declared variable that it hides, and with no other.
        while isinstance(other := self.scope.names.get(variable.data), Term) and (
            other is not variable or variable.data != name
        ):
            avoid += (other, variable)
            variable = fresh(var(name, type_), *self._held, *avoid)
        return variable

    def on_number(self, node: Node) -> Operand:
        return exact_number(node.text)

    def on_name(self, node: Node) -> Operand:
        meaning = self.meaning(node.text)
        if isinstance(meaning, Term):
            return meaning
        if meaning is not None:
            return self._whole(meaning, node) if meaning.indexed else self._expand(meaning, (), node)
        if node.text in ("pi", "I"):
            return IDENTITY if node.text == "I" else make("pi")
        if node.text == "inf":
            self.refuse(node, "`inf` can only be a limit of a sum or an integral")
        if is_built_in_function(node.text):
            self.refuse(node, f"`{node.text}` is a function", "give its argument in brackets, or declare it in `let`")
        self.refuse(node, f"`{node.text}` is not declared", name_hint(node.text, [*self.locals, *self.scope.names]))

    def _expand(self, definition: Definition, arguments: tuple[Operand, ...], use: Node) -> Operand:
        name, parameters = definition.name, definition.parameters
        if len(arguments) != len(parameters):
            self.refuse(use, f"`{name}` is defined with ({', '.join(parameters)}), but is given {len(arguments)}")
        if self._expanding >= MAX_NESTING:
            self.refuse(use, f"definitions are nested more than {MAX_NESTING} deep")
        given = list(map(self._fitted, parameters, arguments))
        self._expanding += 1
        try:
            with self.inside(definition, given):
                return self.operand(definition.body)
        except FormulaError as error:
            is_outermost = self._expanding == 1
            self.refuse(use, f"in the definition of `{name}`: " * is_outermost + error.message, error.hint)
        finally:
            self._expanding -= 1

    def _fitted(self, parameter: str, argument: Operand) -> Term:
        declared = self.scope.names.get(parameter)
        return alike(argument, declared)[0] if isinstance(declared, Term) else sized(argument)

    def _whole(self, definition: Definition, use: Node) -> Term:
        """`e`, where `e[i]` is defined: its length is that of the vectors that `i` runs over."""
        indices: list[Term] = []
        for parameter in definition.parameters:
            indices.append(self.new_variable(parameter, INT, *indices))
        result = sized(self._expand(definition, tuple(indices), use))
        sizes = [_indexed_sizes(result, index) for index in indices]
        if any(len(found) != 1 for found in sizes):
            self.refuse(use, f"the length of `{definition.name}` is not clear", "give it an index, inside a sum")
        if len(indices) == 2:
            result = make("transpose", make("tabulate", indices[1], result, size_term(sizes[1][0])))
        return make("tabulate", indices[0], result, size_term(sizes[0][0]))

    # Arithmetic

    def on_add(self, node: Node) -> Operand:
        return fitting.additive(node.kind, *map(self.operand, node.children))

    on_sub = on_add

    def on_div(self, node: Node) -> Operand:
        return fitting.by_number(node.kind, *map(self.operand, node.children))

    def on_pow(self, node: Node) -> Operand:
        base, exponent = map(self.operand, node.children)
        if isinstance(base, Term) and not base.type.is_scalar and exponent is num(-1):
            return make("inv", base)
        return fitting.by_number("pow", base, exponent)

    def on_neg(self, node: Node) -> Operand:
        operand = self.operand(node.children[0])
        return (
            num(-operand.data) if isinstance(operand, Term) and operand.op == "num" else fitting.unary("neg", operand)
        )

    def on_transpose(self, node: Node) -> Operand:
        return fitting.unary("transpose", self.operand(node.children[0]))

    def on_mul(self, node: Node) -> Operand:
        parts = [node]
        while parts[0].kind == "mul" and (parts[0] is node or parts[0].start == parts[0].children[0].start):
            parts[:1] = parts[0].children  # a product in brackets of its own is left whole
        factors = [self.operand(part) for part in parts]
        product, place = factors[0], 1
        while place < len(factors):
            try:
                product, place = fitting.times(product, factors[place]), place + 1
            except ShapeError as error:
                number = fitting.leading_number(factors[place:])
                if number is None:
                    raise FormulaError(str(error), parts[0].start, parts[place].end, error.hint) from None
                product, place = fitting.times(product, number[0]), place + number[1]
        return product

    def on_list(self, node: Node) -> Operand:
        has_rows = all(item.kind == "list" for item in node.children)
        rows = [item.children if has_rows else (item,) for item in node.children]
        return fitting.blocks([[self.operand(block) for block in row] for row in rows])

    def on_entry(self, node: Node) -> Operand:
        base, *places = node.children
        indices = tuple(map(self.term, places))
        meaning = self.meaning(base.text) if base.kind == "name" else None
        if isinstance(meaning, Definition) and meaning.indexed:
            return self._expand(meaning, indices, node)
        return make("entry", self.term(base), *indices)

    # Calls

    def on_binding(self, node: Node) -> Operand:
        self.refuse(node, "a range belongs last in `sum`, `prod` or `integral`")

    def on_call(self, node: Node) -> Operand:
        name, arguments = node.text, node.children
        meaning = self.meaning(name)
        if isinstance(meaning, Definition) and meaning.parameters:
            return self._expand(meaning, tuple(map(self.operand, arguments)), node)
        if name in ("sum", "prod", "integral"):
            return self._over_range(node)
        if name in DERIVATIVES:
            variable, body, point = self._varied(node)
            return make(name, variable, body, point)
        if name in ("min", "max", "argmin", "argmax"):
            return self._lesser_or_greater(node)
        if name in ("inv", "pinv") and len(arguments) == 1:
            return fitting.unary(name, self.operand(arguments[0]))
        terms = tuple(map(self.term, arguments))
        if name == "|":  # the bars of LaTeX
            (inner,) = terms
            name = "abs" if inner.type.is_scalar else "norm" if 1 in inner.type.shape else "det"
        op = {"I": "eye", "ln": "log"}.get(name, name)
        if op not in OPERATORS:
            self.refuse(node, f"`{name}` is not a function here")
        return make(op, *terms)

    def on_at(self, node: Node) -> Operand:
        body, name, given = node.children
        value = self.term(given)
        declared = self.meaning(name.text)
        type_ = declared.type if isinstance(declared, Term) else Type("real", *value.type.shape)
        variable, term = self.bind(name.text, type_, body)
        return substitute(term, {variable: alike(value, variable)[0]})

    def _over_range(self, node: Node) -> Term:
        name = node.text
        if len(node.children) != 2 or node.children[1].kind != "binding":
            self.refuse(node, f"`{name}` takes an expression and a range", f"write `{OPERATORS[name].usage}`")
        body, binding = node.children
        low, high = map(self._limit, binding.children)
        type_ = REAL if name == "integral" else INT
        private = not self.scope.is_followed(binding.text, type_)
        variable, term = self.bind(binding.text, type_, body, low, high, private=private)
        if name == "sum" and high.op == "inf":
            return make("series", variable, term, low)
        return make(name, variable, term, low, high)

    def _limit(self, node: Node) -> Term:
        inner = node.children[0] if node.kind == "neg" else node
        if inner.kind == "name" and inner.text == "inf" and self.meaning("inf") is None:
            return make("inf") if inner is node else make("neg", make("inf"))
        return self.term(node)

    def _varied(self, call: Node) -> tuple[Term, Term, Term]:
        """For `diff(E, x)` and its kin: the bound variable, E in terms of it, and what `x` means outside."""
        if len(call.children) != 2:
            self.refuse(call, f"`{call.text}` takes an expression and a name")
        body, name = call.children
        if name.kind != "name":
            self.refuse(name, "a name is needed here", "for one entry of a gradient, write `grad(E, x)[i]`")
        point = self.term(name)
        if point.op == "var" and point.data == name.text:
            arguments = [held for key, held in self.locals.items() if key != name.text and isinstance(held, Term)]
            if not any(point in argument.free for argument in arguments):  # an argument is held fixed
                return point, self.term(body), point
        kind = point.type.kind if point.op == "var" else "real"
        type_ = Type(kind, *point.type.shape)
        return *self.bind(name.text, type_, body, point, private=self._is_private(name.text)), point

    def _is_extremum(self, node: Node) -> bool:
        """`min(E, x)`, with x a name in E. Otherwise it is the lesser of two numbers."""
        if node.kind != "call" or node.text not in ("min", "max") or self.meaning(node.text) is not None:
            return False
        if len(node.children) != 2 or node.children[1].kind != "name" or self.term(node.children[1]).type.kind == "dim":
            return False
        variable, body, _ = self._varied(node)
        return variable in body.free

    def _lesser_or_greater(self, node: Node) -> Term:
        if node.text.startswith("arg") or self._is_extremum(node):
            usage = f"b in {node.text}(E, x)" if node.text.startswith("arg") else f"v = {node.text}(E, x)"
            self.refuse(node, f"`{node.text}` may not exist, so it stands only in `{usage}`")
        if len(node.children) < 2:
            self.refuse(node, f"`{node.text}` takes two or more numbers, or an expression and a name")

        def of_two(a: Term, b: Term) -> Term:
            gap = make("abs", make("sub", a, b))
            return make("div", make("sub" if node.text == "min" else "add", make("add", a, b), gap), num(2))

        return reduce(of_two, map(self.term, node.children))

    # Statements

    def on_relation(self, node: Node) -> Operand:
        left, right = node.children[::-1] if node.text in (">", ">=") else node.children
        if node.text == "~=":
            return self._rounding(self.term(left), right)
        if node.text == "in":
            return self._membership(left, right)
        if node.text == "=":
            for value, other in ((left, right), (right, left)):
                if self._is_extremum(other):
                    return self._extreme_value(self.term(value), other)
        return make(_RELATIONS[node.text], *alike(self.operand(left), self.operand(right)))

    def _rounding(self, value: Term, shown: Node) -> Term:
        if shown.kind == "neg" and shown.children[0].kind == "list":
            return self._rounding(make("neg", value), shown.children[0])
        places = list(self._decimal_places(shown))
        rounded = self.term(shown)
        whole = make("rounds", value, rounded, data=places[0])
        if len(set(places)) == 1:
            return whole
        if rounded.op != "block" or len(rounded.args) != len(places):
            self.refuse(shown, "these digits cannot be told entry by entry", "give each entry its own sign")
        width = rounded.data[1]
        entries = (make("entry", value, num(k // width + 1), num(k % width + 1)) for k in range(len(places)))
        parts = (make("rounds", *pair, data=n) for *pair, n in zip(entries, rounded.args, places, strict=True))
        return reduce(lambda a, b: make("and", a, b), parts)

    def _decimal_places(self, node: Node) -> Iterator[int]:
        if node.kind == "number":
            yield -int(Decimal(node.text).as_tuple().exponent)
        elif node.kind in ("neg", "list"):
            for child in node.children:
                yield from self._decimal_places(child)
        else:
            self.refuse(node, "the right side of `~=` must be written in digits", "they say how far to round")

    def _membership(self, element: Node, container: Node) -> Term:
        vector = self.term(element)
        if container.kind != "call" or container.text not in ("argmin", "argmax") or self.meaning(container.text):
            space = self.term(container)
            if space is num(0):
                space = make("zerospace", size_term(vector.type.rows))
            elif vector is num(0) and space.type.kind == "space" and space.type.rows != 1:
                vector = make("zero", size_term(space.type.rows), num(1))
            return make("in", vector, space)
        variable, body = self._objective(container, vector)
        if vector.varies and not variable.varies:
            self.refuse(element, f"this is random, and `{variable.data}` is not")
        there = substitute(body, {variable: alike(vector, variable)[0]})
        is_best = make("forall", variable, _order(container.text, there, body))
        return conjunction([*_of_kind(vector, variable.type), is_best])

    def _extreme_value(self, value: Term, call: Node) -> Term:
        variable, body = self._objective(call, value)
        bound = make("forall", variable, _order(call.text, value, body))
        return make("and", bound, make("exists", variable, settled(make("eq", body, value))))

    def _objective(self, call: Node, outside: Term) -> tuple[Term, Term]:
        variable, body, _ = self._varied(call)
        renamed = fresh(variable, outside, body) if variable in outside.free else variable
        return renamed, substitute(body, {variable: renamed})

    def on_chain(self, node: Node) -> Operand:
        return reduce(lambda a, b: connective("and", a, b), map(self.term, node.children))

    def on_not(self, node: Node) -> Operand:
        return make("not", self.term(node.children[0]))

    def on_and(self, node: Node) -> Operand:
        return connective(node.kind, *map(self.term, node.children))

    on_or = on_implies = on_iff = on_and

    def on_forall(self, node: Node) -> Operand:
        meaning = as_declared(self.meaning(node.text))
        if meaning is None:
            self.refuse(node, f"the quantified name `{node.text}` has no type", "declare it in `let`")
        variable, body = self.bind(node.text, meaning.type, node.children[0], private=self._is_private(node.text))
        return make(node.kind, variable, settled(body))

    on_exists = on_unique = on_forall


def _order(extremum: str, best: Term, other: Term) -> Term:
    return settled(make("le", best, other) if extremum.endswith("min") else make("le", other, best))


def _of_kind(value: Term, type_: Type) -> Iterator[Term]:
    """What it takes for a number to be an `int` or a `dim`."""
    if type_.is_whole and not value.type.is_whole:
        yield make("integer", value)
    if type_.kind == "dim" and value.type.kind != "dim":
        yield make("le", num(1), value)


def _indexed_sizes(term: Term, index: Term) -> list[Size]:
    sizes = []
    for entry in term.walk():
        if entry.op == "entry":
            shape = entry.args[0].type.shape
            extents = shape if len(entry.args) == 3 else shape[:1] if shape[1] == 1 else shape[1:]
            sizes += [size for size, place in zip(extents, entry.args[1:], strict=True) if place is index]
    return list(dict.fromkeys(sizes))
