"""Documents to formulas and prose, with their places in the source."""
