"""What someone who wrote an unknown name may have meant."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches

from verify.kernel.build import OPERATORS
from verify.syntax.scope import SHORTHANDS, is_built_in_function

_OTHER_SPELLINGS = {
    "e": "declare it in `let`; for Euler's number, write `exp(1)`",
    "T": "declare it in `let`; a transpose is written `A'`",
    "trace": "did you mean `tr`?",
    "transpose": "a transpose is written `A'`",
    "ker": "did you mean `null`?",
    "col": "did you mean `range`?",
}


def name_hint(name: str, declared: Sequence[str]) -> str:
    if name in _OTHER_SPELLINGS:
        return _OTHER_SPELLINGS[name]
    if len(name) > 1 and all(letter in declared for letter in name):
        return f"`{name}` is one name; for the product, write `{' '.join(name)}`"
    base, underscore, index = name.partition("_")
    if underscore and base in declared:
        return f"an entry is written `{base}[{index}]`"
    known = [*declared, *SHORTHANDS, *filter(is_built_in_function, OPERATORS)]
    close = [other for other in known if other.lower() == name.lower()] or get_close_matches(name, known, 1, 0.7)
    return f"did you mean `{close[0]}`?" if close else f"declare it in `let`, as in `{name}: real`"
