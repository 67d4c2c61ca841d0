"""A tenant's skills as the database holds them, for listing, exporting and pushing."""

from dataclasses import dataclass

from seeder.package.model import Skill
from seeder.planning.items import TEXT_FIELDS, Item, Key, Values, digest
from seeder.planning.recording import MAYBE_RESTORED, SAVED_FIELDS
from seeder.planning.rows import Tables
from seeder.postgres.transaction import Transaction
from seeder.store.lookup import CATALOGUE
from seeder.store.ownership import tenant_skills
from seeder.store.reading import Snapshot, read_tables, read_tenant
from seeder.text import listed, quoted


@dataclass(frozen=True)
class ListedSkill:
    """A slug that the tenant has seeded. `docs/operating.md` explains each status."""

    slug: str
    status: str
    version: int
    skill: Skill | None = None  # if it is live, edited or taken over
    agents: tuple[str, ...] = ()
    renamed_to: str | None = None


@dataclass(frozen=True)
class DeployedSkill:
    """A skill's row, and the package's values that its edits were made on.

    `ancestors` has each field in which the row shows an edit, with None if its ancestor
    is unknown. It is None itself for a skill that the tenant's package has not seeded.
    """

    skill: Skill
    ancestors: Values | None


def as_skill(slug: str, values: Values) -> Skill:
    fields = {name: values[name] for name in SAVED_FIELDS}
    return Skill(slug=slug, extras=values.get("extras", {}), **fields)


def catalogue(transaction: Transaction, tenant: str) -> list[ListedSkill]:
    """Return every slug that the tenant has seeded, also retired and former ones."""
    snapshot = read_tenant(transaction, tenant)
    items = snapshot.items.values()
    skills = [
        listed_skill(item, snapshot.tables) for item in items if item.kind == "skill"
    ]
    for old, slug in snapshot.state.aliases.items():
        skills.append(ListedSkill(old, "renamed", 0, renamed_to=slug))
    return sorted(skills, key=lambda skill: skill.slug)


def listed_skill(item: Item, tables: Tables) -> ListedSkill:
    """Describe a skill whose edits have been recorded."""
    row = tables.our_row(item.key)
    if item.is_disabled or not (item.is_live or item.is_shipped):
        return ListedSkill(item.id, item.status, item.version)
    if row is None:
        status = "taken" if item.key in tables.rows else "missing"
        return ListedSkill(item.id, status, item.version)
    status = "live"
    if item.administrators_text:
        status = "taken_over"
    elif any(item.last[name] != item.base[name] for name in TEXT_FIELDS["skill"]):
        status = "edited"
    skill = as_skill(item.id, item.last)
    return ListedSkill(item.id, status, item.version, skill, tuple(row.links))


def deployment_skills(
    transaction: Transaction, snapshot: Snapshot, personal: bool
) -> list[DeployedSkill]:
    """Return the skills that the tenant may use. `personal` adds people's own."""
    tenant = snapshot.state.tenant
    usable = tenant_skills(transaction.migrated)
    statement = CATALOGUE["slugs"].format(tenant_skills=usable)
    slugs = transaction.column(statement, tenant=tenant, personal=personal)
    keys = {Key("skill", slug) for slug in slugs}
    ours = {key for key in keys & snapshot.items.keys() if snapshot.tables.our_row(key)}
    others = read_tables(transaction, [tenant], keys - ours).rows
    skills = [_deployed(snapshot.items[key]) for key in ours]
    skills += [
        DeployedSkill(as_skill(key.id, others[key].values), None) for key in keys - ours
    ]
    return sorted(skills, key=lambda each: each.skill.slug)


def _deployed(item: Item) -> DeployedSkill:
    """Pair a skill with the ancestor of each edited field.

    An administrator's skill can still have an edit whose base the package has changed.
    That base is no longer known.
    """
    ancestors = {}
    in_effect = item.edited_values()
    for name in SAVED_FIELDS:
        value = item.last[name]
        if value == item.base[name]:
            continue
        if value == in_effect[name] or (
            name == "tools" and not item.administrators_text
        ):
            ancestors[name] = item.base[name]
        elif value in item.edits_of(name):
            ancestors[name] = None
    return DeployedSkill(as_skill(item.id, item.last), ancestors)


def edit_notes(snapshot: Snapshot) -> list[str]:
    """Return a sentence for each edit that `export` leaves behind or should doubt."""
    notes = []
    for key, item in sorted(snapshot.items.items()):
        if not item.base or not snapshot.tables.our_row(key):
            continue
        subject = f"the {key.kind} {quoted(key.id)}"
        values = item.edited_values()
        edited = [name for name in values if values[name] != item.base[name]]
        old = [
            name
            for name in edited
            if digest(values[name]) in item.earlier.get(name, ())
        ]
        if key.kind != "skill" and edited:
            notes.append(f"{subject}: the edit to its {listed(edited)} is not exported")
        elif old:
            notes.append(f"{subject}: {MAYBE_RESTORED.format(listed(old))}")
    return notes
