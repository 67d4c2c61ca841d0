"""Converts what versions 0.1 to 0.4 have stored. No other module knows its form.

Format 4 differs from the present one only in its edits and digests. For formats 1 to 3,
migration 6 copied each row's old columns into `unconverted`. An item is made from them
in three steps:

1. Read the column `state`, which version 0.3 wrote.
2. If 0.1 or 0.2 wrote the row last, update the item from their columns and from 0.2's
   column `memory`. An agent's memory holds its grants.
3. Find the ancestor of each edit in the history.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any

from seeder.package.model import LeftOut
from seeder.package.paths import PackagePath
from seeder.planning.bases import with_base
from seeder.planning.contents import Entry, State, Tenant
from seeder.planning.items import (
    CATALOGUE,
    PACKAGE_MARK,
    SAVED_FIELDS,
    TEXT_FIELDS,
    Edit,
    Item,
    Key,
    Listing,
    Status,
    digest,
    is_same,
    text_digest,
    updated,
)
from seeder.postgres.statements import Statements, array
from seeder.postgres.transaction import Transaction
from seeder.store.encoding import (
    BLANK_SKILL,
    Stored,
    decode,
    decode_links,
    history_name,
    to_json,
)

_SQL = Statements(__file__, "older_formats")

Sets = Mapping[str, Sequence[str]]  # the elements of each set, by its name

# The reasons for a package's versions. An adopted row counts as a package's too.
_ARRIVALS = ("created", "restored", "updated", "adopted")
_BATCH = 5  # items whose histories are read at once
_GROUPS = "allowed_groups"


def convert_tenant(row: Stored) -> Tenant:
    """Return a tenant. Only its last run's notices tell what its package left out."""
    old = row["unconverted"]
    skipped, left_out = {}, {}
    for kind, id, what, reason in old["notices"]:
        if what == "skipped":
            skipped[Key(kind, id)] = Entry(BLANK_SKILL)
        elif what == "left_out":
            left_out[id] = LeftOut(switched_off=False, reason=reason)
    return Tenant(
        checksum=row["checksum"],
        release=row["release"],
        moved_to=row["moved_to"],
        patched=frozenset(map(_path, old.get("patch_files", ()))),
        skills_only=old.get("skills_only", False),
        skipped=skipped,
        left_out=left_out,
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
    """Return the items of these older rows, and the state to go with them."""
    items = [_from_format_4(row) for row in rows if row["state"]]
    if unconverted := [row for row in rows if not row["state"]]:
        state, older = _convert_formats_1_to_3(transaction, state, tenants, unconverted)
        items += older
    return state, items


def _from_format_4(row: Stored) -> Item:
    """Keep only the edits that the row was showing. Version 0.4 stored others too."""
    state, edits = row["state"], {}
    item = decode(row)._replace(once_had=state.get("once_shipped", {}))
    for name, edit in state.get("edits", {}).items():
        last, base = item.last[name], item.base[name]
        is_known = "ancestor" in edit
        is_in_row, is_as_shipped = is_same(last, edit["value"]), is_same(last, base)
        was_displaced = item.has_had(name, last) and not is_in_row
        if is_in_row and not is_known:
            edits[name] = Edit(last, None if is_as_shipped else base, is_known)
        elif is_as_shipped or was_displaced:
            continue
        elif is_in_row or not item.is_live:  # A removed row has missed any merge since.
            edits[name] = Edit(edit["value"], edit.get("ancestor"), is_known)
        else:  # A rollback was merged into the row, but not into the stored edit.
            edits[name] = Edit(last, base)
    once_had = _union(item.once_had, state.get("once_edited", {}))
    return item._replace(edits=edits, once_had=once_had)


def _convert_formats_1_to_3(
    transaction: Transaction,
    state: State,
    tenants: Sequence[Stored],
    rows: Sequence[Stored],
) -> tuple[State, list[Item]]:
    # Version 0.3 kept a copy of the checksum, which a later run of 0.2 left as it was.
    ran_0_2_last = any(
        tenant["unconverted"].get("state_checksum") not in (None, tenant["checksum"])
        for tenant in tenants
        if tenant["unconverted"] and tenant["checksum"]
    )
    aliases = _without_chains(state.aliases)
    item_rows, left_behind = [], {}
    for row in rows:
        if row["unconverted"].get("version") != 0:  # That number marked a former slug.
            item_rows.append(row)
        elif known := row["unconverted"].get("state"):  # A rename by 0.2 left it there.
            left_behind[Key("skill", aliases[row["id"]])] = known
    grants = _grants_by_slug(row["unconverted"] for row in rows)
    put_back = dict(
        transaction.run(_SQL["put_back"], tenants=array(state.ids)).fetchall()
    )
    keys = [Key(row["kind"], row["id"]) for row in item_rows]
    histories = _histories(transaction, state, keys)

    items = []
    for key, row, (origin, versions) in zip(keys, item_rows, histories, strict=True):
        columns = row["unconverted"]
        known = columns.get("state") or left_behind.get(key, {})
        has_fresh_memory = ran_0_2_last or not known
        item = _revoked_again(
            _from_state(row, known), put_back.get(history_name(key), ())
        )
        if key.kind == "skill" and (has_fresh_memory or _is_outdated(columns)):
            item = _updated_skill(item, columns, versions)
            item = _with_grants(item, grants[key.id]) if has_fresh_memory else item
            item = item if item.is_live else _without_unsaved_grants(item)
        elif has_fresh_memory and columns.get("memory"):
            item = _updated_agent_or_channel(item, columns["memory"], versions)
        if origin and item.is_live:
            item = item._replace(origin=origin)
        for name in item.base.keys() & {*SAVED_FIELDS, *TEXT_FIELDS[key.kind]}:
            item = _with_history(item, name, versions)
        items.append(item)

    # Version 0.1 did not store which skills an agent lists, so its grants must stay.
    reason = "no run has read its entry since the upgrade"
    unknown = {item.key: reason for item in items if not item.base}
    seeded = {id: each._replace(missing=unknown) for id, each in state.tenants.items()}
    return state._replace(tenants=seeded, aliases=aliases), items


def _histories(
    transaction: Transaction, state: State, keys: Sequence[Key]
) -> Iterator[tuple[str | None, list[Stored]]]:
    """Yield each item's origin and versions. All of them would not fit into memory."""
    for start in range(0, len(keys), _BATCH):
        names = list(map(history_name, keys[start : start + _BATCH]))
        yield from transaction.run(
            _SQL["histories"], tenants=array(state.ids), names=names
        )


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


def _is_outdated(skill: Stored) -> bool:
    """Whether an older version has changed a skill's columns, but not its `state`."""
    state = defaultdict(bool, skill["state"] or {})
    in_columns = skill["version"], skill["shipped"], skill["status"] == "disabled"
    return in_columns != (state["version"], state["is_shipped"], state["is_disabled"])


def _union(sets: Sets, more: Sets) -> Sets:
    for name, elements in more.items():
        combined = dict.fromkeys([*sets.get(name, ()), *elements])
        sets = updated(sets, name, list(combined))
    return sets


def _was_shipped(item: Item, name: str, value: object) -> bool:
    """The older digests are of the exact text, with its outer whitespace."""
    return digest(value) in item.once_had.get(name, ()) or item.has_had(name, value)


# Step 1


def _from_state(row: Stored, state: Stored) -> Item:
    base = state.get("base", {})
    last = base | state.get("last", {})
    earlier = state.get("earlier", {})  # digests of texts, and elements of sets
    once_had = {name: earlier[name] for name in earlier if name != "grants"}
    for name in earlier.keys() & {_GROUPS, "agents"}:
        once_had[name] = list(map(text_digest, earlier[name]))
    listing = Listing.SHIPPED if state.get("is_shipped") else Listing.DROPPED
    return Item(
        row["kind"],
        row["id"],
        base=base,
        last=last,
        # Each edit was stored under the digest of the base that it replaced.
        edits={
            name: Edit(
                last[name], base[name], edits.get(digest(base[name])) == last[name]
            )
            for name, edits in state.get("edits", {}).items()
            if last[name] in edits.values()
        },
        added=state.get("added", {}),
        removed=state.get("removed", {}),
        origin=state.get("administrators_text", {}).get("origin", CATALOGUE),
        once_had=once_had,
        withdrawn=decode_links(row["id"], row["withdrawn"]),
        status=Status(row["status"]),
        listing=Listing.FILE_MISSING if state.get("is_unlisted") else listing,
        holds_slug=row["holds_slug"],
        hidden_by=state.get("hidden_by"),
        declared_in=_declared_in(row["unconverted"], state.get("home")),
        created=row["row_created"],
        version=state.get("version", 0),
    )


def _declared_in(columns: Stored, agents_home: str | None) -> PackagePath:
    source = columns.get("source", "agents.yaml")
    if home := columns.get("home") or agents_home:
        return _path(home)
    if source == "seeder.yaml":
        return PackagePath(included=True)  # Version 0.1 did not store the folder.
    return PackagePath(f"skills/{columns['slug']}/" if source == "skills/" else source)


# Step 2


def _revoked_again(item: Item, agents: Collection[str]) -> Item:
    """If 0.3 left it in place and an older run put it back, a person had removed it."""
    if item.kind == "agent" and agents:
        return item._replace(hidden_by=item.hidden_by or "person")
    name = "grants" if item.kind == "skill" else "agents"
    revoked = [agent for agent in item.last.get(name, ()) if agent in agents]
    return item._replace(removed=_union(item.removed, {name: revoked}))


def _updated_skill(item: Item, columns: Stored, versions: list[Stored]) -> Item:
    memory = columns.get("memory") or {}
    latest: Stored = versions[-1] if versions else BLANK_SKILL
    last = {name: latest[name] for name in SAVED_FIELDS}
    last |= {"extras": columns["extras"], "grants": item.last.get("grants", [])}

    # Only a digest of the base was stored. Its text is in the history, or the memory.
    names = TEXT_FIELDS["skill"]
    text = memory.get("base_text") or [last[name] for name in names]
    for version in versions:
        candidate = [version[name] for name in names]
        hashed = sha256("\0".join(candidate).encode()).hexdigest()
        text = candidate if hashed[:32] == columns["shipped_digest"] else text
    base = last | dict(zip(names, text, strict=True))
    # Version 0.1 has the package's tool refs only in the history.
    tools = [each["tools"] for each in versions if each["reason"] in _ARRIVALS] or [[]]
    base["tools"] = tools[-1] if columns.get("tools") is None else columns["tools"]
    base["grants"] = item.base.get("grants", [])
    item = _with_edits(with_base(item, base)._replace(last=last), SAVED_FIELDS, memory)
    if pending := memory.get("pending"):  # what the package ships, if the row lacks it
        item = with_base(item, {name: pending.get(name, base[name]) for name in base})
    return item._replace(
        origin=(latest.get("other_columns") or {}).get("origin", CATALOGUE),
        listing=Listing.SHIPPED if columns["shipped"] else Listing.DROPPED,
        version=columns["version"],
    )


def _with_edits(item: Item, names: Iterable[str], memory: Stored) -> Item:
    """Keep or add the edit of each field in which the row had one."""
    edits = {}
    for name in names:
        value, base, edit = item.last[name], item.base[name], item.edits.get(name)
        if edit and edit.value == value:
            edits[name] = edit
        elif value != base and not _was_shipped(item, name, value):
            edits[name] = Edit(value, base)
    once_given = memory.get("edits", {}).get("once_given", {})
    return item._replace(edits=edits, once_had=_union(item.once_had, once_given))


def _grants_by_slug(rows: Iterable[Stored]) -> dict[str, dict[str, dict[str, Any]]]:
    """Index 0.2's grants by slug, state (such as named or revoked) and agent."""
    grants: dict[str, Any] = defaultdict(lambda: defaultdict(dict))
    for row in rows:
        if row.get("kind") == "agent" and (memory := row.get("memory")):
            for name in ("named", "held", "revoked", "withdrawn"):
                for slug in memory[name]:
                    grants[slug][name][row["id"]] = memory["withdrawn"].get(slug)
    return grants


def _with_grants(item: Item, grants: Stored) -> Item:
    # Version 0.1 kept only the grants that went with a removed skill.
    links = item.withdrawn.values()
    saved = [link.agent for link in links if link.granted_by == PACKAGE_MARK]
    named = grants["named"] if grants else saved
    # Version 0.2 took a grant that 0.3 had withdrawn for a revoked one.
    revoked = sorted(grants["revoked"].keys() - item.withdrawn)
    withdrawn = decode_links(item.id, map(to_json, grants["withdrawn"].values()))
    return item._replace(
        base={**item.base, "grants": sorted(named)},
        last={**item.last, "grants": sorted(grants["held"])},
        removed=_union(item.removed, {"grants": revoked}),
        withdrawn={**withdrawn, **item.withdrawn},
    )


def _without_unsaved_grants(item: Item) -> Item:
    """A grant that was not saved with its removed skill had been revoked before."""
    unsaved = [agent for agent in item.last["grants"] if agent not in item.withdrawn]
    removed = _union(item.removed, {"grants": unsaved})
    return item._replace(last={**item.last, "grants": []}, removed=removed)


def _updated_agent_or_channel(
    item: Item, memory: Stored, history: list[Stored]
) -> Item:
    if memory["hidden_by"] and not item.hidden_by:
        item = item._replace(hidden_by="package")
    if not memory["base"]:  # No package that 0.2 seeded has shipped it.
        return item
    members = {"agents": memory["named"]} if item.kind == "channel" else {}
    item = with_base(item, memory["base"] | members)
    item = item._replace(
        last=history[-1]["fields"] if history else item.base,
        listing=Listing.SHIPPED if memory["standing"] == "shipped" else Listing.DROPPED,
        declared_in=_declared_in({}, memory["home"]),
        version=max([memory["version"], *(each["version"] for each in history)]),
    )
    item = _with_edits(item, TEXT_FIELDS[item.kind], memory)
    if item.kind == "agent":
        return item

    # Version 0.2 took a channel's groups as one value, which an edit replaced.
    base, groups = item.base[_GROUPS], item.last[_GROUPS]
    added = [e for e in groups if e not in base and not item.has_had(_GROUPS, e)]
    removed = [e for e in base if e not in groups and not item.has_had(_GROUPS, e)]
    if waiting := memory["edits"]["waiting"].get(_GROUPS):
        replaced = _trace(item, _GROUPS, history).get(digest(waiting["edit"])) or ()
        removed += [group for group in replaced if group not in waiting["edit"]]
    return item._replace(
        added=_union(item.added, {_GROUPS: added, "agents": memory["added"]}),
        removed=_union(item.removed, {_GROUPS: removed, "agents": memory["revoked"]}),
        withdrawn=decode_links(item.id, map(to_json, memory["withdrawn"].values())),
    )


# Step 3


def _with_history(item: Item, name: str, history: list[Stored]) -> Item:
    """Give a field's edit its ancestor, and remember the field's past values."""
    base, last, edit = item.base[name], item.last[name], item.edits.get(name)
    traced = _trace(item, name, history)
    is_saved = item.origin != CATALOGUE
    if is_same(last, base) or (name == "tools" and not is_saved):
        edit = None
    elif edit and (is_saved or not edit.is_ancestor_known):
        # A saved row got no updates, so the base at the save may be too new.
        ancestor = traced.get(text_digest(last))
        edit = Edit(last, base if ancestor is None else ancestor, ancestor is not None)
    elif is_saved:  # The administrator left this field alone, and it missed an update.
        edit = Edit(last, ancestor=last)
    item = item.remembering(name, traced)
    return item._replace(edits=updated(item.edits, name, edit))


def _trace(item: Item, name: str, history: list[Stored]) -> dict[str, Any]:
    """Return the ancestor of each value that a field has had, by `text_digest`.

    A package's value is its own ancestor. None means that it is unknown.
    """
    traced: dict[str, Any] = {}
    shipped = set()
    made_on = previous = None  # the ancestor of the next edit, and the last digest
    for version in history:
        value = version[name]
        its_digest = text_digest(value)
        if version["reason"] not in _ARRIVALS and its_digest != previous:
            traced[its_digest] = made_on
        is_given = is_same(value, item.base[name]) or _was_shipped(item, name, value)
        if is_given or its_digest not in traced:
            shipped.add(its_digest)
        made_on = value if its_digest in shipped else traced[its_digest]
        traced.setdefault(its_digest, made_on)
        previous = its_digest
    return traced
