"""Reading and searching the seeded skills at run time. A boot imports none of this."""
