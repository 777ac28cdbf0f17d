Not equivalent, but it only moves a limit on work by one step.:
- 'factorise: len(poly.terms) > MAX_FACTORED_TERMS => len(poly.terms) >= MAX_FACTORED_TERMS'
