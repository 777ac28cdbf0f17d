Not equivalent, but it only moves a limit on work by one step.:
- 'rounding: abs(statement.data) <= 1000 => abs(statement.data) < 1000'
