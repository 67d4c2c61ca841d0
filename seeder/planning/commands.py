"""The plans for an operator's commands.

Each one records people's edits and changes the stored state. It then writes only its own
items, with their stored bases in place of a package.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from seeder.errors import DatabaseError, SettingsError
from seeder.planning.bases import grants_that_stay, with_base, without_edits
from seeder.planning.desired import Target, desired_row
from seeder.planning.diff import stray_grants
from seeder.planning.items import (
    TEXT_FIELDS,
    Item,
    Key,
    State,
    Values,
    Version,
    updated,
)
from seeder.planning.plan import Plan
from seeder.planning.planner import in_order, plan_for_targets, refuse_ids_in_use
from seeder.planning.recording import record_edits, with_edit
from seeder.planning.rows import Tables
from seeder.text import did_you_mean, quoted

_NOT_SHIPPED = "the package no longer ships it"


def plan_disable(tables: Tables, state: State, slug: str) -> Plan:
    """Remove a skill and its grants, until it is enabled."""
    items = record_edits(state, tables)
    item = _find_skill(tables, state, items, slug, "disabled")
    if item.status == "retired" and not tables.our_row(item.key):
        raise _refusal(slug, "disabled", "it is retired already")
    _refuse_if_referenced(tables, item, "disabled")
    return _follow_bases(tables, state, items, [replace(item, is_disabled=True)])


def plan_enable(tables: Tables, state: State, slug: str) -> Plan:
    """Bring a disabled skill back, as the package has it now and with its edits."""
    items = record_edits(state, tables)
    item = _find_skill(tables, state, items, slug, "enabled")
    if item.is_live:
        return _follow_bases(tables, state, items, [])
    if not item.is_shipped and not item.administrators_text:
        raise _refusal(slug, "enabled", _NOT_SHIPPED)
    return _follow_bases(tables, state, items, [replace(item, is_disabled=False)])


def plan_revert(tables: Tables, state: State, slug: str) -> Plan:
    """Make a skill follow the package again: its text, its origin and its grants."""
    items = record_edits(state, tables)
    item = _find_live_skill(tables, state, items, slug)
    if not item.is_shipped:
        raise _refusal(slug, "reverted", _NOT_SHIPPED)
    item = without_edits(replace(item, administrators_text=None))
    return _follow_bases(tables, state, items, [item])


def plan_revert_to(tables: Tables, state: State, slug: str, version: Values) -> Plan:
    """Put the text of an earlier version back, as an edit."""
    items = record_edits(state, tables)
    item = _find_live_skill(tables, state, items, slug)
    row = tables.our_row(item.key)
    if row is None:
        raise _refusal(slug, "reverted", "its row was deleted; run the seeder first")

    text = {name: version[name] for name in TEXT_FIELDS["skill"]}
    item = replace(item, edits={})
    for name, value in text.items():
        item = with_edit(item, name, value)
    if item.administrators_text:
        item = replace(item, administrators_text={**item.administrators_text, **text})
    found = replace(row, values=item.last)
    wanted = replace(found, id=slug, values={**item.last, **text})
    target = Target(item.with_values(wanted.values, "reverted"), found, wanted)
    return replace(plan_for_targets(state, tables, items, [target], {}), notices=())


def plan_revert_grants(tables: Tables, state: State, slug: str | None) -> Plan:
    """Restore the package's revoked grants, of one skill or of all, and nothing else."""
    items = record_edits(state, tables)
    skills = [item for item in items.values() if item.kind == "skill"]
    if slug is not None:
        skills = [_find_live_skill(tables, state, items, slug)]

    targets = []
    for item in skills:
        revoked = set(item.removed.get("grants", ()))
        if not item.is_live or revoked.isdisjoint(item.base["grants"]):
            continue
        others = sorted(revoked.difference(item.base["grants"]))
        item = replace(item, removed=updated(item.removed, "grants", others))
        target = desired_row(item, tables, tables.our_agents)
        if target.found and target.wanted:
            links = {**target.wanted.links, **target.found.links}
            values = {**item.last, "grants": sorted(links)}
            wanted = replace(target.found, id=item.id, values=values, links=links)
            targets.append(replace(target, wanted=wanted))
    plan = plan_for_targets(state, tables, items, targets, {})
    notices = [notice for notice in plan.notices if notice.kind == "grant"]
    return replace(plan, notices=tuple(notices))


def plan_removal(tables: Tables, state: State) -> Plan:
    """Retire all of a tenant's skills, an administrator's too, and hide its agents."""
    items = record_edits(state, tables)
    targets = []
    for item in items.values():
        item = replace(item, is_shipped=False, administrators_text=None)
        if item.kind == "skill":
            _refuse_if_referenced(tables, item, "removed")
        if item.kind == "agent" and item.id in tables.our_agents:
            item = replace(item, hidden_by=item.hidden_by or "package")
        targets.append(desired_row(item, tables, ()))
    plan = plan_for_targets(state, tables, items, targets, {})
    changes = [*plan.changes, *stray_grants(tables, targets, plan.changes, ())]
    return replace(plan, changes=in_order(changes), notices=())


