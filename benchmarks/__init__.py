"""Measurements of accuracy, speed and size. README.md says how to run each."""
