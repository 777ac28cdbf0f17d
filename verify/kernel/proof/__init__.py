"""The certificate checker: the trusted rules, and the normal form that they compare terms by.

In a proof every operator is total. 1/0 is 0, the inverse of a singular matrix is 0, an entry out of range is 0, and
any other undefined term has some value that no rule reveals. Where a term is defined it has its usual value, so a
claim holds once both it and its conditions of definedness are proved. A formula that varies with the outcome speaks
of one arbitrary outcome.
"""

from verify.kernel.proof import arithmetic, logic, matrices, probability, series

__all__ = ["arithmetic", "logic", "matrices", "probability", "series"]
