Not equivalent, but it only moves a limit on work by one step.:
- '_is_contradictory: next(cases) < MAX_CASES => next(cases) <= MAX_CASES'
Not equivalent, but it only closes a contradictory branch later.:
- '_is_contradictory: all((known.get(f, t) == t for f, t in b)) => any((known.get(f, t) == t for f, t in b))'
