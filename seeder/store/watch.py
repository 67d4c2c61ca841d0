"""The shortcut of a boot that finds its package and its rows unchanged.

The checksum covers the package. A *fingerprint*, which the server computes, covers the
rows that the package owns or wants.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from seeder import __version__
from seeder.planning.plan import Notice, Plan, superseded, why_superseded
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import MIGRATIONS, Transaction

WATCH = Statements(__file__, "watch")

# The name of the parameter that lists the ids of each kind.
_PARAMETERS = {
    "tenant": "tenants",
    "skill": "slugs",
    "agent": "agents",
    "channel": "channels",
}

Watched = Mapping[str, str]  # each of those parameters, with an array as text


def watched(keys: Iterable[tuple[str, str]]) -> Watched:
    """Turn pairs of a kind and an id into the parameters of a statement."""
    ids: dict[str, list[str]] = {kind: [] for kind in _PARAMETERS}
    for kind, id in keys:
        ids[kind].append(id)
    return {name: array(ids[kind]) for kind, name in _PARAMETERS.items()}


def measure(
    transaction: Transaction, tenant: str, keys: Iterable[tuple[str, str]]
) -> tuple[dict[tuple[str, str], int], dict[str, str]]:
    """Return the fingerprint of each key, and the digests of the untouched skills.

    A skill is untouched if it has no edits, and its rows are as the last run left them.
    Its digest is that of the entry which the package had then.
    """
    values = {"tenant": tenant, "whole": True, **watched(keys)}
    rows = transaction.run(WATCH["measure"], **values).fetchall()
    fingerprints = {(kind, id): int(total) for kind, id, total, _ in rows}
    return fingerprints, {id: digest for _, id, _, digest in rows if digest}


def find_shortcut(
    transaction: Transaction, checksum: str, release: int | None
) -> tuple[Plan, bool] | None:
    """If there is nothing to plan, return the result and whether the release is new."""
    if not transaction.has_format_4 or transaction.missing_tables:
        return None
    values = {"checksum": checksum, "version": __version__, "migration": MIGRATIONS[-1]}
    for tenant in transaction.dicts(WATCH["last_left"], **values):
        highest = None if tenant["release"] is None else int(tenant["release"])
        if reason := why_superseded(release, highest):
            return superseded(tenant["tenant"], checksum, reason, checksum), False
        if is_as_left(transaction, tenant):
            notices = tuple(map(Notice._make, tenant["notices"]))
            plan = Plan(tenant["tenant"], checksum, "unchanged", notices=notices)
            return plan, release not in (None, highest)
    return None


def is_as_left(transaction: Transaction, tenant: Mapping[str, Any]) -> bool:
    """Whether a tenant's rows are as its last run left them."""
    rows = {name: tenant[name] for name in _PARAMETERS.values()}
    (fingerprint,) = transaction.column(WATCH["fingerprint"], whole=True, **rows)
    if fingerprint != tenant["fingerprint"]:
        return False
    if not tenant["referenced"]:
        return True
    from seeder.store.foreign_keys import references  # Most boots do not need it.

    # A skill that was kept for a foreign key must go once nothing refers to it.
    kept = tenant["referenced"].keys()
    return bool(references(transaction, kept).keys() == kept)


def note_release(transaction: Transaction, plan: Plan, release: int | None) -> bool:
    """Store a higher release. Returns False if another seeder has run in between."""
    values = {"tenant": plan.tenant, "checksum": plan.checksum, "release": release}
    return transaction.run(WATCH["note_release"], **values).rowcount == 1
