"""Step 1 for a tenant whose stored state is gone, as after an ORM has reset a schema.

If `deployment_packages` has this package's checksum, then the seeder wrote the rows
from this very package. Every difference is therefore a person's.
"""

from dataclasses import replace

from seeder.planning.contents import Contents, Entry, State
from seeder.planning.draft import Draft
from seeder.planning.items import CATALOGUE, Item, Key, Listing, Version, is_same
from seeder.planning.recording import record_edits
from seeder.planning.rows import Owner, Row, Tables


def is_state_lost(contents: Contents, tables: Tables, state: State) -> bool:
    checksum = tables.packages.get(contents.tenant, {}).get("checksum")
    return checksum == contents.checksum and not (state.tenants or state.removal)


def record_without_state(
    contents: Contents, tables: Tables, state: State
) -> tuple[Tables, dict[Key, Draft]]:
    """Return the tables with the seeded rows as ours, and what people did to those."""
    items, rows = {}, dict(tables.rows)
    for key, entry in contents.entries.items():
        if key in rows and _was_seeded(rows[key], entry):
            rows[key] = rows[key]._replace(owner=Owner.US, is_same_row=True)
            items[key] = Item(
                *key, entry.values, entry.values, listing=Listing.SHIPPED, version=1
            )
        elif key.kind == "skill":  # It may have been disabled, so no agent gets it.
            items[key] = Item(*key, removed={"grants": entry.values["grants"]})
    tables = replace(tables, rows=rows)
    drafts = record_edits(state._replace(items=items), tables)
    for key, draft in drafts.items():
        if draft.item.base:
            first = Version(1, "adopted", draft.item.base)
            drafts[key] = draft._replace(versions=(first, *draft.versions))
    return tables, drafts


def _was_seeded(row: Row, entry: Entry) -> bool:
    """A saved skill that has no grant left may also be an administrator's own."""
    if row.owner is not Owner.NOBODY:
        return row.owner in (Owner.US, Owner.OUR_GRANT)
    texts = ("summary", "instructions")
    has_our_text = any(is_same(row.values[n], entry.values[n]) for n in texts)
    return row.origin == CATALOGUE or has_our_text
