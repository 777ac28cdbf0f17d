"""Small edits of a formula as its author typed it, in LaTeX (`spelling`) or in plain syntax (`plain`)."""
