"""Merge the layers of a package, and check the result. No file is read here."""
