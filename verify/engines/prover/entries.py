"""A problem that has literals or entries of a small fixed size is taken entry by entry."""

from __future__ import annotations

from verify.engines.prover.hooks import unfolding
from verify.engines.prover.rewriting import rewritten
from verify.engines.prover.search import Search
from verify.engines.prover.steps import chain, flipped, follows, hole_for
from verify.kernel.build import conjunction, make
from verify.kernel.forms import eq, exists, iff
from verify.kernel.proof.logic import assume, congruence, discharge, tautology, witness
from verify.kernel.proof.matrices import entries
from verify.kernel.proof.theorem import Theorem
from verify.kernel.terms import REAL, Term

_MAX_NAMED = 9
_MAX_COMPARED = 36


def _count(term: Term) -> int:
    """Its entries, if it is a matrix of a fixed size; otherwise 0."""
    rows, cols = term.type.shape
    is_fixed = isinstance(rows, int) and isinstance(cols, int) and term.type.is_numeric and not term.type.is_scalar
    return rows * cols if is_fixed and isinstance(rows, int) and isinstance(cols, int) else 0


def _is_entrywise(search: Search) -> bool:
    nodes = (node for term in search.session.stated for node in term.walk())
    return any(_count(node.args[0] if node.op in ("entry", "det") else node) for node in nodes if node.op in _LISTING)


_LISTING = ("entry", "det", "block")


def _named(search: Search, matrix: Term) -> Theorem:
    """The matrix as a literal of new names."""
    table = entries(matrix)
    literal, names = table.statement.args[1], []
    for entry in literal.args:
        places = "".join(str(k.data) for k in entry.args[1 : 3 if matrix.type.cols != 1 else 2])
        name = search.session.fresh(f"{matrix.data}{places}", REAL)
        existence = witness(tautology(eq(entry, entry)), exists(name, eq(entry, name)), entry)
        names.append(search.pick(existence, name)[1])
    holes = [hole_for(equation, k) for k, equation in enumerate(names)]
    named = chain(table, congruence(*names, make("block", *holes, data=literal.data), *holes))
    return search.noted(named, "entry by entry")


@unfolding("eq", "ne", "le", "lt")
def _name_the_entries(search: Search, statement: Term) -> Theorem | None:
    small = [name for name in statement.free if 0 < _count(name) <= _MAX_NAMED and not name.varies]
    if not small or not _is_entrywise(search):
        return None
    for name in small:
        search.definitions[name] = _named(search, name)
    return rewritten(search, statement)


@unfolding("eq")
def _entry_by_entry(search: Search, statement: Term) -> Theorem | None:
    left, right = statement.args
    if not 0 < _count(left) <= _MAX_COMPARED or not _is_entrywise(search):
        return None
    if not any(code in search.algebra.places for _, word in search.gap(statement).terms for code in word):
        return None
    tables = entries(left), entries(right)
    pairs = zip(*(table.statement.args[1].args for table in tables), strict=True)
    each = [eq(a, b) for a, b in pairs]
    whole, given = conjunction(each), assume(statement)
    hole = hole_for(given)
    forth = follows(whole, *(congruence(given, entry, hole) for entry in entries(hole).statement.args[1].args))
    parts = [follows(equation, assume(whole)) for equation in each]
    holes = [hole_for(part, k) for k, part in enumerate(parts)]
    literals = congruence(*parts, make("block", *holes, data=tables[0].statement.args[1].data), *holes)
    back = chain(tables[0], literals, flipped(tables[1]))
    both = tautology(discharge(forth, statement), discharge(back, whole), iff(statement, whole))
    return search.noted(both, "entry by entry")
