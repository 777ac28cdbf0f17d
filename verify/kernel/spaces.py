"""Subspaces of rational vectors, as values."""

from __future__ import annotations

from dataclasses import dataclass

from flint import fmpq_mat

from verify.kernel.values import Value


@dataclass(frozen=True, slots=True)
class Space:
    """The span of the rows of a matrix, or all that is orthogonal to them."""

    rows: Value
    is_span: bool

    @property
    def perp(self) -> Space:
        return Space(self.rows, not self.is_span)

    def generators(self) -> Value:
        """A matrix whose columns span this space. Some may be zero."""
        if self.is_span:
            return self.rows.transpose()
        return fmpq_mat(self.rows.numer_denom()[0].nullspace()[0])

    def equations(self) -> Value:
        """A matrix that sends exactly the vectors of this space to zero."""
        return self.perp.generators().transpose()

    def within(self, other: Space) -> bool:
        product = other.equations() * self.generators()
        return bool(product == fmpq_mat(product.nrows(), product.ncols()))
