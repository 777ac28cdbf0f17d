"""What is known of each symbol of a stretch, gathered for those who judge its links."""

from __future__ import annotations

from verify.audit.notation.model import Symbol
from verify.audit.notation.roles import is_capital, varies
from verify.audit.notation.stretch import Stretch
from verify.audit.notation.terms import PageElaborator
from verify.audit.notation.usage import Family
from verify.diagnostics import FormulaError
from verify.kernel.build import var
from verify.kernel.terms import INT, Term
from verify.syntax.latex.lowering import Lowering
from verify.syntax.latex.names import letter_and_scripts
from verify.syntax.latex.surface import NOTHING, accents_and_letter, like
from verify.syntax.latex.vocabulary import Choices, Range


def describe_symbols(stretch: Stretch) -> dict[str, Symbol]:
    families = stretch.usage.families
    wholes = [whole.data for name in families if (whole := stretch.whole_of(name, stretch.shapes))]
    names = dict.fromkeys([*stretch.roles.seen, *stretch.declared, *families, *wholes])
    return {name: _symbol(stretch, name) for name in names if not name.endswith("()")}


def _symbol(stretch: Stretch, name: str) -> Symbol:
    decorated, scripts = letter_and_scripts(name)
    accents, letter = accents_and_letter(decorated)
    subscript = scripts.partition("^")[0].removeprefix("_")
    symbol = Symbol(name, letter, accents, subscript[1:-1] if subscript.startswith("{") else subscript)
    symbol.declared = name in stretch.declared and stretch.declared[name].form is not None
    symbol.properties = set(stretch.properties.get(name, ()))
    symbol.described = list(stretch.described.get(name, ()))
    for holds, word in (
        (varies(name, stretch.random), "random"),
        (name in stretch.roles.counted, "integer"),
        (name == r"\pm", "sign"),
    ):
        if holds:
            symbol.properties.add(word)
    if name in stretch.roles.conditions:
        symbol.properties.add("conditioned")
    kinds = [kind for kind in ("continuous", "discrete") if stretch.vocabulary.knows(kind)]
    if len(kinds) == 1 and (is_capital(name) or "random" in symbol.properties):
        symbol.properties.update(kinds)
    symbol.type = stretch.type_of(name, stretch.shapes)
    family = stretch.usage.families.get(name)
    if family is None:
        symbol.term = PageElaborator(stretch, stretch.shapes).term(like(NOTHING, "name", name))
        return symbol
    symbol.term = stretch.whole_of(name, stretch.shapes)
    ranges = [_first_range(stretch, family, slot) for slot in range(len(family.indices))]
    letters = [found.letter if found else (family.indices[slot] or ["i"])[0] for slot, found in enumerate(ranges)]
    symbol.indices = tuple(var(letter, INT) for letter in letters)
    symbol.ranges = tuple(found and _limits(stretch, found) for found in ranges)
    return symbol


def _first_range(stretch: Stretch, family: Family, slot: int) -> Range | None:
    ranges = stretch.usage.ranges_of(family, slot)
    return next((found for found in ranges if found.low.kind == "number"), None)


def _limits(stretch: Stretch, found: Range) -> tuple[Term, Term] | None:
    lowering, elaborator = Lowering("", stretch.vocabulary, Choices()), PageElaborator(stretch, stretch.shapes)
    try:
        return elaborator.term(lowering.lower(found.low)), elaborator.term(lowering.lower(found.high))
    except FormulaError:
        return None
