"""Converts what versions 0.1, 0.2 and 0.3 have stored. No other module knows its form.

Migration 6 copied each row's old columns into `unconverted`. There are two steps:

1. Version 0.3 kept a dictionary, `state`. Its edits were keyed by the digest of the
   base that they replaced, and `earlier` had what earlier packages gave. If 0.1 or 0.2
   wrote a row last, `state` is updated from their columns and from 0.2's `memory`.
2. The state becomes an `Item`. The ancestor of each edit is found in the history.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any

from seeder.package.model import LeftOut
from seeder.package.paths import PackagePath
from seeder.planning.contents import Entry, State, Tenant
from seeder.planning.items import (
    CATALOGUE,
    PACKAGE_MARK,
    SAVED_FIELDS,
    SETS,
    TEXT_FIELDS,
    Edit,
    Item,
    Key,
    Listing,
    Status,
    Values,
    digest,
    is_same,
    text_digest,
    updated,
    with_digests,
)
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import Transaction
from seeder.store.encoding import Stored, decode_links, history_name, to_json

_SQL = Statements(__file__, "reading")

OldState = defaultdict[str, Any]  # a key that is absent is an empty dictionary

_ARRIVALS = ("created", "restored", "updated")  # the reasons for a package's versions
_BLANK_SKILL = {**dict.fromkeys(TEXT_FIELDS["skill"], ""), "tools": []}


def convert_tenant(row: Stored) -> Tenant:
    """Return a tenant. Only its last run's notices tell what its package left out."""
    old = row["unconverted"]
    skipped, left_out, missing = {}, {}, {}
    for kind, id, what, reason in old["notices"]:
        if what == "skipped":
            skipped[Key(kind, id)] = Entry({**_BLANK_SKILL, "extras": {}, "grants": []})
        elif what == "left_out":
            left_out[id] = LeftOut(switched_off=False, reason=reason)
        elif what == "kept" and "--force" in reason:
            missing[Key(kind, id)] = reason.replace("--force", "--allow-missing")
    return Tenant(
        checksum=row["checksum"],
        release=row["release"],
        moved_to=row["moved_to"],
        patched=frozenset(map(_path, old.get("patch_files", ()))),
        skills_only=old.get("skills_only", False),
        skipped=skipped,
        left_out=left_out,
        missing=missing,
    )


def _path(text: str) -> PackagePath:
    """Read a path such as "extends ../base > include vendor/aa"."""
    *steps, last = text.split(" > ")
    layers = tuple(step.removeprefix("extends ") for step in steps)
    included = last.startswith("include ")
    return PackagePath(last.removeprefix("include "), layers, included)


def convert(
    transaction: Transaction,
    state: State,
    tenants: Sequence[Stored],
    rows: Sequence[Stored],
) -> tuple[State, list[Item]]:
    """Return the items of these unconverted rows, and the state to go with them."""
    # Version 0.3 kept a copy of the checksum, which an older version left as it was.
    older_seeder_ran = any(
        (tenant["unconverted"] or {}).get("state_checksum")
        not in (None, tenant["checksum"])
        for tenant in tenants
        if tenant["checksum"]
    )
    aliases = _without_chains(state.aliases)
    names = array(history_name(Key(row["kind"], row["id"])) for row in rows)
    history = defaultdict(list)
    for entry in transaction.dicts(_SQL["history"], tenants=[*state.ids], slugs=names):
        history[entry["slug"]].append(entry)
    origins = dict(transaction.run(_SQL["origins"], slugs=names).fetchall())
    grants = _grants_by_slug(row["unconverted"] for row in rows)
    # When version 0.2 renamed a skill, its state stayed under the old slug.
    left_behind = {
        Key("skill", aliases[row["id"]]): row["unconverted"]["state"]
        for row in rows
        if _is_alias(row) and row["unconverted"].get("state")
    }

    items = []
    for row in [row for row in rows if not _is_alias(row)]:
        key, columns = Key(row["kind"], row["id"]), row["unconverted"]
        known = columns.get("state") or left_behind.get(key)
        old: OldState = defaultdict(dict, known or {})
        old["last"] = old["base"] | old["last"]
        old["saved"] = decode_links(key.id, row["withdrawn"])
        versions = _versions(key, columns, history[history_name(key)])
        if key.kind == "skill" and (older_seeder_ran or not _is_current(columns)):
            _update_skill(old, columns, versions, older_seeder_ran)
            # Unless the older version has just run, its memory of grants is stale.
            if older_seeder_ran or not known:
                _update_grants(old, key.id, grants[key.id])
            if columns["status"] != "live":
                _revoke_unsaved_grants(old)
        elif key.kind != "skill" and (older_seeder_ran or not known):
            _update_agent_or_channel(old, key, columns, versions, older_seeder_ran)
        if key.kind == "skill" and columns["status"] == "live" and key.id in origins:
            old["administrators_text"] = {"origin": origins[key.id]}
        items.append(_item(key, row, old, versions))

    # Version 0.1 did not store which skills an agent lists, so its grants must stay.
    reason = "no run has read its entry since the upgrade"
    unknown = {item.key: reason for item in items if not item.base}
    seeded = {
        id: tenant._replace(missing={**unknown, **tenant.missing})
        for id, tenant in state.tenants.items()
    }
    state = state._replace(tenants=seeded, aliases=aliases)
    return state._replace(is_out_of_sync=older_seeder_ran), items


