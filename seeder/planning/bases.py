"""Step 3: store the package's values as the base of an item."""

from collections.abc import Collection

from seeder.planning.contents import Contents, Entry
from seeder.planning.draft import Draft
from seeder.planning.edits import with_merged_edits, with_previous_of_edits
from seeder.planning.items import (
    CATALOGUE,
    PROSE,
    SAVED_FIELDS,
    SETS,
    SETTINGS,
    Edit,
    Item,
    Listing,
    Values,
    is_same,
    text_digest,
    updated,
)
from seeder.planning.recording import record_changes, with_found_grants
from seeder.planning.rows import Owner, Row, Tables


def with_package(
    draft: Draft, contents: Contents, tables: Tables, unlisted_agents: Collection[str]
) -> Draft:
    """Give an item its new base, merge its edits with that, and find its row.

    The package says nothing about `unlisted_agents`, so their grants stay as they are.
    """
    key = draft.item.key
    entry = contents.entries.get(key)
    row = tables.rows.get(key)
    if row and entry and _must_adopt(draft.recorded, row, entry.values, tables):
        draft = _adopt(draft, row, entry.values, tables)
    elif row and not row.is_ours:
        row = None

    item = before = draft.item
    values = entry.values if entry else item.base
    if key.kind == "skill":
        named = entry.values["grants"] if entry else ()
        in_table = tables.from_package(row.links if row else {})
        granted = [*draft.recorded.base.get("grants", ()), *in_table]
        staying = [agent for agent in granted if agent in unlisted_agents]
        values = {**values, "grants": sorted({*named, *staying})}
    item = with_base(item, values)
    found = row and row._replace(values={**item.last, **row.values})
    if entry:
        item = _shipped(item, entry)
    else:
        draft = _not_shipped(draft._replace(item=item, found=found), contents)
        item = draft.item
    item = with_previous_of_edits(with_merged_edits(item), before)
    item = _without_lost_endpoint(item, row)
    return draft._replace(item=item, found=found)


def with_base(item: Item, values: Values) -> Item:
    """Replace an item's base, and remember what the old one gave."""
    previous = item.previous
    for name, old in item.base.items():
        if name not in ("grants", "extras") and not is_same(old, values[name]):
            given = old if name in SETS["channel"] else [old]
            item = item.remembering(name, map(text_digest, given))
            previous = updated(previous, name, old if name in PROSE else None)
    return item._replace(base=values, previous=previous)


def _must_adopt(item: Item, row: Row, shipped: Values, tables: Tables) -> bool:
    """Whether the item starts to track a row that is there already."""
    if row.is_ours:
        return not row.values.items() <= item.last.items()  # It is not recorded yet.
    if row.owner in (Owner.PERSON, Owner.OTHER_TENANT):
        return False
    if row.origin == CATALOGUE or item.is_disabled:
        return row.origin == CATALOGUE  # A disabled skill adopts it, and so removes it.
    if row.owner is Owner.OUR_GRANT and not item.base:
        return True  # An administrator saved our skill before the seeder took over.
    is_shared = row.owner is Owner.NOBODY and not tables.is_only_tenant
    has_same_text = all(is_same(row.values[n], shipped[n]) for n in SAVED_FIELDS)
    return has_same_text and not is_shared


def _adopt(draft: Draft, row: Row, shipped: Values, tables: Tables) -> Draft:
    """Start to track a row.

    Whatever a package could have written there counts as the base. The rest, such as a
    key that this package does not give, is recorded as people's edits.
    """
    found = {**shipped, **row.values}
    base = dict(found)
    if row.kind == "skill":
        found["extras"] = {}
        base["grants"] = list(tables.from_package(row.links))
    elif row.kind == "channel":
        base["agents"] = sorted(tables.our_agents.intersection(found["agents"]))
    elif found["type"] == shipped["type"]:
        base.update({name: None for name in SETTINGS if shipped[name] is None})

    item = with_base(draft.item, base)._replace(created=row.created)
    draft = record_changes(draft._replace(item=item), base, row, tables)
    if row.origin != CATALOGUE:  # Nothing tells which text the administrator changed.
        edits = {
            name: Edit(found[name], is_ancestor_known=False) for name in SAVED_FIELDS
        }
        draft = draft.with_item(edits=edits, origin=row.origin)
    return with_found_grants(draft, row).with_values(found, "adopted")


def _shipped(item: Item, entry: Entry) -> Item:
    return item._replace(
        listing=Listing.SHIPPED,
        declared_in=entry.declared_in,
        hidden_by=None if item.hidden_by == "package" else item.hidden_by,
    )


def _not_shipped(draft: Draft, contents: Contents) -> Draft:
    item = draft.item
    reason = contents.missing.get(item.key)
    left_out = contents.left_out.get(item.id) if item.kind == "agent" else None
    draft = draft.with_item(listing=Listing.FILE_MISSING if reason else Listing.DROPPED)
    if item.kind == "skill":
        is_kept = reason and not item.is_disabled
        return draft.with_notice("kept", str(reason)) if is_kept else draft
    if draft.found and not left_out:
        dropped = "it is not in the package, but holds conversations"
        if item.kind == "agent":
            dropped += "; to hide it, list it again with 'enabled: false'"
        return draft.with_notice("kept", reason or dropped)
    if draft.found and left_out and not item.hidden_by:
        draft = draft.with_item(hidden_by="package")
        if not left_out.switched_off:
            return draft.with_notice("hidden", left_out.reason)
    return draft


def _without_lost_endpoint(item: Item, row: Row | None) -> Item:
    """Only the row holds an edited endpoint, so one that it has lost cannot return."""
    edit = item.edits.get("endpoint")
    if edit is None or edit.value in (None, row and row.values["endpoint"]):
        return item
    edits = updated(item.edits, "endpoint", None)
    if item.base["endpoint"] is None:
        edits.pop("type", None)  # A remote type is useless without an endpoint.
    return item._replace(edits=edits)


def forced(draft: Draft, unlisted_agents: Collection[str]) -> Draft:
    """Discard edits, revocations and added groups, as `--force` does.

    Added grants and members stay. So do an administrator's edits, and a key of an
    agent's configuration that the package does not give.
    """
    item = draft.item
    absent_keys = [name for name, value in item.base.items() if value is None]
    staying = item.edits if item.is_administrators else absent_keys
    revoked = item.removed.get("grants", ())
    still_revoked = [agent for agent in revoked if agent in unlisted_agents]
    return draft.with_item(
        edits={name: edit for name, edit in item.edits.items() if name in staying},
        added=updated(item.added, "allowed_groups", None),
        removed=updated({}, "grants", still_revoked),
    )
