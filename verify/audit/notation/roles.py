"""What the lowered formulas of a stretch say of each symbol: a size, an index, random, a number or an array."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from verify.audit.notation.shapes import key_of
from verify.syntax.latex.names import letter_and_scripts
from verify.syntax.latex.surface import accents_and_letter, walk, without_font
from verify.syntax.tree import Node

_MOMENTS = ("E", "Var", "Cov")
_OF_MATRICES = ("tr", "det", "vec", "rank", "kron", "null", "range", "pinv")
_OF_NUMBERS = ("exp", "log", "sqrt", "gamma", "digamma", "factorial", "binomial", "sin", "cos")
_OF_VECTORS = ("norm", "diag")


def bare_letter(name: str) -> str:
    """`x` for `\\hat{\\mathbf{x}}_0`; an upright word keeps its font."""
    letter = accents_and_letter(letter_and_scripts(name)[0])[1]
    return letter if letter.startswith(r"\mathrm") else without_font(letter)


def is_capital(name: str) -> bool:
    letter = bare_letter(name)
    return not letter.startswith(r"\mathrm") and not name.endswith("()") and letter.lstrip("\\")[:1].isupper()


def without_accents(name: str) -> str:
    decorated, scripts = letter_and_scripts(name)
    return accents_and_letter(decorated)[1] + scripts


def spellings_of_whole(name: str, is_matrix: bool) -> list[str]:
    """How the array whose entries are `a_i` or `a_{ij}` may be written: `a`, `\\mathbf{a}`, `\\vec{a}`, `A`."""
    decorated, scripts = letter_and_scripts(name)
    accents, letter = accents_and_letter(decorated)
    capital = letter.upper() if len(letter) == 1 else "\\" + letter[1:].capitalize()
    letters = [letter, capital] if is_matrix else [letter]
    found = []
    for spelling in (form % each for each in letters for form in ("%s", r"\mathbf{%s}", r"\vec{%s}")):
        for accent in reversed(accents):
            spelling = f"\\{accent}{{{spelling}}}"
        found.append(spelling + scripts)
    return found


def stem(name: str) -> str:
    """What `y`, `y_#` and `\\bar{y}_{#\\bullet}` share."""
    decorated, scripts = letter_and_scripts(name)
    is_indexed = all(character in "_{}#," for character in scripts.replace(r"\bullet", ""))
    return bare_letter(decorated) + ("" if is_indexed else scripts)


class Roles:
    def __init__(self, trees: Iterable[Node]) -> None:
        self.seen: dict[str, None] = {}
        self.counts: set[str] = set()  # sizes, and upper limits of sums that start at a number
        self.whole: set[str] = set()  # indices and other limits
        self.numbers: set[str] = set()  # they stand where only a number can
        self.arrays: set[str] = set()  # they are transposed, or in a trace
        self.bold: set[str] = set()  # in bold, or under an arrow
        self.multiplied: set[str] = set()  # they stand right of a capital, as a vector would
        self.counted: set[str] = set()  # under a factorial
        self.differentials: dict[str, None] = {}
        self.conditions: set[str] = set()  # the `Z` of `E(X | Z)`
        self.averaged: list[Node] = []
        self.has_arrays = False
        for tree in trees:
            for node in walk(tree):
                self._note(node)

    def _note(self, node: Node) -> None:
        kind, children = node.kind, node.children
        if name := key_of(node):
            self.seen[name] = None
            if (r"\mathbf{" in name or r"\vec{" in name) and kind != "function" and kind != "ones":
                self.bold.add(name)
                self.has_arrays = True
        if kind in ("member", "entry"):
            self.whole.update(_names(children[kind == "entry" :]))
        elif kind in ("identity", "ones", "zeros"):
            self.counts.update(_names(children))
        elif kind == "pow":
            self.numbers.update(_factors(children[1]))
            if not is_capital(key_of(children[0]) or "A"):
                self.numbers.update(_factors(children[0]))
        elif kind == "div":
            self.numbers.update(_factors(children[1]))
        elif kind == "transpose":
            self.arrays.update(_direct(children))
        elif kind == "mul" and _ends_in_matrix(children[0]):
            self.multiplied.update(_direct(children[1:]))
        elif kind == "differential":
            self.differentials.update(dict.fromkeys(_direct(children)))
        elif kind in ("call", "conditional", "run"):
            self._note_call(node)
        self.has_arrays |= kind in ("transpose", "stack", "run", "identity", "ones", "entry")

    def _note_call(self, node: Node) -> None:
        name, children = node.text, node.children
        if name in ("sum", "prod") or node.kind == "run":
            low, high = children[1].children
            is_near_size = high.kind in ("add", "sub") and high.children[1].kind == "number"
            is_count = low.kind == "number" and (high.kind == "name" or is_near_size or node.kind == "run")
            (self.counts if is_count else self.whole).update(_names([high]))
            self.whole.update(_names([low]))
        elif name in _MOMENTS:
            self.conditions.update(_direct(children[-1].children if children[-1].kind == "given" else ()))
            self.averaged += [child for child in children if child.kind != "given"]
        elif name in _OF_MATRICES or name in _OF_VECTORS:
            self.arrays.update(_direct(children))
            self.has_arrays = True
        elif name in _OF_NUMBERS:
            self.numbers.update(name for child in children for name in _factors(child))
            if name in ("factorial", "binomial"):
                self.counted.update(_direct(children))

    def random(self, stated: set[str], constant: set[str], definitions: Sequence[tuple[str, Node]]) -> set[str]:
        """The stems of the symbols that vary with the outcome. Where no moment is taken, that does not matter."""
        if not self.averaged:
            return set()
        found = {stem(name) for name in stated}
        found |= {stem(name) for name in self.conditions - constant if is_capital(name) and name not in self.arrays}
        constant = {stem(name) for name in constant} | self.counts | self.whole
        lone = {name for argument in self.averaged for name in _direct([argument])}
        found |= {
            _own_stem(name, found)
            for name in lone
            if stem(name) not in constant and name[0] != "c" and _may_vary(name, found)
        }
        for _ in range(3):  # definitions rarely rest on later ones
            for name, value in definitions:
                if stem(name) not in constant and any(varies(used, found) for used in _outside_moments(value)):
                    found.add(_own_stem(name, found))
        for argument in self.averaged:
            names = [name for name in _outside_moments(argument) if stem(name) not in constant]
            capitals = [name for name in names if bare_letter(name) in "UVWXYZ" and name not in self.arrays]
            hats = [name for name in names if name.startswith(r"\hat")]  # estimates vary with the data
            found |= {_own_stem(name, found) for name in hats}
            noise = {stem(name) for name in names if bare_letter(name) in (r"\varepsilon", r"\epsilon")}
            if not any(varies(name, found) for name in names):
                usual = [name for name in names if bare_letter(name) in ("x", "y", "z", r"\varepsilon", r"\epsilon")]
                found |= {_own_stem(name, found) for name in capitals or usual or names if len(names) > 1 or not found}
            elif not self.has_arrays:
                found |= {stem(name) for name in capitals}
            found |= noise
        return found


def _may_vary(name: str, found: set[str]) -> bool:
    """In `E(a) = a` beside a random `X`, the `a` is a constant."""
    return not found or bare_letter(name) not in ("a", "b", "c", "k", r"\mu")


def _own_stem(name: str, found: set[str]) -> str:
    """A random `\\hat{\\beta}` does not make `\\beta` random, but `y` and `\\bar{y}` are random together."""
    is_a_mean = name.startswith(r"\bar")
    return stem(name) if is_a_mean or name == without_accents(name) or stem(name) in found else name


def varies(name: str, random: set[str]) -> bool:
    return bool(random) and not random.isdisjoint((name, stem(name), name.replace("_#", "")))


def looks_like_matrix_algebra(node: Node, is_matrix_page: bool) -> bool:
    """A trace or the like, an inverted capital, or, on a page about matrices, one capital times another."""
    if node.kind == "call":
        return node.text in _OF_MATRICES
    if node.kind == "pow":
        base, exponent = node.children
        is_inverse = exponent.kind == "neg" and exponent.children[0].text == "1"
        return is_inverse and any(map(is_capital, _names([base]))) and (is_matrix_page or base.kind == "mul")
    is_product = is_matrix_page and node.kind == "mul" and _ends_in_matrix(node.children[0])
    return is_product and is_capital(key_of(node.children[1]) or "a")


def powers_of_two_pi(tree: Node) -> Iterator[str]:
    """The `n` of `(2 \\pi)^{n/2}` and of `\\frac{n}{2} \\log(2 \\pi)`, which in a density is the dimension."""

    def has_pi(node: Node) -> bool:
        return any(part[:2] == ("constant", "pi") for part in walk(node))

    for node in walk(tree):
        if node.kind == "pow" and has_pi(node.children[0]):
            yield from _names(node.children[1:])
        elif node.kind == "mul" and node.children[1][:2] == ("call", "log") and has_pi(node.children[1]):
            yield from _names(node.children[:1])


def _direct(nodes: Iterable[Node]) -> Iterator[str]:
    return (name for node in nodes if (name := key_of(node)))


def _names(nodes: Iterable[Node]) -> Iterator[str]:
    """The symbols that the value is computed from; a function's arguments are not among them."""
    for node in nodes:
        name = key_of(node)
        yield from [name] if name else _names(node.children)


def _factors(node: Node) -> Iterator[str]:
    """The symbol that this number is, or is a multiple of."""
    if node.kind == "mul" and node.children[0].kind in ("number", "constant"):
        node = node.children[1]
    return _direct([node])


def _ends_in_matrix(node: Node) -> bool:
    while node.kind == "mul":
        node = node.children[1]
    if node.kind == "pow":
        return node.children[1].kind == "neg" and (node.children[0].kind == "mul" or _ends_in_matrix(node.children[0]))
    return node.kind == "transpose" or is_capital(key_of(node) or "a")


def _outside_moments(node: Node) -> Iterator[str]:
    if node.kind in ("name", "member"):
        yield node.text
    elif node.kind == "function" and len(node.text) > 1 and "^" not in node.text:
        return  # h(X) and median(X) are of the law of X
    elif node.kind not in ("probability", "over", "law") and not (node.kind == "call" and node.text in _MOMENTS):
        for child in node.children[:1] if node.children[1:] and node.children[1].kind == "binding" else node.children:
            yield from _outside_moments(child)
