Not equivalent, but it only moves a limit on work by one step.:
- 'all_of: len(result) * len(condition) > _MAX_ALTERNATIVES => len(result) * len(condition) >= _MAX_ALTERNATIVES'
- 'any_of: len(result) > _MAX_ALTERNATIVES => len(result) >= _MAX_ALTERNATIVES'
- '_between_bounds: len(bounds[True]) * len(bounds[False]) > _MAX_ALTERNATIVES => len(bounds[True]) * len(bounds[False]) >= _MAX_ALTERNATIVES'
'An equation among several bounds is declined either way: one that is linear with a constant slope was solved before.':
- '_eliminate: any((len(c.polynomials) > 1 for c in binding)) => all((len(c.polynomials) > 1 for c in binding))'
- '_between_bounds: c.relation == ''='' or higher or (not slope.is_constant()) => higher or not slope.is_constant()'
A leading coefficient is not 0.:
- '_reaches: leading > 0 => leading >= 0'
- '_between_bounds: _constant(slope) > 0 => _constant(slope) >= 0'
