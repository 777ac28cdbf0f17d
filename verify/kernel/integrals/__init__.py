"""The values of integrals and series: closed forms, enclosures and, marked as doubtful, estimates."""
