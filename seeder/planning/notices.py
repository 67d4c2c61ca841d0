"""Describes what a plan does to people's work. Nothing here affects what is written."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from seeder.planning.contents import Contents, State
from seeder.planning.diff import is_grant_of
from seeder.planning.draft import Draft
from seeder.planning.edits import conflicts_of, edited_values, merged_edit
from seeder.planning.items import (
    PACKAGE_MARK,
    TEXT_FIELDS,
    Item,
    Key,
    Link,
    Values,
    is_same,
)
from seeder.planning.plan import Change, Notice, What
from seeder.planning.rows import Row, Tables
from seeder.text import listed, quoted

# The reason for each kind of notice that names fields, tool refs or members.
_REASONS: dict[What, str] = {
    "edited": "the application's edit to its {} stays",
    "merged": "the package's change to its {} is merged with the application's edit",
    "overwritten": "the package replaces its {}, and the old value goes to the history",
    "trimmed": "tool refs follow the package, so the ones that were added go: {}",
    "revoked": "a person has removed {}, and that stays so",
    "rejoined": "the package puts back {}",
    "left": "no person is known to have added {}",
}

Pairs = Iterator[tuple[What, str]]  # what happened, and the reason
Names = defaultdict[What, list[str]]


def notices_of(
    draft: Draft,
    wanted: Row | None,
    changes: Sequence[Change],
    contents: Contents,
    tables: Tables,
) -> list[Notice]:
    """Return the notices for one item, whose changes have been listed."""
    item = draft.item
    pairs = [*draft.notices, *_about_item(draft, wanted, changes, contents, tables)]
    notices = [Notice(item.kind, item.id, what, reason) for what, reason in pairs]
    if item.kind == "skill" and wanted:
        notices += _about_grants(draft, changes)
    return notices


def _about_item(
    draft: Draft,
    wanted: Row | None,
    changes: Sequence[Change],
    contents: Contents,
    tables: Tables,
) -> Pairs:
    item, found = draft.item, draft.found
    if item.kind == "skill" and found and wanted and not item.is_wanted:
        cause = "it is disabled" if item.is_disabled else "it is no longer shipped"
        table = quoted(tables.references[found.id].table)
        yield "kept", f"{cause}, but the table {table} refers to it"
    elif item.is_disabled:
        if item.is_shipped:
            yield "disabled", "it stays out until 'seeder enable'"
    elif any(change.action == "retire" for change in changes):
        yield "retired", _why_retired(item, found)
    elif wanted and item.is_administrators and not item.is_shipped:
        reason = "it is no longer shipped, but an administrator has edited it"
        yield "kept", f"{reason}; 'seeder disable' takes it out"
    elif wanted and item.is_shipped and (draft.recorded.base or found):
        yield from _about_missing_rows(draft.recorded, found, wanted)
        if conflicts_of(item):
            way_out = f"`{resolve_command(item.key, contents)}` ends the conflict"
            yield "conflict", f"{describe_conflicts(item)}; {way_out}"
        for what, names in _names(draft, wanted.values).items():
            if names:
                yield what, _REASONS[what].format(listed(names))


def describe_conflicts(item: Item) -> str:
    """Say which fields are in conflict, and why. No text is quoted."""
    fields = defaultdict(list)
    for name in conflicts_of(item):
        cause = "a person and the package have both changed its {}"
        if not item.edits[name].is_ancestor_known:
            cause = "the edit to its {} was made on an unknown version"
        elif item.edits[name].undone is not None:
            cause = "the edit to its {} undoes a deployment"
        fields[cause].append(name)
    return "; ".join(cause.format(listed(names)) for cause, names in fields.items())


def resolve_command(key: Key, contents: Contents) -> str:
    option = [] if key.kind == "skill" else [f"--{key.kind}"]
    return command(contents, "resolve", *option, key.id)


def command(contents: Contents, *arguments: str) -> str:
    """Return a command line for this tenant that works when pasted."""
    return shlex.join(["seeder", *arguments, "--tenant", contents.tenant])


def _why_retired(item: Item, found: Row | None) -> str:
    reason = "it is no longer shipped"
    links = found.links.values() if found else ()
    if agents := [link.agent for link in links if link.granted_by != PACKAGE_MARK]:
        reason += f", and takes along what people granted to {listed(agents)}"
    if item.edits:
        reason += "; its edit is kept for its return"
    return reason


def _about_missing_rows(old: Item, found: Row | None, wanted: Row) -> Pairs:
    how = "run 'seeder disable'" if old.kind == "skill" else "give it 'enabled: false'"
    if found is None and old.is_live:
        yield "recreated", f"its row was deleted; to keep it out, {how}"
    elif found and not found.has_profile:
        yield "recreated", f"its profile was deleted; to keep it out, {how}"
    elif found and wanted.is_hidden and not found.is_hidden:
        yield "hidden", "a person deleted it, and a restore has brought it back"


def _names(draft: Draft, after: Values) -> Names:
    """Return the fields, tool refs or members that each kind of notice names."""
    old, item = draft.recorded, draft.item
    before = draft.found.values if draft.found else old.last
    names: Names = defaultdict(list)
    if before == after == item.base and not item.removed:
        return names

    for name in item.edits:
        if item.base[name] is not None and name not in conflicts_of(item):
            names["edited"].append(name)
    for name, edit in old.edits.items():
        is_shown = is_same(edit.value, before[name]) and edit.value != edit.ancestor
        if is_shown and not is_same(edit.value, after[name]):
            merged = merged_edit(name, edit, item.base[name])
            is_merged = merged and is_same(merged.value, after[name])
            names["merged" if is_merged else "overwritten"].append(name)
    if draft.found and old.base and "reset" not in dict(draft.notices):
        # A restore can bring back an edit that ended when its row was deleted.
        names["overwritten"] += [
            name
            for name in TEXT_FIELDS[item.kind]
            if name not in old.edits and not is_same(before[name], old.base[name])
            if not is_same(before[name], after[name])
        ]

    if item.kind == "skill" and old.base and "tools" not in old.edits:
        added = set(before["tools"]).difference(old.base["tools"], after["tools"])
        names["trimmed"] = sorted(added)
    elif item.kind != "skill" and not old.base:
        # The row is adopted, so any value that is replaced may have been an edit.
        names["overwritten"] = [name for name in after if before[name] != after[name]]
    elif item.kind == "channel":
        _add_members_and_groups(names, old, item, before, after)
    return names


def _add_members_and_groups(
    names: Names, old: Item, item: Item, before: Values, after: Values
) -> None:
    groups = "allowed_groups"
    if after[groups] != item.base[groups]:
        names["edited"].append(groups)
    if after[groups] != edited_values(old._replace(base=item.base))[groups]:
        names["overwritten"].append(groups)
    joining = set(after["agents"]).difference(before["agents"])
    leaving = set(before["agents"]).difference(after["agents"])
    names["revoked"] = item.revoked("agents")
    names["rejoined"] = sorted(joining.intersection(old.removed.get("agents", ())))
    names["left"] = sorted(leaving.difference(edited_values(old)["agents"]))


def _about_grants(draft: Draft, changes: Sequence[Change]) -> Iterator[Notice]:
    item = draft.item
    for agent in item.revoked("grants"):
        yield Notice(
            "grant", f"{agent}/{item.id}", "revoked", "a person has revoked it"
        )
    revoked = draft.recorded.removed.get("grants", ())
    what: What
    for change in changes:
        match change.before, change.after:
            case _, Link() as link if link.granted_by != PACKAGE_MARK:
                what, reason = "put_back", "a person made it, and its skill returns"
            case _, Link() as link if link.agent in revoked:
                what, reason = "put_back", "its revocation is discarded"
            case Link() as link, _ if not is_grant_of(draft.found, link):
                what, reason = "withdrawn", "an earlier skill has left it on this slug"
            case Link() as link, _ if link.agent in revoked:
                what, reason = "withdrawn", "it is revoked, and no person put it back"
            case _:
                continue
        yield Notice("grant", change.id, what, reason)


def tenant_notices(
    contents: Contents, state: State, release: int | None
) -> Iterator[Notice]:
    """Yield the notices of a run that concern the tenant or the package as a whole."""
    for id, left_out in contents.left_out.items():
        yield Notice("agent", id, "left_out", left_out.reason)

    last, order = state.last_seeded, state.checksums
    earlier = order[: order.index(last.checksum)] if last.checksum in order else ()
    if contents.checksum in earlier and contents.skills_only == last.skills_only:
        reason = "this package was first seeded before the one that it replaces"
        yield Notice("tenant", contents.tenant, "rolled_back", reason)
    highest = state.highest_release
    if release is None and highest is not None and contents.checksum != last.checksum:
        reason = (
            f"this run has no release, so release {highest} is forgotten, and an old "
            "pod can seed its package again"
        )
        yield Notice("tenant", contents.tenant, "release_forgotten", reason)


def out_of_sync(
    contents: Contents,
    state: State,
    drafts: Mapping[Key, Draft],
    items: Mapping[Key, Item],
) -> Notice:
    """Return the notice of a run whose stored state does not belong to the rows."""
    reason = "another program has seeded it, or an older dump has been restored"
    if not state.tenants:
        reason = (
            "the seeder's records of it are gone, so every difference is a person's"
        )
    # The run has found these revocations. It knew of the others before.
    known = {
        key: state.items.get(each.recorded.key, Item(*key))
        for key, each in drafts.items()
    }
    missing = [
        f"{agent}/{key.id}"
        for key, item in sorted(items.items())
        for agent in item.removed.get("grants", ())
        if agent not in known[key].removed.get("grants", ())
    ]
    if missing:
        only = [f"--only={grant}" for grant in missing]
        revert = command(contents, "revert", "--grants", *only)
        reason += (
            f"; these grants are missing, and count as revoked: {listed(missing)}; "
            f"`{revert}` restores them"
        )
    return Notice("tenant", contents.tenant, "out_of_sync", reason)