def _is_alias(row: Stored) -> bool:
    return bool(row["unconverted"].get("version") == 0)


def _without_chains(steps: Mapping[str, str]) -> dict[str, str]:
    """Version 0.2 pointed from each former slug to the next, and not to the last."""
    aliases = {}
    for old, slug in steps.items():
        for _ in steps:  # The bound ends a circle.
            if slug not in steps:
                break
            slug = steps[slug]
        aliases[old] = slug
    return aliases


def _is_current(skill: Stored) -> bool:
    """Whether `state` is there, and no command of an older version has outdated it."""
    state = skill.get("state") or {}
    is_disabled = skill["status"] == "disabled"
    has_same_status = is_disabled == state.get("is_disabled", False)
    return bool(has_same_status and skill["version"] == state.get("version"))


def _versions(key: Key, columns: Stored, history: Sequence[Stored]) -> list[Stored]:
    """Return the history's entries that have values, with those values as keys."""
    if key.kind != "skill":
        return [{**each, **each["fields"]} for each in history if each.get("fields")]
    entries = [entry for entry in history if entry["title"] is not None]
    end = len(entries)
    # Leave out the rows that other programs put back after the skill was removed.
    for index, entry in reversed(list(enumerate(entries))):
        if columns["status"] == "live" or entry["reason"] in _ARRIVALS:
            break
        if entry["reason"] in ("retired", "disabled"):
            end = index + 1
    return entries[:end]


# Step 1


def _update_skill(
    old: OldState, columns: Stored, versions: list[Stored], keeps_edits: bool
) -> None:
    memory = columns.get("memory") or {}
    latest = versions[-1] if versions else _BLANK_SKILL
    last = {name: latest[name] for name in SAVED_FIELDS}

    # Only a digest of the base was stored. Its text is in the history.
    texts = [
        [each[name] for name in TEXT_FIELDS["skill"]] for each in [last, *versions]
    ]
    text = memory.get("base_text") or texts[0]
    for candidate in [text, *texts]:
        hashed = sha256("\0".join(candidate).encode()).hexdigest()
        text = candidate if hashed[:32] == columns["shipped_digest"] else text
    base = dict(zip(TEXT_FIELDS["skill"], text, strict=True))
    # Version 0.1 has the package's tool refs only in the history.
    tools = [each["tools"] for each in versions if each["reason"] in _ARRIVALS] or [[]]
    base["tools"] = tools[-1] if columns.get("tools") is None else columns["tools"]
    base |= {"extras": columns["extras"], "grants": old["base"].get("grants", [])}
    _update_edits(old, base, last, memory, keeps_edits)
    if pending := memory.get("pending"):  # what the package ships, if the row lacks it
        _replace_base(old, {name: pending.get(name, base[name]) for name in base})

    grants = old["last"].get("grants", [])
    old["last"] = last | {"extras": columns["extras"], "grants": grants}
    old["administrators_text"] = latest.get("other_columns")
    old["is_shipped"], old["version"] = columns["shipped"], columns["version"]


