"""Mirroring the catalogue to Anthropic's Skills API."""
