"""What the way that a page writes its symbols says about them: which are functions, indices and families."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from verify.audit.notation.model import Chain
from verify.syntax.latex.calls import law_name
from verify.syntax.latex.surface import (
    DIFFERENTIAL,
    NOTHING,
    bound_letter,
    core_of,
    factors_of,
    is_letter,
    is_space,
    name_of,
    same,
    spelled,
    walk,
    without_font,
)
from verify.syntax.latex.vocabulary import Range
from verify.syntax.tree import Node

_COUNTING = ("sum", "prod", "list", "union", "intersection")
_SPARE_INDICES = ("k", "l", "m")


class Family:
    """`y_{ij}` and its kin. `pieces` has `#` for each index, and `ranges` lists what each is seen to run over."""

    def __init__(self, letter: str, pieces: tuple[str, ...]) -> None:
        self.letter, self.pieces = letter, pieces
        self.name = spelled(letter, pieces)
        self.indices: list[list[str]] = [[] for piece in pieces if piece == "#"]
        self.ranges: list[list[Range]] = [[] for _ in self.indices]
        self.has_offsets = False

    @property
    def whole(self) -> str:
        """The vector or matrix whose entries these would be."""
        return spelled(self.letter, [piece for piece in self.pieces if piece not in ("#", ",")])

    @property
    def is_plain(self) -> bool:
        """Its indices come last in its subscript, as an entry's do."""
        return self.pieces[-1] == "#" and not {"^", "_", r"\bullet"} & set(self.pieces)


