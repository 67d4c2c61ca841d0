"""The SQL that says whose a skill's row is, for other statements to use."""

from seeder.postgres.statements import Statements
from seeder.postgres.transaction import Transaction

_SQL = Statements(__file__, "ownership")
_OLDER = Statements(__file__, "older_formats")


def same_moment(actual: str, stored: str) -> str:
    """Return a condition on two SQL expressions, each a time in seconds since 1970."""
    return _SQL["same_moment"].format(actual=actual, stored=stored)


def with_ownership(
    transaction: Transaction | None,
    statement: str,
    ids: str = "%(tenants)s::text[]",
    **parts: str,
) -> str:
    """Fill in a statement's `{owner}`, `{is_only_tenant}` and other `parts`.

    `ids` is an SQL array of the ids of the tenant that asks. The result also runs if
    `transaction` has found the seeder's tables missing, or not yet upgraded.
    """
    is_same_row = same_moment("extract(epoch FROM s.created_at)", "r.row_created")
    statement = statement.format(
        owner=_SQL["owner"].format(ids=ids, is_same_row=is_same_row),
        is_only_tenant=_SQL["is_only_tenant"].format(ids=ids),
        **parts,
    )
    if transaction is None or transaction.has_format_4:
        return statement
    if transaction.migrated:
        return _OLDER["before_migration_6"].format(statement=statement)
    return _SQL["without_own_tables"].format(statement=statement)


def tenant_skills(transaction: Transaction) -> str:
    """Return a subquery of the skills that the tenant `%(tenant)s` may use."""
    return with_ownership(transaction, _SQL["tenant_skills"], _SQL["ids_of_tenant"])
