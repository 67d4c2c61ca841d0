"""Reads the rows and the stored state for the planner, and writes its plans.

`reading` and `apply` are the two ways in. Each module's SQL is in `sql/`, by name.
"""
