"""What the symbols of a page mean, and so what its formulas say."""
