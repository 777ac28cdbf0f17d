"""Phrases and values as every format words them, and users' text made safe to show."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from verify.kernel.verdicts import Verdict
from verify.results import EngineResult, Fix, Result

# Control characters, what XML cannot carry, and the marks that reorder text on a screen.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_QUOTED_FORMULA = re.compile(r"`([^`]+)`")

_MENDED = {
    Verdict.PROVED: "is then proved",
    Verdict.BOUNDED: "then holds at every size tried",
    Verdict.TESTED: "then passes every test",
    Verdict.CONDITIONAL: "then holds wherever it is defined",
}


def visible(text: str) -> str:
    """The text on one line, with anything that could steer a terminal spelled out."""
    return _UNPRINTABLE.sub(_spell_out, text)


def _spell_out(match: re.Match[str]) -> str:
    return " " if match[0] in "\t\r\n" else match[0].encode("unicode_escape").decode()


def squeezed(text: str) -> str:
    return " ".join(text.split())


def prose_pieces(prose: str) -> Iterator[tuple[str, bool]]:
    """Each run of the prose, and whether it is a formula that stood between backticks."""
    for index, piece in enumerate(_QUOTED_FORMULA.split(prose)):
        if piece:
            yield piece, index % 2 == 1


def formulas(items: list[str]) -> str:
    """As prose. An item that holds backticks is prose already."""
    return ", ".join(item if "`" in item else f"`{item}`" for item in items)


def counted(number: int, noun: str) -> str:
    ending = "" if number == 1 else "es" if noun.endswith("x") else "s"
    return f"{number:,} {noun}{ending}"


def percent(part: int, whole: int) -> str:
    """Rounded down, so that 100% means all."""
    share = 100 * part // whole if whole else 0
    return "<1%" if part and not share else f"{share}%"


def value_text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    return str(value)


def assignments(values: Mapping[str, Any]) -> str:
    return ", ".join(f"`{name} = {value_text(value)}`" for name, value in values.items())


def split_case(case: Mapping[str, Any]) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """A counterexample's fixed values, and the outcomes of its random ones."""
    outcomes = case.get("outcomes")
    if isinstance(outcomes, list) and all(isinstance(outcome, dict) for outcome in outcomes):
        return {name: value for name, value in case.items() if name != "outcomes"}, outcomes
    return dict(case), []


def case_text(case: Mapping[str, Any]) -> str:
    values, outcomes = split_case(case)
    parts = [assignments(values)] if values else []
    for outcome in outcomes:
        drawn = {name: value for name, value in outcome.items() if name != "probability"}
        parts.append(f"with probability {outcome.get('probability')}, {assignments(drawn)}")
    return "; ".join(parts)


def verdict_text(result: Result) -> str:
    if result.verdict is Verdict.CONDITIONAL and result.strength:
        return f"conditional ({result.strength} where defined)"
    if result.rests_on and result.rests_on != "kernel":
        return f"{result.verdict} (on the word of {result.rests_on})"
    return str(result.verdict)


def engine_extent(engine: EngineResult) -> str:
    """How far an engine's support reaches, if it is not all the way."""
    if engine.verdict is Verdict.TESTED and engine.cases:
        return counted(engine.cases, "case")
    if engine.verdict is Verdict.BOUNDED and engine.sizes:
        return counted(len(engine.sizes), "size")
    return ""


def engine_text(engine: EngineResult | None) -> str:
    if engine is None:
        return "-"
    extent = engine_extent(engine)
    return f"{engine.verdict} ({extent})" if extent else str(engine.verdict)


def fix_text(fix: Fix) -> str:
    return f"{fix.description}; the step {_MENDED.get(fix.verdict, f'is then {fix.verdict}')}"


def blame_text(result: Result) -> str:
    if result.blame == "inherited":
        step = f"the wrong step on line {result.inherited_from}" if result.inherited_from else "an earlier wrong step"
        return f"inherited (it follows correctly from {step})"
    return "origin (the error starts here)" if result.blame else ""