class Usage:
    """Names here leave out which indices are used: `y_i` and `y_j` are both `y_#`."""

    def __init__(self, chains: Sequence[Chain], earlier: Usage | None = None) -> None:
        self.values: Counter[str] = Counter()  # used with no bracket after them
        self.functions: Counter[str] = Counter()  # used with brackets that only an argument would need
        self.subjects: Counter[str] = Counter()  # alone on the left of a relation
        self.equated: set[str] = set()  # alone on either side of `=`
        self.transposed: Counter[str] = Counter()
        self.expectations = 0  # how often `E` stands just before a capital, as in `EX`
        self.arguments: dict[str, Counter[str]] = defaultdict(Counter)  # the lone letters that each function is given
        self.laws: set[str] = set()
        self.moment_subscripts: set[str] = set()
        self.indices: set[str] = {"i", "j"}
        self.ranges: dict[str, list[Range]] = defaultdict(list)
        self.families: dict[str, Family] = {}
        self.has_raised_t = self.has_matrix_prime = self.has_grids = self.has_conditionals = False
        self.has_lone_d = self.has_lone_delta = self.has_factor_i = False
        self._symbols: list[tuple[Node, Mapping[str, Range | None], str]] = []
        for chain in chains:
            self._chain(chain)
        self._name_symbols()
        if earlier is not None:
            self._inherit(earlier)

    def _inherit(self, earlier: Usage) -> None:
        self.functions.update(name for name in earlier.functions if name not in self.values)
        self.laws |= earlier.laws
        self.has_raised_t |= earlier.has_raised_t
        self.has_matrix_prime |= earlier.has_matrix_prime
        self.has_conditionals |= earlier.has_conditionals
        for letter, ranges in earlier.ranges.items():
            self.ranges.setdefault(letter, ranges)
        for name, family in earlier.families.items():
            if name not in self.families or not any(self.families[name].ranges):
                self.families[name] = family

    def _chain(self, chain: Chain) -> None:
        trees = [side.tree for side in chain.sides]
        if trees[0] is not None and trees[0].kind == "symbol":
            self._symbols.append((trees[0], {}, "subject" if chain.relations else "mention"))
            if not chain.relations:
                return
        for relation, left, right in zip(chain.relations, trees, trees[1:], strict=False):
            if relation.op in ("=", ":="):
                self.equated.update(name_of(tree) for tree in (left, right) if tree and tree.kind == "symbol")
            if left and right and relation.op in ("=", "in"):
                self._stated_range(left, right)
            if right and relation.op == "~" and len(parts := factors_of(right)) == 2:
                self.laws.add(law_name(parts[0]))
        for tree in trees[1 if chain.continues else 0 :]:
            if tree is not None:
                self._visit(tree, {})

    def _stated_range(self, left: Node, right: Node) -> None:
        """`i = 1, \\ldots, n`"""
        items = right.children if right.kind == "brackets" else ()
        if len(items) > 2 and items[0].kind == "number" and items[-2].kind == "dots":
            for letter in left.children if left.kind == "brackets" else [left]:
                if is_letter(letter, *"ijklmnrst"):
                    self.indices.add(letter.text)
                    self._add_range(self.ranges[letter.text], Range(letter.text, items[0], items[-1]))

    @staticmethod
    def _add_range(ranges: list[Range], new: Range) -> None:
        if not any(same(new.low, old.low) and same(new.high, old.high) for old in ranges):
            ranges.append(new)

    def _visit(self, node: Node, bound: Mapping[str, Range | None]) -> None:
        while node.kind in ("add", "sub"):  # a long sum is deep on its left
            self._visit(node.children[1], bound)
            node = node.children[0]
        kind = node.kind
        if kind == "symbol":
            self._symbols.append((node, bound, "value"))
            self.has_lone_d |= is_letter(node, "d")
            self.has_lone_delta |= is_letter(node, r"\Delta")
        elif kind == "product":
            self._product([part for part in node.children if not is_space(part)], bound)
        elif kind == "raised" and self._is_transpose(node.children[1]):
            self.has_raised_t = True
            self._turned(node.children[0], bound)
        elif (
            kind == "frac"
            and is_letter(core_of(factors_of(node.children[1])[0]), "d")
            and is_letter(core_of(node.children[0]), "d")
        ):
            self._visit(node.children[1], bound)  # d/dx
        elif kind == "lowered" and without_font(node.children[0].text) == "E":
            self.moment_subscripts.add(name_of(node.children[1]))
        else:
            self.has_grids |= kind == "grid"
            self.has_conditionals |= kind == "separator" and node.text == "|"
            if kind == "prime" and (inner := node.children[0]).kind in ("grid", "brackets"):
                self.has_matrix_prime |= inner.kind == "grid" or len(inner.children) > 1
            for child in node.children:
                self._visit(child, bound)

    @staticmethod
    def _is_transpose(script: Node) -> bool:
        script = script.children[0] if script.kind == "neg" else script
        return script.text in (r"\top", r"\intercal") or (is_letter(script) and without_font(script.text) == "T")

    def _turned(self, base: Node, bound: Mapping[str, Range | None]) -> None:
        if base.kind == "symbol":
            self._symbols.append((base, bound, "transposed"))
        self._visit(base, bound)

    def _product(self, parts: list[Node], bound: Mapping[str, Range | None]) -> None:
        for place, part in enumerate(parts):
            following = core_of(parts[place + 1]) if place + 1 < len(parts) else NOTHING
            core = core_of(part)
            self.expectations += is_letter(part, "E") and following.kind == "symbol" and following.text.isupper()
            self.has_factor_i |= is_letter(part, "i", r"\mathrm{i}") and "i" not in bound
            if part.kind == "large":
                bound = self._large(part, bound)
            elif is_letter(core, "d", r"\Delta") and following.kind in ("symbol", "brackets"):
                self._symbols.append((core, bound, "mention"))
            elif core.kind == "symbol" and place and _differentiates(parts[place - 1]) and following.kind != "brackets":
                self._symbols.append((core, bound, "mention"))  # the f of df is still a function
            elif core.kind == "symbol" and following.kind == "brackets" and may_be_head(part):
                is_call = needs_no_brackets(following) and (
                    parts[place + 1] is following or len(following.children) > 1
                )
                self._symbols.append((core, bound, "function" if is_call else "mention"))
                if is_call and part is core and len(following.children) == 1 and is_letter(following.children[0]):
                    self.arguments[name_of(core)][following.children[0].text] += 1
                if part.kind == "lowered":
                    self._visit(part, bound)
            else:
                if part.kind == "prime" and core.kind == "symbol" and following.kind == "symbol":
                    letter = without_font(core.text)
                    self.has_matrix_prime |= letter != core.text or letter.isupper() or following.text == core.text
                self._visit(part, bound)

    def _large(self, large: Node, bound: Mapping[str, Range | None]) -> Mapping[str, Range | None]:
        below, above = large.children
        letter = bound_letter(large)
        for limit in (below.children[-1] if below.kind == "relation" else NOTHING, above):
            self._visit(limit, bound)
        if large.text not in _COUNTING or letter is None:
            return bound
        found = None
        if above is not NOTHING and (below.kind == "symbol" or below.text == "="):
            found = Range(letter, below.children[1] if below.children[1:] else Node("number", "1", (), 0, 0), above)
            self._add_range(self.ranges[letter], found)
        return {**bound, letter: found}

    def _name_symbols(self) -> None:
        """Only once the whole stretch is seen is it known which letters are indices."""
        for symbol, bound, _ in self._symbols:
            for piece in symbol.children:
                if piece.kind == "letter" and piece.text in bound:
                    self.indices.add(piece.text)
                elif piece.kind == "offset" and not symbol.text.endswith(("I", "chi", "t", "F")):
                    self.indices.update(part.text for part in walk(piece) if is_letter(part, *"ijklnt"))
        roles = {
            "value": self.values,
            "function": self.functions,
            "subject": self.subjects,
            "transposed": self.transposed,
        }
        for symbol, bound, role in self._symbols:
            name = self._enlisted(symbol, bound) if symbol.children else symbol.text
            if role in roles:
                roles[role][name] += 1
        self._symbols.clear()

    def _enlisted(self, symbol: Node, bound: Mapping[str, Range | None]) -> str:
        pieces = self.pattern(symbol)
        name = spelled(symbol.text, pieces)
        if "#" not in pieces:
            return name
        family = self.families.setdefault(name, Family(symbol.text, pieces))
        slots = [piece for piece, mark in zip(symbol.children, pieces, strict=True) if mark == "#"]
        for piece, indices, ranges in zip(slots, family.indices, family.ranges, strict=True):
            family.has_offsets |= piece.kind == "offset"
            if piece.kind == "letter" and piece.text not in indices:
                indices.append(piece.text)
            if found := bound.get(piece.text):
                self._add_range(ranges, found)
        return name

    def pattern(self, symbol: Node) -> tuple[str, ...]:
        return tuple("#" if self.is_index(piece) else piece.text for piece in symbol.children)

    def is_index(self, piece: Node) -> bool:
        if piece.kind == "offset":
            return any(is_letter(part) and part.text in self.indices for part in walk(piece))
        return piece.kind == "letter" and piece.text in self.indices

    def name(self, symbol: Node) -> str:
        return spelled(symbol.text, self.pattern(symbol)) if symbol.children else symbol.text

    def ranges_of(self, family: Family, slot: int) -> list[Range]:
        """Where no sum runs over it, what the page says of its index letters."""
        stated = (found for letter in family.indices[slot] for found in self.ranges.get(letter, [])[:1])
        return family.ranges[slot] or list(stated)[:1]

    def member(self, symbol: Node) -> tuple[Family, list[Node]] | None:
        """The most general family that the symbol belongs to, and its indices: `x_1` and `x_n` are among the `x_i`."""
        pieces = list(symbol.children)
        spellings = [pieces, [part for piece in pieces for part in _digits(piece)]]
        best: tuple[Family, list[Node]] | None = None
        for family in self.families.values():
            if family.letter == symbol.text:
                for spelling in spellings:
                    indices = self._indices_in(family, spelling)
                    if indices is not None and (best is None or len(indices) > len(best[1])):
                        best = family, indices
        if best is None and "#" in (pattern := self.pattern(symbol)):
            return Family(symbol.text, pattern), [piece for piece in pieces if self.is_index(piece)]
        return best

    def _indices_in(self, family: Family, pieces: Sequence[Node]) -> list[Node] | None:
        if len(pieces) != len(family.pieces):
            return None
        indices: list[Node] = []
        for piece, wanted in zip(pieces, family.pieces, strict=True):
            if wanted != "#":
                if piece.text != wanted:
                    return None
            elif self.is_index(piece) or _lies_in(piece, self.ranges_of(family, len(indices))):
                indices.append(piece)
            else:
                return None
        return indices


