"""The keys of a claim file, and the claims that are read from it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, get_args

from verify.claims.source import Text
from verify.diagnostics import Diagnostic, Span
from verify.kernel.obligation import Obligation
from verify.results import Expectation
from verify.syntax.scope import Scope

FORMAT_VERSION = 1
EXPECTATIONS: tuple[Expectation, ...] = get_args(Expectation)

_TEXT = {"type": ["string", "number", "boolean"]}
_TEXTS = {"anyOf": [_TEXT, {"type": "array", "items": _TEXT}]}
_CONTEXT = {
    "let": {"type": "object", "description": "Names and their types, as in `X: matrix(m, p)`."},
    "define": {"type": "object", "description": "Functions, abbreviations and data, in order."},
    "assume": _TEXTS | {"description": "One statement or a list of them."},
}
_REMARKS = {
    "title": _TEXT,
    "note": _TEXT,
    "source": _TEXT | {"description": "The path or URL that reports cite."},
}
_CHECKING = {
    "expect": {"enum": list(EXPECTATIONS), "description": "It decides the exit status, and never a verdict."},
    "using": _TEXTS | {"description": "The ids of claims, here or in the library, to use as lemmas."},
}
# Each key with its JSON Schema. The loader refuses any other key.
STEP_KEYS: dict[str, Any] = {"step": _TEXT, "id": _TEXT} | _CHECKING | _REMARKS
CLAIM_KEYS: dict[str, Any] = {
    "id": _TEXT,
    "claim": _TEXT,
    "steps": {"type": "array", "minItems": 1, "items": {"anyOf": [_TEXT, {"$ref": "#/$defs/step"}]}},
    **_CONTEXT,
    **_CHECKING,
    **_REMARKS,
}
FILE_KEYS: dict[str, Any] = {
    "version": {"const": FORMAT_VERSION},
    **_REMARKS,
    **_CONTEXT,
    "claims": {"type": "array", "items": {"$ref": "#/$defs/claim"}},
}


def json_schema() -> dict[str, Any]:
    def mapping(keys: dict[str, Any], required: str) -> dict[str, Any]:
        return {"type": "object", "properties": keys, "required": [required], "additionalProperties": False}

    one_statement = {"oneOf": [{"required": ["claim"]}, {"required": ["steps"]}]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A claim file of verify",
        **mapping(FILE_KEYS, "claims"),
        "$defs": {"claim": mapping(CLAIM_KEYS, "id") | one_statement, "step": mapping(STEP_KEYS, "step")},
    }


@dataclass(eq=False, slots=True)
class Statement:
    """One formula to decide: a claim, or a step of a derivation. `scope` is what its names mean."""

    id: str
    text: Text
    obligation: Obligation
    scope: Scope
    given: list[str]  # the assumptions, as written
    expect: Expectation = "holds"
    title: str | None = None
    note: str | None = None
    source: str | None = None
    using: list[Text] = field(default_factory=list)
    lemmas: list[Statement] = field(default_factory=list)  # what `using` names; none counts until it is proved


@dataclass(eq=False, slots=True)
class Claim:
    id: str
    span: Span
    statements: list[Statement]
    is_derivation: bool = False  # it has `steps`, and each may use those before it
    expect: Expectation | None = None  # of a derivation as a whole
    title: str | None = None
    note: str | None = None
    source: str | None = None


@dataclass(slots=True)
class ClaimFile:
    file: str
    claims: list[Claim] = field(default_factory=list)
    errors: list[Diagnostic] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
