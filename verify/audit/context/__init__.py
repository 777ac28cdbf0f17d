"""What a page has said so far, and how a link may follow from it."""
