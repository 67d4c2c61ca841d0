"""The operations that write: disable, enable, revert, erase and remove."""

from collections.abc import Callable
from dataclasses import replace

from seeder.errors import DatabaseError, NotReadyError, SettingsError
from seeder.operations.history import SQL, history, read_item
from seeder.planning import commands
from seeder.planning.items import Item, Key, State
from seeder.planning.plan import Plan
from seeder.planning.planner import highest_release
from seeder.planning.rows import Tables
from seeder.postgres.statements import array
from seeder.postgres.transaction import Transaction
from seeder.store import own_tables
from seeder.store.apply import apply_command, with_dependents
from seeder.store.encoding import history_name
from seeder.store.lookup import ids_of, pushed, seeded_tenants, unknown_tenant
from seeder.store.own_tables import Label
from seeder.store.reading import Snapshot, read_tenant
from seeder.text import counted, quoted

_TENANTS_TABLES = (
    "seeder_tenants",
    "seeder_skills",
    "seeder_claims",
    "seeder_history",
    "seeder_runs",
    "seeder_usage",
    "seeder_usage_runs",
    "seeder_push_agents",
    "seeder_push_copies",
)


def disable(transaction: Transaction, tenant: str, slug: str, label: Label) -> Plan:
    """Remove a skill and its grants, until it is enabled."""
    return _apply(transaction, tenant, slug, commands.plan_disable, "disabled", label)


def enable(transaction: Transaction, tenant: str, slug: str, label: Label) -> Plan:
    """Bring a disabled skill back."""
    return _apply(transaction, tenant, slug, commands.plan_enable, "enabled", label)


def revert(
    transaction: Transaction, tenant: str, slug: str, label: Label, version: int | None
) -> Plan:
    """Make a skill follow the package again, or put one of its versions back as an edit."""
    if version is None:
        return _apply(
            transaction, tenant, slug, commands.plan_revert, "reverted", label
        )
    values = history(transaction, tenant, Key("skill", slug)).values_of(version)

    def planner(tables: Tables, state: State, slug: str) -> Plan:
        return commands.plan_revert_to(tables, state, slug, values)

    return _apply(transaction, tenant, slug, planner, "reverted", label)


def revoked_grants(transaction: Transaction, tenant: str) -> Plan:
    """Return what `revert_grants` would do for the whole tenant."""
    snapshot = read_tenant(transaction, tenant)
    return commands.plan_revert_grants(snapshot.tables, snapshot.state, None)


def revert_grants(
    transaction: Transaction, tenant: str, slug: str | None, label: Label
) -> Plan:
    """Restore the package's revoked grants, of one skill or of the whole tenant."""

    def read_and_plan() -> tuple[Snapshot, Plan]:
        snapshot = read_tenant(transaction, tenant, None if slug is None else [slug])
        return snapshot, commands.plan_revert_grants(
            snapshot.tables, snapshot.state, slug
        )

    return apply_command(transaction, read_and_plan, "reverted", label)


def _apply(
    transaction: Transaction,
    tenant: str,
    slug: str,
    planner: Callable[[Tables, State, str], Plan],
    outcome: str,
    label: Label,
) -> Plan:
    def read_and_plan() -> tuple[Snapshot, Plan]:
        snapshot = read_tenant(transaction, tenant, [slug])
        return snapshot, planner(snapshot.tables, snapshot.state, slug)

    return apply_command(transaction, read_and_plan, outcome, label)


def erase_history(transaction: Transaction, tenant: str, key: Key) -> int:
    """Erase an item's earlier versions and edits. Returns how many files went too."""
    snapshot = read_item(transaction, tenant, key)
    plan = commands.plan_erasure(snapshot.tables, snapshot.state, key)
    entries = {"tenants": array([tenant]), "slugs": array([history_name(key)])}
    own_tables.write_where(
        transaction, "erase", "seeder_history", "of_slugs", **entries
    )
    own_tables.write_where(
        transaction, "erase_memory", "seeder_claims", "of_item", **key._asdict()
    )
    apply_command(transaction, lambda: (snapshot, plan), "erased", Label())
    return own_tables.write_where(transaction, "erase", "seeder_blobs", "unused_files")


def removal_of(transaction: Transaction, tenant: str) -> tuple[Plan, int]:
    """Return what `remove` would do, and how many entries of history it would erase."""
    _, plan = _plan_removal(transaction, tenant)
    tenants = array([tenant])
    entries = own_tables.count_where(
        transaction, "seeder_history", "of_tenants", tenants=tenants
    )
    return with_dependents(transaction, plan), entries


def remove(transaction: Transaction, tenant: str) -> Plan:
    """Retire a tenant's skills, hide its agents, and erase what is stored for it.

    Two things stay. A run with the outcome "removed" keeps an old pod from seeding the
    tenant again, and a note for each hidden agent lets a later run show it again.
    """
    transaction.run(SQL["block_pushes"])
    if transaction.column(SQL["running_pushes"]):
        raise NotReadyError("a push to finish")
    release = highest_release(read_tenant(transaction, tenant, []).state)
    plan = apply_command(
        transaction, lambda: _plan_removal(transaction, tenant), "removed", Label()
    )

    ids = ids_of(transaction, tenant)
    for table in _TENANTS_TABLES:
        own_tables.write_where(
            transaction, "erase", table, "of_tenants", tenants=array(ids)
        )
    own_tables.write_where(transaction, "erase", "seeder_blobs", "unused_files")
    own_tables.save_run(transaction, ids, plan, "removed", Label(release))
    hidden = [item for item in plan.items.values() if item.hidden_by == "package"]
    notes = [
        replace(Item(*item.key), hidden_by="package", created=item.created)
        for item in hidden
    ]
    own_tables.save_items(transaction, tenant, notes, aliases={})
    return plan


def _plan_removal(transaction: Transaction, tenant: str) -> tuple[Snapshot, Plan]:
    known = seeded_tenants(transaction)
    if tenant not in known:
        raise unknown_tenant(tenant, known)
    if known[tenant] != tenant:
        raise SettingsError(
            f"{quoted(tenant)} is a former id of {quoted(known[tenant])}"
        )
    if copies := pushed(transaction, tenant):
        raise DatabaseError(
            f"{quoted(tenant)} still has {counted(len(copies), 'skill')} at Anthropic, "
            "and only its records can find them; prune first: retire or disable them, "
            "and run 'seeder push --prune'"
        )
    snapshot = read_tenant(transaction, tenant)
    return snapshot, commands.plan_removal(snapshot.tables, snapshot.state)
