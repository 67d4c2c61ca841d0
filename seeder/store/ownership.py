"""The SQL that says which tenant owns a skill's row, for other statements to use."""

from seeder.postgres.statements import Statements

_SQL = Statements(__file__, "ownership")


def same_moment(actual: str, stored: str) -> str:
    """Return a condition on two SQL expressions, each a time in seconds since 1970."""
    return _SQL["same_moment"].format(actual=actual, stored=stored)


def claim() -> str:
    """Return a subquery that is joined laterally to `skills s`."""
    is_same_row = same_moment("extract(epoch FROM s.created_at)", "r.row_created")
    return _SQL["claim"].format(is_same_row=is_same_row)


def tenant_skills(migrated: bool, tenant: str = "%(tenant)s") -> str:
    """Return a subquery of the skills that `tenant`, an SQL expression, may use."""
    statement = _SQL["tenant_skills"].format(claim=claim(), tenant=tenant)
    return with_own_tables(statement, migrated)


def with_own_tables(statement: str, migrated: bool) -> str:
    """If the seeder's tables do not exist yet, let the statement read empty ones."""
    if migrated:
        return statement
    return _SQL["with_empty_tables"].format(statement=statement)
