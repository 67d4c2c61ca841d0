"""Timings against a real database. `python -m benchmarks --help` lists the options."""
