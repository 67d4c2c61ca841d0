"""The operations that write: disable, enable, revert, resolve, erase and remove.

Each one records people's edits, as a run does, and changes the stored state of some
items. The planner then makes those items follow the package that was seeded last.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from seeder.errors import DatabaseError, NotReadyError, SettingsError
from seeder.merge import Merged
from seeder.operations.history import SQL, find_item, history
from seeder.package.model import LeftOut
from seeder.planning.contents import Contents
from seeder.planning.diff import stray_grants
from seeder.planning.draft import Draft
from seeder.planning.edits import (
    conflicts_of,
    with_edit,
    with_merged_edits,
)
from seeder.planning.items import (
    TEXT_FIELDS,
    Edit,
    Item,
    Key,
    Listing,
    Status,
    Values,
    is_same,
    is_same_version,
    text_digest,
    updated,
)
from seeder.planning.plan import Plan
from seeder.planning.planner import Planned, plan_items
from seeder.planning.rows import Owner
from seeder.postgres.statements import array
from seeder.postgres.transaction import Transaction
from seeder.store.apply import Planner, apply_command, with_dependents
from seeder.store.encoding import BLANK_SKILL, encode, history_name
from seeder.store.lookup import ids_of, pushed, seeded_tenants, unknown_tenant
from seeder.store.own_tables import (
    Label,
    count_where,
    item_inserts,
    run_insert,
    save,
    write_where,
)
from seeder.store.reading import Snapshot, read_tenant
from seeder.text import counted, quoted, with_ends_of

_NOT_SHIPPED = "the package no longer ships it"
# No row has this creation time, so the tenant holds the slug, but does not own the row.
_HELD_SLUG = Item(
    "skill",
    "",
    BLANK_SKILL,
    BLANK_SKILL,
    status=Status.RETIRED,
    holds_slug=True,
    created="0",
    version=1,
)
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


class Conflicts(NamedTuple):
    """The conflicts of a skill, an agent or a channel, in one of its versions."""

    key: Key
    version: int
    fields: Mapping[str, Merged]


def disable(transaction: Transaction, tenant: str, slug: str, label: Label) -> Plan:
    """Remove a skill and its grants, until it is enabled."""

    def plan(snapshot: Snapshot) -> Planned:
        item = _find_skill(snapshot, slug, "disabled")
        if not (
            item.is_shipped or item.is_disabled or snapshot.tables.our_row(item.key)
        ):
            raise _refusal(slug, "disabled", "it is retired already")
        _refuse_if_referenced(snapshot, item, "disabled")
        return _plan_change(snapshot, item._replace(status=Status.DISABLED))

    return _apply(transaction, tenant, slug, plan, "disabled", label)


def enable(transaction: Transaction, tenant: str, slug: str, label: Label) -> Plan:
    """Bring a disabled skill back, as the package has it now and with its edits."""

    def plan(snapshot: Snapshot) -> Planned:
        item = _find_skill(snapshot, slug, "enabled")
        if item.is_live:
            return _plan_change(snapshot)
        if not item.is_shipped and not item.is_administrators:
            raise _refusal(slug, "enabled", _NOT_SHIPPED)
        return _plan_change(snapshot, item._replace(status=Status.RETIRED))

    return _apply(transaction, tenant, slug, plan, "enabled", label)


def revert(transaction: Transaction, tenant: str, slug: str, label: Label) -> Plan:
    """Give a skill the package's text, tool refs and origin again."""

    def plan(snapshot: Snapshot) -> Planned:
        item = _find_live_skill(snapshot, slug)
        if not item.is_shipped:
            raise _refusal(slug, "reverted", _NOT_SHIPPED)
        return _plan_change(snapshot, item._replace(edits={}))

    return _apply(transaction, tenant, slug, plan, "reverted", label)


def revert_to(
    transaction: Transaction, tenant: str, slug: str, version: int, label: Label
) -> Plan:
    """Put the text of a skill's version back, as an edit of the present base."""
    values = history(transaction, tenant, Key("skill", slug)).values_of(version)
    text = {name: values[name] for name in TEXT_FIELDS["skill"]}

    def plan(snapshot: Snapshot) -> Planned:
        item = _find_live_skill(snapshot, slug)
        if snapshot.tables.our_row(item.key) is None:
            reason = "its row was deleted; run the seeder first"
            raise _refusal(slug, "reverted", reason)
        tools = {"tools": item.last["tools"]} if "tools" in item.edits else {}
        return _plan_edits(snapshot, item.key, text | tools, "reverted")

    return _apply(transaction, tenant, slug, plan, "reverted", label)


