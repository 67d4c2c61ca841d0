"""Step 4: list the changes that turn the rows into the desired ones."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from seeder.planning.desired import Target
from seeder.planning.items import Item, Key, Version, is_same_content
from seeder.planning.plan import Change
from seeder.planning.rows import Link, Row, Tables

_ARRIVALS = ("create", "restore")
_REMOVALS = ("retire", "disable")


def diff(target: Target, tables: Tables, former_id: str) -> tuple[Item, list[Change]]:
    """Return the item as it is stored after the run, and the changes to its rows.

    `former_id` is the id that the item had before this run.
    """
    item, found, wanted = target.item, target.found, target.wanted
    changes = []
    if found and found.id != item.id:
        former_id = former_id if former_id != item.id else found.id
    if former_id != item.id:
        changes.append(Change("skill", item.id, "rename", found, wanted, former_id))
    action = _action(item, found, wanted)
    if action:
        changes.append(Change(item.kind, item.id, action, found, wanted))
    if not action and not wanted:
        return item, changes

    present = found.links if found else {}
    links = wanted.links if wanted else {}
    leftovers = tables.leftovers.get(item.id, {}) if item.kind == "skill" else {}
    in_table = [*present.values(), *leftovers.values()]
    withdrawn = [link for link in in_table if links.get(link.agent) is not link]
    if item.kind == "skill":
        changes += [_grant_change(item.id, "withdraw", link) for link in withdrawn]
        for agent, link in links.items():
            if link is not present.get(agent) and link is not leftovers.get(agent):
                how = "restore" if link.content else "create"
                changes.append(_grant_change(item.id, how, link))
    if not changes and item.is_live:
        return _with_saved_links(item, present, links), changes
    item = _with_saved_links(item, present, links)
    return _after_writing(item, found, wanted, action, withdrawn), changes


def _action(item: Item, found: Row | None, wanted: Row | None) -> str | None:
    if wanted is None:
        has_ended = item.is_disabled or not item.is_shipped
        if item.kind != "skill" or not (found or (item.is_live and has_ended)):
            return None
        return "disable" if item.is_disabled else "retire"
    if found is None:
        return "create" if item.is_live else "restore"
    if not found.is_ours:
        return "adopt"
    if found.origin != wanted.origin:
        return "reclaim"
    if wanted.is_hidden and not found.is_hidden:
        return "hide" if found.has_profile else None
    if found.is_hidden != wanted.is_hidden or found.has_profile != wanted.has_profile:
        return "restore"
    is_same = is_same_content(found.values, wanted.values)
    return None if is_same and found.is_linked == wanted.is_linked else "update"


def _grant_change(slug: str, action: str, link: Link) -> Change:
    id = f"{link.agent}/{slug}"
    if action == "withdraw":
        return Change("grant", id, action, before=link)
    return Change("grant", id, action, after=link)


def _with_saved_links(
    item: Item, present: Mapping[str, Link], wanted: Mapping[str, Link]
) -> Item:
    """Save the grants or members that the run removes, unless they are revoked."""
    revoked = {*item.removed.get("grants", ()), *item.removed.get("agents", ())}
    # If another program has put back a removed skill, its first rows are the real ones.
    links = {**item.saved, **present} if item.is_live else {**present, **item.saved}
    saved = {
        agent: link
        for agent, link in links.items()
        if agent not in wanted and agent not in revoked
    }
    return item if saved == item.saved else replace(item, saved=saved)


def _after_writing(
    item: Item,
    found: Row | None,
    wanted: Row | None,
    action: str | None,
    withdrawn: Sequence[Link],
) -> Item:
    """Store the row's new values, and describe the change for the history."""
    if wanted is None:
        reason = "disabled" if item.is_disabled else "retired"
        entry = Version(
            item.version, reason, found.values if found else None, withdrawn
        )
        last = {**item.last, "grants": []}
        return replace(item, is_live=False, last=last, history=(*item.history, entry))
    if item.is_disabled or not item.base:  # The row only stays, or is hidden.
        return item

    number = item.version
    reason = ""
    if not is_same_content(wanted.values, item.last):
        number += 1
        reason = "updated"
    if found is None or not item.is_live:
        reason = "restored" if item.version else "created"
    # Grants that were lying on the slug are kept in the history, with its arrival.
    present = found.links if found else {}
    cleared = [link for link in withdrawn if link is not present.get(link.agent)]
    history = item.history
    if reason or cleared:
        history += (Version(number, reason or "updated", wanted.values, cleared),)
    return replace(
        item,
        last=wanted.values,
        version=number,
        history=history,
        is_live=True,
        created=item.created if found else None,
    )


def stray_grants(
    tables: Tables,
    targets: Sequence[Target],
    changes: Sequence[Change],
    unlisted_agents: Collection[str],
) -> Iterator[Change]:
    """Withdraw the package's grants of slugs under which the tenant has no skill.

    An agent that the package does not list loses only the slugs that others have taken,
    so that it does not carry someone else's text.
    """
    ours = {target.item.key for target in targets if target.wanted}
    ours.update(Key(each.kind, each.id) for each in changes if each.action in _REMOVALS)
    others = [row for row in tables.rows.values() if not row.is_ours]
    links = [row.links for row in others if row.kind == "skill"]
    for by_agent in [*links, *tables.leftovers.values()]:
        for link in by_agent.values():
            if Key("skill", link.item) in ours or not tables.is_from_package(link):
                continue
            if link.agent not in unlisted_agents or tables.why_taken(link.item):
                yield _grant_change(link.item, "withdraw", link)