def _grants_by_slug(rows: Iterable[Stored]) -> dict[str, dict[str, dict[str, Any]]]:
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


def _update_grants(old: OldState, slug: str, grants: Stored) -> None:
    # Version 0.1 kept only the grants that went with a removed skill.
    links = old["saved"].values()
    saved = [link.agent for link in links if link.granted_by == PACKAGE_MARK]
    old["base"]["grants"] = sorted(grants["named"] if grants else saved)
    old["last"]["grants"] = sorted(grants["held"])
    # Version 0.2 took a grant that 0.3 had withdrawn for a revoked one.
    _add(old, "removed", "grants", sorted(grants["revoked"].keys() - old["saved"]))
    old["saved"] = decode_links(slug, grants["withdrawn"].values()) | old["saved"]


def _revoke_unsaved_grants(old: OldState) -> None:
    """A grant that was not saved with its removed skill had been revoked before."""
    unsaved = [agent for agent in old["last"]["grants"] if agent not in old["saved"]]
    _add(old, "removed", "grants", unsaved)
    old["last"]["grants"] = []


def _update_agent_or_channel(
    old: OldState, key: Key, columns: Stored, versions: list[Stored], keeps_edits: bool
) -> None:
    memory = columns.get("memory")
    if not (memory and memory["base"]):
        return
    members = {"agents": memory["named"]} if key.kind == "channel" else {}
    base = memory["base"] | members
    old["last"] = versions[-1]["fields"] if versions else base
    _update_edits(old, base, old["last"], memory, keeps_edits)
    old["is_shipped"], old["home"] = memory["standing"] == "shipped", memory["home"]
    old["hidden_by"] = "package" if memory["hidden_by"] else old["hidden_by"]
    old["version"] = max([memory["version"], *(each["version"] for each in versions)])
    if key.kind == "agent":
        return

    name = "allowed_groups"
    groups, given = old["last"][name], old["earlier"].get(name, ())
    removed = set(base[name]).difference(groups, given)
    if waiting := memory["edits"]["waiting"].get(name):
        edits, _ = _trace(name, versions, memory["edits"]["once_given"].get(name, ()))
        replaced = edits.get(digest(waiting["edit"]), Edit(None)).ancestor
        removed.update(set(replaced or ()).difference(waiting["edit"]))
    _add(old, "added", name, [e for e in groups if e not in [*base[name], *given]])
    _add(old, "removed", name, sorted(removed, key=str))
    _add(old, "added", "agents", memory["added"])
    _add(old, "removed", "agents", memory["revoked"])
    old["saved"] = decode_links(key.id, map(to_json, memory["withdrawn"].values()))


def _update_edits(
    old: OldState, base: Values, last: Values, memory: Stored, keeps_edits: bool
) -> None:
    """Store the base, the edits that the row had, and the displaced edits.

    With `keeps_edits`, a field that has returned to its base does not lose its edit.
    """
    remembered = defaultdict(dict, memory.get("edits", {}))
    _replace_base(old, base)
    for name in base.keys() - {"extras", "grants", *SETS["channel"]}:
        edits = old["edits"].setdefault(name, {})
        not_edits = [
            *old["earlier"].get(name, ()),
            *remembered["foreign"].get(name, ()),
        ]
        is_edited = last[name] != base[name]
        if is_edited and digest(last[name]) not in not_edits:
            edits[digest(base[name])] = last[name]
        elif not is_edited and not keeps_edits:
            edits.pop(digest(base[name]), None)
        if (waiting := remembered["waiting"].get(name)) and not waiting["leaves"]:
            edits["displaced"] = waiting["edit"]
        _add(old, "earlier", name, remembered["once_given"].get(name, ()))


def _replace_base(old: OldState, base: Values) -> None:
    for name, value in old["base"].items():
        if value != base[name]:
            is_set = name in SETS["channel"]
            _add(old, "earlier", name, value if is_set else [digest(value)])
    old["base"] = dict(base)


