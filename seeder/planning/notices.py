"""Describes what a plan does to people's work. Nothing here affects what is written."""

from collections.abc import Iterator, Sequence

from seeder.planning.bases import is_same
from seeder.planning.desired import Target
from seeder.planning.items import TEXT_FIELDS, Item, Values, is_same_content
from seeder.planning.plan import Change, Notice
from seeder.planning.recording import SAVED_FIELDS
from seeder.planning.rows import PACKAGE_MARK, Link, Row
from seeder.text import listed

_TAKEN_OVER = "an administrator has taken it over"
_LACKS = _TAKEN_OVER + ", so it lacks the package's new {}"

# The reason for each kind of notice that names fields, tool refs or members.
_REASONS = {
    "edited": "the application's edit to its {} stays",
    "given_back": "an earlier edit to its {} applies again",
    "overwritten": "the package replaces its {}, and the old value goes to the history",
    "trimmed": "tool refs follow the package, so the ones that were added go: {}",
    "revoked": "a person has removed {}, and that stays so",
    "rejoined": "the package puts back {}",
    "left": "no person is known to have added {}",
}

Pairs = Iterator[tuple[str, str]]  # what happened, and the reason


def notices_of(old: Item, target: Target, changes: Sequence[Change]) -> list[Notice]:
    """Return the notices for one item. `old` is the item before it got its new base."""
    item = target.item
    pairs = [*item.notices, *_about_item(old, target, changes)]
    notices = [Notice(item.kind, item.id, what, reason) for what, reason in pairs]
    if item.kind == "skill" and target.wanted:
        notices += _about_grants(old, target, changes)
    return notices


def values_if_it_followed(item: Item) -> Values:
    """Return an administrator's skill with the package's later changes applied."""
    values = item.edited_values()
    return {**item.last, **{name: values[name] for name in SAVED_FIELDS}}


def what_it_lacks(item: Item) -> list[str]:
    """Name the package's changes and grants that an administrator's skill lacks."""
    if not (item.administrators_text and item.is_shipped) or item.is_disabled:
        return []
    values = item.edited_values()
    fields = [name for name in SAVED_FIELDS if values[name] != item.last[name]]
    agents = sorted(set(values["grants"]) - item.agents_that_had_it)
    return fields + [f"grant to {agent}" for agent in agents]


def _about_item(old: Item, target: Target, changes: Sequence[Change]) -> Pairs:
    item, found, wanted = target
    if item.is_disabled:
        if item.is_shipped and not found:
            yield "disabled", "it stays out until 'seeder enable'"
    elif any(change.action == "retire" for change in changes):
        yield "retired", _why_retired(item, found)
    elif wanted and item.administrators_text:
        yield _about_administrators_skill(item)
    elif wanted and item.is_shipped and (old.base or found):
        yield from _about_deleted_rows(old, found)
        if not wanted.values == item.last == item.base:
            for what, names in _names(old, item, wanted).items():
                if names:
                    yield what, _REASONS[what].format(listed(names))


def _why_retired(item: Item, found: Row | None) -> str:
    reason = "it is no longer shipped"
    links = found.links.values() if found else ()
    if agents := [link.agent for link in links if link.granted_by != PACKAGE_MARK]:
        reason += f", and takes along what people granted to {listed(agents)}"
    if not is_same_content(item.edited_values(), item.base):
        reason += "; its edit is kept for its return"
    return reason


def _about_administrators_skill(item: Item) -> tuple[str, str]:
    if not item.is_shipped:
        reason = f"it is not in the package, but {_TAKEN_OVER}"
        return "kept", f"{reason}; 'seeder disable' takes it out"
    if lacks := what_it_lacks(item):
        return "skipped", _LACKS.format(listed(lacks))
    return "skipped", _TAKEN_OVER


def _about_deleted_rows(old: Item, found: Row | None) -> Pairs:
    how = "run 'seeder disable'" if old.kind == "skill" else "give it 'enabled: false'"
    if found is None and old.is_live:
        yield "recreated", f"its row was deleted; to keep it out, {how}"
    if found and not found.has_profile:
        yield "recreated", f"its profile was deleted; to keep it out, {how}"


def _names(old: Item, item: Item, wanted: Row) -> dict[str, list[str]]:
    """Return the fields, tool refs or members that each kind of notice names."""
    before, after = item.last, wanted.values
    fields = TEXT_FIELDS[item.kind]
    changed = [name for name in fields if not is_same(before[name], after[name])]
    names = {
        "edited": [
            name for name in fields if item.base[name] not in (None, after[name])
        ],
        "given_back": [name for name in changed if after[name] in item.edits_of(name)],
        "overwritten": [name for name in changed if before[name] in old.edits_of(name)],
    }
    if item.kind == "skill" and old.base:
        added = set(before["tools"]).difference(old.base["tools"], after["tools"])
        names["trimmed"] = sorted(added)
    elif item.kind != "skill" and not old.base:
        # The row is adopted, so any value that is replaced may have been an edit.
        names["overwritten"] = [name for name in after if before[name] != after[name]]
    elif item.kind == "channel":
        _add_members_and_groups(names, old, item, after)
    return names


def _add_members_and_groups(
    names: dict[str, list[str]], old: Item, item: Item, after: Values
) -> None:
    groups = "allowed_groups"
    if after[groups] != item.base[groups]:
        names["edited"].append(groups)
    if after[groups] != old._replace(base=item.base).edited_values()[groups]:
        names["overwritten"].append(groups)
    joining = set(after["agents"]).difference(item.last["agents"])
    leaving = set(item.last["agents"]).difference(after["agents"])
    names["revoked"] = item.revoked("agents")
    names["rejoined"] = sorted(joining.intersection(old.removed.get("agents", ())))
    names["left"] = sorted(leaving.difference(old.edited_values()["agents"]))


def _about_grants(
    old: Item, target: Target, changes: Sequence[Change]
) -> Iterator[Notice]:
    item, found, _ = target
    for agent in item.revoked("grants"):
        yield Notice(
            "grant", f"{agent}/{item.id}", "revoked", "a person has revoked it"
        )
    revoked = old.removed.get("grants", ())
    for change in changes:
        match change.before, change.after:
            case _, Link() as link if link.granted_by != PACKAGE_MARK:
                what, reason = "put_back", "a person made it, and its skill returns"
            case _, Link() as link if link.agent in revoked:
                what, reason = "put_back", "its revocation is discarded"
            case Link() as link, _ if not found or link.item != found.id:
                what, reason = "withdrawn", "an earlier skill has left it on this slug"
            case Link() as link, _ if link.agent in revoked:
                what, reason = "withdrawn", "it is revoked, and no person put it back"
            case _:
                continue
        yield Notice("grant", change.id, what, reason)
