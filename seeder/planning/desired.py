"""Step 4, first half: work out the row that an item should have."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from seeder.planning.draft import Draft
from seeder.planning.edits import edited_values
from seeder.planning.items import TEXT_FIELDS, Item, Key, Link, is_same
from seeder.planning.rows import Row, Tables


def desired_row(draft: Draft, tables: Tables, agents: Collection[str]) -> Row | None:
    """Apply people's edits to an item's base, and return the row that results.

    `agents` are the tenant's agents that will exist after the run.
    """
    item, found = draft.item, draft.found
    if item.kind == "skill" and item.is_wanted:
        return _desired_skill(draft, tables, agents)
    if item.kind == "skill":
        return _removed_skill(draft, tables)

    # An agent or channel holds conversations, so it stays when it is not shipped.
    is_hidden = bool(item.hidden_by)
    if not item.is_shipped:
        return found and found._replace(is_hidden=is_hidden)
    values = _desired_values(draft)
    present = found.links if found else {}
    members = [
        agent
        for agent in values.get("agents", ())
        if agent in agents or agent in present or Key("agent", agent) in tables.rows
    ]
    links = _links(item, members, present)
    if item.kind == "channel":
        values["agents"] = list(links)
    return Row(item.kind, item.id, values, links, is_hidden=is_hidden)


def _desired_values(draft: Draft) -> dict[str, Any]:
    """A text that only a browser has trimmed stays so until the package changes it."""
    item, found = draft.item, draft.found
    values = edited_values(item)
    if found and found.origin == item.origin:
        for name in TEXT_FIELDS[item.kind]:
            has_same_base = item.base[name] == draft.recorded.base.get(name)
            if has_same_base and is_same(found.values[name], values[name]):
                values[name] = found.values[name]
    return values


def _desired_skill(draft: Draft, tables: Tables, agents: Collection[str]) -> Row:
    item, found = draft.item, draft.found
    values = _desired_values(draft)
    named = {agent for agent in values["grants"] if agent in agents}

    # Of the grants that have outlived a deleted row, only the package's own may stay.
    leftovers = tables.leftovers.get(item.id, {})
    present = found.links if found else tables.from_package(leftovers)
    if not draft.recorded.is_live:  # People's grants return, even over the package's.
        returning = tables.from_people(item.withdrawn) - tables.from_people(present)
        present = {**present, **{agent: item.withdrawn[agent] for agent in returning}}
    links = _links(item, named.union(tables.from_people(present)), present)
    values["grants"] = list(links)
    return Row("skill", item.id, values, links, origin=item.origin)


def _removed_skill(draft: Draft, tables: Tables) -> Row | None:
    """A skill is retired or disabled, unless a foreign key refers to it."""
    item, found = draft.item, draft.found
    if not found or found.id not in tables.references:
        return None

    reference = tables.references[found.id]
    staying = {*edited_values(item)["grants"], *tables.from_people(found.links)}
    agents = [
        each for each in found.links if each in staying or reference.is_to_a_grant
    ]
    links = _links(item, agents, found.links)
    values = {**found.values, "grants": agents}
    return found._replace(id=item.id, values=values, links=links)


def _links(
    item: Item, agents: Iterable[str], present: Mapping[str, Link]
) -> dict[str, Link]:
    """Give each agent the row that it has, or else its withdrawn row, or a new one."""
    return {
        agent: present.get(agent) or item.withdrawn.get(agent) or Link(item.id, agent)
        for agent in sorted(agents)
    }
