"""A bounded macro expander. Arguments keep their own place in the source; a body stands at the macro's use."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from verify.diagnostics import MAX_MACRO_CHARACTERS, MAX_MACRO_EXPANSIONS, MAX_NESTING, Diagnostic, LimitError
from verify.documents.definitions import DEFINERS, Macro, Table
from verify.documents.groups import Groups
from verify.documents.source import Passage, join

_COMMAND = re.compile(r"\\((?:begin|end)\{[\w*]{1,40}\}|[A-Za-z]+|.)|(?<!\d)%[^\n]*", re.DOTALL)
_PARAMETER = re.compile(r"(?<!\\)#([1-9#])")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\Z")

# The readers know what these mean; a redefinition only changes how they look.
_STRUCTURE = frozenset(
    "begin end label tag ref eqref input include item part chapter section subsection subsubsection paragraph "
    "left right qed [ ] ( ) \\ , ;".split()
)
# These take a macro as one argument, before it is expanded: `\frac\top\bottom`.
_ARGUMENT_COUNTS = {
    **dict.fromkeys("frac dfrac tfrac binom".split(), 2),
    **dict.fromkeys("sqrt hat widehat bar overline tilde widetilde vec dot ddot mathbf boldsymbol bm".split(), 1),
}
# All the macros of a document may cost this much, and this much more for each character read.
_ALLOWANCE, _ALLOWANCE_PER_CHARACTER, _COST_OF_AN_EXPANSION = 2_000_000, 40, 40


@dataclass(slots=True)
class _Input:
    """Text that is being read: the passage given, or a macro's expansion on top of it."""

    passage: Passage
    groups: Groups
    position: int = 0
    arguments: set[int] = field(default_factory=set)  # where a bare token is the argument of a command


class Macros:
    """The macros that a document has defined so far."""

    def __init__(self, errors: list[Diagnostic]) -> None:
        self.table: Table = {}
        self.refused: dict[str, str] = {}  # name: why it is left unexpanded
        self._errors = errors
        self._allowance = _ALLOWANCE

    def expand(self, passage: Passage) -> Passage:
        """The passage with its definitions learnt and removed, and every known macro replaced."""
        self._allowance += _ALLOWANCE_PER_CHARACTER * len(passage.text)
        base = _Input(passage, Groups(passage.text))
        output: list[Passage] = []
        while use := self._advance(base, output):
            kept = len(output)
            try:
                self._expand_use(use, base, output)
            except LimitError as error:
                self.refused[use[1]] = problem = f"the macro `{use[0]}` {error}"
                self._errors.append(passage.diagnostic(use.start(), problem, code="macro-limit"))
                output[kept:] = [passage.cut(*use.span())]
                base.position = use.end()
        return _join_tokens(output)

    def problem_in(self, text: str) -> str | None:
        names = (match[1] for match in _COMMAND.finditer(text)) if self.refused else ()
        return next((self.refused[name] for name in names if name in self.refused), None)

    def _advance(self, current: _Input, output: list[Passage]) -> re.Match[str] | None:
        """Copy text up to the next use of a macro, and return that use."""
        passage, position = current.passage, current.position
        while match := _COMMAND.search(passage.text, position):
            name, position = match[1], match.end()
            if name in DEFINERS:
                output.append(passage.cut(current.position, match.start()))
                current.position = position = self.define(name, current.groups, position)
            elif self.table.get(name) and name not in self.refused:
                output.append(passage.cut(current.position, match.start()))
                current.position = position
                return match
            elif name in _ARGUMENT_COUNTS and self.table:
                _note_arguments(current, position, _ARGUMENT_COUNTS[name])
        output.append(passage.cut(current.position))
        current.position = len(passage.text)
        return None

    def define(self, definer: str, groups: Groups, position: int) -> int:
        """Learn the definition that follows `\\newcommand` or the like, and return where it ends."""
        defined, end = DEFINERS[definer](groups, position + groups.text.startswith("*", position), self.table)
        for name, macro in defined.items():
            if name and name not in _STRUCTURE:
                self.table[name] = macro
                self.refused.pop(name, None)
        return end

    def _expand_use(self, first: re.Match[str], base: _Input, output: list[Passage]) -> None:
        stack, characters = [base], 0
        use: re.Match[str] | None = first
        for _ in range(MAX_MACRO_EXPANSIONS):
            macro = self.table[use[1]] if use else None
            if use and macro:
                expansion = _substitute(macro, use, stack)
                characters += len(expansion.text)
                self._spend(len(expansion.text) + _COST_OF_AN_EXPANSION, characters, len(stack))
                if macro.final:
                    output.append(expansion)
                else:
                    stack.append(_Input(expansion, Groups(expansion.text)))
            while len(stack) > 1 and not (use := self._advance(stack[-1], output)):
                stack.pop()
            if len(stack) == 1:
                return
        raise LimitError(f"calls itself, or takes more than {MAX_MACRO_EXPANSIONS:,} expansions")

    def _spend(self, cost: int, characters: int, depth: int) -> None:
        self._allowance -= cost
        if depth > MAX_NESTING:
            raise LimitError(f"calls itself, or is nested more than {MAX_NESTING} deep")
        if characters > MAX_MACRO_CHARACTERS:
            raise LimitError(f"expands to more than {MAX_MACRO_CHARACTERS:,} characters")
        if self._allowance < 0:
            raise LimitError("is not expanded, as this document's macros have grown far beyond its own size")


