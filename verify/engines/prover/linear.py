"""Exact linear algebra and linear programming on sparse vectors."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeAlias

from flint import fmpq

from verify.engines.prover.session import Session

Vector: TypeAlias = Mapping[Any, fmpq]
_Row: TypeAlias = dict[int, fmpq]
_TARGET = -1


def _rows(columns: Mapping[int, Vector], target: Vector) -> list[_Row]:
    rows: dict[Hashable, _Row] = {}
    for place, column in (*columns.items(), (_TARGET, target)):
        for key, value in column.items():
            rows.setdefault(key, {})[place] = value
    return list(rows.values())


def _pivot(session: Session, rows: list[_Row], chosen: int, place: int) -> None:
    scale = rows[chosen][place]
    pivot = rows[chosen] = {k: value / scale for k, value in rows[chosen].items()}
    for row in rows:
        if row is not pivot and place in row:
            session.spend(1 + len(pivot) // 4)
            factor = row[place]
            for k, value in pivot.items():
                if total := row.get(k, 0) - factor * value:
                    row[k] = total
                else:
                    del row[k]


def solve(session: Session, columns: Sequence[Vector], target: Vector) -> dict[int, fmpq] | None:
    """Weights that make the target of the columns, by place. Earlier columns are preferred."""
    rows = _rows(dict(enumerate(columns)), target)
    basis = {}
    for chosen in range(len(rows)):
        place = min((k for k in rows[chosen] if k != _TARGET), default=None)
        if place is not None:
            _pivot(session, rows, chosen, place)
            basis[place] = chosen
        elif rows[chosen]:
            return None
    return {place: rows[row][_TARGET] for place, row in basis.items() if _TARGET in rows[row]}


def solve_nonnegative(session: Session, columns: Sequence[Vector], target: Vector) -> dict[int, fmpq] | None:
    """Positive weights that make the target of some of the columns: the first phase of the simplex method."""
    rows = _rows(_usable(session, columns, target), target)
    rows = [{k: -v for k, v in row.items()} if row.get(_TARGET, 0) < 0 else row for row in rows]
    shortfall: _Row = {}
    for row in rows:
        for k, value in row.items():
            shortfall[k] = shortfall.get(k, 0) + value
    basis: list[int] = [-2 - k for k in range(len(rows))]  # below -1 stands for a row's own slack
    rows.append({k: value for k, value in shortfall.items() if value})
    while _TARGET in rows[-1]:
        session.spend(1 + len(rows) // 4)
        place = min((k for k, value in rows[-1].items() if k != _TARGET and value > 0), default=None)
        if place is None:
            return None
        limits = [k for k in range(len(basis)) if rows[k].get(place, 0) > 0]
        chosen = min(limits, key=lambda k: (rows[k].get(_TARGET, 0) / rows[k][place], basis[k]))
        _pivot(session, rows, chosen, place)
        basis[chosen] = place
    return {place: row[_TARGET] for place, row in zip(basis, rows, strict=False) if place >= 0 and _TARGET in row}


def _usable(session: Session, columns: Sequence[Vector], target: Vector) -> dict[int, Vector]:
    """A column is of no use if it has an entry that nothing can cancel."""
    kept = dict(enumerate(columns))
    signs = {place: [(key, value > 0) for key, value in column.items()] for place, column in kept.items()}
    wanted = {(key, value < 0) for key, value in target.items()}
    while True:
        session.spend(1 + len(kept) // 2)
        offered = wanted.union(*(signs[place] for place in kept))
        useful = {p: column for p, column in kept.items() if all((key, not up) in offered for key, up in signs[p])}
        if len(useful) == len(kept):
            return kept
        kept = useful
