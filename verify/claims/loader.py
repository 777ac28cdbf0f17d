"""Claim files to claims. A bad claim costs only itself."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from verify.claims.context import Context
from verify.claims.lemmas import link_lemmas
from verify.claims.model import (
    CLAIM_KEYS,
    EXPECTATIONS,
    FILE_KEYS,
    FORMAT_VERSION,
    STEP_KEYS,
    Claim,
    ClaimFile,
    Statement,
)
from verify.claims.source import Item, Items, Table, as_formula, as_formulas, as_text, is_blank, parse_tree, read_tree
from verify.diagnostics import Diagnostic, InputError
from verify.results import Expectation
from verify.syntax.scope import FaultyNameError

SUFFIXES = (".yaml", ".yml")
_SKIPPED_FOLDERS = ("node_modules", "__pycache__", "site-packages")


def find_claim_files(paths: Iterable[Path]) -> list[Path]:
    """Each path that is not a folder, and the YAML files below those that are. Hidden ones and links are left out."""
    found: dict[Path, Path] = {}
    for path in paths:
        for file in _files_below(path) if path.is_dir() else [path]:
            found.setdefault(Path(os.path.realpath(file)), file)
    return list(found.values())


def _files_below(folder: Path) -> Iterator[Path]:
    root = folder.resolve()
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _SKIPPED_FOLDERS)
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            if path.suffix.lower() in SUFFIXES and Path(os.path.realpath(path)).is_relative_to(root):
                yield path


def library_folder() -> Path:
    """A wheel carries the library inside this package; a checkout keeps it beside the other claims."""
    packaged = Path(__file__).with_name("library")
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "claims" / "library"


@cache
def library() -> Mapping[str, Claim]:
    loaded = [_unlinked(path) for path in find_claim_files([library_folder()])]
    claims = {claim.id: claim for file in loaded for claim in file.claims}
    for file in loaded:
        link_lemmas(file, lambda: claims)
    return claims


def load(path: Path) -> ClaimFile:
    loaded = _unlinked(path)
    link_lemmas(loaded, library)
    return loaded


def load_text(text: str, file: str = "<string>") -> ClaimFile:
    loaded = _unlinked(Path(file), text)
    link_lemmas(loaded, library)
    return loaded


def _unlinked(path: Path, text: str | None = None) -> ClaimFile:
    loaded = ClaimFile(str(path))
    try:
        root = read_tree(path) if text is None else parse_tree(text, str(path))
        if root is None:
            raise InputError(Diagnostic(str(path), 1, 1, "the file is empty", "a claim file has a `claims` list"))
        _read_file(root, loaded)
    except InputError as error:
        loaded.errors.append(error.diagnostic)
    return loaded


def _read_file(root: Item, loaded: ClaimFile) -> None:
    keys = _keys(root, FILE_KEYS, "a claim file")
    if "version" in keys and _optional(keys, "version") != str(FORMAT_VERSION):
        keys["version"].fail(f"this release reads claim files of version {FORMAT_VERSION}", "upgrade stepcheck")
    claims = keys.get("claims", root)
    if not isinstance(claims, Items) or not claims.items:
        claims.fail("a claim file needs a list under `claims`", "each item starts with `- id:`")
    try:
        context = Context().extended(keys.get("let"), keys.get("define"), keys.get("assume"), loaded.errors)
    except FaultyNameError:
        keys["assume"].fail("no claim of this file was checked, as its assumptions use a name that has an error")
    lines_of_ids: dict[str, int] = {}
    skipped = []
    for item in claims.items:
        try:
            loaded.claims.append(_read_claim(item, context, _optional(keys, "source"), lines_of_ids, loaded))
        except InputError as error:
            loaded.errors.append(error.diagnostic)
        except FaultyNameError:
            skipped.append(item)
    if skipped:
        others = f", nor were {len(skipped) - 1} more" if len(skipped) > 1 else ""
        skipped[0].fail(f"this claim was not checked{others}: a name that it uses has an error above")


def _read_claim(
    item: Item, outer: Context, source: str | None, lines_of_ids: dict[str, int], loaded: ClaimFile
) -> Claim:
    keys = _keys(item, CLAIM_KEYS, "a claim")
    if "id" not in keys:
        item.fail("this claim has no `id`", "add one, such as `id: my-claim`")
    name = _new_id(keys["id"], lines_of_ids)
    if ("claim" in keys) == ("steps" in keys):
        item.fail("a claim has either `claim` or `steps`")
    context = outer.extended(keys.get("let"), keys.get("define"), keys.get("assume"))
    loaded.warnings += [warning for warning in context.warnings if warning not in loaded.warnings]
    source = _optional(keys, "source") or source
    if "claim" in keys:
        statement = _read_statement(name, keys["claim"], keys, context, source)
        return Claim(name, statement.text.span, [statement], title=statement.title, note=statement.note, source=source)
    steps = keys["steps"]
    if not isinstance(steps, Items) or not steps.items:
        steps.fail("`steps` must be a list of formulas")
    statements, errors = [], []
    for number, step in enumerate(as_formulas(steps) if _is_list_of_formulas(steps) else steps.items, 1):
        try:
            own = _keys(step, STEP_KEYS, "a step") if isinstance(step, Table) else {"step": step}
            if "step" not in own:
                step.fail("this step has no `step`", "write `- step: FORMULA`")
            step_id = _new_id(own["id"], lines_of_ids) if "id" in own else f"{name}.{number}"
            statements.append(_read_statement(step_id, own["step"], own, context, source))
            statements[-1].using += as_formulas(keys["using"]) if "using" in keys else []
        except InputError as error:
            errors.append(error)
    if errors:
        loaded.errors += [error.diagnostic for error in errors[:-1]]
        raise errors[-1]
    remarks = _optional(keys, "title"), _optional(keys, "note"), source
    return Claim(name, steps.span, statements, True, _expectation(keys), *remarks)


def _is_list_of_formulas(steps: Items) -> bool:
    return not any(isinstance(step, Table) for step in steps.items)


def _read_statement(
    name: str, formula: Item, keys: Mapping[str, Item], context: Context, source: str | None
) -> Statement:
    text = as_formula(formula)
    return Statement(
        name,
        text,
        context.obligation(text),
        context.scope,
        [written.value.strip() for written, _ in context.assumptions],
        expect=_expectation(keys) or "holds",
        title=_optional(keys, "title"),
        note=_optional(keys, "note"),
        source=_optional(keys, "source") or source,
        using=as_formulas(keys["using"]) if "using" in keys else [],
    )


def _keys(item: Item, allowed: Collection[str], what: str) -> dict[str, Item]:
    if not isinstance(item, Table):
        item.fail(f"{what} must hold `key: value` lines", f"its keys are {', '.join(allowed)}")
    found: dict[str, Item] = {}
    for key, value in item.entries:
        if key.value not in allowed:
            close = get_close_matches(key.value.lower(), allowed, 1)
            hint = f"did you mean `{close[0]}`?" if close else f"the keys of {what} are {', '.join(allowed)}"
            key.fail(f"unknown key `{key.value}`", hint)
        if key.value in found:
            key.fail(f"the key `{key.value}` is given twice")
        found[key.value] = value
    return found


def _optional(keys: Mapping[str, Item], key: str) -> str | None:
    return as_text(keys[key], f"`{key}`").value.strip() or None if key in keys else None


def _new_id(item: Item, lines_of_ids: dict[str, int]) -> str:
    name = as_text(item, "an id").value.strip()
    if is_blank(item) or not name:
        item.fail("the id is empty")
    if name in lines_of_ids:
        item.fail(f"the id `{name}` is already used on line {lines_of_ids[name]}", "give each claim an id of its own")
    lines_of_ids[name] = item.span.line
    return name


def _expectation(keys: Mapping[str, Item]) -> Expectation | None:
    written = _optional(keys, "expect")
    for expectation in (None, *EXPECTATIONS):
        if written == expectation:
            return expectation
    keys["expect"].fail(f"`{written}` cannot be expected", f"`expect` is one of {', '.join(EXPECTATIONS)}")
