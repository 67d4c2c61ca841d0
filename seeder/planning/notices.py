"""What a plan reports about one item. The words change nothing that is written."""

from collections.abc import Iterable, Iterator, Sequence

from seeder.planning.bases import is_same
from seeder.planning.desired import Target
from seeder.planning.items import NO_ROW, TEXT_FIELDS, Item, Values
from seeder.planning.plan import Change, Notice
from seeder.planning.recording import SAVED_FIELDS
from seeder.planning.rows import PACKAGE_MARK, Link, Row
from seeder.text import listed

TAKEN_OVER = "an administrator has taken it over"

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
    """Name the package's changes and grants that an administrator's skill does not have."""
    if not (item.administrators_text and item.is_shipped) or item.is_disabled:
        return []
    values = values_if_it_followed(item)
    fields = [name for name in SAVED_FIELDS if values[name] != item.last[name]]
    had = {*item.earlier.get("grants", ()), *item.saved}
    named = item.edited_values()["grants"]
    return fields + [f"grant to {agent}" for agent in named if agent not in had]


def _about_item(old: Item, target: Target, changes: Sequence[Change]) -> Pairs:
    item, found, wanted = target.item, target.found, target.wanted
    if item.is_disabled:
        if item.is_shipped and not item.notices:
            yield "disabled", "it stays out until 'seeder enable'"
    elif wanted is None:
        if any(change.action == "retire" for change in changes):
            yield "retired", _why_retired(item, found)
    elif item.administrators_text:
        yield _about_administrators_skill(item)
    elif item.is_shipped:
        yield from _about_missing_rows(old, found)
        yield from _about_text(old, item, found, wanted)
        if item.kind == "channel":
            yield from _about_members(old, item, found, wanted)


def _why_retired(item: Item, found: Row | None) -> str:
    reason = "it is no longer shipped"
    links = found.links.values() if found else ()
    if agents := [link.agent for link in links if link.granted_by != PACKAGE_MARK]:
        reason += f", and takes along what people granted to {listed(agents)}"
    if item.edited_values() | {"grants": None} != {**item.base, "grants": None}:
        reason += "; its edit is kept for its return"
    return reason


def _about_administrators_skill(item: Item) -> tuple[str, str]:
    if not item.is_shipped:
        reason = f"it is not in the package, but {TAKEN_OVER}"
        return "kept", f"{reason}; 'seeder disable' takes it out"
    lacks = what_it_lacks(item)
    if not lacks:
        return "skipped", TAKEN_OVER
    return "skipped", f"{TAKEN_OVER}, so it lacks the package's new {listed(lacks)}"


def _about_missing_rows(old: Item, found: Row | None) -> Pairs:
    remedy = (
        "run 'seeder disable'" if old.kind == "skill" else "give it 'enabled: false'"
    )
    if found is None and old.is_live and old.base and old.created != NO_ROW:
        yield "recreated", f"its row was deleted; to keep it out, {remedy}"
    if found and not found.has_profile:
        yield "recreated", f"its profile was deleted; to keep it out, {remedy}"


def _about_text(old: Item, item: Item, found: Row | None, wanted: Row) -> Pairs:
    before, after = item.last, wanted.values
    if after == before == item.base:
        return
    names = TEXT_FIELDS[item.kind]
    changed = [name for name in names if not is_same(before.get(name), after[name])]
    edited = [name for name in names if item.base[name] not in (None, after[name])]
    lost = [name for name in changed if before.get(name) in _edits_of(old, name)]
    returned = [name for name in changed if after[name] in _edits_of(item, name)]
    if item.kind == "channel":
        if after["allowed_groups"] != item.base["allowed_groups"]:
            edited.append("allowed_groups")
        if _group_edits(old) != _group_edits(item) and found and old.base:
            lost.append("allowed_groups")

    yield from _about("edited", "the application's edit to its {} stays", edited)
    yield from _about("given_back", "an earlier edit to its {} applies again", returned)
    reason = "the edit to its {} gives way, and goes to the history"
    if "endpoint" in lost:
        reason += ", where an endpoint is only a digest"
    yield from _about("overwritten", reason, lost)

    if found and item.kind != "skill" and not old.base:
        replaced = [name for name in after if before[name] != after[name]]
        reason = "it is adopted, so the package replaces its {}; see 'seeder history'"
        yield from _about("overwritten", reason, replaced)
    if found and item.kind == "skill" and found.is_ours and old.base:
        added = set(before["tools"]).difference(old.base["tools"], after["tools"])
        reason = "tool refs follow the package, which lacks what the application added"
        yield from _about("trimmed", reason + ": {}", added)


def _edits_of(item: Item, name: str) -> list[object]:
    return list(item.edits.get(name, {}).values())


def _group_edits(item: Item) -> tuple[object, object]:
    return item.added.get("allowed_groups"), item.removed.get("allowed_groups")


def _about_members(old: Item, item: Item, found: Row | None, wanted: Row) -> Pairs:
    revoked = set(item.removed.get("agents", ())).intersection(item.base["agents"])
    yield from _about("revoked", "a person has removed {}, and that stands", revoked)
    if found and old.base:
        joining = wanted.links.keys() - found.links.keys()
        leaving = found.links.keys() - wanted.links.keys()
        expected = old.edited_values()["agents"]
        back = joining.intersection(old.removed.get("agents", ()))
        yield from _about("rejoined", "the package puts back {}", back)
        unexpected = leaving.difference(expected)
        yield from _about("left", "no person is known to have added {}", unexpected)


def _about(what: str, reason: str, names: Iterable[str]) -> Pairs:
    """Yield one notice that lists `names` in its reason, if there are any."""
    if ordered := (sorted(names) if isinstance(names, set) else list(names)):
        yield what, reason.format(listed(ordered))


def _about_grants(
    old: Item, target: Target, changes: Sequence[Change]
) -> Iterator[Notice]:
    item = target.item
    present = target.found.links if target.found else {}
    revoked = item.removed.get("grants", ())
    for agent in revoked:
        if agent in item.base["grants"]:
            id = f"{agent}/{item.id}"
            yield Notice("grant", id, "revoked", "a person has revoked it")

    for change in changes:
        what, reason = "withdrawn", ""
        link = change.before or change.after
        if not isinstance(link, Link):
            continue
        if change.after and link.granted_by != PACKAGE_MARK:
            what, reason = "put_back", "a person made it, and it returns with its skill"
        elif change.after and link.agent in old.removed.get("grants", ()):
            what, reason = "put_back", "its revocation is discarded"
        elif change.before and link is not present.get(link.agent):
            reason = "it was left behind by an earlier skill under that slug"
        elif change.before and link.agent in revoked:
            reason = "a person revoked it, and no person has put it back"
        if reason:
            yield Notice("grant", change.id, what, reason)
