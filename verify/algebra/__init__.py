"""Untrusted rewriting and sampling that engines share."""
