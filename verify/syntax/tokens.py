"""What both lexers hand to the grammar, and the spelling of names that they share."""

from __future__ import annotations

import unicodedata
from typing import NamedTuple

from verify.diagnostics import MAX_FORMULA_TOKENS, FormulaError


class Token(NamedTuple):
    """`kind` is `number`, `name`, `end`, or an operator in its plain spelling (`<=` for `≤` and `\\le` alike)."""

    kind: str
    text: str
    start: int
    end: int


GREEK = dict(
    zip(
        "αβγδεζηθικλμνξοπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ",
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau upsilon "
        "phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega".split(),
        strict=True,
    )
)
COMBINING_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar"}

# Signs as word processors, PDFs and web pages give them.
PASTED_SIGNS = {
    **dict.fromkeys("−–‐‑", "-"),
    **dict.fromkeys("′’ʹ´ᵀ", "'"),
    **dict.fromkeys("×·⋅∗∙", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("≤⩽≦⊆", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    **dict.fromkeys("→⇒⟹", "->"),
    **dict.fromkeys("↔⇔⟺", "<->"),
    "≠": "!=",
    "≈": "~=",
    "∈": "in",
    "¬": "not",
    "∧": "and",
    "∨": "or",
    "∀": "forall",
    "∃": "exists",
}
SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+", strict=True))
INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\u2061\u2062\ufeff"


def canonical_name(written: str) -> str:
    """One spelling for each name: `β` is `beta`, `β₀` is `beta0`, and `β̂` is `beta_hat`."""
    if written.isascii():
        return written
    letters = unicodedata.normalize("NFKD", written)
    spelled = (f"_{COMBINING_ACCENTS[c]}" if c in COMBINING_ACCENTS else GREEK.get(c, c) for c in letters)
    return unicodedata.normalize("NFC", "".join(spelled))


def finished(tokens: list[Token], length: int) -> list[Token]:
    """The tokens of a text of this length with the closing `end`, unless there are too many."""
    if len(tokens) > MAX_FORMULA_TOKENS:
        first_extra = tokens[MAX_FORMULA_TOKENS]
        message = f"this formula has more than {MAX_FORMULA_TOKENS:,} tokens"
        raise FormulaError(message, first_extra.start, first_extra.end, "give its parts names of their own")
    return [*tokens, Token("end", "", length, length)]
