"""A tenant's skills as the database holds them, for listing, exporting and pushing."""

from collections.abc import Collection
from dataclasses import dataclass

from seeder.package.model import Skill
from seeder.planning.edits import conflicts_of, edited_values
from seeder.planning.items import SAVED_FIELDS, Item, Key, Values
from seeder.planning.rows import Owner, Tables
from seeder.postgres.transaction import Transaction
from seeder.store.lookup import usable_slugs
from seeder.store.reading import Snapshot, read_tables, read_tenant
from seeder.text import listed, quoted


@dataclass(frozen=True)
class ListedSkill:
    """A slug that the tenant has seeded. `docs/operating.md` explains each status."""

    slug: str
    status: str
    version: int | None  # None if it is unknown, as it may be for a past time
    skill: Skill | None = None  # if it is live, edited or in conflict
    agents: tuple[str, ...] | None = ()  # likewise
    renamed_to: str | None = None
    unknown: tuple[str, ...] = ()  # what the history cannot tell about that time


@dataclass(frozen=True)
class DeployedSkill:
    """A skill's row, and the package's values that its edits were made on.

    `ancestors` has each edited field. It is None for a skill that the tenant's package
    has not seeded. In a `doubtful` field, even an edit that merges is in conflict: its
    ancestor is only assumed, or it undoes a deployment.
    """

    skill: Skill
    ancestors: Values | None
    doubtful: Collection[str] = ()


def as_skill(slug: str, values: Values) -> Skill:
    fields = {name: values[name] for name in SAVED_FIELDS}
    return Skill(slug=slug, extras=values.get("extras", {}), **fields)


def catalogue(transaction: Transaction, tenant: str) -> list[ListedSkill]:
    """Return every slug that the tenant has seeded, also retired and former ones."""
    return listed_skills(read_tenant(transaction, tenant))


def listed_skills(snapshot: Snapshot) -> list[ListedSkill]:
    items = [item for item in snapshot.items.values() if item.kind == "skill"]
    skills = [listed_skill(item, snapshot.tables) for item in items]
    for old, slug in snapshot.state.aliases.items():
        skills.append(ListedSkill(old, "renamed", 0, renamed_to=slug))
    return sorted(skills, key=lambda skill: skill.slug)


def listed_skill(item: Item, tables: Tables) -> ListedSkill:
    """Describe a skill whose edits have been recorded."""
    row = tables.our_row(item.key)
    if item.is_disabled or not (item.is_live or item.is_shipped):
        return ListedSkill(item.id, item.status.value, item.version)
    if row is None:
        status = "taken" if item.key in tables.rows else "missing"
        return ListedSkill(item.id, status, item.version)
    status = "live"
    if item.edits:
        status = "conflict" if conflicts_of(item) else "edited"
    skill = as_skill(item.id, item.last)
    return ListedSkill(item.id, status, item.version, skill, tuple(row.links))


def deployment_skills(
    transaction: Transaction, snapshot: Snapshot, personal: bool
) -> list[DeployedSkill]:
    """Return the skills that the tenant may export. `personal` adds people's own."""
    state, tables = snapshot.state, snapshot.tables
    slugs = usable_slugs(transaction, list(state.ids), personal)
    keys = {Key("skill", slug) for slug in slugs}
    ours = {key for key in keys & snapshot.items.keys() if tables.our_row(key)}
    skills = [_deployed(snapshot.items[key]) for key in ours]

    others = read_tables(transaction, list(state.ids), keys - ours).rows
    skills += [
        DeployedSkill(as_skill(key.id, others[key].values), None)
        for key in keys - ours
        # With several tenants, none may take a skill that is meant for all of them.
        if others[key].owner is not Owner.NOBODY or tables.is_only_tenant
    ]
    return sorted(skills, key=lambda each: each.skill.slug)


def _deployed(item: Item) -> DeployedSkill:
    """Pair a skill with the ancestor of each edit."""
    values = {**item.last, **{name: edit.value for name, edit in item.edits.items()}}
    ancestors = {name: edit.ancestor for name, edit in item.edits.items()}
    if not item.is_administrators and item.last["tools"] != item.base["tools"]:
        ancestors["tools"] = item.base["tools"]
    doubtful = [
        name
        for name in conflicts_of(item)
        if item.edits[name].undone or not item.edits[name].is_ancestor_known
    ]
    return DeployedSkill(as_skill(item.id, values), ancestors, doubtful)


def edit_notes(snapshot: Snapshot) -> list[str]:
    """Return a sentence for each edited agent or channel, which `export` leaves."""
    notes = []
    for key, item in sorted(snapshot.items.items()):
        values = edited_values(item)
        edited = [name for name in values if values[name] != item.base[name]]
        if key.kind != "skill" and edited and snapshot.tables.our_row(key):
            subject = f"the {key.kind} {quoted(key.id)}"
            notes.append(f"{subject}: the edit to its {listed(edited)} is not exported")
    return notes
