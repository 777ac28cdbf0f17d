"""Whether a link that fails is a slip, which small edit mends it, and how to show that."""
