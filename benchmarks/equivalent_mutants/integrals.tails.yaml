The allowance is 0 when there is no logarithm.:
- '_span: monomial.logs > 0 => monomial.logs >= 0'
No monomial of an exponent has a negative power of the logarithm.:
- '_span: leading.scale <= 0 and leading.power >= 0 and (leading.logs >= 0) => leading.scale <= 0 and leading.power >= 0'
Not equivalent, but it only declines, or loses all precision, for a ball that ends exactly at 0.:
- '_span: leading.scale <= 0 => leading.scale < 0'
- '_log_gamma: leading.scale > 0 => leading.scale >= 0'
For these functions the slope has a value on the whole ball only if the function has.:
- '_by_mean_value: evaluate(function, {''x'': between}) => pass'
Not equivalent, but it only widens a ball that holds 0.:
- '_log_gamma: self._span(raised(leading, -ONE)) / 12 => self._span(raised(leading, -ONE)) * 12'
Not equivalent, but it only changes a guess at the order of growth, and `_span` checks each use of that.:
- '_growth: max(monomial.exponent, key=_growth, default=None) => min(monomial.exponent, key=_growth, default=None)'
- '_growth: top is None or top.power < 0 => top is None'
- '_growth: top.power < 0 => top.power <= 0'
- '_growth: top.scale > 0 => top.scale >= 0'
Not equivalent, but it only lets through a ball that is not finite, which decides nothing.:
- '_log_gamma: leading[1:] == (0, 0, (), None) and leading.scale > 0 => leading[1:] == (0, 0, (), None)'
A ball is rounded outwards, so one that reaches 0 also passes it.:
- '_alternating: self.single(self.of(exponent)).scale > 0 => self.single(self.of(exponent)).scale >= 0'
