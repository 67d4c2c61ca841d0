"""Running statements on what one tenant, or one agent of it, sees."""

from functools import cache
from typing import Any, NamedTuple

from seeder.catalogue.reader import Reader, Row
from seeder.postgres.statements import Statements
from seeder.postgres.transaction import Transaction
from seeder.store.lookup import choose_tenant, require_agent
from seeder.store.ownership import tenant_skills

SERVED = Statements(__file__, "served")

# With rows of these hidden, skills would go missing, or pass for another tenant's.
TABLES_READ = (
    "skills",
    "skill_tools",
    "plugin_grants",
    "seeder_tenants",
    "seeder_skills",
    "seeder_blobs",
)


class Scope(NamedTuple):
    """What was found when the tenant was last looked up."""

    tenant: str  # empty if there is none yet
    migrated: bool  # the seeder's own tables exist
    seeded: bool  # and the tenant is in them
    tenants: str  # a fingerprint of all the tenants


class View:
    """Follows the tenant when it is first seeded, and when it is renamed."""

    def __init__(self, reader: Reader, tenant: str | None, agent: str | None) -> None:
        self.agent = agent
        self._reader = reader
        self._meant = tenant
        self._scope = reader.read(self._first_scope)

    @property
    def tenant(self) -> str:
        return self._scope.tenant

    def rows(self, name: str, brief: bool, **values: Any) -> list[Row]:
        """Run a statement of served.sql. `Reader.rows` explains `brief`."""
        scope = self._scope
        if scope.seeded:
            rows = self._run(scope, name, brief, values)
            # A tenant that was renamed has no rows, so any row proves the scope.
            if rows or not self._is_out_of_date(scope):
                return rows
        elif not self._is_out_of_date(scope):
            return self._run(scope, name, brief, values)
        self._scope = self._reader.read(self._find_scope)
        return self._run(self._scope, name, brief, values)

    def _run(
        self, scope: Scope, name: str, brief: bool, values: dict[str, Any]
    ) -> list[Row]:
        who = {
            "scope": repr(scope),
            "tenant": scope.tenant,
            "seeded": scope.seeded,
            "agent": self.agent,
        }
        return self._reader.rows(statement(name, scope.migrated), who | values, brief)

    def _is_out_of_date(self, scope: Scope) -> bool:
        query = _tenants_statement(scope.migrated)
        (now,) = self._reader.rows(query, {"tenant": scope.tenant}, brief=True)
        return bool(now["fingerprint"] != scope.tenants)

    def _first_scope(self, transaction: Transaction) -> Scope:
        if self.agent is not None:
            transaction.require_every_row(["agents"])
            require_agent(transaction, self.agent)
        return self._find_scope(transaction)

    def _find_scope(self, transaction: Transaction) -> Scope:
        transaction.require_every_row(TABLES_READ)
        tenant = choose_tenant(transaction, self._meant, self.agent)
        migrated = transaction.migrated
        (now,) = transaction.dicts(_tenants_statement(migrated), tenant=tenant)
        seeded = migrated and now["has_tenant"]
        if seeded:
            self._meant = tenant  # it stays so when a second tenant is seeded
        return Scope(tenant, migrated, seeded, tenants=now["fingerprint"])


@cache
def statement(name: str, migrated: bool) -> str:
    served = SERVED["served"].format(tenant_skills=tenant_skills(migrated))
    parts = [_records(migrated), served]
    if name in ("version", "listing"):
        parts.append(SERVED["versions"])
    parts.append(SERVED[name])
    return "".join(parts)


def _tenants_statement(migrated: bool) -> str:
    return _records(migrated) + SERVED["tenants"]


def _records(migrated: bool) -> str:
    return SERVED["records" if migrated else "no_records"]
