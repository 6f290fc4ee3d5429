"""Measures how well the filter would do on a set of labelled messages, on a scratch user."""
