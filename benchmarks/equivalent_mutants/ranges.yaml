Not equivalent, but it only moves a limit on work by one step.:
- 'candidates: (high - low) * point.repeats > MAX_SUM_TERMS => (high - low) * point.repeats >= MAX_SUM_TERMS'
Both are the polynomial 0.:
- 'roots: 0 * unknown => 0 / unknown'
