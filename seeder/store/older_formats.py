"""Converts what versions 0.1 and 0.2 have stored into items.

They kept a digest of a skill's base, whose text is in the history, and (in 0.2) a
column `memory`. An agent's memory held its grants. The next write stores the new items.

During a rollout, an older version may write after this one has. Its columns then give
the bases again, and the edits and revocations that were already known are kept.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from seeder.planning.bases import with_base
from seeder.planning.items import TEXT_FIELDS, Item, Key, Values, digest, updated
from seeder.planning.recording import SAVED_FIELDS, with_edit
from seeder.planning.rows import CATALOGUE, PACKAGE_MARK
from seeder.store import encoding
from seeder.store.encoding import Stored, text_digest, text_of, to_json

_ARRIVALS = ("created", "restored", "updated")
# Stands for the history of a skill whose past was erased.
_ERASED: Stored = {
    **dict.fromkeys(("reason", *TEXT_FIELDS["skill"]), ""),
    "tools": [],
    "other_columns": None,
}


def convert(
    rows: Sequence[Stored],
    all_rows: Sequence[Stored],
    history: Sequence[Stored],
    aliases: Mapping[str, str],
    older_seeder_ran: bool,
) -> dict[Key, Item]:
    """Return the items for `rows`, which are those of `all_rows` to convert."""
    entries = defaultdict(list)
    for entry in history:
        entries[entry["slug"]].append(entry)
    # When version 0.2 renames a skill, its state stays under the old slug.
    known = {}
    for row in sorted(all_rows, key=encoding.is_alias, reverse=True):
        if row.get("state") is not None:
            item = encoding.decode(row)
            slug = aliases.get(item.id, item.id) if item.kind == "skill" else item.id
            known[Key(item.kind, slug)] = item
    grants = _grants_by_slug(all_rows)

    items = {}
    for row in rows:
        key = encoding.key_of(row)
        item = known.get(key) or Item(*key)
        item = item._replace(id=key.id, created=row["row_created"])
        own_entries = entries[encoding.history_name(key)]
        if key.kind == "skill":
            item = _skill(item, row, own_entries, older_seeder_ran)
            # Unless the older version has just run, its memory of grants is stale.
            if older_seeder_ran or key not in known:
                item = _with_grants(item, grants[key.id])
            item = item if item.is_live else _without_grants(item)
        elif (row.get("memory") or {}).get("base"):
            item = _agent_or_channel(item, row, own_entries, older_seeder_ran)
        items[key] = item
    return items


def _skill(item: Item, row: Stored, history: list[Stored], keeps_edits: bool) -> Item:
    memory = row.get("memory") or {}
    entries = [entry for entry in history if entry["title"] is not None] or [_ERASED]
    if row["status"] != "live":
        entries = _until_removal(entries)
    last = {name: entries[-1][name] for name in SAVED_FIELDS}

    texts = [memory.get("base_text") or text_of(last), *map(text_of, entries)]
    matching = (text for text in texts if text_digest(text) == row["shipped_digest"])
    base = dict(zip(TEXT_FIELDS["skill"], next(matching, text_of(last)), strict=True))
    # Version 0.1 has the package's tool refs only in the history.
    tools = [entry["tools"] for entry in entries if entry["reason"] in _ARRIVALS]
    base["tools"] = [[], *tools][-1] if row.get("tools") is None else row["tools"]
    base |= {"extras": row["extras"], "grants": item.base.get("grants", [])}
    item = _with_edits(item, base, entries, memory, keeps_edits)
    if pending := memory.get("pending"):  # what the package ships, if the row lacks it
        item = with_base(item, {name: pending.get(name, base[name]) for name in base})

    origin = (entries[-1]["other_columns"] or {}).get("origin", CATALOGUE)
    return item._replace(
        last=last | {"extras": row["extras"], "grants": item.last.get("grants", [])},
        saved=encoding.read_links(item.id, row["saved"]),
        administrators_text=None if origin == CATALOGUE else last | {"origin": origin},
        is_shipped=row["shipped"],
        is_live=row["status"] == "live",
        is_disabled=row["status"] == "disabled",
        declared_in=encoding.read_declared_in(row, ""),
        version=row["version"],
    )


def _without_grants(item: Item) -> Item:
    """A grant that was not saved with its removed skill had been revoked before."""
    unseen = set(item.last["grants"]).difference(item.saved)
    revoked = sorted(unseen.union(item.removed.get("grants", ())))
    removed = updated(item.removed, "grants", revoked)
    return item._replace(last={**item.last, "grants": []}, removed=removed)


def _until_removal(entries: list[Stored]) -> list[Stored]:
    """Leave out the rows that other programs put back after the skill was removed."""
    end = len(entries)
    for index, entry in reversed(list(enumerate(entries))):
        if entry["reason"] in _ARRIVALS:
            break
        if entry["reason"] in ("retired", "disabled"):
            end = index + 1
    return entries[:end]


def _grants_by_slug(rows: Sequence[Stored]) -> dict[str, dict[str, dict[str, Any]]]:
    """Index 0.2's grants by slug, state (such as named or revoked) and agent."""
    grants: dict[str, Any] = defaultdict(lambda: defaultdict(dict))
    for row in rows:
        if row.get("kind") == "agent" and (memory := row.get("memory")):
            for name in ("named", "held", "revoked"):
                for slug in memory[name]:
                    grants[slug][name][row["id"]] = None
            for slug, grant in memory["withdrawn"].items():
                grants[slug]["withdrawn"][row["id"]] = to_json(grant)
    return grants


