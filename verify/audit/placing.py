"""A checked link as a result, placed in the author's file."""

from __future__ import annotations

from dataclasses import replace

from verify.audit.checked import Checked, Repair
from verify.audit.notation.model import Link
from verify.diagnostics import Span
from verify.documents.model import Document
from verify.kernel.verdicts import Verdict
from verify.results import Fix, Result


def link_span(link: Link) -> Span:
    first, last = (side.formula.span(side.start, side.end) for side in (link.left, link.right))
    if first.file != last.file or (first.line, first.column) > (last.end_line, last.end_column):
        return last
    return replace(first, end_line=last.end_line, end_column=last.end_column)


def result_of(checked: Checked, document: Document) -> Result:
    link, span = checked.link, link_span(checked.link)
    result = Result(
        span.file,
        span.line,
        span.end_line,
        f"{span.line}:{span.column}",
        _text(link),
        checked.verdict,
        span.column,
        span.end_column,
        rests_on="kernel" if checked.exact or checked.witness else None,
        reason=checked.reason,
        conditions=checked.conditions,
        passed=checked.verdict is not Verdict.REFUTED,
        latex=_latex(link, link.left.text, link.right.text),
        reading=[*checked.reading.notes, *checked.provisos] if checked.reading else [],
        suspicion=checked.suspicion if checked.verdict is Verdict.UNKNOWN else None,
    )
    result.cell, result.cell_line = document.cell(span)
    if checked.route is not None and (checked.holds or checked.witness):
        result.used = list(dict.fromkeys(fact.source for fact in checked.route.facts))
        result.used += ["the independence that the page speaks of"] * checked.route.mode.independent
    if checked.verdict is Verdict.CONDITIONAL:
        result.strength = Verdict.TESTED
    if checked.verdict is Verdict.REFUTED:
        result.blame = "origin" if checked.follows_wrong is None else "inherited"
        result.inherited_from = checked.follows_wrong
    if checked.witness is not None:
        result.counterexample, result.sides = checked.witness.values, checked.witness.sides
        result.reading += checked.witness.notes
        result.plot = checked.witness.plot
    if checked.repair is not None:
        result.fix = _fix(link, checked.repair)
    if checked.witness is not None or result.suspicion:
        result.excerpt = document.excerpt(span)
    return result


def _latex(link: Link, left: str, right: str) -> str:
    if link.left.formula.problem:
        return left
    return f"{left} {link.right.formula.text[link.relation.start : link.relation.end]} {right}"


def _text(link: Link, repair: Repair | None = None) -> str:
    """As its author typed it, on one line."""
    if link.left.formula.problem:
        return " ".join(link.left.formula.typed().split())
    parts = []
    for side in (link.left, link.right):
        written = side.formula.typed(side.start, side.end)
        if repair is not None and repair.side is side:
            start, end = side.start + repair.start, side.start + repair.end
            pieces = side.formula.text[side.start : start], repair.replacement, side.formula.text[end : side.end]
            if side.formula.is_verbatim(start, end):
                before = side.formula.typed(side.start, start) if start > side.start else ""
                pieces = before, repair.replacement, side.formula.typed(end, side.end) if end < side.end else ""
            written = "".join(pieces)
        parts.append(written)
    sign = link.right.formula.typed(link.relation.start, link.relation.end)
    return " ".join(f"{parts[0]} {sign} {parts[1]}".split())


def _fix(link: Link, repair: Repair) -> Fix:
    formula = repair.side.formula
    start, end = repair.side.start + repair.start, repair.side.start + repair.end
    old, new = " ".join(formula.text[start:end].split()), " ".join(repair.replacement.split())
    description = f"change `{old}` to `{new}`" if old and new else f"delete `{old}`" if old else f"insert `{new}`"
    if old and new.startswith(old) and new[len(old) :].startswith(("^", "'")):
        description = f"insert `{new[len(old) :]}` after `{old}`"
    fix = Fix(description, _text(link, repair), Verdict.TESTED, original=old, replacement=new)
    edited = repair.side.text[: repair.start] + repair.replacement + repair.side.text[repair.end :]
    fix.latex = _latex(link, *(edited if side is repair.side else side.text for side in (link.left, link.right)))
    if formula.is_verbatim(start, end):
        fix.span, fix.original = formula.span(start, end), formula.original(start, end)
        fix.replacement = formula.source.spell(repair.replacement)
    return fix
