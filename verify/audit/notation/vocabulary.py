"""The vocabulary of a stretch of a page: what lowering asks, answered from the page's declarations and usage."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from verify.audit.notation.declarations import Declaration
from verify.audit.notation.roles import is_capital
from verify.audit.notation.usage import Usage, may_be_head, needs_no_brackets
from verify.syntax.latex.binders import is_run
from verify.syntax.latex.calls import law_name
from verify.syntax.latex.commands import words
from verify.syntax.latex.surface import (
    NOTHING,
    core_of,
    is_letter,
    like,
    mentions,
    name_of,
    walk,
    without_font,
    word_of,
)
from verify.syntax.latex.vocabulary import Range, Vocabulary
from verify.syntax.tree import Node

_FUNCTION_LETTERS = words(r"f g h F G \phi \varphi \Phi \psi \Psi \ell")
_LONGEST_LIKELY_ARGUMENT = 6  # in nodes, for a letter that nothing else shows to be a function
_EXPONENTS = words("i j k l m n p q r s N")
_USUAL_LAWS = words(
    "N MN W U Gam Gamma Bin Binomial Bern Bernoulli Bet Beta Dir Dirichlet Poiss Poisson Pois Exp Mult Cat NG NW "
    "Normal Unif Uniform Geom t chi^2"
)
_TOPICS = {
    "matrices": r"matri(x|ces)|vector|transpos",
    "complex": r"complex (number|plane|exponential|conjugate)|imaginary|characteristic function|fourier",
    "densities": r"probab|densit|distribut|likelihood|random|prior|posterior|chance|entropy|evidence|event",
    "continuous": r"continuous|density",
    "discrete": r"discrete|mass function",
    "variances": r"variance",
    "wishart": r"wishart|multivariate (di)?gamma",
    "kronecker delta": r"kronecker('s)? (delta|symbol)",
    "unit vectors": r"(elementary|basis|unit|coordinate)( row| column)? vector|(standard|canonical) basis",
    "other norms": r"(spectral|operator|induced|nuclear|any|arbitrary|sup(remum)?|maximum) norm",
    "covariance matrices": r"multivariate|determinant",
    "digamma": r"digamma",
    "beta": r"beta (function|distribution)|beta-",
}


class PageVocabulary(Vocabulary):
    def __init__(
        self,
        usage: Usage,
        declared: Mapping[str, Declaration],
        prose: str,
        earlier: PageVocabulary | None,
    ) -> None:
        self.usage, self.declared = usage, declared
        self.topics = {topic for topic, pattern in _TOPICS.items() if re.search(pattern, prose, re.IGNORECASE)}
        self.topics |= earlier.topics if earlier else set()
        self.arrays: set[str] = {
            name for name, said in declared.items() if said.form not in (None, "scalar", "function")
        }
        self.arrays |= earlier.arrays - declared.keys() if earlier else set()
        if self.knows("covariance matrices") and r"\Sigma" in usage.values and r"\Sigma" not in declared:
            self.arrays.add(r"\Sigma")
        self.sizes = {
            size.data
            for said in declared.values()
            for extent in said.shape or ()
            if not isinstance(extent, int)
            for size in extent.free
        }
        if self.arrays or usage.has_grids or usage.has_matrix_prime or (usage.has_raised_t and "T" not in usage.values):
            self.topics.add("matrices")
        if usage.has_conditionals or {"P", r"\mathrm{Pr}", r"\mathrm{P}"} & usage.functions.keys():
            self.topics.add("densities")
        counts_with_i = "i" in usage.ranges or any(
            "i" in slot for family in usage.families.values() for slot in family.indices
        )
        self.is_complex = (usage.has_factor_i or "complex" in self.topics) and not counts_with_i
        if r"\Gamma" in usage.functions:
            self.topics |= {"digamma", "beta"}
        if r"\mathrm{B}" in usage.functions and "B" not in usage.laws:
            self.topics.add("beta")
        self.integration_variables: Sequence[str] = ()  # of the chain in hand

    def knows(self, topic: str) -> bool:
        return self.is_complex if topic == "complex" else topic in self.topics

    def is_law(self, name: str) -> bool:
        return bool(name) and (name in _USUAL_LAWS or name in self.usage.laws) and name not in ("Gamma", "B", "P")

    def variables_of_integration(self) -> Sequence[str]:
        return self.integration_variables

    def symbol(self, symbol: Node, bound: Sequence[str]) -> Node:
        name = name_of(symbol)
        if not symbol.children or name in bound:
            return like(symbol, "name", name)
        is_its_own = name in self.arrays or name in self.sizes or name in self.usage.transposed
        found = None if is_its_own and self.usage.name(symbol) == name else self.usage.member(symbol)
        return like(symbol, "member", found[0].name, *found[1]) if found else like(symbol, "name", name)

    def is_variable(self, name: str) -> bool:
        usage = self.usage
        match name:
            case "d":
                return usage.has_lone_d
            case r"\Delta":
                return usage.has_lone_delta
            case "E":
                return usage.values["E"] > usage.expectations or "E" in self.arrays or "E" not in usage.functions
            case "V()":
                return "V" in usage.values or "E" not in usage.functions or not self.knows("variances")
            case "I" if any(is_letter(found.high, "I") for ranges in usage.ranges.values() for found in ranges):
                return True
            case "E_":
                return len(usage.moment_subscripts) > 1
            case "T" | "t":
                return name in usage.values and name not in self.arrays
            case "e":
                return name in self.arrays or name in usage.transposed or name in usage.subjects
            case r"\pi":
                return name in self.arrays or name in usage.subjects or self.is_described(name)
        if name.endswith("()"):
            return name[:-2] in self.arrays and name[:-2] not in usage.functions
        return name in usage.subjects and name not in self.arrays and "_" not in name

    def is_label(self, base: Node, script: Node) -> bool:
        """A vector has no powers, and a matrix only whole ones."""
        if script.text in ("T", "t") or not self.is_array(base):
            return False
        return self.is_vector(base) or script.text not in _EXPONENTS

    def is_array(self, symbol: Node) -> bool:
        name = self.usage.name(symbol)
        return name in self.arrays or name in self.usage.transposed or r"\mathbf" in name or r"\vec" in name

    def variable_of(self, function: Node) -> str | None:
        letters = self.usage.arguments.get(name_of(function))
        return letters.most_common(1)[0][0] if letters else None

    def is_vector(self, symbol: Node) -> bool:
        return self.is_array(symbol) and not is_capital(symbol.text)

    def is_described(self, name: str) -> bool:
        return name in self.declared and "probability" in self.declared[name].properties

    def is_mostly_called(self, name: str) -> bool:
        return self.usage.functions[name] > self.usage.values[name]

    def prime_transposes(self, base: Node) -> bool:
        if base.kind == "symbol" and self.is_mostly_called(self.usage.name(base)):
            return False
        if self.usage.has_raised_t and not self.usage.has_matrix_prime:
            return False
        if base.kind == "symbol" and (said := self.declared.get(self.usage.name(base))) and said.form == "scalar":
            return False
        return self.usage.has_matrix_prime or (self.knows("matrices") and not is_letter(base, *_FUNCTION_LETTERS))

    def calls(self, head: Node, arguments: Node) -> tuple[bool, ...]:
        symbol = core_of(head)
        name, letter = self.usage.name(symbol), without_font(symbol.text)
        first = arguments.children[0]
        if not may_be_head(head) or (head.kind == "prime" and self.prime_transposes(head.children[0])):
            return (False,)
        if needs_no_brackets(arguments) and (len(arguments.children) > 1 or first.kind in ("relation", "chain")):
            return (True,)
        is_value = name in self.usage.values or (name in self.arrays and not self.is_mostly_called(name))
        said = self.declared.get(name)
        is_function = name in self.usage.functions or (said is not None and said.form == "function")
        if letter in ("E", "V") and not symbol.children and not self.is_variable(letter if letter == "E" else "V()"):
            return (True,)
        if letter in (r"\Gamma", "E", r"\psi") and not symbol.children and (is_function or not is_value):
            return (letter == "E" or arguments.text != "{}",)
        if law_name(head) == "chi^2" or (letter in ("O", "o") and not is_value and arguments.text == "()"):
            return (True,)
        if (
            (name in self.arrays and not self.is_mostly_called(name))
            or (head.kind == "raised" and is_value and not is_function)
            or len(arguments.children) > 1
        ):
            return (False,)
        if arguments.text != "()" and not word_of(symbol):
            return (
                (True, False) if (first.kind == "symbol" or letter in _FUNCTION_LETTERS) and not is_value else (False,)
            )
        looks_like_one = letter in _FUNCTION_LETTERS or bool(word_of(symbol))
        if first.kind == "symbol" or is_run(first):
            if (
                not is_value
                or looks_like_one
                or self.is_mostly_called(name)
                or (letter in "pPq" and self.knows("densities"))
            ):
                return (True,)
            return (True, False) if is_function else (False, True)
        if is_function and is_value:
            is_arithmetic = first.kind in ("add", "sub", "neg") or head.kind == "raised"
            is_usually_called = looks_like_one or self.is_mostly_called(name)
            return (
                (False, True) if is_arithmetic and (mentions(first, name) or not is_usually_called) else (True, False)
            )
        if is_value:
            return (False,)
        if is_function or letter in ("f", r"\Phi") or (looks_like_one and first.kind == "number"):
            return (True,)
        if looks_like_one or first.kind == "number":
            return (True, False)
        return (False, True) if len(list(walk(first))) <= _LONGEST_LIKELY_ARGUMENT else (False,)

    def unstated_range(self, index: str | None, body: Node, bound: Sequence[str]) -> Range | None:
        usage = self.usage
        members = [found for part in walk(body) if part.kind == "symbol" and (found := usage.member(part))]
        slots = [(piece, family, slot) for family, pieces in members for slot, piece in enumerate(pieces)]
        slots = [slot for slot in slots if usage.is_index(slot[0]) and slot[0].kind == "letter"]
        index = index or next((piece.text for piece, _, _ in slots if piece.text not in bound), None)
        if index is None or index not in usage.indices or index in "xyz":
            return None
        ranges = [found for piece, family, slot in slots if piece.text == index for found in family.ranges[slot]]
        if known := ranges or usage.ranges.get(index):
            return known[0]._replace(letter=index)
        return Range(index, like(NOTHING, "number", "1"), like(NOTHING, "symbol", self.usual_count(index)))

    def usual_count(self, index: str) -> str:
        """The last value of an index that the page gives no limits."""
        values = self.usage.values
        if index != "i":
            return rf"\mathrm{{count}}({index})"
        return "N" if "N" in values and "n" not in values else "n"
