"""Step 4: list the changes that turn the rows into the desired ones."""

from collections.abc import Collection, Iterator, Sequence

from seeder.planning.desired import Target
from seeder.planning.items import Item, Version, is_same_content
from seeder.planning.plan import Change
from seeder.planning.rows import Link, Tables


def diff(target: Target, tables: Tables, former_id: str) -> tuple[Item, list[Change]]:
    """Return the item as it is stored after the run, and the changes to its rows.

    `former_id` is the id that the item had before this run.
    """
    item, found, wanted = target
    changes: list[Change] = []
    if found and wanted is found and former_id == item.id:
        return item, changes
    # After a restore, the row has a former slug although the item is not renamed.
    old_slug = found.id if found and former_id == item.id else former_id
    if old_slug != item.id:
        changes.append(Change("skill", item.id, "rename", found, wanted, old_slug))
    if action := _action(target):
        changes.append(Change(item.kind, item.id, action, found, wanted))
    if not action and not wanted:
        return item, changes

    if item.kind == "skill":
        changes += _grant_changes(target, tables)
    item = _with_saved_links(target)
    if changes or not item.is_live:
        item = _after_writing(target._replace(item=item), changes)
    return item, changes


def _action(target: Target) -> str | None:
    item, found, wanted = target
    if wanted is None:
        has_ended = item.is_live and (item.is_disabled or not item.is_shipped)
        if item.kind == "skill" and (found or has_ended):
            return "disable" if item.is_disabled else "retire"
        return None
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


def _grant_changes(target: Target, tables: Tables) -> Iterator[Change]:
    item, found, wanted = target
    links = wanted.links if wanted else {}
    present = found.links if found else {}
    leftovers = tables.leftovers.get(item.id, {})
    for link in [*present.values(), *leftovers.values()]:
        if links.get(link.agent) is not link:
            yield _withdrawal(link, item.id)
    for agent, link in links.items():
        if link is not present.get(agent) and link is not leftovers.get(agent):
            action = "restore" if link.content else "create"
            after = link._replace(item=item.id)
            yield Change("grant", f"{agent}/{item.id}", action, None, after, item.id)


def _withdrawal(link: Link, slug: str) -> Change:
    return Change("grant", f"{link.agent}/{slug}", "withdraw", link, None, slug)


def _with_saved_links(target: Target) -> Item:
    """Save the grants or members that the run removes, unless they are revoked."""
    item, found, wanted = target
    present = found.links if found else {}
    # If another program has put a removed skill back, its first rows are the real ones.
    links = {**item.saved, **present} if item.is_live else {**present, **item.saved}
    not_saved = {
        *(wanted.links if wanted else ()),
        *item.removed.get("grants", ()),
        *item.removed.get("agents", ()),
    }
    saved = {agent: link for agent, link in links.items() if agent not in not_saved}
    return item if saved == item.saved else item._replace(saved=saved)


def _after_writing(target: Target, changes: Sequence[Change]) -> Item:
    """Store the row's new values in the item, and add an entry for the history."""
    item, found, wanted = target
    withdrawn = [each.before for each in changes if isinstance(each.before, Link)]
    if wanted is None:
        reason = "disabled" if item.is_disabled else "retired"
        entry = Version(
            item.version, reason, found.values if found else None, withdrawn
        )
        last = {**item.last, "grants": []}
        return item._replace(is_live=False, last=last, history=(*item.history, entry))
    if item.is_disabled or not item.base:  # Its row is only kept, or hidden.
        return item

    is_arriving = found is None or not item.is_live
    reason = "updated"
    if is_arriving:
        reason = "restored" if item.version else "created"
    number = item.version
    if not is_same_content(wanted.values, item.last):
        number += 1
    # The history keeps the grants that an earlier skill has left on the slug.
    cleared = [each for each in withdrawn if not found or each.item != found.id]
    history = item.history
    if is_arriving or cleared or number > item.version:
        history += (Version(number, reason, wanted.values, cleared),)
    return item._replace(
        last=wanted.values,
        version=number,
        history=history,
        is_live=True,
        created=item.created if found else None,
    )


def stray_grants(
    tables: Tables, changes: Sequence[Change], unlisted_agents: Collection[str]
) -> Iterator[Change]:
    """Withdraw the package's grants of the slugs under which the tenant has no skill.

    An agent that the package does not list loses only the slugs that others have taken,
    so that it does not carry someone else's text.
    """
    actions = [change for change in changes if change.action != "rename"]
    written = {change.id for change in actions if change.kind == "skill"}
    others = [row for row in tables.rows.values() if not row.is_ours]
    grants = {row.id: row.links for row in others if row.kind == "skill"}
    for slug, links in [*grants.items(), *tables.leftovers.items()]:
        for link in () if slug in written else tables.from_package(links).values():
            if link.agent not in unlisted_agents or tables.why_taken(slug):
                yield _withdrawal(link, slug)
