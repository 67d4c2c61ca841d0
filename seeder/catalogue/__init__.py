"""Handing seeded skills to models. A boot imports none of it."""
