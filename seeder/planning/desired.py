"""Step 3, second half: work out the row that each item should have."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from seeder.planning.bases import can_adopt
from seeder.planning.items import Item, Key
from seeder.planning.rows import CATALOGUE, Link, Row, Tables
from seeder.text import quoted


class Target(NamedTuple):
    """An item, with the row that it has and the row that it should have.

    Both rows are the tenant's own, so both are None if someone else has the slug.
    """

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
        found = row._replace(values={**item.last, **row.values})
    if item.kind == "skill" and found and _is_plainly_right(item, found):
        return Target(item, found, found)
    if item.kind == "skill":
        return _desired_skill(item, found, tables, agents)

    # An agent or channel holds conversations, so it stays when it is not shipped.
    is_hidden = bool(item.hidden_by)
    if not item.is_shipped:
        return Target(item, found, found and found._replace(is_hidden=is_hidden))
    values = item.edited_values()
    present = found.links if found else {}
    members = [
        agent
        for agent in values.get("agents", ())
        if agent in agents or agent in present or Key("agent", agent) in tables.rows
    ]
    links = _links(item, members, present)
    if item.kind == "channel":
        values["agents"] = list(links)
    wanted = Row(item.kind, item.id, values, links, is_hidden=is_hidden)
    return Target(item, found, wanted)


def _is_plainly_right(item: Item, row: Row) -> bool:
    """Most skills have no edits, and a row that matches. They can be left at once."""
    is_in_place = row.is_ours and row.origin == CATALOGUE and row.id == item.id
    is_in_use = item.is_shipped and item.is_live and not item.is_disabled
    has_a_past = item.edits or item.removed or item.saved or item.administrators_text
    is_unchanged = item.last == item.base and not item.history
    return is_in_place and is_in_use and is_unchanged and not has_a_past


def _desired_skill(
    item: Item, found: Row | None, tables: Tables, agents: Collection[str]
) -> Target:
    if found is None and (reason := tables.why_taken(item.id)):
        # Nothing under the slug is ours to write or remove, until it is free again.
        item = item.with_notice("skipped", reason) if item.is_shipped else item
        return Target(item._replace(is_live=False), None, None)
    if not item.is_wanted:
        return _removed_skill(item, found, tables)

    values = item.edited_values()
    values["tools"] = item.base["tools"]
    named = {agent for agent in values["grants"] if agent in agents}
    origin = CATALOGUE
    if item.administrators_text:
        values.update(item.administrators_text)
        origin = values.pop("origin")
        named &= item.agents_that_had_it

    # Of the grants that have outlived a deleted row, only the package's own may stay.
    leftovers = tables.leftovers.get(item.id, {})
    present = found.links if found else tables.from_package(leftovers)
    if not item.is_live:  # People's grants return, even in place of the package's.
        returning = set(tables.from_people(item.saved)) - {*tables.from_people(present)}
        present = {**present, **{agent: item.saved[agent] for agent in returning}}
    links = _links(item, named.union(tables.from_people(present)), present)
    values["grants"] = list(links)
    return Target(item, found, Row("skill", item.id, values, links, origin=origin))


def _removed_skill(item: Item, found: Row | None, tables: Tables) -> Target:
    """A skill is retired or disabled, unless a foreign key refers to it."""
    if not found or found.id not in tables.references:
        return Target(item, found, None)

    reference = tables.references[found.id]
    cause = "it is disabled" if item.is_disabled else "it is no longer shipped"
    reason = f"{cause}, but the table {quoted(reference.table)} refers to it"
    staying = {*item.edited_values()["grants"], *tables.from_people(found.links)}
    agents = [
        each for each in found.links if each in staying or reference.is_to_a_grant
    ]
    links = _links(item, agents, found.links)
    values = {**found.values, "grants": agents}
    wanted = found._replace(id=item.id, values=values, links=links)
    return Target(item.with_notice("kept", reason), found, wanted)


def _links(
    item: Item, agents: Iterable[str], present: Mapping[str, Link]
) -> dict[str, Link]:
    """Give each agent the row that it has, or else its saved row, or a new one."""
    return {
        agent: present.get(agent) or item.saved.get(agent) or Link(item.id, agent)
        for agent in sorted(agents)
    }
