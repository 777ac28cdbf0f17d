Not equivalent, but it only moves a limit on work by one step.:
- '__init__: entries > _MAX_ENTRIES => entries >= _MAX_ENTRIES'
