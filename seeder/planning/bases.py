"""Step 3, first half: store the package's values as the base of each item."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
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


def set_bases(
    package: Package,
    items: Mapping[Key, Item],
    tables: Tables,
    unlisted_agents: Collection[str],
    force: bool,
) -> dict[Key, Item]:
    """Return the tracked items and the package's new ones, each with its new base.

    The package says nothing about `unlisted_agents`, so their grants stay as they are.
    """
    carriers = defaultdict(set)
    for slug, agent in package.grants:
        carriers[slug].add(agent)
    entries = _entries(package)

    result = {}
    for key in sorted(items.keys() | entries.keys()):
        item = items.get(key) or Item(key.kind, key.id)
        entry = entries.get(key)
        values = values_of(entry) if entry else dict(item.base)
        if entry:
            item = _adopt(item, values, tables)
        if key.kind == "skill":
            kept = grants_that_stay(item, tables, unlisted_agents)
            values["grants"] = sorted(kept | carriers[key.id])
        item = with_base(item, values)
        if entry:
            item = _shipped(item, entry, tables)
        else:
            item = _not_shipped(item, package, tables, force)
        if entry and force and not item.is_disabled:
            item = without_edits(item, unlisted_agents)
        result[key] = item
    return result


def _entries(package: Package) -> dict[Key, Skill | Agent | Channel]:
    entries: dict[Key, Skill | Agent | Channel] = {}
    entries.update({Key("skill", id): each for id, each in package.skills.items()})
    entries.update({Key("agent", id): each for id, each in package.agents.items()})
    entries.update({Key("channel", id): each for id, each in package.channels.items()})
    return entries


def values_of(entry: Skill | Agent | Channel) -> dict[str, Any]:
    """Return the fields of a package's entry, as an item stores them."""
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
    granted = set(item.base.get("grants", ()))
    if row := tables.our_row(item.key):
        links = row.links.values()
        granted.update(link.agent for link in links if tables.is_from_package(link))
    return granted.intersection(agents)


def with_base(item: Item, values: Values) -> Item:
    """Replace the base, and remember what it gave."""
    if values == item.base:
        return item
    earlier = dict(item.earlier)
    for name, value in item.base.items():
        if value == values[name]:
            continue
        if name in TEXT_FIELDS[item.kind]:
            earlier[name] = sorted({*earlier.get(name, ()), digest(value)})
        elif name in SETS["channel"]:
            earlier[name] = sorted({*earlier.get(name, ()), *value})
    return replace(item, base=values, earlier=earlier)


def can_adopt(row: Row, shipped: Values) -> bool:
    """Whether a package may take over a skill that nobody owns.

    A skill that an administrator added is adopted only by a package that has its text.
    """
    if row.has_owner or row.tenant:
        return False
    return row.origin == CATALOGUE or has_same_text(row.values, shipped)


def _adopt(item: Item, shipped: Values, tables: Tables) -> Item:
    """Start to track an existing row. What the package states is not an edit there."""
    row = tables.rows.get(item.key)
    if row is None or (row.is_ours and item.base):
        return item
    if not row.is_ours and not can_adopt(row, shipped):
        return item

    found = {**shipped, **row.values}
    base = dict(found)
    if item.kind == "skill":
        found["extras"] = {}
        links = row.links.values()
        base["grants"] = [link.agent for link in links if tables.is_from_package(link)]
    elif item.kind == "channel":
        base["agents"] = sorted(tables.our_agents.intersection(found["agents"]))
    elif found["type"] == shipped["type"]:
        base.update({name: None for name in SETTINGS if shipped[name] is None})

    adopted = replace(with_base(item, base), last=base, created=row.created)
    adopted = record_text(adopted, found)
    adopted = record_sets(adopted, row, tables, is_out_of_sync=False)
    adopted = replace(adopted, last=item.last, administrators_text=None)
    return adopted.with_values(found, "adopted")


def _shipped(item: Item, entry: Skill | Agent | Channel, tables: Tables) -> Item:
    origin = item.origin if isinstance(entry, Channel) else entry.origin
    if not item.is_shipped or origin != item.origin:
        item = replace(item, is_shipped=True, origin=origin)
    if item.hidden_by == "package":
        item = replace(item, hidden_by="")
    saved = item.administrators_text
    if saved and item.is_live and has_same_text(saved, item.base):
        item = replace(item, administrators_text=None)

    # An edit that the package has adopted is forgotten.
    for name, edits in item.edits.items():
        value = item.base[name]
        others = {
            base: edit for base, edit in edits.items() if not is_same(edit, value)
        }
        item = replace(item, edits=updated(item.edits, name, others))
    if "endpoint" in item.edits:
        item = _without_lost_endpoint(item, tables.our_row(item.key))
    return item


def _without_lost_endpoint(item: Item, row: Row | None) -> Item:
    """Only the row holds an edited endpoint, so one that has left it cannot return."""
    in_row = row.values["endpoint"] if row else None
    if item.edited_values()["endpoint"] in (item.base["endpoint"], in_row, None):
        return item
    edits = updated(item.edits, "endpoint", None)
    if item.base["endpoint"] is None:
        edits.pop("type", None)  # A remote type is useless without an endpoint.
    return replace(item, edits=edits)


def _not_shipped(item: Item, package: Package, tables: Tables, force: bool) -> Item:
    has_row = tables.our_row(item.key) is not None
    absence = why_kept(item, package, force)
    if item.kind == "skill":
        if not absence:
            return replace(item, is_shipped=False)
        return item.with_notice("kept", absence) if item.is_live else item
    if package.skills_only:
        return item

    item = replace(item, is_shipped=False)
    if not has_row:
        return item
    if item.kind == "agent" and item.id in package.left_out:
        return replace(item, hidden_by=item.hidden_by or "package")
    reason = absence or "it is not in the package, but holds conversations"
    return item.with_notice("kept", reason)


def why_kept(item: Item, package: Package, force: bool) -> str | None:
    """If an item is not in the package only because its file is missing, say so.

    Such a skill counts as still shipped, and such an agent keeps its grants.
    """
    if force or item.kind == "channel":
        return None
    if item.kind == "agent":
        return package.presence.why_grants_stay(item.origin)
    if not item.is_shipped:
        return None
    return package.presence.why_skill_stays(item.id, item.origin)


def without_edits(item: Item, unlisted_agents: Collection[str] = ()) -> Item:
    """Discard edits, revocations and added groups, as `--force` and `revert` do.

    Added grants and members stay, and so does a key that the package does not give.
    """
    revoked = item.removed.get("grants", ())
    still_revoked = [agent for agent in revoked if agent in unlisted_agents]
    item = replace(
        item,
        added=updated(item.added, "allowed_groups", None),
        removed=updated({}, "grants", still_revoked),
    )
    if item.administrators_text:
        return item
    absent = digest(None)
    edits = {
        name: {absent: edits[absent]}
        for name, edits in item.edits.items()
        if item.base[name] is None and absent in edits
    }
    return replace(item, edits=edits)


def has_same_text(one: Values, other: Values) -> bool:
    """Whether two skills have the same text and tool refs."""
    return all(is_same(one[name], other[name]) for name in SAVED_FIELDS)


def is_same(one: object, other: object) -> bool:
    """Compare two values. Line endings do not count, since a browser sends CRLF."""
    if isinstance(one, str) and isinstance(other, str):
        return one.replace("\r\n", "\n") == other.replace("\r\n", "\n")
    return one == other