def _add(old: OldState, part: str, name: str, elements: Iterable[str]) -> None:
    combined = dict.fromkeys([*old[part].get(name, ()), *elements])
    old[part] = updated(old[part], name, list(combined))


# Step 2


def _item(key: Key, row: Stored, old: OldState, versions: list[Stored]) -> Item:
    listing = Listing.SHIPPED if old["is_shipped"] else Listing.DROPPED
    item = Item(
        *key,
        base=old["base"],
        last=old["last"],
        added=old["added"],
        removed=old["removed"],
        origin=(old["administrators_text"] or {}).get("origin", CATALOGUE),
        withdrawn=old["saved"],
        status=Status(row["status"]),
        listing=Listing.FILE_MISSING if old["is_unlisted"] else listing,
        holds_slug=row["holds_slug"],
        hidden_by=old["hidden_by"] or None,
        declared_in=_declared_in(key, row["unconverted"], old),
        created=row["row_created"],
        version=old["version"] or 0,
    )
    for name in SETS["channel"]:
        once_shipped = with_digests(
            item.once_shipped, name, old["earlier"].get(name, ())
        )
        item = item._replace(once_shipped=once_shipped)
    names = TEXT_FIELDS[key.kind] if item.origin == CATALOGUE else SAVED_FIELDS
    for name in names if item.base else ():
        item = _with_field(item, name, old, versions)
    return item


def _declared_in(key: Key, columns: Stored, old: OldState) -> PackagePath:
    if key.kind != "skill":
        return _path(old["home"] or "agents.yaml")
    if home := columns.get("home"):
        return _path(home)
    if columns["source"] == "seeder.yaml":
        return PackagePath(included=True)  # Version 0.1 did not store the folder.
    is_folder = columns["source"] == "skills/"
    return PackagePath(f"skills/{key.id}/" if is_folder else columns["source"])


def _with_field(item: Item, name: str, old: OldState, versions: list[Stored]) -> Item:
    """Give the item one field's edit, and the digests of that field's past values."""
    base, last = item.base[name], item.last[name]
    by_base = old["edits"].get(name, {})
    earlier = old["earlier"].get(name, ())
    traced, shipped = _trace(name, versions, {digest(base), *earlier})
    known = [text_digest(value) for value in by_base.values()]

    edit = None
    if item.origin != CATALOGUE:
        # An administrator's skill got no updates, so even its other fields may be old.
        edit = Edit(last, ancestor=last)
        if text_digest(last) in known and text_digest(last) in traced:
            edit = traced[text_digest(last)]._replace(value=last)
        elif text_digest(last) in known and text_digest(last) not in shipped:
            edit = Edit(last, is_ancestor_known=False)
        edit = None if is_same(last, base) else edit
    elif digest(base) in by_base:
        edit = Edit(by_base[digest(base)], ancestor=base)
    else:  # Of the displaced edits, the latest is carried over.
        displaced = [traced[each] for each in traced if each in known]
        edit = next((each for each in displaced[::-1] if each.is_ancestor_known), None)

    if digest(base) not in earlier:
        shipped.discard(text_digest(base))
    return item._replace(
        edits=updated(item.edits, name, edit),
        once_shipped=updated(item.once_shipped, name, sorted(shipped.union(earlier))),
        once_edited=updated(item.once_edited, name, sorted(traced)),
    )


def _trace(
    name: str, versions: list[Stored], given: Iterable[str]
) -> tuple[dict[str, Edit], set[str]]:
    """Follow a field through the history. `given` has digests of packages' values.

    Returns the edits, oldest first, and the packages' values, both by `text_digest`.
    """
    edits: dict[str, Edit] = {}
    shipped = set()
    made_on = Edit(None, is_ancestor_known=False)  # has the ancestor of the next edit
    previous = None
    for version in versions:
        value = version[name]
        its_digest = text_digest(value)
        if its_digest == previous:
            continue
        previous = its_digest
        if version["reason"] not in _ARRIVALS:
            edits.pop(its_digest, None)
            edits[its_digest] = made_on._replace(value=value)
        if its_digest in edits and digest(value) not in given:
            made_on = edits[its_digest]
        else:
            made_on = Edit(None, ancestor=value)
            shipped.add(its_digest)
    return edits, shipped
