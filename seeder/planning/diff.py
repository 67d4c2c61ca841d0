"""Step 4, second half: list the changes that turn a row into the desired one."""

from collections.abc import Collection, Iterator, Sequence

from seeder.planning.draft import Draft
from seeder.planning.items import (
    CATALOGUE,
    Link,
    Status,
    is_same,
    is_same_version,
)
from seeder.planning.plan import Action, Change
from seeder.planning.rows import Row, Tables


def diff(draft: Draft, wanted: Row | None, tables: Tables) -> list[Change]:
    """Return the changes to an item's rows."""
    item, found = draft.item, draft.found
    changes: list[Change] = []
    # After a restore, the row has a former slug although the item is not renamed.
    former_id = draft.recorded.id
    old_slug = found.id if found and former_id == item.id else former_id
    if old_slug != item.id:
        changes.append(Change("skill", item.id, "rename", found, wanted, old_slug))
    if action := _action(draft, wanted):
        changes.append(Change(item.kind, item.id, action, found, wanted))
    if item.kind == "skill" and (action or wanted):
        changes += _grant_changes(draft, wanted, tables)
    return changes


def after_changes(draft: Draft, wanted: Row | None, changes: Sequence[Change]) -> Draft:
    """Return the draft as it is once the item's changes have been written."""
    item = draft.item
    if not wanted and not _action(draft, wanted):
        return draft
    if draft.found or item.withdrawn:
        draft = _with_withdrawn_links(draft, wanted)
    withdrawn = [each.before for each in changes if isinstance(each.before, Link)]
    if wanted is None:
        return _after_removal(draft, withdrawn)
    if (changes or not item.is_live) and item.base and not item.is_disabled:
        return _after_write(draft, wanted, withdrawn)
    return draft


def _action(draft: Draft, wanted: Row | None) -> Action | None:
    item, found, was_live = draft.item, draft.found, draft.recorded.is_live
    if wanted is None:
        if item.kind == "skill" and (found or was_live):
            return "disable" if item.is_disabled else "retire"
        return None
    if found is None:
        return "create" if was_live else "restore"
    if not found.is_ours:
        return "adopt"
    if found.origin != wanted.origin:
        return "reclaim" if wanted.origin == CATALOGUE else "update"
    if wanted.is_hidden and not found.is_hidden:
        return "hide" if found.has_profile or item.is_shipped else None
    if found.is_hidden != wanted.is_hidden or found.has_profile != wanted.has_profile:
        return "restore"
    is_equal = {**found.values, "grants": None} == {**wanted.values, "grants": None}
    return None if is_equal and found.is_linked == wanted.is_linked else "update"


def _grant_changes(
    draft: Draft, wanted: Row | None, tables: Tables
) -> Iterator[Change]:
    slug = draft.item.id
    links = wanted.links if wanted else {}
    present = draft.found.links if draft.found else {}
    leftovers = tables.leftovers.get(slug, {})
    for link in [*present.values(), *leftovers.values()]:
        if links.get(link.agent) is not link:
            yield withdrawal(link, slug)
    for agent, link in links.items():
        if link is not present.get(agent) and link is not leftovers.get(agent):
            action: Action = "restore" if link.content else "create"
            after = link._replace(item=slug)
            yield Change("grant", f"{agent}/{slug}", action, None, after, slug)


def withdrawal(link: Link, slug: str) -> Change:
    return Change("grant", f"{link.agent}/{slug}", "withdraw", link, None, slug)


def _with_withdrawn_links(draft: Draft, wanted: Row | None) -> Draft:
    """Keep the grants or members that the run removes, unless they are revoked."""
    item = draft.item
    present = draft.found.links if draft.found else {}
    links = {**item.withdrawn, **present}
    if not draft.recorded.is_live:
        # Another program has put a removed skill back. Its first rows count.
        links.update(item.withdrawn)
    revoked = [*item.removed.get("grants", ()), *item.removed.get("agents", ())]
    ignored = {*revoked, *(wanted.links if wanted else ())}
    withdrawn = {agent: links[agent] for agent in links if agent not in ignored}
    return (
        draft if withdrawn == item.withdrawn else draft.with_item(withdrawn=withdrawn)
    )


def _after_removal(draft: Draft, withdrawn: Sequence[Link]) -> Draft:
    item = draft.item
    status = Status.DISABLED if item.is_disabled else Status.RETIRED
    draft = draft.with_item(status=status, last={**item.last, "grants": []})
    values = draft.found.values if draft.found else None
    return draft.with_entry(
        status, values, withdrawn=withdrawn, taken=item.last["grants"]
    )


def _after_write(draft: Draft, wanted: Row, withdrawn: Sequence[Link]) -> Draft:
    """Store the row's new values in the item, and add an entry for the history."""
    item, found = draft.item, draft.found
    is_merged = not all(
        is_same(edit.value, item.last[n]) for n, edit in item.edits.items()
    )
    reason = "merged" if is_merged else "updated"
    is_arriving = found is None or not draft.recorded.is_live
    if is_arriving:
        reason = "restored" if item.version else "created"

    is_new_version = not is_same_version(wanted.values, item.last)
    draft = draft.with_item(
        last=wanted.values,
        status=Status.LIVE,
        holds_slug=item.kind == "skill",
        created=item.created if found else None,
        version=item.version + is_new_version,
    )
    # The history keeps the grants that an earlier skill has left on the slug.
    cleared = [link for link in withdrawn if not is_grant_of(found, link)]
    before, after = item.last.get("grants", ()), wanted.values.get("grants", ())
    given, taken = sorted({*after} - {*before}), sorted({*before} - {*after})
    if is_arriving or cleared or is_new_version:
        return draft.with_entry(
            reason, wanted.values, withdrawn=cleared, given=given, taken=taken
        )
    if given or taken:
        return draft.with_entry(
            "given" if given else "withdrawn", given=given, taken=taken
        )
    return draft


def is_grant_of(row: Row | None, link: Link) -> bool:
    return row is not None and row.links.get(link.agent) is link


def stray_grants(
    tables: Tables, changes: Sequence[Change], unlisted_agents: Collection[str]
) -> Iterator[Change]:
    """Withdraw the package's grants of the slugs under which the tenant has no skill.

    An agent that the package does not list loses only the slugs that others have taken,
    so that it does not carry someone else's text.
    """
    written = {
        change.slug or change.id
        for change in changes
        if change.kind in ("skill", "grant") and change.action != "rename"
    }
    others = [row for row in tables.rows.values() if not row.is_ours]
    grants = {row.id: row.links for row in others if row.kind == "skill"}
    for slug, links in [*grants.items(), *tables.leftovers.items()]:
        if slug in written:
            continue
        for link in tables.from_package(links).values():
            if link.agent not in unlisted_agents or tables.why_taken(slug):
                yield withdrawal(link, slug)
