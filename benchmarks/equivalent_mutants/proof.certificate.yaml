Not equivalent, but it only moves a limit on work by one step.:
- '_check: terms[-1].nodes <= MAX_TERM_NODES => terms[-1].nodes < MAX_TERM_NODES'
- '_check: steps[-1].statement.nodes <= MAX_TERM_NODES => steps[-1].statement.nodes < MAX_TERM_NODES'
- '_read_term: abs(_a(int, data)) <= 1000 => abs(_a(int, data)) < 1000'
