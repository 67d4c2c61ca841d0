"""Step 3, first half: store the package's values as the base of each item."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from seeder.package.model import Agent, Channel, Package, Skill
from seeder.planning.items import (
    SETS,
    SETTINGS,
    TEXT_FIELDS,
    Item,
    Key,
    Values,
    digest,
    updated,
)
from seeder.planning.recording import SAVED_FIELDS, record_sets, record_text
from seeder.planning.rows import CATALOGUE, Row, Tables

Entry = Skill | Agent | Channel


def set_bases(
    package: Package,
    items: Mapping[Key, Item],
    tables: Tables,
    unlisted_agents: Collection[str],
    force: bool,
) -> list[Item]:
    """Return the tracked items and the package's new ones, each with its new base.

    The package says nothing about `unlisted_agents`, so their grants stay as they are.
    """
    entries: dict[Key, Entry] = {
        **{Key("skill", id): skill for id, skill in package.skills.items()},
        **{Key("agent", id): agent for id, agent in package.agents.items()},
        **{Key("channel", id): channel for id, channel in package.channels.items()},
    }
    grants = defaultdict(set)
    for slug, agent in package.grants:
        grants[slug].add(agent)

    result = []
    for key in sorted(items.keys() | entries.keys()):
        item = items.get(key) or Item(key.kind, key.id)
        entry = entries.get(key)
        values = _values_of(entry) if entry else dict(item.base)
        if entry:
            item = _adopt(item, values, tables)
        if key.kind == "skill":
            kept = grants_that_stay(item, tables, unlisted_agents)
            values["grants"] = sorted(kept | grants[key.id])
        item = with_base(item, values)
        if entry:
            item = _shipped(item, entry, tables)
        else:
            item = _not_shipped(item, package, tables, force)
        if entry and force and not item.is_disabled:
            item = without_edits(item, unlisted_agents)
        result.append(item)
    return result


def _values_of(entry: Entry) -> dict[str, Any]:
    if isinstance(entry, Skill):
        return {name: getattr(entry, name) for name in (*SAVED_FIELDS, "extras")}
    if isinstance(entry, Channel):
        names = (*TEXT_FIELDS["channel"], *SETS["channel"])
        return {name: getattr(entry, name) for name in names}
    values = {name: getattr(entry, name, None) for name in TEXT_FIELDS["agent"]}
    return values | settings_of(entry.configuration)


def settings_of(configuration: Mapping[str, object]) -> dict[str, object]:
    """Return the keys that a package can give, with a digest for the endpoint."""
    settings = {name: configuration.get(name) for name in SETTINGS}
    if settings["endpoint"] is not None:
        settings["endpoint"] = digest(settings["endpoint"])
    return settings


def grants_that_stay(item: Item, tables: Tables, agents: Collection[str]) -> set[str]:
    """Return those of `agents` to which a package has granted the skill."""
    row = tables.our_row(item.key)
    in_table = tables.from_package(row.links) if row else {}
    return {
        agent for agent in [*item.base.get("grants", ()), *in_table] if agent in agents
    }


def with_base(item: Item, values: Values) -> Item:
    """Replace an item's base, and remember what the old one gave."""
    if values == item.base:
        return item
    earlier = dict(item.earlier)
    for name in [name for name in item.base if item.base[name] != values[name]]:
        if name in TEXT_FIELDS[item.kind]:
            earlier[name] = sorted({*earlier.get(name, ()), digest(item.base[name])})
        elif name in SETS["channel"]:
            earlier[name] = sorted({*earlier.get(name, ()), *item.base[name]})
    return item._replace(base=values, earlier=earlier)


def can_adopt(row: Row, shipped: Values) -> bool:
    """Whether a package may take over a skill's row that is not its own yet.

    A skill that an administrator added is adopted only by a package that has its text.
    """
    if row.has_owner or row.tenant:
        return False
    return row.origin == CATALOGUE or _has_same_text(row.values, shipped)


