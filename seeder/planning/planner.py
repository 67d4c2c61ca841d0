"""Makes a plan, by calling the four steps in order."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from seeder.errors import DatabaseError, PackageError
from seeder.planning.bases import forced, with_package
from seeder.planning.contents import Contents, Removal, State, Tenant
from seeder.planning.desired import desired_row
from seeder.planning.diff import after_changes, diff, stray_grants, withdrawal
from seeder.planning.draft import Draft, new_draft
from seeder.planning.edits import conflicts_of
from seeder.planning.items import CATALOGUE, Item, Key, Listing, Status, Version
from seeder.planning.lost_state import is_state_lost, record_without_state
from seeder.planning.matching import match, new_aliases, with_texts_of
from seeder.planning.notices import notices_of, out_of_sync, tenant_notices
from seeder.planning.plan import (
    Change,
    Notice,
    Outcome,
    Plan,
    superseded,
    why_superseded,
)
from seeder.planning.recording import record_edits
from seeder.planning.rows import RESERVED_AGENT_IDS, Owner, Row, Tables
from seeder.text import quoted

_ORDER_OF_KINDS = ("tenant", "skill", "agent", "grant", "channel")


class Options(NamedTuple):
    """The options of `seeder run` that affect its plan."""

    force: bool = False
    allow_missing: bool = False
    release: int | None = None


class Planned(NamedTuple):
    """A plan, and what the seeder stores when it carries it out."""

    plan: Plan
    items: Mapping[Key, Item] = {}  # those that were planned, as they are afterwards
    versions: Mapping[Key, Sequence[Version]] = {}  # the new entries of their history
    aliases: Mapping[str, str] = {}  # former slug: present one
    seeded: Tenant | None = None  # None for an operator's command


def make_plan(
    contents: Contents, tables: Tables, state: State, options: Options
) -> Planned:
    """Return the plan that makes `tables` match `contents` and keeps people's edits.

    Raises `PackageError` if a file of patches has gone missing, and `DatabaseError` if
    someone else holds the id of one of the package's agents or channels.
    """
    if outdated := _plan_if_outdated(contents, state, options):
        return Planned(replace(outdated, warnings=contents.warnings))
    if is_lost := is_state_lost(contents, tables, state):
        tables, recorded = record_without_state(contents, tables, state)
    else:
        recorded = record_edits(state, tables)
    if not (options.force or options.allow_missing):
        _refuse_lost_patches(contents, state, options.release)
        contents = _with_missing_items(contents, recorded)
    if not contents.skills_only:
        _refuse_ids_in_use(contents, tables)

    matched = match(contents, recorded, state.aliases, tables)
    new_slugs = {
        key.id: each.item.id for key, each in matched.items() if key.id != each.item.id
    }
    aliases = {old: new_slugs.get(slug, slug) for old, slug in state.aliases.items()}
    tables = tables.renamed(new_slugs)
    drafts = {draft.item.key: draft for draft in matched.values()}
    for key in contents.entries.keys() - drafts.keys():
        drafts[key] = new_draft(Item(*key))
    drafts, removals = _with_former_slugs(drafts, aliases, tables)
    chosen = [key for key in drafts if key.kind == "skill" or not contents.skills_only]
    planned = plan_items(contents, tables, drafts, chosen, options.force)

    changes = [
        *_tenant_changes(contents, tables, state),
        *removals,
        *planned.plan.changes,
    ]
    changes += stray_grants(tables, changes, _unlisted_agents(contents, drafts))
    notices = [*planned.plan.notices, *tenant_notices(contents, state, options.release)]
    if is_lost or state.is_out_of_sync:
        notices.append(out_of_sync(contents, state, drafts, planned.items))
    outcome: Outcome = "repaired" if changes else "unchanged"
    if options.force or contents.checksum != state.last_seeded.checksum:
        outcome = "seeded"
    else:  # A rename that cannot be followed is reported once for each package.
        notices = [notice for notice in notices if notice.what != "left_behind"]
    plan = replace(
        planned.plan,
        outcome=outcome,
        changes=tuple(sorted(changes, key=_place_in_plan)),
        notices=tuple(sorted(notices)),
        previous_checksum=state.last_seeded.checksum,
    )
    return planned._replace(
        plan=plan,
        aliases=new_aliases(contents, aliases, new_slugs, planned.items, tables),
        seeded=_as_seeded(contents, state, planned.items, options.release),
    )


def plan_items(
    contents: Contents,
    tables: Tables,
    drafts: Mapping[Key, Draft],
    chosen: Collection[Key],
    force: bool = False,
) -> Planned:
    """Return the plan that gives the `chosen` items their new bases and their rows."""
    unlisted = _unlisted_agents(contents, drafts)
    written = contents.entries.keys() & chosen
    agents = tables.our_agents.union(key.id for key in written if key.kind == "agent")
    done, passages = dict(drafts), {}
    changes: list[Change] = []
    notices: list[Notice] = []
    for key in chosen:
        draft = with_package(drafts[key], contents, tables, unlisted)
        if force and key in written and not draft.item.is_disabled:
            draft = forced(draft, unlisted)
        done[key], wanted, its_changes = _plan_item(draft, tables, agents)
        changes += its_changes
        notices += notices_of(done[key], wanted, its_changes, contents, tables)
        if conflicts := conflicts_of(done[key].item):
            passages[key] = conflicts

    # A new skill that is skipped has no version, and is not tracked.
    done = {
        k: each for k, each in done.items() if each.item.version or k.kind != "skill"
    }
    plan = Plan(
        tenant=contents.tenant,
        checksum=contents.checksum,
        outcome="repaired" if changes else "unchanged",
        changes=tuple(sorted(changes, key=_place_in_plan)),
        notices=tuple(sorted(notices)),
        warnings=contents.warnings,
        passages=passages,
    )
    return Planned(
        plan,
        items={key: draft.item for key, draft in done.items()},
        versions={key: each.versions for key, each in done.items() if each.versions},
    )


def _plan_item(
    draft: Draft, tables: Tables, agents: Collection[str]
) -> tuple[Draft, Row | None, list[Change]]:
    """Step 4. Returns the finished draft, the row that it gets, and the changes."""
    item = draft.item
    if not item.edits and item.origin != CATALOGUE:
        draft = draft.with_item(origin=CATALOGUE)
    has_no_row = item.kind == "skill" and not draft.found
    if has_no_row and item.version and draft.recorded.is_live:
        draft = draft.with_entry("deleted")
    if has_no_row and tables.why_taken(item.id):
        return _skip(draft, tables), None, []
    wanted = desired_row(draft, tables, agents)
    changes = diff(draft, wanted, tables)
    draft = after_changes(draft, wanted, changes)
    holds_slug = item.kind == "skill" and bool(wanted or item.is_shipped)
    if holds_slug != draft.item.holds_slug:
        draft = draft.with_item(holds_slug=holds_slug)
    return draft, wanted, changes


def _skip(draft: Draft, tables: Tables) -> Draft:
    """Leave a skill whose slug is taken. Nothing there is ours to write or remove.

    A tenant that held the slug goes on holding it while it ships the skill, and also
    while a row is there that its administrator has deleted and written again. No other
    tenant is then served that text.
    """
    item = draft.item
    if item.is_shipped and not item.is_disabled:
        draft = draft.with_notice("skipped", str(tables.why_taken(item.id)))
    row = tables.rows.get(item.key)
    owner = row.owner if row else Owner.NOBODY
    keeps_slug = item.holds_slug and item.is_shipped and owner is not Owner.OTHER_TENANT
    return draft.with_item(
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
    return contents._replace(missing=missing)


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


def _with_former_slugs(
    drafts: Mapping[Key, Draft], aliases: Mapping[str, str], tables: Tables
) -> tuple[dict[Key, Draft], list[Change]]:
    """Deal with what is under each former slug: another skill, or a restored copy.

    A copy cannot move, as the skill's present slug has a row too. The returned changes
    remove it, and it goes to the history.
    """
    result, removals = dict(drafts), []
    for old, slug in aliases.items():
        key, present = Key("skill", old), Key("skill", slug)
        if present not in drafts or key == present:
            continue
        if key in drafts:
            result[key] = with_texts_of(result[key], result[present].item)
        elif (row := tables.our_row(key)) and row.id not in tables.references:
            links = list(row.links.values())
            values = {**row.values, "extras": {}}
            result[present] = result[present].with_entry(
                "copy", values, withdrawn=links
            )
            removals.append(Change("skill", old, "retire", row))
            removals += [withdrawal(link, old) for link in links]
    return result, removals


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
    first_run = old._replace(tenant=tenant, former_ids=())
    seeded = make_plan(first_run, Tables(), State([tenant]), Options())
    rows = {
        Key(change.kind, change.id): change.after
        for change in seeded.plan.changes
        if isinstance(change.after, Row)
    }

    patched = old.presence.patched if old.tenant == tenant else frozenset()
    tenants = {former: Tenant(moved_to=tenant) for former in old.former_ids}
    if old.tenant in contents.former_ids:
        tenants[old.tenant] = Tenant(old.checksum)
    tenants[tenant] = Tenant(old.checksum, patched=patched)
    state = State(contents.ids, tenants, seeded.items, seeded.aliases)
    tables = Tables(rows, {tenant: {}})
    return make_plan(contents, tables, state, options._replace(release=None)).plan
