"""A claim at fixed sizes, as a formula about polynomials in the entries. The SymPy and Z3 engines share it."""
