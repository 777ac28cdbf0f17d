"""LaTeX to trees, and terms to LaTeX."""

from verify.syntax.latex.claims import parse_latex

__all__ = ["parse_latex"]
