"""The SQL that says whose a skill's row is, for other statements to use."""

from seeder.postgres.statements import Statements
from seeder.postgres.transaction import Transaction

OWNERSHIP = Statements(__file__, "ownership")
_OLDER = Statements(__file__, "older_formats")

_RESHAPED = ("seeder_skills", "seeder_claims", "seeder_tenants")  # by migration 6
PRESENT_TABLES = {name: name for name in (*_RESHAPED, "seeder_runs")}


def in_stored_format(transaction: Transaction, statement: str) -> str:
    """Fill in a statement's `{seeder_skills}`, and the seeder's other tables.

    If they are missing or not yet upgraded, subqueries with today's columns stand in.
    """
    tables = PRESENT_TABLES
    if not transaction.migrated:
        tables = dict.fromkeys(tables, OWNERSHIP["missing_table"])
    elif not transaction.has_format_4:
        tables = tables | {name: _OLDER[name] for name in _RESHAPED}
    return statement.format_map(tables)
