"""LaTeX to trees, and terms to LaTeX."""