def revert_grants(
    transaction: Transaction,
    tenant: str,
    slug: str | None,
    only: Collection[str],
    label: Label,
) -> Plan:
    """Restore the package's revoked grants of one skill, or of all of them.

    If `only` names grants, as AGENT/SLUG, no others are restored.
    """

    def plan(snapshot: Snapshot) -> Planned:
        return _plan_revert_grants(snapshot, slug, only)

    return _apply(transaction, tenant, slug, plan, "reverted", label)


def revoked_grants(transaction: Transaction, tenant: str) -> Plan:
    """Return what `revert_grants` would do for the whole tenant."""
    return _plan_revert_grants(read_tenant(transaction, tenant), None, ()).plan


def _plan_revert_grants(
    snapshot: Snapshot, slug: str | None, only: Collection[str]
) -> Planned:
    items = [_find_live_skill(snapshot, slug)] if slug else snapshot.items.values()
    chosen = []
    for item in [item for item in items if snapshot.tables.our_row(item.key)]:
        revoked = item.revoked("grants") if item.is_live else []
        agents = [each for each in revoked if not only or f"{each}/{item.id}" in only]
        if agents:
            others = [each for each in item.removed["grants"] if each not in agents]
            chosen.append(
                item._replace(removed=updated(item.removed, "grants", others))
            )
    return _plan_change(snapshot, *chosen)


def read_conflicts(transaction: Transaction, tenant: str, key: Key) -> Conflicts:
    """Return an item's conflicts, also those of an edit that no run has seen yet."""
    slugs = [key.id] if key.kind == "skill" else []
    return _conflicts(read_tenant(transaction, tenant, slugs), key)


def resolve(
    transaction: Transaction,
    tenant: str,
    seen: Conflicts,
    texts: Mapping[str, str],
    label: Label,
) -> Plan:
    """End the conflicts in some fields, by giving those fields the wanted texts.

    Raises `DatabaseError` unless the item is still as it was `seen`.
    """
    key = seen.key

    def plan(snapshot: Snapshot) -> Planned:
        if _conflicts(snapshot, key) != seen:
            reason = "it was saved or deployed meanwhile; run the command again"
            raise _refusal(key.id, "resolved", reason)
        base = snapshot.items[key].base
        values = {
            name: sorted({*text.split()})
            if name == "tools"
            else with_ends_of(base[name], text)
            for name, text in texts.items()
        }
        return _plan_edits(snapshot, key, values, "resolved")

    slug = key.id if key.kind == "skill" else None
    # The table of runs has no outcome of its own for this.
    done = _apply(transaction, tenant, slug, plan, "reverted", label)
    return replace(done, notices=done.conflicts)  # The others speak of a package's run.


def _conflicts(snapshot: Snapshot, key: Key) -> Conflicts:
    """Raises `DatabaseError` if there are conflicts, but the row cannot be written."""
    is_skill = key.kind == "skill"
    item = (
        _find_skill(snapshot, key.id, "resolved")
        if is_skill
        else find_item(snapshot, key)
    )
    found = Conflicts(key, item.version, conflicts_of(item))
    if not found.fields:
        return found
    if item.is_disabled:
        reason = "it is disabled; run 'seeder enable' first"
    elif not snapshot.tables.our_row(key) or snapshot.state.is_out_of_sync:
        reason = "its row was deleted or restored; run the seeder first"
    elif not is_skill and snapshot.contents.skills_only:
        reason = "the last run had --skills-only; run the seeder without it first"
    else:
        return found
    raise _refusal(key.id, "resolved", reason)


