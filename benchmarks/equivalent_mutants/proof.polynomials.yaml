Not equivalent, but it only moves a limit on work by one step.:
- 'letter: len(self._codes) > MAX_LETTERS => len(self._codes) >= MAX_LETTERS'
- '_join: len(left) + len(right) > MAX_DEGREE => len(left) + len(right) >= MAX_DEGREE'
- '__mul__: alphabet.products > MAX_PRODUCTS => alphabet.products >= MAX_PRODUCTS'
- '__mul__: len(these) + len(those) > MAX_DEGREE => len(these) + len(those) >= MAX_DEGREE'
Any other unused character will do for the transpose.:
- 'letter: ord(code) + 1 => ord(code) - 1'
A number is never put in a word, so its transpose is never asked for.:
- 'letter: is_symmetric or term.type.is_scalar => is_symmetric'
The general case gives the same product as the shortcut.:
- 'join: not left or not right => not right'
- 'join: not left or not right => not left'
A unit row and then a unit column close the scalar, so it has two letters.:
- '_join: len(closed) == 2 and closed[0] in self.places and (closed[1] in self.places) => closed[0] in self.places and closed[1] in self.places'
Any fixed choice among the spellings of a scalar will do.:
- '_join: min(closed, self.turn(closed)) => max(closed, self.turn(closed))'
- 'close: min((way[k:] + way[:k] for way in (word, self.turn(word)) for k in range(len(word)))) => max((way[k:] + way[:k] for way in (word, self.turn(word)) for k in range(len(word))))'
