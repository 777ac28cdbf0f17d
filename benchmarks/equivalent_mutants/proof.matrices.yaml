Not equivalent, but it only moves a limit on work by one step.:
- 'entries: rows * cols <= MAX_LISTED_ENTRIES => rows * cols < MAX_LISTED_ENTRIES'