def _differentiates(part: Node) -> bool:
    core = core_of(part)
    return core.kind == "nabla" or is_letter(core, DIFFERENTIAL) or is_letter(part, "d")


def _digits(piece: Node) -> Iterable[Node]:
    return [piece._replace(text=digit) for digit in piece.text] if piece.kind == "digits" else [piece]


def _lies_in(piece: Node, ranges: Sequence[Range]) -> bool:
    if piece.kind == "digits":
        return len(piece.text) == 1 and (piece.text != "0" or any(found.low.text == "0" for found in ranges))
    is_last = any(is_letter(found.high, piece.text) for found in ranges)
    return piece.kind == "letter" and (is_last or piece.text in _SPARE_INDICES)


def may_be_head(part: Node) -> bool:
    """`f`, `f'`, `g^{-1}` and `\\chi^2` may be called; `X^T` and `e^x` may not."""
    if part.kind != "raised":
        return part.kind in ("symbol", "prime", "lowered")
    script = part.children[1]
    return script.kind == "number" or script.text == "*" or (script.kind == "neg" and script.children[0].text == "1")


def needs_no_brackets(brackets: Node) -> bool:
    """Whether a factor would not have been written so: `(x)`, `(x, y)`, `(A | B)`, `(X = 1)`."""
    if brackets.text not in ("()", "[]"):
        return False
    first = brackets.children[0]
    if len(brackets.children) > 1:
        return brackets.text == "()" or any(item.kind == "separator" for item in brackets.children)
    return first.kind in ("symbol", "relation", "chain") or (
        first.kind == "prime" and first.children[0].kind == "symbol"
    )
