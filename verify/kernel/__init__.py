"""All that a sceptic must read: terms, exact evaluation, replay and certificate checking."""