def _with_grants(item: Item, grants: Mapping[str, Mapping[str, Any]]) -> Item:
    # Version 0.1 kept only the grants that went with a removed skill.
    links = item.saved.values()
    saved = [link.agent for link in links if link.granted_by == PACKAGE_MARK]
    named = grants["named"] if grants else saved
    # Version 0.2 takes a grant that this version has withdrawn for a revoked one.
    revoked = {
        *item.removed.get("grants", ()),
        *(grants["revoked"].keys() - item.saved),
    }
    withdrawn = encoding.read_links(item.id, grants["withdrawn"].values())
    return item._replace(
        base={**item.base, "grants": sorted(named)},
        last={**item.last, "grants": sorted(grants["held"])},
        removed=updated(item.removed, "grants", sorted(revoked)),
        saved={**withdrawn, **item.saved},
    )


def _agent_or_channel(
    item: Item, row: Stored, history: list[Stored], keeps_edits: bool
) -> Item:
    memory = row["memory"]
    base = memory["base"]
    if item.kind == "channel":
        base = base | {"agents": memory["named"]}
    versions = [entry["fields"] for entry in history if entry.get("fields")] or [base]
    item = _with_edits(item, base, versions, memory, keeps_edits)
    if item.kind == "channel":
        item = _with_members_and_groups(item, memory, versions)
    return item._replace(
        last=versions[-1],
        is_shipped=memory["standing"] == "shipped",
        hidden_by="package" if memory["hidden_by"] else item.hidden_by,
        declared_in=encoding.read_declared_in(row, memory["home"]),
        version=max([memory["version"], *(entry["version"] for entry in history)]),
    )


def _with_members_and_groups(
    item: Item, memory: Stored, versions: Sequence[Values]
) -> Item:
    base, groups = item.base["allowed_groups"], versions[-1]["allowed_groups"]
    given = set(item.earlier.get("allowed_groups", ()))
    removed_groups = set(base).difference(groups, given)
    if waiting := memory["edits"]["waiting"].get("allowed_groups"):
        replaced = _replaced_value(
            "allowed_groups", waiting["edit"], item, versions, memory
        )
        removed_groups.update(set(replaced or ()).difference(waiting["edit"]))
    added_groups = [group for group in groups if group not in {*base, *given}]
    withdrawn = encoding.read_links(item.id, map(to_json, memory["withdrawn"].values()))

    added, removed = item.added, item.removed
    for name, new, gone in [
        ("allowed_groups", added_groups, removed_groups),
        ("agents", memory["added"], memory["revoked"]),
    ]:
        added = updated(added, name, list(dict.fromkeys([*added.get(name, ()), *new])))
        removed = updated(removed, name, sorted({*removed.get(name, ()), *gone}))
    return item._replace(added=added, removed=removed, saved=withdrawn)


def _with_edits(
    item: Item,
    base: Values,
    versions: Sequence[Values],
    memory: Stored,
    keeps_edits: bool,
) -> Item:
    """Give the item its base, the edits in its last version, and the displaced edits.

    With `keeps_edits`, a field that has returned to its base does not lose its edit.
    """
    remembered = memory.get("edits", {})
    item = with_base(item, base)
    for name in SAVED_FIELDS if item.kind == "skill" else TEXT_FIELDS[item.kind]:
        value = versions[-1][name]
        not_edits = [
            *item.earlier.get(name, ()),
            *remembered.get("foreign", {}).get(name, ()),
        ]
        if digest(value) not in not_edits and not (keeps_edits and value == base[name]):
            item = with_edit(item, name, value)
        waiting = remembered.get("waiting", {}).get(name)
        if waiting and not waiting["leaves"]:
            replaced = _replaced_value(name, waiting["edit"], item, versions, memory)
            edits = {digest(replaced): waiting["edit"], **item.edits.get(name, {})}
            item = item._replace(edits=updated(item.edits, name, edits))
        earlier = {
            *item.earlier.get(name, ()),
            *remembered.get("once_given", {}).get(name, ()),
        }
        item = item._replace(earlier=updated(item.earlier, name, sorted(earlier)))
    return item


def _replaced_value(
    name: str, edit: object, item: Item, versions: Sequence[Values], memory: Stored
) -> Any:
    """Find in the history the package's value that a displaced edit replaced."""
    given = {digest(item.base[name]), *memory["edits"]["once_given"].get(name, ())}
    base = replaced = None
    for version in versions:
        if version[name] == edit and replaced is None:
            replaced = base
        elif digest(version[name]) in given:
            base = version[name]
    return replaced
