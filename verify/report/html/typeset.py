"""Formulas, values and prose for a page. What cannot be typeset is shown as it was written."""

from __future__ import annotations

import re
from typing import Any

from verify.diagnostics import FormulaError
from verify.report.html.elements import Html, joined, tag
from verify.report.html.latex_math import latex_pieces
from verify.report.html.mathml import Stretch, fenced, formula, infix, row, table
from verify.report.html.plain_math import plain_pieces
from verify.report.wording import prose_pieces, squeezed
from verify.results import Fix, Result

_LOOKS_LIKE_LATEX = re.compile(r"[\\{$]")
_FRACTION = re.compile(r"(-?)(\d+)/(\d+)")


def typeset(text: str, is_latex: bool = False, mark: Stretch | None = None) -> Html:
    try:
        if is_latex or _LOOKS_LIKE_LATEX.search(text):
            return formula(latex_pieces(re.sub(r"^\$|\$$", " ", text), mark))
        return formula(plain_pieces(text, mark))
    except (FormulaError, RecursionError):
        return tag("code", text)


def statement(result: Result) -> Html:
    """The claim or link, with the token that its fix changes marked."""
    return _beside(result, result.fix, bool(result.latex))


def mended_statement(result: Result, fix: Fix) -> Html:
    return _beside(fix, result, bool(result.latex))


def _beside(shown: Result | Fix, other: Result | Fix | None, is_latex: bool) -> Html:
    text = squeezed(shown.latex or shown.text)
    return typeset(text, is_latex, _changed(text, squeezed(other.latex or other.text)) if other else None)


def _changed(text: str, other: str) -> Stretch | None:
    """Where the text differs from the other, if that is one small place."""
    start = _shared_start(text, other)
    end = len(text) - _shared_start(text[start:][::-1], other[start:][::-1])
    return (start, end) if 0 < end - start <= max(len(text) // 2, 3) else None


def _shared_start(text: str, other: str) -> int:
    differences = (index for index, (a, b) in enumerate(zip(text, other, strict=False)) if a != b)
    return next(differences, min(len(text), len(other)))


def prose(text: str, as_written: bool = False) -> Html:
    quote = (lambda piece: tag("code", piece)) if as_written else typeset
    return joined(quote(piece) if is_formula else piece for piece, is_formula in prose_pieces(text))


def value(shown: Any) -> Html:
    """A number, a column or a matrix."""
    if isinstance(shown, list):
        rows = (item if isinstance(item, list) else [item] for item in shown)
        return fenced("[", table(map(value, cells) for cells in rows), "]")
    if fraction := _FRACTION.fullmatch(str(shown)):
        sign, top, bottom = fraction.groups()
        return row(tag("mo", "−") if sign else None, tag("mfrac", tag("mn", top), tag("mn", bottom)))
    return tag("mn", re.sub("^-", "−", str(shown)))


def assignment(name: str, shown: Any) -> Html:
    return tag("span", typeset(name), formula([infix("="), value(shown)]), class_="assignment")
