"""All that a sceptic must read: terms, exact evaluation, replay and certificate checking."""

import sys

from verify.diagnostics import MAX_FORMULA_TOKENS
from verify.kernel import operators as operators  # fills the table that `build.make` reads

# A long sum is a deep term, and terms are walked by recursion.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 4 * MAX_FORMULA_TOKENS))