def erase_history(transaction: Transaction, tenant: str, key: Key) -> int:
    """Erase an item's earlier versions and edits. Returns how many files went too."""
    snapshot = read_tenant(transaction, tenant, [key.id] if key.kind == "skill" else [])
    item = find_item(snapshot, key)
    if key.kind != "skill" and snapshot.contents.skills_only:
        item = item._replace(listing=Listing.DROPPED)
    has_row = snapshot.tables.our_row(key) is not None
    draft = snapshot.drafts[key]._replace(
        item=_without_past(item, has_row), versions=()
    )
    status = "missing" if item.is_live and not has_row else item.status
    draft = draft.with_entry(
        "erased", draft.item.last if has_row else None, status=status
    )
    planned = _plan(snapshot, {key: draft}, chosen=())

    entries = {"tenants": array([tenant]), "slugs": array([history_name(key)])}
    write_where(transaction, "erase", "seeder_history", "of_slugs", **entries)
    apply_command(transaction, lambda: (snapshot, planned), "erased", Label())
    return write_where(transaction, "erase", "seeder_blobs", "unused_files")


def edits_in_row(item: Item) -> list[str]:
    """Name the fields whose edit the row really has. After a restore, it may not."""
    edits = item.edits.items()
    return [name for name, edit in edits if is_same(item.last[name], edit.value)]


def _without_past(item: Item, has_row: bool) -> Item:
    """Keep only what the item's row has now, and what the package ships now."""
    last = item.last
    if not has_row:
        last = {name: type(value)() for name, value in item.base.items()}  # all empty
    base = item.base if item.is_shipped else last
    if item.kind == "skill":
        # Only a package can give a skill files, or take them away.
        extras = {"extras": base["extras"] if item.is_shipped else {}}
        base, last = {**base, **extras}, {**last, **extras}

    edits = {}
    in_row = edits_in_row(item) if has_row else []
    for name, edit in with_merged_edits(item).edits.items():
        if name in in_row:
            ancestor = base[name] if item.is_shipped else None
            is_known = item.is_shipped and name not in conflicts_of(item)
            edits[name] = Edit(edit.value, ancestor, is_known)
    fields = last.keys() & {*TEXT_FIELDS[item.kind], "tools"}
    in_history = {name: [text_digest(last[name])] for name in fields}
    return item._replace(
        base=base,
        last=last,
        edits=edits,
        previous={},
        once_had=in_history,
    )


def removal_of(transaction: Transaction, tenant: str) -> tuple[Plan, int]:
    """Return what `remove` would do, and how many entries of history it would erase."""
    _refuse_removal(transaction, tenant)
    plan = _plan_removal(read_tenant(transaction, tenant)).plan
    ids = array([tenant])
    entries = count_where(transaction, "seeder_history", "of_tenants", tenants=ids)
    return with_dependents(transaction, plan), entries


def remove(transaction: Transaction, tenant: str) -> Plan:
    """Retire a tenant's skills, hide its agents, and erase what is stored for it.

    Three things stay. A run with the outcome "removed" keeps an old pod from seeding
    the tenant again. The ids of the hidden agents let a later run show them again. The
    slug of a skill that its administrator wrote again hides it from other tenants.
    """
    transaction.run(SQL["block_pushes"])
    if transaction.column(SQL["running_pushes"]):
        raise NotReadyError("a push to finish")
    _refuse_removal(transaction, tenant)
    before = read_tenant(transaction, tenant)
    planner = _planner(transaction, tenant, None, _plan_removal)
    planned = apply_command(transaction, planner, "removed", Label())

    ids = ids_of(transaction, tenant)
    for table in _TENANTS_TABLES:
        write_where(transaction, "erase", table, "of_tenants", tenants=array(ids))
    write_where(transaction, "erase", "seeder_blobs", "unused_files")
    marker = run_insert(
        ids, planned.plan, "removed", Label(before.state.highest_release)
    )
    hidden = [
        encode(Item(item.kind, item.id, hidden_by="package", created=item.created))
        for item in planned.items.values()
        if item.hidden_by == "package"
    ]
    held = [
        encode(_HELD_SLUG._replace(id=key.id))
        for key, row in before.tables.rows.items()
        if row.owner is Owner.OUR_SLUG
    ]
    save(transaction, marker, *item_inserts(tenant, hidden + held))
    return planned.plan


def _refuse_removal(transaction: Transaction, tenant: str) -> None:
    known = seeded_tenants(transaction)
    if tenant not in known:
        raise unknown_tenant(tenant, known)
    if (present := known[tenant]) != tenant:
        raise SettingsError(f"{quoted(tenant)} is a former id of {quoted(present)}")
    if copies := pushed(transaction, tenant):
        raise DatabaseError(
            f"{quoted(tenant)} still has {counted(len(copies), 'skill')} at Anthropic, "
            "and only its records can find them; prune first: retire or disable them, "
            "and run 'seeder push --prune'"
        )


