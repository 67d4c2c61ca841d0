"""Step 3, second half: work out the row that each item should have."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from seeder.planning.bases import can_adopt
from seeder.planning.items import NO_ROW, Item, Key, Values
from seeder.planning.rows import CATALOGUE, Link, Row, Tables
from seeder.text import quoted


@dataclass(frozen=True)
class Target:
    """An item, with the row that it has and the row that it should have."""

    item: Item
    found: Row | None
    wanted: Row | None


def desired_row(item: Item, tables: Tables, agents: Collection[str]) -> Target:
    """Apply people's edits to an item's base, and return the row that results.

    `agents` are the tenant's agents that will exist after the run.
    """
    row = tables.rows.get(item.key)
    found = None
    if row and (row.is_ours or (item.is_shipped and can_adopt(row, item.base))):
        found = replace(row, values={**item.last, **row.values})
    if item.kind == "skill":
        return _desired_skill(item, found, tables, agents)
    if not item.is_shipped:
        is_hidden = bool(item.hidden_by)
        return Target(item, found, found and replace(found, is_hidden=is_hidden))

    values = item.edited_values()
    links = {}
    if item.kind == "channel":
        present = found.links if found else {}
        members = [
            agent
            for agent in values["agents"]
            if agent in agents or agent in present or Key("agent", agent) in tables.rows
        ]
        links = _links(item, members, present)
        values["agents"] = list(links)
    wanted = Row(item.kind, item.id, values, links, is_hidden=bool(item.hidden_by))
    return Target(item, found, wanted)


def _desired_skill(
    item: Item, found: Row | None, tables: Tables, agents: Collection[str]
) -> Target:
    if found is None and (reason := tables.why_taken(item.id)):
        if item.is_shipped:
            item = item.with_notice("skipped", reason)
        is_live = item.is_live and item.is_shipped and not item.is_disabled
        created = NO_ROW if item.is_live else item.created
        return Target(replace(item, is_live=is_live, created=created), None, None)

    must_go = item.is_disabled or not (item.is_shipped or item.administrators_text)
    if must_go:
        return _removed_skill(item, found, tables)

    values = item.edited_values()
    values["tools"] = item.base["tools"]
    named = {agent for agent in values["grants"] if agent in agents}
    origin = CATALOGUE
    if item.administrators_text:
        values.update(item.administrators_text)
        named &= {*item.earlier.get("grants", ()), *item.saved}
        origin = found.origin if found else "yours"

    # Of the grants that outlived a deleted row, only the package's own may stay.
    leftovers = tables.leftovers.get(item.id, {}).values()
    present = {link.agent: link for link in leftovers if tables.is_from_package(link)}
    if found:
        present = dict(found.links)
    known = [*present.values(), *(() if item.is_live else item.saved.values())]
    by_people = {link.agent for link in known if not tables.is_from_package(link)}
    links = _links(item, named | by_people, present)
    values["grants"] = list(links)
    return Target(item, found, Row("skill", item.id, values, links, origin=origin))


def _removed_skill(item: Item, found: Row | None, tables: Tables) -> Target:
    """A skill is retired or disabled, unless a foreign key refers to it."""
    reference = tables.references.get(found.id) if found else None
    if not found or not reference:
        return Target(item, found, None)

    cause = "it is disabled" if item.is_disabled else "it is no longer shipped"
    reason = f"{cause}, but the table {quoted(reference.table)} refers to it"
    named = item.edited_values()["grants"]
    links = {
        agent: link
        for agent, link in found.links.items()
        if agent in named or reference.is_to_a_grant or not tables.is_from_package(link)
    }
    values = {**found.values, "grants": list(links)}
    wanted = replace(found, id=item.id, values=values, links=links)
    return Target(item.with_notice("kept", reason), found, wanted)


def _links(item: Item, agents: Iterable[str], present: Values) -> dict[str, Link]:
    """Give each agent the row that it has, or else the one it had, or a new one."""
    return {
        agent: present.get(agent) or item.saved.get(agent) or Link(item.id, agent)
        for agent in sorted(agents)
    }