def _adopt(item: Item, shipped: Values, tables: Tables) -> Item:
    """Start to track a row that is there already.

    Whatever a package could have written there counts as the base. The rest, such as a
    key that this package does not give, is recorded as people's edits.
    """
    row = tables.rows.get(item.key)
    if row is None or not (row.is_ours or can_adopt(row, shipped)):
        return item
    if row.is_ours and row.values.items() <= item.last.items():  # It is recorded.
        return item

    found = {**shipped, **row.values}
    base = dict(found)
    if item.kind == "skill":
        found["extras"] = {}
        base["grants"] = list(tables.from_package(row.links))
    elif item.kind == "channel":
        base["agents"] = sorted(tables.our_agents.intersection(found["agents"]))
    elif found["type"] == shipped["type"]:
        base.update({name: None for name in SETTINGS if shipped[name] is None})

    adopted = with_base(item, base)._replace(last=base, created=row.created)
    adopted = record_text(adopted, found, is_out_of_sync=False)
    adopted = record_sets(adopted, row, tables, is_out_of_sync=False)
    adopted = adopted._replace(last=item.last, administrators_text=None)
    return adopted.with_values(found, "adopted")


def _shipped(item: Item, entry: Entry, tables: Tables) -> Item:
    declared_in = item.declared_in if isinstance(entry, Channel) else entry.declared_in
    hidden_by = "" if item.hidden_by == "package" else item.hidden_by
    item = item._replace(
        is_shipped=True, is_unlisted=False, declared_in=declared_in, hidden_by=hidden_by
    )

    # What the package has adopted is no longer an edit.
    saved = item.administrators_text
    if saved and item.is_live and _has_same_text(saved, item.base):
        item = item._replace(administrators_text=None)
    for name, edits in item.edits.items():
        value = item.base[name]
        others = {old: edit for old, edit in edits.items() if not is_same(edit, value)}
        item = item._replace(edits=updated(item.edits, name, others))
    if "endpoint" in item.edits:
        item = _without_lost_endpoint(item, tables.our_row(item.key))
    return item


def _without_lost_endpoint(item: Item, row: Row | None) -> Item:
    """Only the row holds an edited endpoint, so a replaced one cannot return."""
    in_row = row.values["endpoint"] if row else None
    if item.edited_values()["endpoint"] in (item.base["endpoint"], in_row, None):
        return item
    edits = updated(item.edits, "endpoint", None)
    if item.base["endpoint"] is None:
        edits.pop("type", None)  # A remote type is useless without an endpoint.
    return item._replace(edits=edits)


def _not_shipped(item: Item, package: Package, tables: Tables, force: bool) -> Item:
    reason = why_kept(item, package, force)
    if item.kind == "skill":
        if reason and item.is_live:
            item = item.with_notice("kept", reason)
        return item._replace(is_shipped=bool(reason))
    if package.skills_only:
        return item

    row = tables.our_row(item.key)
    left_out = package.left_out.get(item.id) if item.kind == "agent" else None
    item = item._replace(is_shipped=False, is_unlisted=bool(reason and not left_out))
    if row and not left_out:
        reason = reason or "it is not in the package, but holds conversations"
        return item.with_notice("kept", reason)
    if row and left_out and not item.hidden_by:
        item = item._replace(hidden_by="package")
        if not left_out.switched_off:
            item = item.with_notice("hidden", left_out.reason)
    return item


def why_kept(item: Item, package: Package, force: bool) -> str | None:
    """If an item is absent from the package only because a file is missing, say so.

    Such a skill counts as still shipped, and such an agent keeps its grants.
    """
    if item.kind == "agent" and not force:
        return package.presence.why_grants_stay(item.declared_in)
    if item.kind == "skill" and item.is_shipped and not force:
        return package.presence.why_skill_stays(item.id, item.declared_in)
    return None


def without_edits(item: Item, unlisted_agents: Collection[str] = ()) -> Item:
    """Discard edits, revocations and added groups, as `--force` and `revert` do.

    Added grants and members stay. So do an administrator's text, and a key of an
    agent's configuration that the package does not give.
    """
    absent = digest(None)
    kept_edits = {
        name: {absent: edits[absent]}
        for name, edits in item.edits.items()
        if item.base[name] is None and absent in edits
    }
    revoked = item.removed.get("grants", ())
    still_revoked = [agent for agent in revoked if agent in unlisted_agents]
    return item._replace(
        edits=item.edits if item.administrators_text else kept_edits,
        added=updated(item.added, "allowed_groups", None),
        removed=updated({}, "grants", still_revoked),
    )


def _has_same_text(one: Values, other: Values) -> bool:
    return all(is_same(one[name], other[name]) for name in SAVED_FIELDS)


def is_same(one: object, other: object) -> bool:
    """Compare two values. Line endings do not count, because a browser sends CRLF."""
    if isinstance(one, str) and isinstance(other, str):
        return one.replace("\r\n", "\n") == other.replace("\r\n", "\n")
    return one == other
