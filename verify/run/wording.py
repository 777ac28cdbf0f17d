"""Terms in the words of a claim file: with the names that it defines, where it has them."""

from __future__ import annotations

from typing import NamedTuple

from verify.algebra.replacing import applied, match
from verify.diagnostics import FormulaError
from verify.kernel.build import var
from verify.kernel.terms import INT, REAL, Term
from verify.syntax.elaborate import elaborate
from verify.syntax.printer import plain
from verify.syntax.scope import Definition, Scope


class _Abbreviation(NamedTuple):
    definition: Definition
    parameters: list[Term]
    body: Term


class Wording:
    def __init__(self, scope: Scope) -> None:
        definitions = [meaning for meaning in scope.names.values() if isinstance(meaning, Definition)]
        found = [abbreviation for definition in definitions if (abbreviation := _abbreviation(definition, scope))]
        self._abbreviations = sorted(found, key=lambda abbreviation: len(abbreviation.parameters))

    def __call__(self, term: Term) -> str:
        return plain(applied(self.name_of, term))

    def name_of(self, term: Term) -> Term | None:
        """A variable that is spelled like the use of a definition, if the term is one."""
        for definition, parameters, body in self._abbreviations:
            found = match(body, parameters, term)
            if found is not None and len(found) == len(parameters):
                arguments = ", ".join(self(found[parameter]) for parameter in parameters)
                brackets = f"[{arguments}]" if definition.indexed else f"({arguments})" if parameters else ""
                return var(definition.name + brackets, term.type)
        return None


def _abbreviation(definition: Definition, scope: Scope) -> _Abbreviation | None:
    inner, parameters = Scope(scope), []
    for name in definition.parameters:
        declared = None if definition.indexed else scope.names.get(name)
        type_ = declared.type if isinstance(declared, Term) else INT if definition.indexed else REAL
        parameters.append(inner.declare(name, type_))
    try:
        body = elaborate(definition.body, inner)
    except FormulaError:
        return None
    is_worth_a_name = body.args and body.type.is_numeric and (not parameters or body.nodes > 3)
    return _Abbreviation(definition, parameters, body) if is_worth_a_name else None
