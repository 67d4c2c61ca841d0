"""Small lookups: tenants, agents, bundled files, connected tools and pushed copies."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from seeder.errors import SettingsError
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import Transaction
from seeder.store.ownership import OWNERSHIP, in_stored_format
from seeder.text import did_you_mean, quoted, storable

CATALOGUE = Statements(__file__, "catalogue", OWNERSHIP)

_NAMED_AT_MOST = 20


def seeded_tenants(transaction: Transaction) -> dict[str, str]:
    """Return each id that the seeder knows, with the present id of its tenant."""
    rows = transaction.dicts(CATALOGUE["tenants"]) if transaction.migrated else []
    return {row["tenant"]: row["moved_to"] or row["tenant"] for row in rows}


def current_tenants(transaction: Transaction) -> set[str]:
    """Return the present id of each tenant that has been seeded."""
    return set(seeded_tenants(transaction).values())


def ids_of(transaction: Transaction, tenant: str) -> list[str]:
    """Return the tenant's id and its former ones."""
    if not transaction.migrated:
        return [tenant]
    return [tenant, *transaction.column(CATALOGUE["former_ids"], tenant=tenant)]


def choose_tenant(
    transaction: Transaction, tenant: str | None, agent: str | None = None
) -> str:
    """Return the present id of the tenant that is meant, or "" if there is none.

    That is the named one, or else the only one, or else the one that has `agent`.
    """
    known = seeded_tenants(transaction)
    candidates = set(known.values())
    if not known:  # Until something is seeded, the application's own names count.
        rows = transaction.dicts(CATALOGUE["application_tenants"])
        known = {row["tenant_id"]: row["tenant_id"] for row in rows}
        candidates = {
            row["tenant_id"] for row in rows if row["has_agents"] or len(rows) == 1
        }

    if tenant is not None:
        if tenant not in known:
            raise unknown_tenant(tenant, known)
        return known[tenant]
    if len(candidates) <= 1:
        return min(candidates, default="")
    if agent is not None:
        for id in transaction.column(
            CATALOGUE["tenant_of_agent"], agent=storable(agent)
        ):
            if id in known:
                return known[id]
    names = ", ".join(map(quoted, sorted(candidates)[:_NAMED_AT_MOST]))
    raise SettingsError(
        f"there are several tenants; pass --tenant with one of {names}; "
        "'seeder remove --tenant ID' takes out one that was seeded by mistake"
    )


def unknown_tenant(tenant: str, known: Collection[str]) -> SettingsError:
    hint = did_you_mean(tenant, known)
    return SettingsError(f"no tenant {quoted(tenant)} was seeded here{hint}")


def require_agent(transaction: Transaction, agent: str) -> None:
    """Refuse an unknown id, so that a typo does not pass for an idle agent."""
    known = transaction.column(CATALOGUE["agent_ids"], agent=storable(agent))
    if agent not in known:
        hint = did_you_mean(agent, known)
        raise SettingsError(f"there is no agent {quoted(agent)}{hint}")


def usable_slugs(transaction: Transaction, ids: list[str], personal: bool) -> list[str]:
    """Return the skills of the tenant with these ids. `personal` adds people's own."""
    statement = in_stored_format(transaction, CATALOGUE["slugs"])
    return transaction.column(statement, tenant=ids[0], tenants=ids, personal=personal)


def unclaimed_slugs(transaction: Transaction, tenant: str) -> list[str]:
    """Return the catalogue skills that no tenant has seeded."""
    statement = in_stored_format(transaction, CATALOGUE["unclaimed"])
    return sorted(transaction.column(statement, tenants=[tenant]))


def read_blobs(transaction: Transaction, digests: Collection[str]) -> dict[str, bytes]:
    """Return the content of bundled files, by SHA-256."""
    rows = (
        transaction.dicts(CATALOGUE["blobs"], digests=array(digests)) if digests else []
    )
    return {row["sha256"]: row["content"] for row in rows}


def read_sizes(transaction: Transaction, digests: Collection[str]) -> dict[str, int]:
    """Return the size of bundled files, by SHA-256."""
    rows = (
        transaction.dicts(CATALOGUE["blob_sizes"], digests=array(digests))
        if digests
        else []
    )
    return {row["sha256"]: row["octet_length"] for row in rows}


def connected_tools(transaction: Transaction) -> list[str]:
    """Return the refs of the tools that the application has connected."""
    if "mcp_tools" not in transaction.tables:
        return []
    return transaction.column(CATALOGUE["connected_tools"])


def pushed(transaction: Transaction, tenant: str) -> dict[str, list[dict[str, Any]]]:
    """Return the copies of the tenant's skills that are at Anthropic, by slug."""
    copies = defaultdict(list)
    if transaction.migrated:
        for row in transaction.dicts(
            CATALOGUE["pushed"], tenants=ids_of(transaction, tenant)
        ):
            copies[row.pop("slug")].append(row)
    return dict(copies)
