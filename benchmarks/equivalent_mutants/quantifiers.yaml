Not equivalent, but it only moves a limit on work by one step.:
- '_guarded_range: high - low > MAX_SUM_TERMS => high - low >= MAX_SUM_TERMS'
- '__init__: entries > _MAX_ENTRIES => entries >= _MAX_ENTRIES'