def _plan_removal(snapshot: Snapshot) -> Planned:
    """Plan for a package that has no skills, and that switches every agent off."""
    tables = snapshot.tables
    for item in snapshot.items.values():
        if item.kind == "skill":
            _refuse_if_referenced(snapshot, item, "removed")
    drafts = {key: each.with_item(edits={}) for key, each in snapshot.drafts.items()}
    left_out = dict.fromkeys(tables.our_agents, LeftOut(switched_off=True, reason=""))
    contents = Contents(
        snapshot.state.tenant, snapshot.contents.checksum, left_out=left_out
    )
    planned = plan_items(contents, tables, drafts, drafts)
    changes = (*planned.plan.changes, *stray_grants(tables, planned.plan.changes, ()))
    return planned._replace(plan=replace(planned.plan, changes=changes, notices=()))


def _apply(
    transaction: Transaction,
    tenant: str,
    slug: str | None,
    plan: Callable[[Snapshot], Planned],
    outcome: str,
    label: Label,
) -> Plan:
    """Carry out a command's plan, and return it."""
    planner = _planner(transaction, tenant, slug, plan)
    return apply_command(transaction, planner, outcome, label).plan


def _planner(
    transaction: Transaction,
    tenant: str,
    slug: str | None,
    plan: Callable[[Snapshot], Planned],
) -> Planner:
    """Return what reads one skill, or without a slug the whole tenant, and plans."""

    def read_and_plan() -> tuple[Snapshot, Planned]:
        snapshot = read_tenant(transaction, tenant, None if slug is None else [slug])
        return snapshot, plan(snapshot)

    return read_and_plan


def _plan_edits(snapshot: Snapshot, key: Key, values: Values, reason: str) -> Planned:
    """Plan to write these fields, as edits of the present base and as a new version."""
    draft = snapshot.drafts[key]
    row = {**draft.item.last, **values}
    if is_same_version(row, draft.item.last) and conflicts_of(draft.item):
        draft = draft.with_entry(reason, row)  # To keep a text is a decision too.
    draft = draft.with_values(row, reason)
    item = draft.item
    for name, value in values.items():
        item = with_edit(item, name, value)
    return _plan(snapshot, {key: draft._replace(item=item)}, chosen=[key])


def _plan_change(snapshot: Snapshot, *items: Item) -> Planned:
    """Return the plan that gives these changed items their rows."""
    drafts = {each.key: snapshot.drafts[each.key]._replace(item=each) for each in items}
    return _plan(snapshot, drafts, chosen=drafts)


def _plan(
    snapshot: Snapshot, changed: Mapping[Key, Draft], chosen: Collection[Key]
) -> Planned:
    drafts = {**snapshot.drafts, **changed}
    planned = plan_items(snapshot.contents, snapshot.tables, drafts, chosen)
    return planned._replace(aliases=snapshot.state.aliases)


def _find_skill(snapshot: Snapshot, slug: str, verb: str) -> Item:
    is_former = slug in snapshot.state.aliases
    if not is_former and (reason := snapshot.tables.why_taken(slug)):
        raise _refusal(slug, verb, reason)
    return find_item(snapshot, Key("skill", slug))


def _find_live_skill(snapshot: Snapshot, slug: str) -> Item:
    item = _find_skill(snapshot, slug, "reverted")
    if item.is_disabled:
        raise _refusal(slug, "reverted", "it is disabled; run 'seeder enable' first")
    if not item.is_live and not item.is_shipped:
        raise _refusal(slug, "reverted", _NOT_SHIPPED)
    return item


def _refuse_if_referenced(snapshot: Snapshot, item: Item, verb: str) -> None:
    row = snapshot.tables.our_row(item.key)
    if row and (reference := snapshot.tables.references.get(row.id)):
        raise _refusal(
            item.id, verb, f"the table {quoted(reference.table)} refers to it"
        )


def _refusal(slug: str, verb: str, reason: str) -> DatabaseError:
    return DatabaseError(f"{quoted(slug)} cannot be {verb}: {reason}")
