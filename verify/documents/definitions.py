"""The ways to define a macro, each read into a `Macro`."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from verify.documents.groups import Groups

COMMENT = re.compile(r"(?<!\\)((?:\\\\)*)%[^\n]*")
_NAME = re.compile(r"\s*(?:\{\s*\\([A-Za-z@]+|.)\s*\}|\\([A-Za-z@]+|.))")
_PARAMETER_TEXT = re.compile(r"[^{}\n]{0,80}(?=\s*\{)")
_ALIAS = re.compile(r"\s*=?\s*\\([A-Za-z@]+|.)")
_SPECIFICATION = re.compile(r"\s*(?:O\{([^{}]*)\})?([\sm]*)")


class Macro(NamedTuple):
    body: str
    parameters: int = 0
    default: str | None = None  # of the first parameter, which is then optional
    sized: bool = False  # takes a star or a size first, as a paired delimiter does
    final: bool = False  # the body is LaTeX's own command, whatever that name is redefined to later


# A value of None takes a name out of use: its definition is beyond us, and an older one would be wrong.
Table = dict[str, Macro | None]
Definer = Callable[[Groups, int, Table], tuple[Table, int]]


def _command(groups: Groups, position: int, known: Table) -> tuple[Table, int]:
    name, position = _name(groups, position)
    macro, position = _parameters_and_body(groups, position)
    return {name: macro}, position


def _provided(groups: Groups, position: int, known: Table) -> tuple[Table, int]:
    defined, position = _command(groups, position, known)
    return {name: macro for name, macro in defined.items() if name not in known}, position


def _def(groups: Groups, position: int, known: Table) -> tuple[Table, int]:
    name, position = _name(groups, position)
    pattern = _PARAMETER_TEXT.match(groups.text, position)
    if not pattern:
        return {name: None}, position
    body, position = _body(groups, pattern.end())
    undelimited = re.fullmatch(r"\s*(#\d)*", pattern[0])
    return {name: Macro(body, pattern[0].count("#")) if undelimited and body is not None else None}, position


def _let(groups: Groups, position: int, known: Table) -> tuple[Table, int]:
    name, position = _name(groups, position)
    alias = _ALIAS.match(groups.text, position)
    if not alias:
        return {name: None}, position
    if alias[1] in ("relax", "undefined"):
        return {name: None}, alias.end()
    return {name: known.get(alias[1]) or Macro(f"\\{alias[1]}", final=True)}, alias.end()


def _operator(groups: Groups, position: int, known: Table) -> tuple[Table, int]:
    name, position = _name(groups, position)
    body, position = _body(groups, position)
    return {name: None if body is None else Macro(f"\\operatorname{{{body}}}")}, position


def _paired_delimiter(groups: Groups, position: int, known: Table) -> tuple[Table, int]:
    name, position = _name(groups, position)
    left, position = _body(groups, position)
    right, position = _body(groups, position)
    return {name: Macro(f"\\left{left} #1 \\right{right}", 1, sized=True) if left and right else None}, position


def _document_command(groups: Groups, position: int, known: Table) -> tuple[Table, int]:
    name, position = _name(groups, position)
    specification, position = _body(groups, position)
    body, position = _body(groups, position)
    simple = _SPECIFICATION.fullmatch(specification or "")
    if not simple or body is None:
        return {name: None}, position
    return {name: Macro(body, simple[2].count("m") + (simple[1] is not None), simple[1])}, position


def _environment(groups: Groups, position: int, known: Table) -> tuple[Table, int]:
    name, position = _body(groups, position)
    opening, position = _parameters_and_body(groups, position)
    closing, position = _body(groups, position)
    # One that only sets type is better known by its name, such as `solution`.
    if (
        not opening
        or closing is None
        or not re.search(r"\\begin\{(?:equation|align|gather|eqnarray|\w*matrix|array)|\\\[", opening.body)
    ):
        return {}, position
    return {f"begin{{{name}}}": opening, f"end{{{name}}}": Macro(closing)}, position


def _name(groups: Groups, position: int) -> tuple[str, int]:
    match = _NAME.match(groups.text, position)
    return (match[1] or match[2], match.end()) if match else ("", position)


def _body(groups: Groups, position: int) -> tuple[str | None, int]:
    body = groups.argument(position)
    return (COMMENT.sub(r"\1", groups.contents(body)), body.after) if body else (None, position)


def _parameters_and_body(groups: Groups, position: int) -> tuple[Macro | None, int]:
    count, default = "0", None
    if option := groups.option(position):
        count, position = groups.contents(option).strip(), option.after
        if option := groups.option(position):
            default, position = groups.contents(option), option.after
    body, position = _body(groups, position)
    return Macro(body, int(count), default) if body is not None and re.fullmatch("[0-9]", count) else None, position


DEFINERS: dict[str, Definer] = {
    **dict.fromkeys(("newcommand", "renewcommand", "DeclareRobustCommand"), _command),
    **dict.fromkeys(("def", "gdef", "edef", "xdef"), _def),
    **dict.fromkeys(("NewDocumentCommand", "RenewDocumentCommand", "DeclareDocumentCommand"), _document_command),
    **dict.fromkeys(("newenvironment", "renewenvironment"), _environment),
    "providecommand": _provided,
    "let": _let,
    "DeclareMathOperator": _operator,
    "DeclarePairedDelimiter": _paired_delimiter,
}
