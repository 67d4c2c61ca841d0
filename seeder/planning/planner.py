"""Makes a plan, by calling the four steps in order."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from seeder.errors import DatabaseError, PackageError
from seeder.planning.bases import forced, set_base
from seeder.planning.contents import Contents, Removal, State, Tenant
from seeder.planning.desired import desired_row
from seeder.planning.diff import diff, stray_grants, withdrawal
from seeder.planning.items import CATALOGUE, Item, Key, Listing, Status, Version
from seeder.planning.matching import match, new_aliases, note_reused_slugs
from seeder.planning.notices import notices_of, tenant_notices
from seeder.planning.plan import (
    Change,
    Notice,
    Outcome,
    Plan,
    superseded,
    why_superseded,
)
from seeder.planning.recording import Draft, new_draft, record_edits
from seeder.planning.rows import RESERVED_AGENT_IDS, Owner, Row, Tables
from seeder.text import quoted

_ORDER_OF_KINDS = ("tenant", "skill", "agent", "grant", "channel")


class Options(NamedTuple):
    """The options of `seeder run` that affect its plan."""

    force: bool = False
    allow_missing: bool = False
    release: int | None = None


def make_plan(
    contents: Contents, tables: Tables, state: State, options: Options
) -> Plan:
    """Return the plan that makes `tables` match `contents` and keeps people's edits.

    Raises `PackageError` if a file of patches has gone missing, and `DatabaseError` if
    someone else holds the id of one of the package's agents or channels.
    """
    if outdated := _plan_if_outdated(contents, state, options):
        return replace(outdated, warnings=contents.warnings)
    recorded = record_edits(state, tables)
    if not (options.force or options.allow_missing):
        _refuse_lost_patches(contents, state, options.release)
        contents = _with_missing_items(contents, recorded)
    if not contents.skills_only:
        _refuse_ids_in_use(contents, tables)

    new_slugs = match(contents, recorded, state.aliases, tables)
    tables = tables.renamed(new_slugs)
    drafts = {draft.item.key: draft for draft in recorded.values()}
    for key in contents.entries.keys() - drafts.keys():
        drafts[key] = new_draft(Item(*key))
    aliases = {old: new_slugs.get(slug, slug) for old, slug in state.aliases.items()}
    note_reused_slugs(drafts, aliases)
    changes = [
        *_tenant_changes(contents, tables, state),
        *_remove_copies(tables, aliases, drafts),
    ]
    chosen = [key for key in drafts if key.kind == "skill" or not contents.skills_only]
    plan = plan_items(contents, tables, drafts, chosen, options.force)

    changes += plan.changes
    changes += stray_grants(tables, changes, _unlisted_agents(contents, drafts))
    notices = [*plan.notices]
    notices += tenant_notices(contents, state, recorded, options.release)
    outcome: Outcome = "repaired" if changes else "unchanged"
    if options.force or contents.checksum != state.last_seeded.checksum:
        outcome = "seeded"
    else:  # A rename that cannot be followed is reported once for each package.
        notices = [notice for notice in notices if notice.what != "left_behind"]
    return replace(
        plan,
        outcome=outcome,
        changes=tuple(sorted(changes, key=_place_in_plan)),
        notices=tuple(sorted(notices)),
        previous_checksum=state.last_seeded.checksum,
        aliases=new_aliases(contents, aliases, new_slugs, plan.items, tables),
        seeded=_as_seeded(contents, state, plan.items, options.release),
    )


def plan_items(
    contents: Contents,
    tables: Tables,
    drafts: Mapping[Key, Draft],
    chosen: Collection[Key],
    force: bool = False,
) -> Plan:
    """Return the plan that gives the `chosen` items their new bases and their rows."""
    unlisted = _unlisted_agents(contents, drafts)
    written = contents.entries.keys() & chosen
    agents = tables.our_agents.union(key.id for key in written if key.kind == "agent")
    changes: list[Change] = []
    notices: list[Notice] = []
    for key in chosen:
        draft = drafts[key]
        set_base(draft, contents, tables, unlisted)
        if force and key in written and not draft.item.is_disabled:
            draft.item = forced(draft.item, unlisted)
        if not draft.item.edits and draft.item.origin != CATALOGUE:
            draft.item = draft.item._replace(origin=CATALOGUE)

        if key.kind == "skill" and not draft.found and tables.why_taken(key.id):
            _skip(draft, tables)
            notices += notices_of(draft, None, [], contents)
            continue
        wanted = desired_row(draft, tables, agents)
        its_changes = diff(draft, wanted, tables)
        holds_slug = key.kind == "skill" and bool(wanted or draft.item.is_shipped)
        draft.item = draft.item._replace(holds_slug=holds_slug)
        changes += its_changes
        notices += notices_of(draft, wanted, its_changes, contents)

    # A new skill that is skipped has no version, and is not tracked.
    tracked = {
        key: draft
        for key, draft in drafts.items()
        if draft.item.version or key.kind != "skill"
    }
    return Plan(
        tenant=contents.tenant,
        checksum=contents.checksum,
        outcome="repaired" if changes else "unchanged",
        changes=tuple(sorted(changes, key=_place_in_plan)),
        notices=tuple(sorted(notices)),
        warnings=contents.warnings,
        items={key: draft.item for key, draft in tracked.items()},
        versions={key: each.versions for key, each in tracked.items() if each.versions},
    )


def _skip(draft: Draft, tables: Tables) -> None:
    """Leave a skill whose slug is taken. Nothing there is ours to write or remove.

    A tenant that held the slug goes on holding it while it ships the skill, and also
    while a row is there that its administrator has deleted and written again. No other
    tenant is then served that text.
    """
    item = draft.item
    if item.is_shipped and not item.is_disabled:
        draft.notices.append(("skipped", str(tables.why_taken(item.id))))
    row = tables.rows.get(item.key)
    owner = row.owner if row else Owner.NOBODY
    keeps_slug = item.holds_slug and item.is_shipped and owner is not Owner.OTHER_TENANT
    draft.item = item._replace(
        status=Status.DISABLED if item.is_disabled else Status.RETIRED,
        holds_slug=keeps_slug or owner is Owner.OUR_SLUG,
    )


def _place_in_plan(change: Change) -> tuple[int, str]:
    return _ORDER_OF_KINDS.index(change.kind), change.id


def _plan_if_outdated(
    contents: Contents, state: State, options: Options
) -> Plan | None:
    """Return the plan of an old pod, which writes nothing, if this run is one."""
    tenant, checksum = contents.tenant, contents.checksum
    moved_to = state.tenants.get(tenant, Tenant()).moved_to
    if moved_to and moved_to not in contents.former_ids:
        reason = f"it has moved to {quoted(moved_to)}, so this package is out of date"
        notice = Notice("tenant", tenant, "moved", reason)
        return Plan(tenant, checksum, "unchanged", notices=(notice,))

    cause = why_superseded(options.release, state.highest_release)
    if state.removal and _stays_removed(checksum, options, state.removal):
        cause = (
            "the tenant was removed after this package was deployed; to seed it again, "
            "pass --force or a higher release"
        )
    if cause is None:
        return None
    return superseded(tenant, checksum, cause, state.last_seeded.checksum)


def _stays_removed(checksum: str, options: Options, removal: Removal) -> bool:
    if options.force:
        return False
    if options.release is None:
        return removal.checksum in (checksum, None)
    return removal.release is not None and options.release <= removal.release


def _refuse_lost_patches(contents: Contents, state: State, release: int | None) -> None:
    """A package that was seeded before is a rollback, and may lack later patches.

    Under the last run's release it is no rollback, but that run's package, damaged.
    """
    is_same_release = release is not None and release == state.highest_release
    if contents.checksum in state.checksums and not is_same_release:
        return
    patched = state.last_seeded.patched
    if errors := contents.presence.lost_patch_errors(patched, state.had_own_brand):
        raise PackageError(errors)


def _with_missing_items(contents: Contents, drafts: Mapping[Key, Draft]) -> Contents:
    """Find the items that are absent from the package only because a file is missing.

    Such a skill counts as still shipped, and such an agent keeps its grants. An item
    that an earlier run has dropped stays dropped.
    """
    missing = dict(contents.missing)
    for key in drafts.keys() - contents.entries.keys():
        item, reason = drafts[key].item, None
        if item.base and item.listing is Listing.DROPPED:
            continue
        if key.kind == "agent" and key.id not in contents.left_out:
            reason = contents.presence.why_grants_stay(item.declared_in)
        elif key.kind == "skill":
            reason = contents.presence.why_skill_stays(key.id, item.declared_in)
        if reason:
            missing[key] = reason
    return replace(contents, missing=missing)


def _refuse_ids_in_use(contents: Contents, tables: Tables) -> None:
    """Raise `DatabaseError` if an agent's or channel's id is not free."""
    keys = [key for key in contents.entries if key.kind != "skill"]
    rows = [tables.rows[key] for key in keys if key in tables.rows]
    refusals = [_who_holds(row) for row in rows if not row.is_ours]
    refusals += [
        f"the table agents has a row with the reserved id {quoted(id)}, which the "
        "application would serve without its access check; rename or delete that row"
        for id in RESERVED_AGENT_IDS
        if Key("agent", id) in tables.rows
    ]
    if refusals:
        raise DatabaseError("\n".join(refusals))


def _who_holds(row: Row) -> str:
    start = f"the {row.kind} id {quoted(row.id)} is held by"
    if row.tenant is None:
        return f"{start} a person; choose another id"
    return (
        f"{start} the tenant {quoted(row.tenant)}; choose another id, or, if that is "
        "this tenant under an earlier or mistyped id, list it in former_ids"
    )


def _unlisted_agents(contents: Contents, keys: Collection[Key]) -> set[str]:
    """Return the agents whose file was not read, because it is missing or skipped."""
    return {
        key.id
        for key in keys
        if key.kind == "agent"
        if key not in contents.entries and key.id not in contents.left_out
        if contents.skills_only or key in contents.missing
    }


def _tenant_changes(
    contents: Contents, tables: Tables, state: State
) -> Iterator[Change]:
    if contents.tenant not in tables.packages:
        yield Change("tenant", contents.tenant, "create")
    # A former tenant has rows again if a dump from before its move has been restored.
    owners = {row.tenant for row in tables.rows.values() if row.kind != "skill"}
    for former in contents.former_ids:
        tenant = state.tenants.get(former, Tenant())
        was_here = former in tables.packages or tenant.checksum
        is_back = tenant.moved_to == contents.tenant and former in owners
        if is_back or (was_here and not tenant.moved_to):
            yield Change("tenant", former, "move")


def _remove_copies(
    tables: Tables, aliases: Mapping[str, str], drafts: Mapping[Key, Draft]
) -> Iterator[Change]:
    """Remove each row that a dump has restored under a former slug, if it cannot move.

    That is so if the skill's present slug has a row too. The copy goes to the history.
    """
    for old, slug in aliases.items():
        key = Key("skill", old)
        row, draft = tables.our_row(key), drafts.get(Key("skill", slug))
        if row and draft and key not in drafts and row.id not in tables.references:
            links = list(row.links.values())
            values = {**row.values, "extras": {}}
            draft.versions.append(Version(draft.item.version, "copy", values, links))
            yield Change("skill", old, "retire", row)
            yield from (withdrawal(link, old) for link in links)


def _as_seeded(
    contents: Contents, state: State, items: Mapping[Key, Item], release: int | None
) -> Tenant:
    """Return what is stored about the tenant after a run."""
    last = state.last_seeded
    if release is None and contents.checksum == last.checksum:
        release = state.highest_release
    patched = contents.presence.patched
    if contents.skills_only:  # Such a run has not read all the files.
        patched |= last.patched
    entries = contents.entries.items()
    return Tenant(
        checksum=contents.checksum,
        release=release,
        patched=patched,
        skills_only=contents.skills_only,
        skipped={key: entry for key, entry in entries if key not in items},
        left_out=contents.left_out,
        missing=contents.missing,
    )


def plan_against(contents: Contents, old: Contents, options: Options) -> Plan:
    """Return the plan for a database that holds only the package `old`."""
    tenant = contents.tenant
    first_run = replace(old, tenant=tenant, former_ids=())
    seeded = make_plan(first_run, Tables(), State([tenant]), Options())
    rows = {
        Key(change.kind, change.id): change.after
        for change in seeded.changes
        if isinstance(change.after, Row)
    }

    patched = old.presence.patched if old.tenant == tenant else frozenset()
    tenants = {former: Tenant(moved_to=tenant) for former in old.former_ids}
    if old.tenant in contents.former_ids:
        tenants[old.tenant] = Tenant(old.checksum)
    tenants[tenant] = Tenant(old.checksum, patched=patched)
    state = State(contents.ids, tenants, seeded.items, seeded.aliases)
    tables = Tables(rows, {tenant: {}})
    return make_plan(contents, tables, state, options._replace(release=None))
