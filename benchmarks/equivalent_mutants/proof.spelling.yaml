Not equivalent, but it only moves a limit on work by one step.:
- '_literal: 1 < rows * cols <= _MAX_LITERAL_ENTRIES => 1 < rows * cols < _MAX_LITERAL_ENTRIES'
A polynomial has no coefficient that is 0.:
- 'spell: item[1] < 0 => item[1] <= 0'
- 'spell: coefficient > 0 => coefficient >= 0'
- 'spell: coefficient > 0 => coefficient >= 0 (2)'
Not equivalent, but it only lifts a limit on work.:
- '_literal: isinstance(rows, int) and isinstance(cols, int) and (1 < rows * cols <= _MAX_LITERAL_ENTRIES) => isinstance(rows, int) and isinstance(cols, int)'
A number has no word, so it is no literal either way.:
- '_literal: 1 < rows * cols <= _MAX_LITERAL_ENTRIES => 1 <= rows * cols <= _MAX_LITERAL_ENTRIES'
The only quotients among the letters are reciprocals.:
- '_monomial: term.op == ''div'' and term.args[0] is ONE => term.op == ''div'''
