"""The report as JSON, and back."""

from __future__ import annotations

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

from verify.diagnostics import Diagnostic, InputError
from verify.report import View
from verify.report.files import read_json
from verify.results import SCHEMA_VERSION, Report

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def render(report: Report, view: View) -> str:
    """One result to a line: quick to write, and friendly to `grep` and `diff`."""
    encode = json.JSONEncoder(default=_members).encode
    version_first: dict[str, Any] = {"schema": report.schema}
    members = []
    for name, value in (version_first | _members(report)).items():
        is_long = isinstance(value, list) and value
        written = "[\n  " + ",\n  ".join(map(encode, value)) + "\n ]" if is_long else encode(value)
        members.append(f' "{name}": {written}')
    return "{\n" + ",\n".join(members) + "\n}\n"


def _members(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def load(path: Path) -> Report:
    from pydantic import TypeAdapter, ValidationError

    data = read_json(path, "a JSON report", "schema", SCHEMA_VERSION)
    try:
        return TypeAdapter(Report).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InputError(Diagnostic(str(path), 1, 1, f"not a JSON report: `{where}`: {first['msg']}")) from None


def json_schema() -> dict[str, Any]:
    from pydantic import TypeAdapter

    return {"$schema": _DIALECT, **TypeAdapter(Report).json_schema(mode="serialization")}
