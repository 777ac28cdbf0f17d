Not equivalent, but it only moves a limit on work by one step.:
- 'collected: len(kept) > _MOST_MONOMIALS => len(kept) >= _MOST_MONOMIALS'
- '_power: 0 <= times_ <= _MOST_FACTORS => 0 <= times_ < _MOST_FACTORS'
An exponent is already collected.:
- 'times: left.exponent and right.exponent => right.exponent'
- 'times: left.exponent and right.exponent => left.exponent'
Not equivalent, but it differs only for a ball that reaches 0, where the result is not finite or a sign is refused.:
- 'raised: base.scale > 0 => base.scale >= 0'
- 'raised: base.scale < 0 => base.scale <= 0'
- 'logarithm: base.scale > 0 => base.scale >= 0'
Not equivalent, but it only lets through a scale of unknown sign, whose whole power is still enclosed or is undecided.:
- 'raised: base.scale < 0 and exponent.q == 1 => exponent.q == 1'
The logarithm of a scale that is not positive is not finite, so the method is given up all the same.:
- 'logarithm: raise NoFormError => pass'
A monomial that is not plain and has no exponent has a binomial.:
- 'exponential: binomial and monomial[1:4] == (0, 0, ()) and (binomial[2:] == (0, 1)) and is_rational => monomial[1:4] == (0, 0, ()) and binomial[2:] == (0, 1) and is_rational'
A constant has one value, whether or not it is taken apart.:
- '_factor: not has_matrix_argument(node) and (not self.integrand.is_constant(node)) => not has_matrix_argument(node)'
