"""A stretch of a page in which each symbol has one type: from one heading, or one change of meaning, to the next."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from verify.audit.notation.declarations import Declaration, Form, size_written
from verify.audit.notation.model import Chain, Link, Side
from verify.audit.notation.roles import (
    is_capital,
    looks_like_matrix_algebra,
    powers_of_two_pi,
    spellings_of_whole,
    varies,
    without_accents,
)
from verify.audit.notation.shapes import ONES, SCALAR, MisfitError, Shape, Shapes, is_unknown, key_of, unknown
from verify.audit.notation.survey import Survey
from verify.audit.notation.usage import Family
from verify.kernel.build import var
from verify.kernel.terms import DIM, INT, Kind, Size, Term, Type
from verify.syntax.latex.surface import name_of, walk
from verify.syntax.tree import Node

_RETRIES = 2
_REACH_OF_WHERE = 2  # in displays: how far back "where X is ..." may speak
_FORMS_IN_TURN: dict[Form, tuple[Form, ...]] = {
    "scalar": ("scalar", "vector", "matrix", "row"),
    "vector": ("vector", "row", "scalar", "matrix"),
    "row": ("row", "vector", "scalar", "matrix"),
    "matrix": ("matrix", "vector", "scalar", "row"),
}


def shape_of_form(name: str, form: Form) -> Shape:
    rows, cols = unknown(name, 0), unknown(name, 1)
    shapes: dict[Form, Shape] = {"vector": (rows, 1), "row": (1, cols), "matrix": (rows, cols), "square": (rows, rows)}
    return shapes.get(form, SCALAR)


def form_of_shape(shape: Shape) -> Form:
    return "scalar" if shape == SCALAR else "vector" if shape[1] == 1 else "row" if shape[0] == 1 else "matrix"


def _in_bold(name: str) -> str:
    return spellings_of_whole(name, is_matrix=False)[1]


class Stretch(Survey):
    def __init__(
        self,
        chains: Sequence[Chain],
        declarations: Sequence[Declaration],
        prose: str,
        earlier: Stretch | None,
        is_section: bool,
    ) -> None:
        super().__init__(chains, declarations, prose, earlier)
        # A worked example's sizes hold until the next heading; then the general ones are back.
        self.general: dict[str, Shape] = {}
        self.inherited: dict[str, Shape] = {}
        if earlier is not None:
            is_example = any(said.is_literal for said in earlier.declared.values())
            self.general = earlier.known_shapes() | earlier.general if is_example else earlier.known_shapes()
            self.inherited = (self.general if is_section else earlier.known_shapes()) | self._at_the_example_sizes()
        self.misfits: set[tuple[Side, Side]] = set()
        self.shapes = self._inferred_shapes()
        self.random = self._random_symbols()

    def _at_the_example_sizes(self) -> dict[str, Shape]:
        """An example that writes out an `n` by `p` matrix fixes `n` and `p` for every symbol that has those sizes."""
        fixed: dict[Term, Size] = {}
        for name, said in self.declared.items():
            if said.is_literal and said.shape and name in self.general:
                pairs = zip(self.general[name], said.shape, strict=True)
                fixed |= {size: number for size, number in pairs if isinstance(size, Term) and size.op == "var"}
        sized = Shapes(self.general, fixed)
        return {name: sized.shape(name) for name, shape in self.general.items() if sized.shape(name) != shape}

    def known_shapes(self) -> dict[str, Shape]:
        stated = {name: said.shape for name, said in self.declared.items() if said.shape}
        return self.inherited | stated | {name: self.shapes.shape(name) for name in self.shapes.chosen}

    # Shapes

    @cached_property
    def has_arrays(self) -> bool:
        inherited = bool(self.data_vectors) or any(
            self.inherited.get(name, SCALAR) != SCALAR for name in self.roles.seen
        )
        if self.roles.has_arrays or inherited or not self.vocabulary.arrays.isdisjoint(self.roles.seen):
            return True
        return any(self.array_signs(tree) for _, tree in self.statements)

    def _inferred_shapes(self) -> Shapes:
        if not self.has_arrays:
            return Shapes()
        # Formulas that show their shapes go first: `y = X b` alone would fit three numbers.
        weights = {link: self.array_signs(tree) for link, tree in self.statements}
        order = sorted(self.statements, key=lambda found: -min(weights[found[0]], 3))
        shapes, misfits = self._fitted_in_turn(order)
        if late := self._declared_too_late(misfits):
            for name in late:
                del self.declared[name]
            shapes, misfits = self._fitted_in_turn(order)
        for _ in range(_RETRIES):  # an early guess may be to blame, so those that did not fit get the first say
            if not misfits:
                break
            order = [*misfits, *(found for found in order if found not in misfits)]
            other, fewer = self._fitted_in_turn(order)
            if len(fewer) >= len(misfits):
                break
            shapes, misfits = other, fewer
        self.misfits = {(link.left, link.right) for link, _ in misfits}
        self._name_sizes(shapes)
        return shapes

    def _declared_too_late(self, misfits: Sequence[tuple[Link, Node]]) -> list[str]:
        """Letters that are declared well after a formula that they do not fit: there they mean something else."""
        late = []
        displays = {chain.piece for chain in self.chains if chain.formula.display}
        for link, tree in misfits:
            for name in filter(None, map(key_of, walk(tree))):
                end = self.declared[name].piece if name in self.declared else 0
                if sum(link.chain.piece < piece < end for piece in displays) > _REACH_OF_WHERE:
                    late.append(name)
        return list(dict.fromkeys(late))

    def _name_sizes(self, shapes: Shapes) -> None:
        """Sizes that are still unknown: `y_i` up to `n` gives that of `y`, and `(2 \\pi)^n |V|` that of `V`."""
        for name, length in self.lengths.items():
            sizes = [size for size in self.shape(name, shapes) if size != 1]
            if len(sizes) == 1 and isinstance(sizes[0], Term) and is_unknown(sizes[0]):
                shapes.sizes[sizes[0]] = length
        for _, tree in self.statements:
            letters = set(powers_of_two_pi(tree))
            in_bars = (
                part for node in walk(tree) if node[:2] in (("call", "|"), ("call", "det")) for part in walk(node)
            )
            sizes = list(
                dict.fromkeys(size for part in in_bars for size in shapes.shape(key_of(part) or "") if size != 1)
            )
            if len(letters) == len(sizes) == 1 and isinstance(sizes[0], Term) and is_unknown(sizes[0]):
                self.roles.counts |= letters
                shapes.sizes[sizes[0]] = var(letters.pop(), DIM)

    def _fitted_in_turn(self, statements: Sequence[tuple[Link, Node]]) -> tuple[Shapes, list[tuple[Link, Node]]]:
        shapes, misfits = Shapes(), []
        for link, tree in statements:
            try:
                shapes = self.fitted(shapes, tree)
            except MisfitError:
                misfits.append((link, tree))
        return shapes, misfits

    def array_signs(self, tree: Node) -> int:
        """How many things in it show that it is about arrays."""
        is_matrix_page = self.vocabulary.knows("matrices")
        signs = set()
        for node in walk(tree):
            name = key_of(node)
            if name in self.shown_arrays or node.kind in ("transpose", "identity", "ones"):
                signs.add(name or node.kind)
            elif node.children and looks_like_matrix_algebra(node, is_matrix_page):
                signs.add(node.kind)
        return len(signs)

    @cached_property
    def shown_arrays(self) -> set[str]:
        return self.vocabulary.arrays | self.roles.arrays | self.roles.bold

    def fitted(
        self, shapes: Shapes, tree: Node, first: Mapping[str, Shape] | None = None, trust: bool = True
    ) -> Shapes:
        """`first` has shapes to try before any other; without `trust`, declarations are only likely."""
        among_arrays = bool(self.array_signs(tree)) or any(
            shapes.chosen.get(key_of(node) or "", SCALAR) != SCALAR for node in walk(tree)
        )

        def candidates(name: str, chosen: Mapping[str, Shape], wanted: Shape | None) -> Sequence[Shape]:
            stated = self._stated_shapes(name)
            if stated and trust:
                return stated
            likely = [first[name]] if first and name in first else stated[:1] if trust else []
            likely += self._related_shapes(name, chosen)
            if wanted and name not in (self.roles.arrays | self.roles.bold if wanted == SCALAR else self.roles.numbers):
                likely.insert(bool(likely and first), wanted)
            forms = _FORMS_IN_TURN[form_of_shape(likely[0]) if likely else self._likely_form(name, among_arrays)]
            return list(dict.fromkeys([*likely, *(shape_of_form(name, form) for form in forms)]))

        return shapes.fitted(tree, candidates, self.data_vectors)

    def _stated_shapes(self, name: str) -> list[Shape]:
        said = self.declared.get(name)
        if name == ONES:
            return [shape_of_form(name, form) for form in ("vector", "row", "matrix")]
        if name in self.roles.counts or name in self.vocabulary.sizes or name == r"\pm":
            return [SCALAR] if said is None or said.form in (None, "scalar", "function") else []
        if (
            said is None
            or said.form in (None, "function")
            or (said.form == "scalar" and not said.shape and name in self.roles.arrays)
        ):
            return []
        assert said.form is not None
        if said.shape:
            return [said.shape]
        return [shape_of_form(name, said.form)] + [shape_of_form(name, "row")] * (said.form == "vector")

    def _related_shapes(self, name: str, chosen: Mapping[str, Shape]) -> list[Shape]:
        if name in self.data_vectors:
            return [(self.lengths[name], 1)]
        if name in self.inherited and (self.inherited[name] != SCALAR or name not in self.roles.arrays):
            return [self.inherited[name]]
        plain = without_accents(name)
        if plain == name or name.startswith(r"\bar") or name in self.roles.numbers:
            return []
        return [chosen[plain]] if plain in chosen else self._stated_shapes(plain)[:1]

    def _likely_form(self, name: str, among_arrays: bool) -> Form:
        roles = self.roles
        array: Form = "matrix" if is_capital(name) else "vector"
        if name in roles.arrays or (name in roles.bold and name not in roles.numbers and not name.endswith("_#")):
            return array
        family = self.usage.families.get(name)
        is_entry = family is not None and self.whole_name(family.whole, len(family.indices)) in self.likely_arrays
        if name in roles.numbers or name in roles.whole or is_entry or not among_arrays:
            return "scalar"
        return (
            array
            if is_capital(name) or r"\mathbf" in name or (name in roles.multiplied and "(" not in name[-2:])
            else "scalar"
        )

    def loosened(self, names: Sequence[str]) -> dict[str, Shape]:
        """The forms that these symbols have here, with their sizes unknown again."""
        return {name: shape_of_form(name, form_of_shape(self.shape(name, self.shapes))) for name in names}

    def shape(self, name: str, shapes: Shapes) -> Shape:
        if name in shapes.chosen:
            return shapes.shape(name)
        if stated := self._stated_shapes(name) or self._related_shapes(name, shapes.chosen):
            return shapes.size(stated[0][0]), shapes.size(stated[0][1])
        length = self.lengths.get(name)
        return (length, 1) if length and name not in self.computed_with else SCALAR

    # Types

    @cached_property
    def computed_with(self) -> set[str]:
        """The names that are more than arguments of unknown functions, such as the `y` of `p(y)` is."""
        opaque = ("function", "probability", "given", "over")
        trees = [found[0] for found in self._lowered.values() if isinstance(found, tuple) and found[0].children]
        parents = [node for tree in [*trees, *(tree for _, tree in self.statements)] for node in walk(tree)]
        return {
            child.text for node in parents if node.kind not in opaque for child in node.children if child.kind == "name"
        }

    @cached_property
    def lengths(self) -> dict[str, Size]:
        """The length of each vector whose entries the page writes as `x_i`, for `i` from 1."""
        lengths = self.own_lengths.items()
        return {spelling: length for name, length in lengths for spelling in (_in_bold(name), self.whole_name(name))}

    @cached_property
    def data_vectors(self) -> set[str]:
        """The letters of `y = a + b x`, on a page that has `x_i` and `y_i`: it holds entry by entry."""
        found: set[str] = set()
        for link, tree in self.statements if self.usage.families else ():
            subject, value = tree.children
            if link.relation.op == "=" and subject.kind == "name" and value.kind in ("add", "sub"):
                parts = list(walk(value))
                names = [part.text for part in (subject, *parts) if part.kind == "name" and not is_capital(part.text)]
                if all(part.kind in ("name", "number", "add", "sub", "mul") for part in parts):
                    vectors = {name for name in names if name in self.own_lengths}
                    is_plain = not any(is_capital(part.text) for part in parts if part.kind == "name")
                    found |= vectors if is_plain and len(vectors) > 1 and subject.text in vectors else set()
        return found

    @cached_property
    def own_lengths(self) -> dict[str, Size]:
        families = (family for family in self.usage.families.values() if len(family.indices) == 1)
        return {family.whole: length for family in families if (length := self._length(family))}

    def _length(self, family: Family) -> Size | None:
        if not family.is_plain or family.has_offsets or family.name in self.roles.whole:
            return None
        ranges = self.usage.ranges_of(family, 0)
        if not ranges:
            usual = self.vocabulary.usual_count(family.indices[0][0]) if family.indices[0] else ""
            return var(usual, DIM) if usual in self.roles.counts else None
        sizes = {size_written(found.high) if found.low.text == "1" else None for found in ranges}
        size = sizes.pop() if len(sizes) == 1 else None
        is_count = isinstance(size, int) or (
            size is not None and all(part.data in self.stated_counts for part in size.free)
        )
        return size if is_count and size != 1 else None

    @cached_property
    def counts(self) -> set[str]:
        in_shapes = (size for shape in self.known_shapes().values() for size in shape if isinstance(size, Term))
        named = {part.data for size in in_shapes for part in size.free if not is_unknown(part)}
        return self.stated_counts | self.roles.counts | (named - self.usage.subjects.keys())

    @cached_property
    def stated_counts(self) -> set[str]:
        stated = (found.high for ranges in self.usage.ranges.values() for found in ranges if found.low.text == "1")
        lasts = {name_of(high) for high in stated if high.kind == "symbol" and self.usage.member(high) is None}
        return self.roles.counts | self.vocabulary.sizes | lasts

    def _random_symbols(self) -> set[str]:
        stated = {name for name, properties in self.properties.items() if "random" in properties}
        constant = {name for name, properties in self.properties.items() if "constant" in properties} - stated
        definitions = []
        for link, tree in self.statements:
            left = tree.children[0]
            subject = left.children[0] if left.kind in ("pow", "run") or left[:2] == ("function", "given") else left
            if left[:2] == ("stack", "sample"):
                stated.update(filter(None, map(key_of, left.children)))
            elif subject.kind in ("name", "member") and link.relation.op == "~":
                stated.add(subject.text)
            elif subject.kind in ("name", "member") and link.relation.op in ("=", ":="):
                definitions.append((subject.text, tree.children[1]))
        return self.roles.random(stated, constant - stated, definitions)

    def type_of(self, name: str, shapes: Shapes) -> Type:
        shape = self.shape(name, shapes)
        if shape == SCALAR and name in self.counts and "#" not in name:
            return DIM
        if shape == SCALAR and (name in self.roles.whole or name in self.roles.counts or name in self.usage.indices):
            return INT
        kind: Kind = "random" if varies(name, self.random) else "real"
        return Type(kind, *shape)

    def whole_name(self, name: str, rank: int = 1) -> str:
        """The page's own spelling of the array whose entries are written with this letter."""
        if not self.has_arrays:
            return name
        known = (self.roles.seen, self.declared, self.inherited)
        spellings = [
            spelling for spelling in spellings_of_whole(name, rank == 2) if any(spelling in names for names in known)
        ]
        arrays = (spelling for spelling in spellings if spelling in self.likely_arrays)
        return next(arrays, name)

    @cached_property
    def likely_arrays(self) -> set[str]:
        inherited = (name for name, shape in self.inherited.items() if shape != SCALAR)
        return {*self.shown_arrays, *inherited}

    def numbered_entry(self, name: str, shapes: Shapes) -> tuple[Term, int] | None:
        """`y_1` is the first entry of a vector `y`, unless the page counts from `y_0`."""
        match = re.fullmatch(r"(.+)_([1-9])", name)
        if match is None or not self.has_arrays or f"{match[1]}_0" in self.roles.seen:
            return None
        vector, place = self.whole_name(match[1]), int(match[2])
        whole = self.type_of(vector, shapes)
        lengths = [size for size in whole.shape if size != 1]
        if len(lengths) != 1 or self.type_of(name, shapes)[1:] != SCALAR or name in self.counts:
            return None
        return None if isinstance(lengths[0], int) and lengths[0] < place else (var(vector, whole), place)

    def whole_of(self, name: str, shapes: Shapes) -> Term | None:
        """The vector or matrix whose entries a family names, if it is read so."""
        family = self.usage.families.get(name)
        if family is None or self.shape(name, shapes) != SCALAR or self.type_of(name, shapes).is_whole:
            return None
        if not family.is_plain:
            return None
        whole = self.whole_name(family.whole, len(family.indices))
        is_taken = whole in self.own_lengths and self.shape(whole, shapes) == SCALAR and not whole.startswith(r"\bar")
        if is_taken and _in_bold(whole) not in self.roles.seen:
            whole = _in_bold(whole)  # the page also has a number `x`
        type_ = self.type_of(whole, shapes)
        starts_at_one = all(found.low.text != "0" for ranges in family.ranges for found in ranges)
        if not starts_at_one or sum(size != 1 for size in type_.shape) != len(family.indices):
            return None
        return var(whole, type_)