def plan_erasure(tables: Tables, state: State, key: Key) -> Plan:
    """Forget all of an item but its present row, and what the package ships now."""
    items = record_edits(state, tables)
    item = find_item(state, items, key)
    row = tables.our_row(key)
    blank = {name: type(value)() for name, value in item.base.items()}
    last = item.last if row else blank
    base = item.base if item.is_shipped else last
    if key.kind == "skill":
        last = {**last, "extras": base["extras"]}

    edits: Values = {}
    for name, by_base in item.edits.items():
        in_row = {old: edit for old, edit in by_base.items() if edit == last[name]}
        edits = updated(edits, name, in_row if row else None)
    items[key] = replace(
        item,
        base=base,
        last=last,
        edits=edits,
        earlier=updated({}, "grants", item.earlier.get("grants")),
        administrators_text=item.administrators_text if row else None,
        history=(Version(item.version, "erased", last),) if row and last else (),
    )
    return plan_for_targets(state, tables, items, [], {})


def plan_again(tables: Tables, state: State) -> Plan:
    """Return what another run of the last package would do, for `status` and `why`."""
    items = record_edits(state, tables)
    shipped = [item for item in items.values() if item.is_shipped]
    if state.last_seeded.skills_only:
        shipped = [item for item in shipped if item.kind == "skill"]
    else:
        agents = [item.id for item in shipped if item.kind == "agent"]
        channels = [item.id for item in shipped if item.kind == "channel"]
        refuse_ids_in_use(tables, agents, channels)
    skills = [item for item in items.values() if item.kind == "skill"]
    unshipped = [item for item in skills if not item.is_shipped]
    plan = _follow_bases(tables, state, items, [*shipped, *unshipped])
    # Only the package could tell why it lacks an item, or which new skill was skipped.
    from_last_run = [
        notice
        for notice in state.last_seeded.notices
        if notice.what in ("kept", "left_out")
        or (notice.what == "skipped" and Key("skill", notice.id) not in items)
    ]
    notices = [notice for notice in plan.notices if notice.what != "kept"]
    return replace(plan, notices=tuple(sorted(from_last_run + notices)))


def _follow_bases(
    tables: Tables, state: State, items: Mapping[Key, Item], own: Iterable[Item]
) -> Plan:
    """Give the items in `own` the rows that their stored bases and edits call for."""
    own = list(own)
    agents = tables.our_agents.union(item.id for item in own if item.kind == "agent")
    unlisted = {
        item.id
        for item in items.values()
        if item.kind == "agent"
        and (state.last_seeded.skills_only or not item.is_shipped)
    }
    targets = []
    for item in own:
        if item.kind == "skill":
            grants = grants_that_stay(item, tables, unlisted).union(item.base["grants"])
            item = with_base(item, {**item.base, "grants": sorted(grants)})
        targets.append(desired_row(item, tables, agents))
    return plan_for_targets(state, tables, items, targets, {})


def find_item(state: State, items: Mapping[Key, Item], key: Key) -> Item:
    """Return a tracked item. Raises `SettingsError` if the tenant has none such."""
    if key.kind == "skill" and key.id in state.aliases:
        new_slug = state.aliases[key.id]
        raise SettingsError(f"{quoted(key.id)} was renamed to {quoted(new_slug)}")
    if key not in items:
        hint = did_you_mean(key.id, [id for kind, id in items if kind == key.kind])
        raise SettingsError(f"no {key.kind} {quoted(key.id)} was seeded here{hint}")
    return items[key]


def _find_skill(
    tables: Tables, state: State, items: Mapping[Key, Item], slug: str, verb: str
) -> Item:
    if slug not in state.aliases and (reason := tables.why_taken(slug)):
        raise _refusal(slug, verb, reason)
    return find_item(state, items, Key("skill", slug))


def _find_live_skill(
    tables: Tables, state: State, items: Mapping[Key, Item], slug: str
) -> Item:
    item = _find_skill(tables, state, items, slug, "reverted")
    if item.is_disabled:
        raise _refusal(slug, "reverted", "it is disabled; run 'seeder enable' first")
    if not item.is_live:
        raise _refusal(slug, "reverted", _NOT_SHIPPED)
    return item


def _refuse_if_referenced(tables: Tables, item: Item, verb: str) -> None:
    row = tables.our_row(item.key)
    if row and row.id in tables.references:
        table = tables.references[row.id].table
        raise _refusal(item.id, verb, f"the table {quoted(table)} refers to it")


def _refusal(slug: str, verb: str, reason: str) -> DatabaseError:
    return DatabaseError(f"{quoted(slug)} cannot be {verb}: {reason}")
