"""Gives a flat product its structure: which brackets are arguments, and how far each prefix operator reaches.

It makes two more surface kinds: `applied` (a head and its brackets) and `operated` (an operator and its operand).
"""

from __future__ import annotations

from collections.abc import Sequence

from verify.diagnostics import MAX_NESTING, FormulaError
from verify.syntax.latex.commands import words
from verify.syntax.latex.surface import (
    DIFFERENTIAL,
    NOTHING,
    bound_letter,
    core_of,
    factors_of,
    is_indicator,
    is_letter,
    is_space,
    joined,
    like,
    mentions,
    product_of,
    sum_of,
    walk,
    with_core,
    word_of,
)
from verify.syntax.latex.vocabulary import Choices, Vocabulary
from verify.syntax.tree import Node

# Functions that are also written without brackets.
PREFIX_WORDS = words(
    "exp log ln lg sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan det tr Tr trace rank rk vec diag "
    "dim ker sgn sign erf logit E Var Cov max min sup inf lim Re Im arg"
)
_OPERATOR_WORDS = {"large": "a product", "function": "a function", "derivative": "a derivative", "nabla": "a gradient"}
_CALL_BRACKETS = ("()", "[]", "{}")


class Products:
    def __init__(self, text: str, vocabulary: Vocabulary, choices: Choices) -> None:
        self.text, self.vocabulary, self.choices = text, vocabulary, choices

    def quoted(self, first: Node, last: Node | None = None) -> str:
        written = " ".join(self.text[first.start : (last or first).end].split())
        return f"`{written if len(written) <= 60 else written[:57] + '...'}`"

    def structured(self, parts: Sequence[Node]) -> list[Node]:
        """The factors and signs of a product, with each operator holding its operand."""
        units = self.with_calls(self.with_slash_derivatives(self.with_sigmas_as_sums(parts)))
        if len(units) > MAX_NESTING and sum(bool(self.operator_kind(unit)) for unit in units) > MAX_NESTING:
            raise FormulaError(f"this formula is nested more than {MAX_NESTING} deep", units[0].start, units[-1].end)
        found, place = [], 0
        while place < len(units):
            unit, place = self.operand(units, place)
            found.append(unit)
        return found

    def with_sigmas_as_sums(self, parts: Sequence[Node]) -> Sequence[Node]:
        """`\\Sigma x_i`, in a text with no matrices."""
        if self.vocabulary.knows("matrices"):
            return parts
        return [
            like(part, "large", "sum", NOTHING, NOTHING)
            if is_letter(part, r"\Sigma") and any(mentions(later, "i") for later in parts[place + 1 :])
            else part
            for place, part in enumerate(parts)
        ]

    # Calls

    def with_slash_derivatives(self, parts: Sequence[Node]) -> Sequence[Node]:
        """`dy/dx` as the fraction that it stands for."""
        for place, part in enumerate(parts[:-2]):
            if part[:2] == ("sign", "/") and self.is_d(parts[place + 1]):
                first = next((k for k in range(place - 1, -1, -1) if self.is_d(parts[k])), None)
                if first is not None:
                    top, bottom = product_of(parts[first:place]), product_of(parts[place + 1 : place + 3])
                    fraction = Node("frac", "", (top, bottom), top.start, bottom.end)
                    return [*parts[:first], fraction, *self.with_slash_derivatives(parts[place + 3 :])]
        return parts

    def is_d(self, node: Node) -> bool:
        core = core_of(node)
        return is_letter(core, DIFFERENTIAL) or (is_letter(core, "d") and not self.vocabulary.is_variable("d"))

    def with_calls(self, parts: Sequence[Node]) -> list[Node]:
        units: list[Node] = []
        for part, following in zip(parts, [*parts[1:], NOTHING], strict=True):
            core = core_of(part)
            spaced = len(units) > 1 and is_space(units[-1])
            head = units[-1 - spaced] if units else NOTHING
            if self.averages_both(head, part, following):
                units.append(part)
            elif core.kind == "brackets" and self.is_call(head, core, spaced):
                del units[-1 - spaced :]
                units.append(with_core(part, Node("applied", "", (head, core), head.start, core.end)))
            elif core.kind == "symbol" and is_letter(head, r"\Delta") and not self.vocabulary.is_variable(r"\Delta"):
                del units[-1 - spaced :]
                units.append(with_core(part, core._replace(text=joined([head.text, core.text]), start=head.start)))
            else:
                units.append(part)
        return units

    def averages_both(self, head: Node, first: Node, second: Node) -> bool:
        """`E(X - a)(Y - b)` is often the mean of a product."""
        is_a_mean = word_of(head) == "E" or is_letter(head, "E")
        if not is_a_mean or any(part[:2] != ("brackets", "()") for part in (first, core_of(second))):
            return False
        if [part.kind for part in first.children] not in (["add"], ["sub"]):
            return False
        options = (f"{self.quoted(head)} covers {self.quoted(first, last)}" for last in (first, second))
        return bool(self.choices.choose("reach of a mean", head, *options))

    def is_call(self, head: Node, arguments: Node, spaced: bool) -> bool:
        symbol = core_of(head)
        if is_indicator(head, arguments):
            return True
        if symbol.kind != "symbol" or self.is_d(head) or symbol.text == DIFFERENTIAL:
            return False
        if word_of(symbol) in PREFIX_WORDS:
            return arguments.text in _CALL_BRACKETS
        if arguments.text not in _CALL_BRACKETS or self.is_transposed(head):
            return False
        answers = self.vocabulary.calls(head, arguments)
        if spaced and len(answers) > 1:
            answers = (False, True)
        written = self.quoted(head, arguments)
        options = (f"{written} is {'a call' if answer else 'a product'}" for answer in answers)
        return answers[self.choices.choose(f"call {symbol.text}", head, *options)]

    @staticmethod
    def is_transposed(head: Node) -> bool:
        return head.kind == "raised" and is_letter(head.children[1], "T", r"\mathrm{T}")

    # Reach

    def operator_kind(self, unit: Node) -> str:
        """What sort of prefix operator this is, if it is one."""
        core = core_of(unit)
        if core.kind in ("large", "nabla"):
            return core.kind
        if word_of(core) in PREFIX_WORDS or (is_letter(unit, "E") and not self.vocabulary.is_variable("E")):
            return "function"
        if core.kind == "symbol" and core.text == DIFFERENTIAL and core.children:
            return "derivative"
        if self.is_d(unit):
            return "differential"
        if unit.kind == "frac" and self.is_derivative(unit) and len(factors_of(unit.children[0])) == 1:
            return "derivative"
        return ""

    @staticmethod
    def is_derivative(fraction: Node) -> bool:
        top, bottom = (factors_of(part) for part in fraction.children)
        if len(bottom) == 1 and core_of(bottom[0]).kind == "brackets":  # (dx)^2
            bottom = factors_of(core_of(bottom[0]).children[0])
        marks = [core_of(top[0]), core_of(bottom[0])]
        return len(bottom) > 1 and all(is_letter(mark, "d", DIFFERENTIAL) for mark in marks)

    def operand(self, units: list[Node], place: int) -> tuple[Node, int]:
        """The factor that starts here, and where the next one starts."""
        unit = units[place]
        kind = self.operator_kind(unit)
        if not kind:
            return unit, place + 1
        start = place + 1
        while start < len(units) and is_space(units[start]):
            start += 1
        if start == len(units) or units[start].kind == "sign":
            if kind == "function" and is_letter(core_of(unit)):
                return unit, place + 1  # \mathrm{E} or \mathrm{max} as a plain name
            raise FormulaError(f"{self.quoted(unit)} has nothing to act on", unit.start, unit.end)
        end = self.reach(kind, unit, units, start)
        body = product_of(units[start:end])
        return Node("operated", kind, (unit, body), unit.start, body.end), end

    def reach(self, kind: str, operator: Node, units: list[Node], start: int) -> int:
        if kind == "large":
            ends = self.large_reach(operator, units, start)
        else:
            first = self.operand(units, start)[1]
            if kind == "function":
                ends = self.function_reach(operator, units, start, first)
            elif kind == "derivative" or (kind == "nabla" and core_of(units[start]).kind != "applied"):
                closed = core_of(units[start]).kind == "brackets" and units[start].kind == "brackets"
                ends = [first, len(units)] if closed else [len(units), first]
            else:
                ends = [first]
        ends = list(dict.fromkeys(self.without_last_sign(units, start, end) for end in ends))
        options = (f"{self.quoted(operator)} covers {self.quoted(units[start], units[end - 1])}" for end in ends)
        return ends[self.choices.choose(f"reach of {_OPERATOR_WORDS.get(kind, kind)}", operator, *options)]

    @staticmethod
    def without_last_sign(units: list[Node], start: int, end: int) -> int:
        while end > start + 1 and units[end - 1].kind == "sign":
            end -= 1
        return end

    def large_reach(self, large: Node, units: list[Node], start: int) -> list[int]:
        """To the end, or to the next operator with the same index. A product may stop after its index's last use."""
        letter = bound_letter(large)
        end = start + 1
        nested = letter is None and units[start].kind == "large"
        while end < len(units):
            unit = units[end]
            nested = nested and (unit.kind == "large" or is_space(unit))
            if unit.kind == "large" and bound_letter(unit) == letter and not nested:
                break
            end += 1
        if large.text != "prod":
            return [end]
        uses = [place for place in range(start, end) if mentions(units[place], letter or "i")]
        if uses == [start] and units[start].kind == "brackets":
            return [start + 1]
        return [uses[-1] + 1, end] if uses else [self.operand(units, start)[1], end]

    def function_reach(self, function: Node, units: list[Node], start: int, first: int) -> list[int]:
        """`\\log 2 \\pi \\sigma^2` takes a run of letters; `\\log p(x) q(x)` and `\\log x \\, y` stop early."""
        widest = first
        while widest < len(units) and not self.operator_kind(units[widest]) and not self.calls_builtin(units[widest]):
            if units[widest].kind == "sign" and units[widest].text not in ("space", "/"):
                break
            widest += 1
        likely = first
        word = word_of(core_of(function)) or "E"
        is_linear = word in ("tr", "Tr", "trace", "det", "E", "vec")
        if word in ("sin", "cos", "tan") and not any(map(is_space, units[start:widest])):
            return [widest, first]  # \cos \pi/3, \sin \frac{\pi}{2} x
        if word == "E" and units[start][:2] == ("brackets", "()"):
            return [widest]
        simple = ("symbol", "number")
        if core_of(units[start]).kind in simple:
            while (
                likely < widest
                and (core_of(units[likely]).kind in simple or is_linear)
                and units[likely].kind != "sign"
            ):
                likely += 1
        return [likely, widest, first]

    @staticmethod
    def calls_builtin(unit: Node) -> bool:
        core = core_of(unit)
        return core.kind == "applied" and word_of(core_of(core.children[0])) in PREFIX_WORDS

    def with_sums_extended(self, terms: list[tuple[str, Node]], bound: Sequence[str]) -> list[tuple[str, Node]]:
        """`\\sum_i a_i + b_i`: a sum reaches over the later terms that would otherwise leave its index unbound."""
        terms = self.with_bars_extended(terms)
        for place, (sign, term) in enumerate(terms[:-1]):
            negated = term.kind == "neg"
            parts = factors_of(term.children[0] if negated else term)
            first = next((k for k, part in enumerate(parts) if part.kind == "large"), None)
            if first is None or parts[first].text == "prod":
                continue
            letter = bound_letter(parts[first])
            if letter is None or letter in bound:
                continue
            last = max((k for k in range(place + 1, len(terms)) if mentions(terms[k][1], letter)), default=None)
            start = next((k for k in range(first, len(parts)) if parts[k].kind != "large"), None)
            if last is None or start is None:
                continue
            inside = sum_of([("add", product_of(parts[start:])), *terms[place + 1 : last + 1]])
            operator = self.quoted(parts[first])
            options = (f"{operator} covers {self.quoted(inside)}", f"{operator} covers one term")
            if self.choices.choose("reach over terms", parts[first], *options) == 0:
                whole = product_of([*parts[:start], like(inside, "brackets", "()", inside)])
                whole = Node("neg", "", (whole,), term.start, whole.end) if negated else whole
                return [*terms[:place], (sign, whole), *self.with_sums_extended(terms[last + 1 :], bound)]
        return terms

    def with_bars_extended(self, terms: list[tuple[str, Node]]) -> list[tuple[str, Node]]:
        """`x^2 + x \\Big|_0^1`: the bar reaches back over the terms in which its variable would be left free."""
        place = next((k for k, (_, term) in enumerate(terms) if term[:2] == ("evaluated", "")), 0)
        if place == 0:
            return terms
        sign, bar = terms[place]
        body, below, above = bar.children
        named = [below.children[0].text] if below.kind == "relation" else []
        letters = [name for name in named or self.vocabulary.variables_of_integration() if mentions(body, name)]
        first = place
        while first and not any(part.kind == "integral" for part in walk(terms[first - 1][1])):
            first -= 1
        first = next((k for k in range(first, place) if letters and mentions(terms[k][1], letters[0])), place)
        if first == place or terms[first][0] != "add":
            return terms
        inside = sum_of([*terms[first:place], (sign, body)])
        options = (f"the bar covers {self.quoted(inside)}", "the bar covers one term")
        if self.choices.choose("reach of a bar", bar, *options):
            return terms
        return [
            *terms[:first],
            ("add", bar._replace(children=(inside, below, above), start=inside.start)),
            *terms[place + 1 :],
        ]

    def with_denominators(self, units: list[Node]) -> list[Node]:
        """Settles `a/b c`: each `/` is then followed by its whole denominator, as one unit."""
        units = list(units)
        for place in range(len(units) - 3, 0, -1):
            if units[place][:2] != ("sign", "/"):
                continue
            end = place + 2
            while end < len(units) and units[end].kind != "sign" and core_of(units[end]).kind != "operated":
                end += 1
            if end == place + 2:
                continue
            below = product_of(units[place + 1 : end])
            follower = core_of(units[place + 2])
            is_coefficient = units[place - 1].kind == units[place + 1].kind == "number" and follower.text != r"\pi"
            answers = (True, False) if follower.kind in ("symbol", "root") and not is_coefficient else (False, True)
            options = (f"`/` divides by {self.quoted(below if wide else units[place + 1])}" for wide in answers)
            if answers[self.choices.choose("reach of a slash", units[place], *options)]:
                units[place + 1 : end] = [like(below, "brackets", "()", below)]
        return units
