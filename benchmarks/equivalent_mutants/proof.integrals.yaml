Here the limit is infinite, so its direction is not 0.:
- 'linear_substitution: infinity(limit) > 0 => infinity(limit) >= 0'