def _note_arguments(current: _Input, position: int, count: int) -> None:
    for _ in range(count):
        if argument := current.groups.argument(position):
            if argument.end == argument.after:
                current.arguments.add(argument.start)
            position = argument.after


def _substitute(macro: Macro, use: re.Match[str], stack: list[_Input]) -> Passage:
    """The macro's body, with arguments taken from the text that follows its use."""
    caller = stack[-1]
    arguments = _take_arguments(macro, stack)
    call = caller.passage.stand_in("", use.start(), caller.position)
    body = macro.body
    if use.start() in caller.arguments and not macro.parameters:
        body = f"{{{body}}}"
    parts = []
    for index, piece in enumerate(_PARAMETER.split(body)):
        if index % 2 and piece != "#" and int(piece) <= len(arguments):
            argument = arguments[int(piece) - 1]
            parts.append(call.stand_in(argument) if isinstance(argument, str) else argument)
        else:
            parts.append(call.stand_in(piece))
    if sum(len(part.text) for part in parts) > MAX_MACRO_CHARACTERS:
        raise LimitError(f"expands to more than {MAX_MACRO_CHARACTERS:,} characters")
    return _join_tokens(parts)


def _take_arguments(macro: Macro, stack: list[_Input]) -> list[Passage | str]:
    arguments: list[Passage | str] = []
    while len(arguments) < macro.parameters:
        # An expansion may end in a macro whose arguments stand after that expansion.
        while len(stack) > 1 and stack[-1].groups.skip_space(stack[-1].position) == len(stack[-1].passage.text):
            stack.pop()
        current = stack[-1]
        if macro.sized:
            starred = current.passage.text.startswith("*", current.position)
            current.position = current.groups.skip_arguments(current.position + starred, 0)
        optional = macro.default is not None and not arguments
        found = (current.groups.option if optional else current.groups.argument)(current.position)
        if found:
            arguments.append(current.passage.cut(found.start, found.end))
            current.position = found.after
        else:
            # A missing argument must not leave a formula that reads as something else.
            arguments.append(macro.default or "" if optional else r"\missingargument")
    return arguments


def _join_tokens(parts: list[Passage]) -> Passage:
    """Join the parts so that `\\alpha` and a letter after it stay two tokens."""
    spaced = parts[:1]
    for part in parts[1:]:
        if part.text[:1].isalpha() and _ENDS_IN_COMMAND.search(spaced[-1].text[-40:]):
            spaced.append(part.stand_in(" ", 0, 0))
        if part.text:
            spaced.append(part)
    return join(spaced) if len(spaced) > 1 else spaced[0]
